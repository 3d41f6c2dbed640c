#include "harness/trial/trial.h"

#include <inttypes.h>
#include <string.h>

#include "base/clock.h"
#include "harness/trial/conduct.h"

#define CANNOT_START "cannot start: "

enum {
    WORK_PER_TIME_LIMIT = 1 << 20,
    /* A GPU is shared between the workers, and loads each kernel at its first call. The model also
     * runs the iterations after a failure or a `break`. */
    PARALLEL_PATIENCE = 10,
    SMALL_WORK = 1 << 16, /* a case of less is cheap to run again */
    COSTLY_WORK = 12,     /* for each element of its input */
    SECONDS_FOR_A_FLAKY_CASE = 5
};

/* What a process may hold beside its case: libraries, a GPU's driver, a sanitizer's tables. */
#define MEMORY_FOR_PROCESS ((size_t)2 << 30)

/* A call that takes longer on a sparse input must be walking the whole of it. */
#define SECONDS_FOR_SPARSE 0.2

/* What became of one case, to be counted when it is over. */
typedef struct Notes {
    Runners implementations;
    Runners differing;
    bool happened[CASE_COUNT_KINDS];
    Leeway leeway;
} Notes;

static Fault *fault_of(Trial *trial) {
    return &trial->exchange->reply.fault;
}

static const Job *job_of(const Trial *trial) {
    return trial->earlier_job ? trial->earlier_job
                              : &trial->settings->jobs.items[trial->exchange->request.job];
}

void trial_announce(Trial *trial, Runner runner, double work) {
    Pulse *pulse = &trial->exchange->pulse;
    double allowance = (1 + work / WORK_PER_TIME_LIMIT) *
                       (has_trait(runner, ON_GPU | EMULATED | TINY_TILES) ? PARALLEL_PATIENCE : 1);
    /* Checked code keeps to its own budget, and racecheck takes gigabytes in the same process. */
    bool unlimited = runner == THE_SPEC || trial->settings->under_compute_sanitizer;
    size_t memory = unlimited ? SIZE_MAX : MEMORY_FOR_PROCESS + 16 * trial->current.run.used;
    trial->exchange->reply.blamed = runner;
    fault_of(trial)->kind = FAULT_NONE;
    atomic_store_explicit(&pulse->runner, runner, memory_order_relaxed);
    atomic_store_explicit(&pulse->allowance, allowance, memory_order_relaxed);
    atomic_store_explicit(&pulse->memory_allowance, memory, memory_order_relaxed);
    uint_fast64_t beat = atomic_load_explicit(&pulse->beat, memory_order_relaxed);
    atomic_store_explicit(&pulse->beat, beat + 1, memory_order_release);
}

void trial_close(Trial *trial, Runner implementation) {
    device_close(&trial->instances[implementation].device);
    trial->instances[implementation] = (Instance){0};
}

bool trial_open(Trial *trial, Runner implementation) {
    const Suite *suite = job_of(trial)->target.suite;
    for (Runner other = 0; trial->suite != suite && other < IMPLEMENTATION_COUNT; other++)
        trial_close(trial, other);
    trial->suite = suite;
    trial_announce(trial, implementation, 0);
    Instance *instance = &trial->instances[implementation];
    if (instance->is_open)
        return true;
    *instance = (Instance){row_of(implementation), .outside = &trial->settings->outside};
    const char *why = instance->row->open(instance, suite);
    instance->is_open = !why;
    instance->change_at_load = restore_float_mode();
    if (why) {
        fault_set(fault_of(trial), FAULT_BACK_END, CANNOT_START "%s", why);
        trial_close(trial, implementation);
    }
    return !why;
}

const char *without_cannot_start(const Fault *fault) {
    size_t length = strlen(CANNOT_START);
    return fault->detail + (strncmp(fault->detail, CANNOT_START, length) == 0 ? length : 0);
}

bool trial_bind(Trial *trial, Runner implementation) {
    Instance *instance = &trial->instances[implementation];
    const Target *target = &job_of(trial)->target;
    if (!trial_open(trial, implementation))
        return false;
    if (instance->bound != target->specialization && instance->row->bind)
        instance->row->bind(instance, target, fault_of(trial));
    if (instance->change_at_load)
        fault_set(fault_of(trial), FAULT_FLOAT_MODE,
                  "as it was loaded, it changed the floating-point mode of its process: %s",
                  instance->change_at_load);
    instance->bound = fault_of(trial)->kind == FAULT_NONE ? target->specialization : NULL;
    return instance->bound;
}

