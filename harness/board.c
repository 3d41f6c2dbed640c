#include "harness/board.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <ucontext.h>

#include "harness/trial.h"

enum {
    WORK_PER_TIME_LIMIT = 1 << 20,
    /* A GPU is shared between the workers, and loads each kernel at its first call. */
    CUDA_PATIENCE = 10,
    /* The model tracks every store, which larger cases cannot afford. */
    LARGEST_FOR_MODEL = 1 << 22,
    LARGEST_TO_REPEAT = 1 << 16,
    GUEST_WORK = 64 * WORK_PER_TIME_LIMIT /* it may wait for a slow disk */
};

/* What a process may hold beside its case: libraries, a GPU's driver, a sanitizer's tables. */
#define MEMORY_FOR_PROCESS ((size_t)2 << 30)

typedef struct Server {
    Board *board;
    const Plan *plan;
    Agenda agenda;
    Trial trial;
} Server;

/* What became of one case, to be counted when it is over. */
typedef struct Passage {
    Parties parties;
    bool dropped;
    bool excused;
    bool avoided;
    bool repeat;
    Agreement outside;
} Passage;

/* Static, for the signal handler. */
static Server server;

static void announce(Party party, int64_t work) {
    Board *board = server.board;
    double allowance = 1 + (double)work / WORK_PER_TIME_LIMIT;
    atomic_store_explicit(&board->party, party, memory_order_relaxed);
    atomic_store_explicit(&board->allowance,
                          allowance *
                              (runs_on_gpu(&server.plan->outside, party) ? CUDA_PATIENCE : 1),
                          memory_order_relaxed);
    const Run *run = &server.trial.current.run;
    /* Checked code keeps to its own budget, and racecheck takes gigabytes in the same process. */
    bool unlimited = party == PARTY_SPEC || server.plan->under_compute_sanitizer;
    size_t memory = unlimited ? SIZE_MAX : MEMORY_FOR_PROCESS + 16 * run->used;
    atomic_store_explicit(&board->memory_allowance, memory, memory_order_relaxed);
    uint_fast64_t beat = atomic_load_explicit(&board->beat, memory_order_relaxed);
    atomic_store_explicit(&board->beat, beat + 1, memory_order_release);
}

static const char *access_verb(const ucontext_t *context) {
#ifdef __x86_64__
    return context->uc_mcontext.gregs[REG_ERR] & 2 ? "wrote" : "read";
#else
    (void)context;
    return "touched";
#endif
}

/* Names the buffer beside a bad address. The handler is then gone, so the signal kills. */
static void blame_access(int signal, siginfo_t *info, void *context) {
    if (server.board->party == PARTY_AGAINST)
        placement_blame(&server.trial.placement, info->si_addr, access_verb(context), PARTY_AGAINST,
                        &server.board->fault);
    raise(signal);
}

/* The cases that are drawn for a GPU's sake would make the others slow. */
static Parties parties_for_case(const Recipe *recipe) {
    const Agenda *agenda = &server.agenda;
    Parties parties = server.board->parties;
    if (server.board->errand == ERRAND_RANGE && agenda_is_extra(agenda, recipe->index))
        parties &= ~PARTY_BIT(PARTY_MODEL);
    if (agenda_size(agenda, recipe) <= LARGEST_FOR_MODEL)
        return parties;
    if (agenda_listed(agenda, recipe->index) || agenda_is_huge(agenda, recipe->index) ||
        server.board->errand == ERRAND_RECIPE)
        return parties & ~PARTY_BIT(PARTY_MODEL);
    return parties & PARTY_BIT(PARTY_CUDA);
}

static CaseStatus solve(const Recipe *recipe, Fault *fault) {
    Case *c = &server.trial.current;
    announce(PARTY_SPEC, budget_for_size(agenda_size(&server.agenda, recipe)).steps);
    CaseStatus status = agenda_begin_case(&server.agenda, recipe, c, fault);
    if (server.board->errand != ERRAND_RANGE) {
        /* `given` may build long arrays from short draws. */
        Extent extent = case_extent(c);
        server.board->drawn = c->run.drawer.drawn;
        server.board->drawn.elements += extent.elements;
        server.board->drawn.longest = extent.longest;
    }
    announce(PARTY_SPEC, c->run.budget.steps);
    if (status == CASE_SOLVED)
        status = case_solve(c, fault);
    if (status == CASE_SOLVED && c->source)
        return compare_written_answer(c, fault);
    /* Now and then, see whether the definition reads an output before it writes it. */
    if (status == CASE_SOLVED && recipe->seed % 16 == 0 && c->work < LARGEST_TO_REPEAT &&
        case_mark_written(c, fault) == CASE_FAULTY)
        return CASE_FAULTY;
    return status;
}

