#include "harness/triage.h"

#include <string.h>

#include "harness/inputs/shrink.h"

enum {
    SECONDS_TO_SHRINK = 8,
    SECONDS_TO_SHRINK_ON_CUDA = 30, /* each GPU fault costs a new process */
    /* Once no array is longer than this, little is left to gain from slow trials. */
    SHORT_CASE = 4,
    SECONDS_TO_POLISH = 2,
    /* While shrinking, a case gets this fraction of the time limit. */
    HURRY = 4,
    ATTEMPTS_TO_CONFIRM = 3
};

typedef struct Shrinking {
    Worker *worker;
    const Finding *finding;
    double deadline;
} Shrinking;

bool excuse_death(Board *board) {
    if (board->fault.party != PARTY_AGAINST || !board->excuses_met)
        return false;
    board->avoided_excuses |= board->excuses_met;
    for (int i = 0; i < MOST_EXCUSES; i++)
        board->tally.excused_by[i] += (int64_t)(board->excuses_met >> i & 1);
    board->tally.excused++;
    return true;
}

static Finding finding_on_board(const Worker *worker) {
    const Board *board = worker->board;
    Finding finding = {board->fault, .has_case = !board->starting, .recipe = board->recipe};
    memcpy(finding.printed, worker->printed, sizeof finding.printed);
    return finding;
}

/* Runs one case on the party that `finding` blames. Returns whether it has that kind of fault. */
static bool shows(Worker *worker, const Finding *finding, const ls_tape *tape, double time_limit) {
    Board *board = worker->board;
    Party party = finding->fault.party;
    board->errand = ERRAND_RECIPE;
    board->parties = party == PARTY_SPEC ? 0 : PARTY_BIT(party);
    board->recipe = finding->recipe;
    board->recipe.tape = *tape;
    return worker_ask(worker, time_limit) == ENDING_FAULT && !board->starting &&
           board->fault.party == party && board->fault.kind == finding->fault.kind;
}

bool finding_recurs(Worker *worker, const Finding *finding) {
    bool recurs = shows(worker, finding, &finding->recipe.tape, worker->plan->time_limit);
    worker_kill(worker);
    return recurs;
}

static ls_trial attempt(void *context, const ls_tape *tape, ls_drawn *drawn) {
    Shrinking *shrinking = context;
    const Plan *plan = shrinking->worker->plan;
    if (seconds_now() > shrinking->deadline || (plan->stop && *plan->stop))
        return LS_TRIAL_GIVE_UP;
    int hurry = shrinking->finding->fault.kind == FAULT_HANG ? HURRY_FOR_A_HANG : HURRY;
    if (!shows(shrinking->worker, shrinking->finding, tape, plan->time_limit / hurry))
        return LS_TRIAL_PASSES;
    *drawn = shrinking->worker->board->drawn;
    if (drawn->longest <= SHORT_CASE && shrinking->deadline > seconds_now() + SECONDS_TO_POLISH)
        shrinking->deadline = seconds_now() + SECONDS_TO_POLISH;
    return LS_TRIAL_FAILS;
}

/* A fresh process shows that the case alone is the cause, as a replay needs. */
static bool confirm(Worker *worker, Finding *finding, const ls_tape *tape) {
    worker_kill(worker);
    for (int i = 0; i < ATTEMPTS_TO_CONFIRM; i++) {
        if (shows(worker, finding, tape, worker->plan->time_limit)) {
            *finding = finding_on_board(worker);
            return true;
        }
    }
    return false;
}

static void shrink(Worker *worker, Finding *finding) {
    ls_tape first = finding->recipe.tape;
    ls_tape shrunk = first;
    int seconds = runs_on_gpu(&worker->plan->outside, finding->fault.party)
                      ? SECONDS_TO_SHRINK_ON_CUDA
                      : SECONDS_TO_SHRINK;
    Shrinking shrinking = {worker, finding, seconds_now() + seconds};
    ls_shrink(&(ls_shrinker){attempt, &shrinking, 0}, &shrunk);
    finding->flaky = !confirm(worker, finding, &shrunk) && !confirm(worker, finding, &first);
}

Finding triage(Worker *worker, const Agenda *agenda) {
    Finding finding = finding_on_board(worker);
    if (finding.has_case && !agenda_listed(agenda, finding.recipe.index) &&
        finding.fault.kind != FAULT_DROPPED)
        shrink(worker, &finding);
    /* A kernel that goes wrong may have damaged the process for those that follow. */
    if (finding.has_case && finding.fault.party != PARTY_SPEC)
        worker_kill(worker);
    return finding;
}