static bool take_up_job(Trial *trial, Runners implementations) {
    if (trial->cases.job != job_of(trial)) {
        cases_close(&trial->cases);
        cases_open(&trial->cases, trial->settings, job_of(trial));
        trial->walks_sparse = false;
    }
    FOR_EACH_IN (runner, implementations)
        if (!trial_bind(trial, runner))
            return false;
    return true;
}

bool trial_begin(Trial *trial) {
    bool begun = take_up_job(trial, trial->exchange->request.implementations);
    trial->exchange->pulse.starting = !begun;
    return begun;
}

CaseStatus trial_solve(Trial *trial) {
    Case *c = &trial->current;
    trial_announce(trial, THE_SPEC, (double)c->run.budget.steps);
    bool trusts = trial->settings->without_ensures || trial->exchange->pulse.key.trusts_spec;
    CaseStatus status = case_solve(c, !trusts, fault_of(trial));
    return status == CASE_SOLVED && c->source ? compare_written_answer(c, fault_of(trial)) : status;
}

bool trial_place(Trial *trial, Runner implementation, PlacementKind kind) {
    trial_announce(trial, implementation, (double)trial->current.work);
    if (kind == PLACE_DEVICE && trial->settings->exact_device_buffers)
        kind = PLACE_DEVICE_EXACT;
    if (placement_fill(&trial->placement, &trial->current, kind,
                       &trial->instances[implementation].device))
        return true;
    fault_set(fault_of(trial), FAULT_BACK_END, "the device has no room for %zu bytes of buffers",
              trial->placement.image_bytes);
    return false;
}

lockstep_error trial_call(Trial *trial, Runner implementation) {
    Instance *instance = &trial->instances[implementation];
    const Case *c = &trial->current;
    Fault *fault = fault_of(trial);
    if (!has_trait(implementation, OUTSIDE))
        return instance->row->call(instance, c, &trial->placement, fault);

    /* A GPU's driver keeps memory where no search can see it. */
    bool watches_leaks =
        trial->settings->sanitized && !has_trait(implementation, ON_GPU | EMULATED);
    if (watches_leaks)
        leaks_mark();
    lockstep_error error = instance->row->call(instance, c, &trial->placement, fault);
    const char *change = restore_float_mode();
    bool is_late =
        c->work > SMALL_WORK || trial->exchange->pulse.key.index == trial->cases.count - 1;
    if (change)
        fault_set(fault, FAULT_FLOAT_MODE, "changed the floating-point mode of its process: %s",
                  change);
    else if (watches_leaks && leaks_found(is_late))
        fault_set(fault, FAULT_LEAK, "allocated memory that it can never free");
    return error;
}

/* The time that a freedom takes to judge is no fault of the implementation. */
static void announce_judging(Trial *trial, Runner implementation) {
    const Case *c = &trial->current;
    FaultKind kind = fault_of(trial)->kind;
    trial_announce(trial, THE_SPEC, (double)(c->run.budget.steps + c->work));
    trial->exchange->reply.blamed = implementation;
    fault_of(trial)->kind = kind;
}

Agreement trial_judge(Trial *trial, Runner implementation, lockstep_error error) {
    Fault *fault = fault_of(trial);
    const char *complaint = placement_fetch(&trial->placement);
    if (complaint)
        fault_set(fault, FAULT_BACK_END, "%s", complaint);
    if (fault->kind != FAULT_NONE)
        return DISAGREES;
    Freedom *freedom = has_trait(implementation, OUTSIDE) ? &trial->freedom : NULL;
    if (freedom && has_bounded_freedom(trial->current.target->kernel))
        announce_judging(trial, implementation);
    Agreement agreement = compare_call(&trial->current, &trial->placement, error, freedom, fault);
    if (agreement != DISAGREES)
        fault->kind = FAULT_NONE;
    return agreement;
}