static bool is_repeat(Passage *passage, const Fault *fault) {
    bool muted = server.board->errand == ERRAND_GUEST &&
                 server.board->muted[fault->party] & KIND_BIT(fault->kind);
    passage->repeat |= muted;
    return muted;
}

static bool try_outside_library(Passage *passage, Fault *fault) {
    Board *board = server.board;
    Case *c = &server.trial.current;
    if (!excuses_met(&server.agenda.job->excuses, c, &board->excuses_met, fault)) {
        board->excuses_met = 0;
        return false;
    }
    /* A shrunk case must not end up as a fault that is already known. */
    uint64_t avoided = board->errand == ERRAND_RECIPE ? UINT64_MAX : board->avoided_excuses;
    passage->avoided = board->excuses_met & avoided;
    if (passage->avoided)
        return true;
    announce(PARTY_AGAINST, c->work);
    Agreement agreement = trial_compare(&server.trial, PARTY_AGAINST, fault);
    if (agreement == DISAGREES && board->excuses_met)
        passage->excused = true;
    else if (agreement > passage->outside)
        passage->outside = agreement;
    return passage->outside != DISAGREES || is_repeat(passage, fault);
}

static bool has_array_of(const Case *c, int64_t length) {
    for (int64_t i = 0; i < c->buffer_count; i++)
        if (c->buffers[i].length >= length)
            return true;
    return false;
}

static Ending run_round(const Recipe *recipe, Passage *passage) {
    Fault *fault = &server.board->fault;
    server.board->excuses_met = 0;
    CaseStatus status = solve(recipe, fault);
    passage->dropped = status == CASE_DROPPED;
    if (passage->dropped && (agenda_listed(&server.agenda, recipe->index) ||
                             agenda_is_huge(&server.agenda, recipe->index))) {
        fault_set(fault, PARTY_SPEC, FAULT_DROPPED, "the case is over its budget of %s",
                  server.trial.current.run.lent.steps_left <= 0 ? "steps" : "memory");
        return ENDING_FAULT;
    }
    if (status == CASE_SOLVED && agenda_is_huge(&server.agenda, recipe->index) &&
        !has_array_of(&server.trial.current, server.plan->elements)) {
        fault_set(fault, PARTY_SPEC, FAULT_DROPPED,
                  "`given` made no array of %" PRId64 " elements from its first size",
                  server.plan->elements);
        return ENDING_FAULT;
    }
    if (status != CASE_SOLVED)
        return passage->dropped         ? ENDING_DONE
               : status == CASE_INVALID ? ENDING_INVALID
                                        : ENDING_FAULT;

    for (Party party = 0; party < PARTY_AGAINST; party++) {
        if (!(passage->parties & PARTY_BIT(party)))
            continue;
        announce(party, server.trial.current.work);
        if (trial_compare(&server.trial, party, fault) == DISAGREES && !is_repeat(passage, fault))
            return ENDING_FAULT;
        fault->kind = FAULT_NONE;
    }
    if (passage->parties & PARTY_BIT(PARTY_AGAINST)) {
        announce(PARTY_SPEC, server.trial.current.run.budget.steps);
        if (!try_outside_library(passage, fault))
            return ENDING_FAULT;
    }
    fault->kind = FAULT_NONE;
    return ENDING_DONE;
}

static void count(const Passage *passage, bool drawn) {
    Tally *tally = &server.board->tally;
    tally->drawn += drawn;
    tally->dropped += passage->dropped;
    if (passage->dropped)
        return;
    tally->refused += server.trial.current.error.str != NULL;
    tally->ensures_skipped += server.trial.current.ensures_skipped;
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++)
        tally->cases[party] +=
            (passage->parties & PARTY_BIT(party)) && !(party == PARTY_AGAINST && passage->avoided);
    tally->repeats += passage->repeat;
    tally->nan_bits += passage->outside == AGREES_BUT_FOR_NAN_BITS;
    tally->ties += passage->outside == AGREES_BUT_FOR_TIES;
    tally->undecided += passage->outside == UNDECIDED;
    tally->avoided += passage->avoided;
    tally->excused += passage->excused;
    for (int i = 0; passage->excused && i < MOST_EXCUSES; i++)
        tally->excused_by[i] += (int64_t)(server.board->excuses_met >> i & 1);
}

