/* An implementation leaves a job at its first finding, and the others go on from the same case. A
 * fault of the spec ends the job, since there is then no answer to compare with. */
#include "harness/drivers/check/job.h"

#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/json.h"
#include "harness/drivers/check/verdict.h"
#include "harness/supervise/triage.h"
#include "harness/trial/range.h"

enum {
    /* While a process has the GPU to itself: */
    LARGEST_UNDER_LOCK = 2100,
    MOST_CASES_UNDER_LOCK = 4096,
    CASES_BETWEEN_LOOKS = 16
};

typedef struct JobCheck {
    Workspace *workspace;
    Worker *worker;
    const Lock *gpu;
    Request request;
    CaseList cases;
    Tally tally;
    Runners faulty;
    FaultyCase faults[RUNNER_COUNT];
    Result *result;
} JobCheck;

typedef struct CaseRange {
    CaseSource source;
    int64_t first;
    int64_t end;
} CaseRange;

static Ending feed_range(const CaseSource *source, Trial *trial) {
    const CaseRange *range = (const CaseRange *)source;
    static Patience patience;
    const Job *job = &trial->settings->jobs.items[trial->exchange->request.job];
    if (trial->cases.job != job)
        patience = (Patience){0};
    trial->exchange->pulse.key.index = range->first;
    return trial_begin_after(trial, job->earlier)
               ? trial_run_range(trial, &patience, range->first, range->end)
               : ENDING_FAULT;
}

static const Reply *ask(JobCheck *check, const CaseSource *source) {
    const Reply *reply =
        worker_ask(check->worker, check->request, source, check->worker->settings->time_limit);
    tally_add(&check->tally, &reply->tally);
    if (reply->ending == ENDING_DONE)
        fputs(check->worker->printed, stderr);
    return reply;
}

static int64_t elements_of(const JobCheck *check, const FaultyCase *faulty) {
    Case c = {0};
    finding_rebuild(&check->cases, faulty, &c);
    int64_t elements = case_extent(&c).elements;
    case_free(&c);
    return elements;
}

static void keep_fault(JobCheck *check) {
    FaultyCase faulty = triage(check->worker, &check->cases);
    FaultyCase *kept = &check->faults[faulty.blamed];
    if (kept->fault.kind == FAULT_NONE || (faulty.has_case && !faulty.flaky &&
                                           elements_of(check, &faulty) <= elements_of(check, kept)))
        *kept = faulty;
    check->faulty |= RUNNER_BIT(faulty.blamed);
    check->request.implementations &= ~RUNNER_BIT(faulty.blamed);
}

static bool is_small(const CaseList *cases, int64_t index) {
    CaseKey key;
    cases_key(cases, index, &key);
    return cases_size(cases, &key) <= LARGEST_UNDER_LOCK;
}

/* Runs the range, or on a GPU cuts it to its first stretch of small or of large cases. Switching a
 * GPU between processes costs several times what a small case does, so those run under a lock.
 * Large cases keep the processor busy, and run side by side. */
static const Reply *run_stretch(JobCheck *check, CaseRange *range) {
    bool shares_gpu = check->gpu && check->request.implementations & with_traits(ON_GPU);
    bool small = shares_gpu && is_small(&check->cases, range->first);
    for (int64_t at = range->first; shares_gpu && at < range->end; at += CASES_BETWEEN_LOOKS)
        if (is_small(&check->cases, at) != small || at - range->first >= MOST_CASES_UNDER_LOCK)
            range->end = at;
    if (small)
        lock_set(check->gpu, LOCK_ALONE);
    const Reply *reply = ask(check, &range->source);
    if (small)
        lock_set(check->gpu, LOCK_FREE);
    return reply;
}

/* A right library may walk or copy the whole of an input that its definition barely touches. */
static bool walked_sparse_input(const JobCheck *check) {
    const Exchange *exchange = check->worker->exchange;
    FaultKind kind = exchange->reply.fault.kind;
    return exchange->pulse.is_sparse && has_trait(exchange->reply.blamed, OUTSIDE) &&
           (kind == FAULT_HANG || kind == FAULT_MEMORY);
}