static Agreement compare_in(Trial *trial, Runner implementation, PlacementKind kind) {
    const Device *device = &trial->instances[implementation].device;
    const Placement *placement = &trial->placement;
    if (!trial_place(trial, implementation, kind))
        return DISAGREES;
    if (device->api && has_trait(implementation, GENERATED))
        device->api->seed(device->context, trial->current.seed);
    if (device->emulator)
        device->emulator->seed(trial->current.seed);
    if (device->api && device->api->declare)
        device->api->declare(device->context, placement->extents, (size_t)placement->slot_count);
    Agreement agreement = trial_judge(trial, implementation, trial_call(trial, implementation));
    if (device->emulator) {
        emulator_judge(&trial->instances[implementation], fault_of(trial));
        agreement = fault_of(trial)->kind == FAULT_NONE ? agreement : DISAGREES;
    }
    if (agreement == DISAGREES)
        placement_describe(placement, &trial->current, fault_of(trial));
    return agreement;
}

bool trial_is_costly(const Trial *trial) {
    const ls_drawn *drawn = &trial->exchange->reply.drawn;
    int64_t input = drawn->elements > drawn->size ? drawn->elements : drawn->size;
    return trial->current.work > SMALL_WORK / 8 && trial->current.work > COSTLY_WORK * input;
}

bool trial_runs_once(const Trial *trial) {
    const Case *c = &trial->current;
    const CaseKey *key = &trial->exchange->pulse.key;
    return c->has_sparse_input || key->effort == EFFORT_PATIENT ||
           (trial_is_costly(trial) && cases_is_extra(&trial->cases, key->index));
}

/* Only half of the costly cases are skewed. */
Agreement trial_compare(Trial *trial, Runner implementation) {
    const Case *c = &trial->current;
    bool runs_once = trial_runs_once(trial);
    Agreement worst = AGREES;
    for (int i = 0; i < MOST_PLACEMENTS && worst != DISAGREES; i++) {
        PlacementKind kind =
            row_of(implementation)
                ->placements[c->seed & SEED_REVERSES ? MOST_PLACEMENTS - 1 - i : i];
        if (kind == PLACE_NOWHERE ||
            (kind == PLACE_PAGE_SKEWED && c->work > SMALL_WORK && !(c->seed & SEED_SKEWS)))
            continue;
        Agreement agreement = compare_in(trial, implementation, kind);
        worst = agreement > worst ? agreement : worst;
        if (runs_once)
            break;
    }
    return worst;
}

static void note_call(Trial *trial) {
    History *history = trial->history;
    if (!history || !trial->exchange->request.keeps_history)
        return;
    PastCall *call = &history->calls[trial->calls_noted % HISTORY_LENGTH];
    call->job = job_of(trial);
    call->key = trial->exchange->pulse.key;
    history->count = ++trial->calls_noted;
}

/* Returns false for a fault that is neither excused nor muted. */
static bool try_implementation(Trial *trial, Runner runner, Notes *notes) {
    Exchange *exchange = trial->exchange;
    uint64_t *met = &exchange->pulse.excuses_met;
    bool is_outside = has_trait(runner, OUTSIDE);
    bool is_sparse = trial->current.has_sparse_input;
    if (is_sparse && !has_trait(runner, TAKES_SPARSE)) {
        notes->implementations &= ~RUNNER_BIT(runner);
        return true;
    }
    if (is_outside) {
        trial_announce(trial, THE_SPEC, (double)trial->current.run.budget.steps);
        if (!excuses_met(&trial->cases.job->excuses, &trial->current, met, fault_of(trial))) {
            *met = 0;
            exchange->reply.blamed = runner;
            return false;
        }
        bool is_avoided = *met & exchange->request.avoided_excuses;
        bool is_spared = is_sparse && (trial->walks_sparse || exchange->request.spares_sparse);
        if (is_avoided || is_spared) {
            notes->happened[is_avoided ? COUNT_AVOIDED : COUNT_SPARSE_SPARED] = true;
            notes->implementations &= ~RUNNER_BIT(runner);
            return true;
        }
        note_call(trial);
    }
    double start = is_sparse ? read_clock(CLOCK_PROCESS_CPUTIME_ID) : 0;
    Agreement agreement = trial_compare(trial, runner);
    trial->walks_sparse |= is_sparse && is_outside &&
                           read_clock(CLOCK_PROCESS_CPUTIME_ID) > start + SECONDS_FOR_SPARSE;
    notes->happened[COUNT_NAN_BITS] |= agreement == AGREES_BUT_FOR_NAN_BITS;
    notes->happened[COUNT_TIES] |= agreement == AGREES_BUT_FOR_TIES;
    if (agreement != DISAGREES && agreement != UNDECIDED) {
        if (is_outside)
            notes->leeway = trial->current.leeway;
        notes->differing |= is_outside && notes->leeway.shows_nothing ? RUNNER_BIT(runner) : 0;
        return true;
    }
    notes->differing |= RUNNER_BIT(runner);
    if (is_outside && *met)
        return notes->happened[COUNT_EXCUSED] = true;
    if (agreement == UNDECIDED)
        return notes->happened[COUNT_UNDECIDED] = true;
    if (exchange->request.muted[runner] & KIND_BIT(fault_of(trial)->kind))
        return notes->happened[COUNT_REPEATS] = true;
    if (is_outside && !exchange->request.is_shrinking) {
        announce_judging(trial, runner);
        compare_explain(&trial->current, &trial->placement, &trial->freedom, fault_of(trial));
    }
    return false;
}

