/* An implementation leaves a job at its first finding, and the others go on from the same case. A
 * fault of the spec ends the job, since there is then no answer to compare with. */
#include "harness/examine.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/finding.h"
#include "harness/inputs/shrink.h"

enum {
    SECONDS_TO_SHRINK = 8,
    SECONDS_TO_SHRINK_ON_CUDA = 30, /* each GPU fault costs a new process */
    HURRY = 50,                     /* a shrinking hang gets this fraction of the time limit */
    ATTEMPTS_TO_CONFIRM = 3,
    MOST_DROPPED_PERCENT = 20
};

typedef struct Examination {
    Worker *worker;
    Board *board;
    const Plan *plan;
    Agenda agenda;
    Case scratch;
    Finding findings[PARTY_SPEC + 1];
    json_t *vectors_run;
    json_t *vectors_invalid;
    const Finding *shrinking;
    double deadline;
} Examination;

static Finding finding_on_board(const Worker *worker) {
    const Board *board = worker->board;
    Finding finding = {board->fault, .has_case = !board->starting, .recipe = board->recipe};
    memcpy(finding.printed, worker->printed, sizeof finding.printed);
    return finding;
}

/* Runs one case on the party that `finding` blames. Returns whether it has that kind of fault. */
static bool shows_again(Examination *exam, const Finding *finding, const ls_tape *tape,
                        double time_limit) {
    Board *board = exam->board;
    Party party = finding->fault.party;
    board->errand = ERRAND_RECIPE;
    board->parties = party == PARTY_SPEC ? 0 : PARTY_BIT(party);
    board->recipe = finding->recipe;
    board->recipe.tape = *tape;
    return worker_ask(exam->worker, time_limit) == ENDING_FAULT && !board->starting &&
           board->fault.party == party && board->fault.kind == finding->fault.kind;
}

static ls_trial attempt(void *context, const ls_tape *tape, ls_drawn *drawn) {
    Examination *exam = context;
    if (seconds_now() > exam->deadline)
        return LS_TRIAL_GIVE_UP;
    if (!shows_again(exam, exam->shrinking, tape, exam->plan->time_limit / HURRY))
        return LS_TRIAL_PASSES;
    *drawn = exam->board->drawn;
    return LS_TRIAL_FAILS;
}

/* A fresh process shows that the case alone is the cause, as a replay needs. */
static bool confirm(Examination *exam, Finding *finding, const ls_tape *tape) {
    worker_kill(exam->worker);
    for (int i = 0; i < ATTEMPTS_TO_CONFIRM; i++) {
        if (shows_again(exam, finding, tape, exam->plan->time_limit)) {
            *finding = finding_on_board(exam->worker);
            return true;
        }
    }
    return false;
}

static void shrink(Examination *exam, Finding *finding) {
    ls_tape first = finding->recipe.tape;
    ls_tape shrunk = first;
    exam->shrinking = finding;
    exam->deadline = seconds_now() + (finding->fault.party == PARTY_CUDA ? SECONDS_TO_SHRINK_ON_CUDA
                                                                         : SECONDS_TO_SHRINK);
    ls_shrink(&(ls_shrinker){attempt, exam, 0}, &shrunk);
    exam->shrinking = NULL;
    finding->flaky = !confirm(exam, finding, &shrunk) && !confirm(exam, finding, &first);
}

static void record_finding(Examination *exam) {
    Finding finding = finding_on_board(exam->worker);
    const Agenda *agenda = &exam->agenda;
    if (finding.has_case && !agenda_listed(agenda, finding.recipe.index) &&
        finding.fault.kind != FAULT_DROPPED)
        shrink(exam, &finding);
    /* A kernel that goes wrong may have damaged the process for those that follow. */
    if (finding.has_case && finding.fault.party != PARTY_SPEC)
        worker_kill(exam->worker);
    Finding *kept = &exam->findings[finding.fault.party];
    if (kept->fault.kind == FAULT_NONE ||
        (finding.has_case && !finding.flaky &&
         finding_elements(agenda, &finding, &exam->scratch) <=
             finding_elements(agenda, kept, &exam->scratch)))
        *kept = finding;
}

/* The library is not given such cases again. The case runs once more, to be counted. */
static void excuse_death(Examination *exam) {
    Board *board = exam->board;
    board->avoided_excuses |= board->excuses_met;
    for (int i = 0; i < MOST_EXCUSES; i++)
        board->tally.excused_by[i] += (int64_t)(board->excuses_met >> i & 1);
    board->tally.excused++;
    board->tally.cases[PARTY_AGAINST]++;
    board->tally.avoided--;
}

static void note_vectors_run(Examination *exam, int64_t first, int64_t end) {
    for (int64_t index = first; index < end && agenda_listed(&exam->agenda, index); index++) {
        const Listed *listed = agenda_listed(&exam->agenda, index);
        if (listed->origin == ORIGIN_VECTOR)
            json_array_append_new(exam->vectors_run, json_integer(listed->number));
    }
}

static bool spec_is_faulty(const Examination *exam) {
    return exam->findings[PARTY_SPEC].fault.kind != FAULT_NONE;
}