static void run_cases(JobCheck *check, int64_t next, int64_t end) {
    Result *result = check->result;
    while (next < end && check->request.implementations &&
           !(check->faulty & RUNNER_BIT(THE_SPEC))) {
        CaseRange range = {{feed_range, sizeof range}, next, end};
        const Reply *reply = run_stretch(check, &range);
        next = reply->ending == ENDING_DONE ? range.end : check->worker->exchange->pulse.key.index;
        for (int64_t i = range.first; i < next && cases_listed(&check->cases, i); i++)
            if (cases_listed(&check->cases, i)->origin == ORIGIN_VECTOR)
                APPEND(check->workspace, result->vectors_run,
                       cases_listed(&check->cases, i)->number);
        const Listed *listed = cases_listed(&check->cases, next);
        if (reply->ending == ENDING_DONE)
            continue;
        if (reply->ending == ENDING_INVALID && listed->origin == ORIGIN_VECTOR) {
            APPEND(check->workspace, result->invalid_vectors,
                   ((InvalidVector){result->kernel, listed->number,
                                    printable(check->workspace, reply->fault.detail)}));
            next++;
        } else if (walked_sparse_input(check)) {
            check->request.spares_sparse = true;
        } else if (excuse_death(check->worker, &check->tally, &check->request.avoided_excuses)) {
            check->tally.counts[COUNT_AVOIDED]--; /* the case runs once more, and must count once */
            check->tally.cases[reply->blamed]++;
        } else {
            keep_fault(check);
        }
    }
}

static void run_sequel(JobCheck *check, Sequel sequel) {
    const Runners runners = runners_for(check->worker->settings, check->cases.job);
    check->request.implementations = runners;
    if (sequel.more_cases && !check->faulty && ask(check, sequel.more_cases)->ending != ENDING_DONE)
        keep_fault(check);
    check->request.implementations = runners;
    if (sequel.last && ask(check, sequel.last)->ending != ENDING_DONE && !check->faulty) {
        fprintf(stderr, "lockstep: error: %s: %s\n", check->result->symbol,
                check->worker->exchange->reply.fault.detail);
        _exit(2);
    }
}

Result *check_job(Workspace *workspace, Worker *worker, int job, Sequel sequel, const Lock *gpu) {
    double start = seconds_now();
    const Settings *settings = worker->settings;
    JobCheck check = {
        workspace,
        worker,
        gpu,
        {job, runners_for(settings, &settings->jobs.items[job]), .keeps_history = true},
        .result = result_new(workspace, &settings->jobs.items[job].target)};
    cases_open(&check.cases, settings, &settings->jobs.items[job]);
    if (check.cases.job->is_finding && settings->available & with_traits(OUTSIDE))
        worker_kill(worker);

    run_cases(&check, 0, check.cases.listed.count);
    /* A written case cannot be shrunk, so whoever failed one gets the drawn cases as well, and the
     * smaller finding is kept. */
    FOR_EACH_IN (runner, check.faulty & settings->available)
        check.request.implementations |= check.faults[runner].has_case ? RUNNER_BIT(runner) : 0;
    run_cases(&check, check.cases.listed.count, check.cases.count);
    FaultyCase *of_spec = &check.faults[THE_SPEC];
    if (of_spec->fault.kind == FAULT_NONE &&
        drops_too_many(&check.tally, check.cases.job, &of_spec->fault)) {
        of_spec->blamed = THE_SPEC;
        check.faulty |= RUNNER_BIT(THE_SPEC);
    }
    run_sequel(&check, sequel);

    FOR_EACH_IN (runner, check.faulty)
        APPEND(workspace, check.result->findings,
               finding_publish(workspace, &check.cases, &check.faults[runner],
                               settings->findings_folder));
    result_judge(workspace, check.result, settings, check.cases.job, &check.tally, check.faulty);
    check.result->has_vectors = true;
    check.result->seconds = seconds_now() - start;
    cases_close(&check.cases);
    return check.result;
}