/* A listed case runs several times, since its fault may need the right poison or order. */
static Ending run_case(Recipe *recipe) {
    static const int rounds[] = {[ORIGIN_TEST] = 4, [ORIGIN_VECTOR] = 1, [ORIGIN_SAVED] = 32};
    const Listed *listed = agenda_listed(&server.agenda, recipe->index);
    Passage passage = {.parties = parties_for_case(recipe)};
    if (!passage.parties && server.board->parties)
        return ENDING_DONE;
    Ending ending = run_round(recipe, &passage);
    for (int round = 1; ending == ENDING_DONE && listed && round < rounds[listed->origin] &&
                        server.trial.current.work < LARGEST_TO_REPEAT;
         round++) {
        recipe->seed = mix_seed(recipe->seed, round);
        ending = run_round(recipe, &passage);
    }
    if (ending == ENDING_DONE && server.board->errand != ERRAND_RECIPE)
        count(&passage, !listed);
    return ending;
}

Ending board_try(void) {
    server.board->recipe.index = server.agenda.listed.count;
    Ending ending = run_case(&server.board->recipe);
    if (ending == ENDING_DONE) { /* the guest's own work is no fault of the last implementation */
        server.board->excuses_met = 0;
        announce(PARTY_SPEC, GUEST_WORK);
    }
    return ending;
}

static bool bind_parties(const Target *target) {
    Board *board = server.board;
    bool bound = true;
    board->starting = true;
    for (Party party = 0; bound && party < IMPLEMENTATION_COUNT; party++) {
        if (!(board->parties & PARTY_BIT(party)))
            continue;
        announce(party, 0);
        bound = trial_bind(&server.trial, target, party, &board->fault);
    }
    board->starting = !bound;
    return bound;
}

static Ending probe(const Suite *suite) {
    Board *board = server.board;
    Party party = board->parties == PARTY_BIT(PARTY_AGAINST) ? PARTY_AGAINST : PARTY_CUDA;
    board->starting = true;
    announce(party, 0);
    const char *why = trial_open(&server.trial, suite, party);
    const Implementation *opened = &server.trial.implementations[party];
    snprintf(board->device, sizeof board->device, "%s",
             why              ? why
             : opened->device ? opened->device->name(opened->context)
                              : "");
    return why ? ENDING_INVALID : ENDING_DONE;
}

static Ending run_errand(void) {
    Board *board = server.board;
    const Job *job = &server.plan->jobs.items[board->job];
    if (board->errand == ERRAND_PROBE)
        return probe(job->target.suite);
    if (server.agenda.job != job) {
        agenda_close(&server.agenda);
        agenda_open(&server.agenda, server.plan, job);
    }
    if (!bind_parties(&job->target))
        return ENDING_FAULT;
    if (board->errand == ERRAND_RECIPE)
        return run_case(&board->recipe);
    if (board->errand == ERRAND_GUEST) {
        announce(PARTY_SPEC, GUEST_WORK);
        return board->guest(board->guest_context);
    }
    Ending ending = ENDING_DONE;
    for (int64_t index = board->first; index < board->end && ending == ENDING_DONE; index++) {
        agenda_recipe(&server.agenda, index, &board->recipe);
        ending = run_case(&board->recipe);
    }
    return ending;
}

void board_serve(Board *board, const Plan *plan, int socket) {
    server.board = board;
    server.plan = plan;
    server.trial.against = plan->against;
    server.trial.outside = plan->outside;
    server.trial.exact_device_buffers = plan->exact_device_buffers;
    struct sigaction action = {.sa_sigaction = blame_access, .sa_flags = SA_SIGINFO | SA_RESETHAND};
    sigaction(SIGSEGV, &action, NULL);

    char signal = 0;
    while (recv(socket, &signal, 1, 0) == 1) {
        board->ending = run_errand();
        fflush(NULL);
        send(socket, &signal, 1, MSG_NOSIGNAL);
    }
    agenda_close(&server.agenda);
    trial_free(&server.trial);
}
