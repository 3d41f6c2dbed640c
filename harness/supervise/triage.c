#include "harness/supervise/triage.h"

#include <string.h>

#include "base/clock.h"
#include "harness/implementations/returns.h"
#include "harness/inputs/shrink.h"

enum {
    SECONDS_TO_SHRINK = 8,
    SECONDS_TO_SHRINK_ON_CUDA = 30, /* each GPU fault costs a new process */
    /* Once no array is longer than this, little is left to gain from slow trials. */
    SHORT_CASE = 4,
    SECONDS_TO_POLISH = 2,
    /* While shrinking, a case gets this fraction of the time limit. */
    HURRY = 4,
    ATTEMPTS_TO_CONFIRM = 3,
    SECONDS_FOR_A_SEQUENCE = 20,
    MOST_EARLIER_CALLS = 4096 /* that are saved */
};

#define SECONDS_FOR_A_PROBE 0.1

typedef struct Search {
    Worker *worker;
    int job;
    FaultyCase *faulty;
    double deadline;
} Search;

typedef struct OneCase {
    CaseSource source;
    CaseKey key;
    PastCalls earlier;
} OneCase;

bool excuse_death(const Worker *worker, Tally *tally, uint64_t *avoided_excuses) {
    uint64_t met = worker->exchange->pulse.excuses_met;
    if (!has_trait(worker->exchange->reply.blamed, OUTSIDE) || !met)
        return false;
    *avoided_excuses |= met;
    tally_excuse(tally, met);
    return true;
}

static FaultyCase last_fault(const Worker *worker) {
    const Exchange *exchange = worker->exchange;
    FaultyCase faulty = {exchange->reply.blamed, exchange->reply.fault,
                         .has_case = !exchange->pulse.starting, .key = exchange->pulse.key};
    memcpy(faulty.printed, worker->printed, sizeof faulty.printed);
    return faulty;
}

static Ending feed_one(const CaseSource *source, Trial *trial) {
    const OneCase *one = (const OneCase *)source;
    trial->exchange->pulse.key = one->key;
    return trial_begin_after(trial, one->earlier)
               ? trial_run(trial, trial->exchange->request.implementations)
               : ENDING_FAULT;
}

/* Runs one case on whoever is blamed, in a fresh process if it comes after the worker's chosen
 * calls. Returns whether it has that kind of fault. Every excuse is avoided, so that a shrunk case
 * does not end up as a fault that is already known. */
static bool shows(const Search *search, const ls_tape *tape, int hurry) {
    Worker *worker = search->worker;
    const FaultyCase *faulty = search->faulty;
    OneCase one = {{feed_one, sizeof one}, faulty->key, worker->chosen};
    one.key.tape = *tape;
    Request request = {search->job, RUNNER_BIT(faulty->blamed) & ~RUNNER_BIT(THE_SPEC),
                       .avoided_excuses = UINT64_MAX, .is_shrinking = hurry > 1};
    if (one.earlier.count > 0)
        worker_kill(worker);
    const Reply *reply =
        worker_ask(worker, request, &one.source, worker->settings->time_limit / hurry);
    return reply->ending == ENDING_FAULT && !worker->exchange->pulse.starting &&
           reply->blamed == faulty->blamed && reply->fault.kind == faulty->fault.kind;
}

bool fault_recurs(Worker *worker, int job, const FaultyCase *faulty) {
    FaultyCase copy = *faulty;
    bool recurs = shows(&(Search){worker, job, .faulty = &copy}, &faulty->key.tape, 1);
    worker_kill(worker);
    return recurs;
}

static bool has_time(const Search *search) {
    const atomic_bool *stop = search->worker->settings->stop;
    return seconds_now() < search->deadline && !(stop && *stop);
}

static int hurry_for(const FaultyCase *faulty) {
    return faulty->fault.kind == FAULT_HANG ? HURRY_FOR_A_HANG : HURRY;
}

static ls_trial attempt(void *context, const ls_tape *tape, ls_drawn *drawn) {
    Search *search = context;
    if (!has_time(search))
        return LS_TRIAL_GIVE_UP;
    if (!shows(search, tape, hurry_for(search->faulty)))
        return LS_TRIAL_PASSES;
    *drawn = search->worker->exchange->reply.drawn;
    if (drawn->longest <= SHORT_CASE && search->deadline > seconds_now() + SECONDS_TO_POLISH)
        search->deadline = seconds_now() + SECONDS_TO_POLISH;
    return LS_TRIAL_FAILS;
}

/* A fresh process shows that nothing else is the cause, as a replay needs. */
static bool confirm(Search *search, const ls_tape *tape) {
    worker_kill(search->worker);
    for (int i = 0; i < ATTEMPTS_TO_CONFIRM; i++) {
        if (shows(search, tape, 1)) {
            *search->faulty = last_fault(search->worker);
            search->faulty->flaky = i > 0;
            return true;
        }
    }
    return false;
}

/* Returns whether the case, shrunk or not, is confirmed. */
static bool shrink(Search *search, bool is_drawn) {
    ls_tape first = search->faulty->key.tape;
    ls_tape shrunk = first;
    search->deadline =
        seconds_now() +
        (has_trait(search->faulty->blamed, ON_GPU) ? SECONDS_TO_SHRINK_ON_CUDA : SECONDS_TO_SHRINK);
    if (is_drawn && !search->worker->settings->without_shrinking)
        ls_shrink(&(ls_shrinker){attempt, search, 0}, &shrunk);
    return (is_drawn && confirm(search, &shrunk)) || confirm(search, &first);
}