static bool has_array_of(const Case *c, int64_t length) {
    for (int64_t i = 0; i < c->buffer_count; i++)
        if (c->buffers[i].length >= length)
            return true;
    return false;
}

static CaseStatus make_and_solve(Trial *trial) {
    CaseKey *key = &trial->exchange->pulse.key;
    ls_drawn *drawn = &trial->exchange->reply.drawn;
    Case *c = &trial->current;
    int64_t size = cases_size(&trial->cases, key);
    trial_announce(trial, THE_SPEC, (double)budget_with_effort(size, key->effort).steps);
    CaseStatus status = cases_begin(&trial->cases, key, c, fault_of(trial));
    /* `given` may build long arrays from short draws. */
    Extent extent = case_extent(c);
    *drawn = c->run.drawer.drawn;
    drawn->elements += extent.elements;
    drawn->longest = extent.longest;
    trial->exchange->pulse.is_sparse = c->has_sparse_input;
    if (status == CASE_SOLVED)
        status = trial_solve(trial);
    /* An inout array that took its alias's contents is no longer what `given` drew. */
    if (status == CASE_FAULTY && !c->source && case_aliased_output(c) &&
        case_aliased_output(c)->argument->role == LS_INOUT) {
        key->seed &= ~SEED_ALIASES;
        return make_and_solve(trial);
    }
    return status;
}

/* Says what the status of a case means for the trial. */
static CaseStatus admit(Trial *trial, CaseStatus status, Runners implementations) {
    const CaseKey *key = &trial->exchange->pulse.key;
    Case *c = &trial->current;
    bool is_huge = cases_is_huge(&trial->cases, key->index);
    /* No `given` was written for such lengths, so what it makes of them is no fault. */
    if (status != CASE_SOLVED && !c->source && ls_tape_is_sparse(&key->tape))
        return CASE_DROPPED;
    /* Another order of ties could not be judged. */
    if (status == CASE_SOLVED && c->ensures_skipped && !c->source && !is_huge &&
        implementations & with_traits(OUTSIDE) && case_ties_are_free(c))
        return CASE_DROPPED;
    if (status == CASE_DROPPED && (is_huge || c->source))
        fault_set(fault_of(trial), FAULT_DROPPED, "the case is over its budget of %s",
                  c->run.lent.steps_left <= 0 ? "steps" : "memory");
    else if (status == CASE_SOLVED && is_huge && !c->run.drawer.drawn.lowered &&
             !has_array_of(c, trial->settings->elements))
        fault_set(fault_of(trial), FAULT_DROPPED,
                  "`given` made no array of %" PRId64 " elements from its first size",
                  trial->settings->elements);
    else
        return status;
    return CASE_FAULTY;
}

static Ending run_round(Trial *trial, Notes *notes) {
    trial->exchange->pulse.excuses_met = 0;
    CaseStatus status = admit(trial, make_and_solve(trial), notes->implementations);
    trial->was_dropped = status == CASE_DROPPED;
    if (status != CASE_SOLVED)
        return status == CASE_DROPPED   ? ENDING_DONE
               : status == CASE_INVALID ? ENDING_INVALID
                                        : ENDING_FAULT;
    notes->happened[COUNT_REFUSED] = trial->current.error.str;
    notes->happened[COUNT_SPARSE] = trial->current.has_sparse_input;
    notes->happened[COUNT_ENSURES_SKIPPED] =
        trial->current.ensures_skipped && !trial->current.has_sparse_input;
    if (trial->compare)
        return trial->compare(trial);
    FOR_EACH_IN (runner, notes->implementations)
        if (!try_implementation(trial, runner, notes))
            return ENDING_FAULT;
    return ENDING_DONE;
}