static void run_cases(Examination *exam, Parties parties, int64_t next, int64_t end) {
    Board *board = exam->board;
    while (next < end && parties && !spec_is_faulty(exam)) {
        board->errand = ERRAND_RANGE;
        board->parties = parties;
        board->first = board->recipe.index = next;
        board->end = end;
        Ending ending = worker_ask(exam->worker, exam->plan->time_limit);
        int64_t reached = ending == ENDING_DONE ? end : board->recipe.index;
        note_vectors_run(exam, next, reached);
        next = reached;
        const Listed *listed = agenda_listed(&exam->agenda, next);
        if (ending == ENDING_DONE) {
            fputs(exam->worker->printed, stderr);
        } else if (ending == ENDING_INVALID && listed->origin == ORIGIN_VECTOR) {
            json_array_append_new(exam->vectors_invalid,
                                  json_pack("{s:i, s:o}", "case", listed->number, "reason",
                                            json_text(board->fault.detail)));
            next++;
        } else if (board->fault.party == PARTY_AGAINST && board->excuses_met) {
            excuse_death(exam);
        } else {
            parties &= ~PARTY_BIT(board->fault.party);
            record_finding(exam);
        }
    }
}

static void judge_drops(Examination *exam) {
    const Tally *tally = &exam->board->tally;
    /* Among a handful of cases, one or two drops are chance. */
    bool too_many = tally->dropped * 100 > tally->drawn * MOST_DROPPED_PERCENT &&
                    (tally->dropped > 2 || tally->dropped == tally->drawn);
    if (too_many && !spec_is_faulty(exam))
        fault_set(&exam->findings[PARTY_SPEC].fault, PARTY_SPEC, FAULT_DROPPED,
                  "%s: %" PRId64 " of %" PRId64 " drawn cases were over their budget of steps or "
                  "memory, and at most %d%% may be; bound what `given` draws",
                  exam->agenda.job->target.kernel->file, tally->dropped, tally->drawn,
                  MOST_DROPPED_PERCENT);
}

static json_t *describe_implementations(const Examination *exam) {
    json_t *implementations = json_object();
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++) {
        if (!(exam->plan->available & PARTY_BIT(party)))
            continue;
        json_int_t cases = exam->board->tally.cases[party];
        bool faulty = exam->findings[party].fault.kind != FAULT_NONE;
        const char *status = faulty || spec_is_faulty(exam) ? "failed"
                             : cases > 0                    ? "passed"
                                                            : "skipped";
        const char *reason = faulty                 ? NULL
                             : spec_is_faulty(exam) ? "the spec has a fault"
                             : cases == 0           ? "no case applies"
                                                    : NULL;
        json_object_set_new(
            implementations, party_name(party),
            json_pack("{s:s, s:I, s:s*}", "status", status, "cases", cases, "reason", reason));
    }
    return implementations;
}

static json_t *describe_counts(const Examination *exam) {
    const Tally *tally = &exam->board->tally;
    const struct {
        const char *name;
        int64_t value;
    } counts[] = {
        {"drawn", tally->drawn},         {"dropped", tally->dropped},
        {"refused", tally->refused},     {"ensures_skipped", tally->ensures_skipped},
        {"nan_bits", tally->nan_bits},   {"ties", tally->ties},
        {"undecided", tally->undecided}, {"excused", tally->excused},
        {"avoided", tally->avoided},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        json_object_set_new(object, counts[i].name, json_integer(counts[i].value));
    return object;
}

static json_t *describe_job(Examination *exam) {
    json_t *findings = json_array();
    for (Party party = 0; party <= PARTY_SPEC; party++)
        if (exam->findings[party].fault.kind != FAULT_NONE)
            json_array_append_new(
                findings, finding_publish(&exam->agenda, &exam->findings[party], &exam->scratch));
    json_t *excuses = json_array();
    const Excuses *applied = &exam->agenda.job->excuses;
    for (int i = 0; i < applied->count; i++)
        json_array_append_new(excuses,
                              json_pack("{s:i, s:I}", "entry", applied->items[i].entry, "excused",
                                        (json_int_t)exam->board->tally.excused_by[i]));
    return json_pack("{s:o, s:o, s:o, s:{s:o, s:o}, s:o}", "implementations",
                     describe_implementations(exam), "counts", describe_counts(exam), "known",
                     excuses, "vectors", "run", exam->vectors_run, "invalid", exam->vectors_invalid,
                     "findings", findings);
}

json_t *examine_job(Worker *worker, int job) {
    double start = seconds_now();
    const Plan *plan = worker->plan;
    Examination exam = {worker, worker->board, plan, .vectors_run = json_array(),
                        .vectors_invalid = json_array()};
    agenda_open(&exam.agenda, plan, &plan->jobs.items[job]);
    exam.board->job = job;
    exam.board->avoided_excuses = 0;
    exam.board->tally = (Tally){0};

    run_cases(&exam, plan->available, 0, exam.agenda.listed.count);
    /* A listed case cannot be shrunk, so whoever failed one gets the drawn cases as well, and the
     * smaller finding is kept. */
    Parties parties = plan->available;
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++)
        if (exam.findings[party].fault.kind != FAULT_NONE && !exam.findings[party].has_case)
            parties &= ~PARTY_BIT(party);
    run_cases(&exam, parties, exam.agenda.listed.count, exam.agenda.count);
    judge_drops(&exam);

    json_t *entry = describe_job(&exam);
    json_object_set_new(entry, "seconds", json_real(seconds_now() - start));
    agenda_close(&exam.agenda);
    case_free(&exam.scratch);
    return entry;
}