/* Chooses the calls that came last before the faulty one, twice as many each time, until the fault
 * shows. */
static bool choose_enough_calls(Search *search) {
    const History *history = search->worker->history;
    PastCalls *chosen = &search->worker->chosen;
    int64_t end = history->count - 1;
    int64_t most = end < HISTORY_LENGTH ? end : HISTORY_LENGTH - 1;
    while (chosen->count < most && has_time(search)) {
        chosen->count = (int)(2 * chosen->count + 1 < most ? 2 * chosen->count + 1 : most);
        for (int i = 0; i < chosen->count; i++)
            chosen->items[i] = &history->calls[(end - chosen->count + i) % HISTORY_LENGTH];
        if (shows(search, &search->faulty->key.tape, 1))
            return true;
    }
    return false;
}

/* Leaves out each stretch of them that the fault can do without, from halves down to single calls.
 */
static void drop_needless_calls(Workspace *workspace, Search *search) {
    PastCalls *chosen = &search->worker->chosen;
    size_t size = sizeof *chosen->items;
    const PastCall **kept = workspace_allocate(workspace, (size_t)chosen->count, size);
    for (int width = (chosen->count + 1) / 2; width > 0; width /= 2) {
        for (int end = chosen->count; end > 0 && chosen->count > 1 && has_time(search);
             end -= width) {
            int start = end > width ? end - width : 0;
            int count = chosen->count;
            memcpy(kept, chosen->items, (size_t)count * size);
            memcpy(chosen->items + start, kept + end, (size_t)(count - end) * size);
            chosen->count -= end - start;
            if (chosen->count > 0 &&
                shows(search, &search->faulty->key.tape, hurry_for(search->faulty)))
                continue;
            memcpy(chosen->items, kept, (size_t)count * size);
            chosen->count = count;
        }
    }
}

/* For a fault that its case alone does not show. Returns whether it always shows after some of the
 * calls that came before it. */
static bool find_sequence(Workspace *workspace, Search *search, bool is_drawn) {
    PastCalls *chosen = &search->worker->chosen;
    FaultyCase *faulty = search->faulty;
    search->deadline = seconds_now() + SECONDS_FOR_A_SEQUENCE;
    bool found = choose_enough_calls(search);
    if (found)
        drop_needless_calls(workspace, search);
    found = found && chosen->count <= MOST_EARLIER_CALLS && shrink(search, is_drawn) &&
            !faulty->flaky && shows(search, &faulty->key.tape, 1);
    for (int i = 0; found && i < chosen->count; i++) {
        PastCall *copy = NEW(workspace, PastCall);
        *copy = *chosen->items[i];
        APPEND(workspace, faulty->earlier, copy);
    }
    chosen->count = 0;
    return found;
}

typedef struct ReturnProbe {
    CaseSource source;
    Runner runner;
    int number;
} ReturnProbe;

static Ending feed_probe(const CaseSource *source, Trial *trial) {
    const ReturnProbe *probe = (const ReturnProbe *)source;
    if (trial_begin(trial))
        probe_return(&trial->instances[probe->runner], &trial->cases.job->target, probe->number,
                     &trial->exchange->reply.fault);
    return ENDING_FAULT;
}

bool blame_returns(Worker *worker, Runner runner, Fault *fault) {
    const Request request = {worker->exchange->request.job, .implementations = RUNNER_BIT(runner)};
    const Settings *settings = worker->settings;
    bool is_library =
        has_trait(runner, OUTSIDE) && settings->outside.name && !settings->outside.callbacks;
    for (int i = 0; is_library && fault->kind != FAULT_RETURNS && i < RETURN_PROBES; i++) {
        const ReturnProbe probe = {{feed_probe, sizeof probe}, runner, i};
        worker_kill(worker);
        const Reply *reply = worker_ask(worker, request, &probe.source, SECONDS_FOR_A_PROBE);
        if (reply->fault.kind == FAULT_RETURNS)
            *fault = reply->fault;
        worker_kill(worker);
    }
    return fault->kind == FAULT_RETURNS;
}

FaultyCase triage(Worker *worker, const CaseList *cases) {
    const FaultyCase first = last_fault(worker);
    FaultyCase faulty = first;
    if (first.has_case && worker->exchange->reply.tally.agreed[first.blamed].cases == 0 &&
        blame_returns(worker, first.blamed, &faulty.fault))
        return (FaultyCase){first.blamed, faulty.fault, .has_case = false};
    Search search = {worker, worker->exchange->request.job, .faulty = &faulty};
    bool is_drawn = !cases_listed(cases, faulty.key.index);
    bool is_outside = has_trait(faulty.blamed, OUTSIDE);
    bool needs_search = faulty.has_case && faulty.fault.kind != FAULT_DROPPED &&
                        !cases->job->saved && (is_drawn || is_outside);
    if (needs_search && !shrink(&search, is_drawn) &&
        !(is_outside && find_sequence(cases->workspace, &search, is_drawn))) {
        faulty = first;
        faulty.flaky = true;
    }
    if (cases->job->saved) {
        faulty.flaky = cases->job->is_flaky;
        faulty.earlier = cases->job->earlier;
    }
    /* A kernel that goes wrong may have damaged the process for those that follow. */
    if (faulty.has_case && faulty.blamed != THE_SPEC)
        worker_kill(worker);
    return faulty;
}