static void count_case(Trial *trial, const Notes *notes) {
    Tally *tally = &trial->exchange->reply.tally;
    for (CaseCount count = 0; count < CASE_COUNT_KINDS; count++)
        tally->counts[count] += notes->happened[count] && count != COUNT_EXCUSED;
    if (notes->happened[COUNT_EXCUSED])
        tally_excuse(tally, trial->exchange->pulse.excuses_met);
    if (has_bounded_freedom(trial->current.target->kernel))
        tally_leeway(tally, &notes->leeway);
    Runners agreeing = notes->implementations & ~notes->differing;
    Evidence common = tally->agreed[THE_SPEC];
    FOR_EACH_IN (runner, agreeing)
        common.variety &= tally->agreed[runner].variety;
    Evidence evidence = evidence_of(&trial->current, &common);
    FOR_EACH_IN (runner, agreeing | RUNNER_BIT(THE_SPEC))
        evidence_add(&tally->agreed[runner], &evidence);
    FOR_EACH_IN (runner, notes->implementations)
        tally->cases[runner]++;
    if (trial->settings->cases_run)
        atomic_fetch_add_explicit(trial->settings->cases_run, 1, memory_order_relaxed);
}

/* A written case runs several times, since its fault may need the right poison, order or luck. */
static bool runs_again(const Trial *trial, const Listed *listed, int round, double start) {
    static const int rounds[] = {[ORIGIN_TEST] = 4, [ORIGIN_VECTOR] = 1, [ORIGIN_SAVED] = 32};
    if (trial->earlier_job)
        return false;
    if (trial->cases.job->is_flaky)
        return seconds_now() < start + SECONDS_FOR_A_FLAKY_CASE;
    return round < rounds[listed->origin] && trial->current.work < SMALL_WORK &&
           !trial->current.has_sparse_input;
}

Ending trial_run(Trial *trial, Runners implementations) {
    CaseKey *key = &trial->exchange->pulse.key;
    const Listed *listed = cases_listed(&trial->cases, key->index);
    Notes notes = {implementations, .happened[COUNT_DRAWN] = !listed};
    int64_t size = cases_size(&trial->cases, key);
    FOR_EACH_IN (runner, implementations)
        if (size > row_of(runner)->largest ||
            (key->effort == EFFORT_PATIENT && has_trait(runner, TINY_TILES)))
            notes.implementations &= ~RUNNER_BIT(runner);
    trial->was_dropped = false;
    if (!notes.implementations && trial->exchange->request.implementations)
        return ENDING_DONE;

    double start = listed ? seconds_now() : 0;
    Ending ending = run_round(trial, &notes);
    for (int round = 1; ending == ENDING_DONE && listed && runs_again(trial, listed, round, start);
         round++) {
        key->seed = mix_seed(key->seed, round);
        ending = run_round(trial, &notes);
    }
    if (ending != ENDING_DONE)
        return ending;
    if (!trial->was_dropped)
        count_case(trial, &notes);
    else if (key->index == FUZZED)
        tally_drop(&trial->exchange->reply.tally);
    /* What the caller does next is no fault of the last implementation. */
    trial->exchange->pulse.excuses_met = 0;
    trial_announce(trial, THE_SPEC, WORK_OF_A_SOURCE);
    return ENDING_DONE;
}

bool trial_begin_after(Trial *trial, PastCalls earlier) {
    Exchange *exchange = trial->exchange;
    const Request request = exchange->request;
    const CaseKey key = exchange->pulse.key;
    Runners outside = request.implementations & with_traits(OUTSIDE);
    exchange->request = (Request){request.job, .implementations = outside};
    FOR_EACH_IN (runner, outside)
        exchange->request.muted[runner] = ~0U;
    for (int i = 0; outside && i < earlier.count; i++) {
        trial->earlier_job = earlier.items[i]->job;
        exchange->pulse.key = earlier.items[i]->key;
        if (take_up_job(trial, outside))
            trial_run(trial, outside);
    }
    trial->earlier_job = NULL;
    exchange->request = request;
    exchange->pulse.key = key;
    exchange->reply.tally = (Tally){0};
    return trial_begin(trial);
}

void trial_free(Trial *trial) {
    for (Runner runner = 0; runner < IMPLEMENTATION_COUNT; runner++)
        trial_close(trial, runner);
    cases_close(&trial->cases);
    placement_free(&trial->placement);
    case_free(&trial->current);
    freedom_free(&trial->freedom);
}
