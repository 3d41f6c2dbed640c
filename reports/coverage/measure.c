/* Counters live in the worker, and are taken from it after each job. One that dies loses them, so
 * coverage can only read too low, and only beside a finding. */
#include "reports/coverage/measure.h"

#include <dlfcn.h>
#include <string.h>

#include "harness/examine.h"
#include "harness/lanes.h"
#include "harness/outcome.h"
#include "harness/triage.h"

typedef struct Survey {
    const Measuring *measuring;
    Check *check;
    int delivered;
    Board *board; /* in a lane */
} Survey;

/* In the worker, which has loaded the job's libraries by now. */
static Ending take_counts(void *context) {
    const Survey *survey = context;
    const Board *board = survey->board;
    const Meter *meter = &survey->measuring->meters[board->job];
    const Suite *suite = survey->measuring->plan->jobs.items[board->job].target.suite;
    for (Party party = 0; party < PARTY_OTHER; party++) {
        if (!(board->parties & PARTY_BIT(party)))
            continue;
        const char *why = NULL;
        void *symbol = dlsym(suite_library(suite, party, NULL, &why), TAKE_COUNTS);
        TakeCounts take = NULL;
        memcpy(&take, &symbol, sizeof take);
        const Counted *counted = meter->counted[party];
        if (!take || !take(counted_first(counted), counted_count(counted), meter->totals[party]))
            return ENDING_INVALID;
    }
    return ENDING_DONE;
}

static Ending try_recipe(void *context) {
    (void)context;
    return board_try();
}

static Ending visit(Worker *worker, Ending (*guest)(void *), Survey *survey) {
    Board *board = worker->board;
    board->errand = ERRAND_GUEST;
    board->parties = worker->plan->available;
    board->guest = guest;
    board->guest_context = survey;
    return worker_ask(worker, worker->plan->time_limit);
}

static void run_more_cases(Survey *survey, Worker *worker, int job, json_t *entry) {
    const Measuring *measuring = survey->measuring;
    const Plan *plan = worker->plan;
    json_t *findings = json_object_get(entry, "findings");
    Agenda agenda;
    agenda_open(&agenda, plan, &plan->jobs.items[job]);
    Recipes recipes = measuring->more_cases(
        agenda.workspace, agenda.job->target.specialization->symbol, measuring->context);
    for (int i = 0; i < recipes.count && json_array_size(findings) == 0; i++) {
        worker->board->recipe = recipes.items[i];
        if (visit(worker, try_recipe, survey) == ENDING_DONE)
            continue;
        Finding finding = triage(worker, &agenda);
        Case scratch = {0};
        json_array_append_new(findings,
                              finding_publish(&agenda, &finding, plan->findings_folder, &scratch));
        case_free(&scratch);
    }
    json_object_update_new(
        entry, describe_outcome(plan, agenda.job, &worker->board->tally, json_incref(findings)));
    agenda_close(&agenda);
}

static void measure_jobs(void *context, Lane *lane) {
    Survey *survey = context;
    const Plan *plan = survey->measuring->plan;
    Worker worker;
    worker_init(&worker, plan);
    survey->board = worker.board;
    for (int job = lane_take_job(lane); job < plan->jobs.count; job = lane_take_job(lane)) {
        json_t *entry = examine_job(&worker, job);
        if (survey->measuring->more_cases)
            run_more_cases(survey, &worker, job, entry);
        if (visit(&worker, take_counts, survey) != ENDING_DONE &&
            json_array_size(json_object_get(entry, "findings")) == 0) {
            fprintf(stderr, "lockstep: error: cannot read the counters of %s\n",
                    plan->jobs.items[job].target.specialization->symbol);
            json_decref(entry);
            break;
        }
        lane_send(lane, job, entry);
    }
    worker_free(&worker);
}

static void deliver(void *context, int job, json_t *entry) {
    Survey *survey = context;
    check_deliver(survey->check, job, entry);
    survey->delivered++;
}

json_t *measure_coverage(Workspace *workspace, const Measuring *measuring, const Observer *observer,
                         Tracefile *records) {
    Plan *plan = measuring->plan;
    Survey survey = {measuring, .check = check_begin(workspace, plan, "check", observer)};
    int lanes = lane_count(plan) < plan->jobs.count ? lane_count(plan) : plan->jobs.count;
    if (!lanes_run(lanes, &(LaneWork){measure_jobs, deliver, NULL, &survey}) ||
        survey.delivered < plan->jobs.count)
        reject(workspace, (Position){0}, "the check broke down, after %d of %d jobs",
               survey.delivered, plan->jobs.count);
    for (int job = 0; job < plan->jobs.count; job++) {
        const Meter *meter = &measuring->meters[job];
        for (Party party = 0; party < PARTY_OTHER; party++)
            if (plan->available & PARTY_BIT(party))
                counted_book(meter->counted[party], party, meter->totals[party], records);
    }
    return check_end(survey.check);
}
