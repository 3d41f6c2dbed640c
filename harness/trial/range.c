#include "harness/trial/range.h"

#include "specs/lang/types.h"

enum {
    PATIENT_CASES = 2,   /* of each power of two */
    PATIENT_BUDGETS = 2, /* in all, for one job */
    STEPS_A_BYTE = 2,    /* what memory costs to fill, copy and compare */
    MOST_SCALINGS = 6,
    /* After this many were over budget, a case past the ordinary lengths is soon given up. */
    OVER_BUDGET_BEFORE_LEAN = 16,
    LARGEST_ORDINARY = 1200,
    WORK_BEFORE_THRIFT = 1 << 28,
    TWIN_RARITY = 8,
    LARGEST_TWIN = 1 << 16
};

static Ending run_patiently(Trial *trial, Patience *patience, Runners audience, int64_t size) {
    CaseKey *key = &trial->exchange->pulse.key;
    unsigned char *uses = &patience->uses[__builtin_clzll((uint64_t)size | 1)];
    if (*uses >= PATIENT_CASES || (patience->too_large > 0 && size >= patience->too_large) ||
        patience->steps_spent > PATIENT_BUDGETS * PATIENT_STEPS)
        return ENDING_DONE;
    ++*uses;
    key->effort = EFFORT_PATIENT;
    Ending ending = trial_run(trial, audience);
    if (ending != ENDING_DONE)
        return ending;
    if (trial->was_dropped)
        patience->too_large = size;
    patience->steps_spent +=
        trial->was_dropped ? PATIENT_STEPS
                           : trial->current.steps + STEPS_A_BYTE * (int64_t)trial->current.run.used;
    return ENDING_DONE;
}

/* Starts well below the size that last fitted, since a case near its budget is slow. */
static Ending run_smaller(Trial *trial, Patience *patience, Runners audience, int64_t size) {
    CaseKey *key = &trial->exchange->pulse.key;
    key->effort = EFFORT_USUAL;
    int64_t most =
        patience->scaled_to > 0 && patience->scaled_to < size ? patience->scaled_to : size;
    Ending ending = ENDING_DONE;
    for (int i = 0; i < MOST_SCALINGS && most > 0 && trial->was_dropped; i++) {
        most = i > 0 || most == size ? most / 4 : most;
        ls_tape_set_size(&key->tape, most / 2 + (int64_t)(key->seed >> 8) % (most / 2 + 1));
        ending = trial_run(trial, audience);
    }
    if (ending != ENDING_DONE)
        return ending;
    if (trial->was_dropped) {
        tally_drop(&trial->exchange->reply.tally);
    } else {
        patience->scaled_to = most > LS_SMALL ? most : LS_SMALL;
        trial->exchange->reply.tally.counts[COUNT_SCALED]++;
    }
    return ENDING_DONE;
}

static size_t shape_bit(const Patience *patience, const Case *c) {
    uint64_t hash = 0;
    for (int i = 0; i < c->target->kernel->argument_count; i++) {
        const ls_argument *argument = &c->target->specialization->arguments[i];
        if (argument_is_given(argument))
            hash = mix_seed(hash, argument->rank > 0 ? (uint64_t)c->before[i].array.length
                                                     : value_bits(argument->type, c->before[i]));
    }
    return hash % (8 * sizeof patience->costly_shapes);
}

/* The cases for a library come in several forms of each length, which may all be the same to this
 * kernel. Once costly ones have taken long enough, each shape runs only once. */
static bool repeats_costly_shape(Trial *trial, const Patience *patience, size_t *bit) {
    const CaseKey *key = &trial->exchange->pulse.key;
    Fault ignored;
    if (patience->costly_work < WORK_BEFORE_THRIFT || !cases_is_extra(&trial->cases, key->index) ||
        cases_size(&trial->cases, key) > LARGEST_ORDINARY ||
        cases_begin(&trial->cases, key, &trial->current, &ignored) != CASE_SOLVED)
        return false;
    *bit = shape_bit(patience, &trial->current);
    return patience->costly_shapes[*bit / 64] >> *bit % 64 & 1;
}

static Ending run_case(Trial *trial, Patience *patience, int64_t index) {
    CaseKey *key = &trial->exchange->pulse.key;
    cases_key(&trial->cases, index, key);
    Runners audience = cases_audience(&trial->cases, key, trial->exchange->request.implementations);
    int64_t size = cases_size(&trial->cases, key);
    size_t bit = SIZE_MAX;
    if (repeats_costly_shape(trial, patience, &bit))
        return ENDING_DONE;
    if (patience->over_budget > OVER_BUDGET_BEFORE_LEAN && size > LARGEST_ORDINARY &&
        !cases_is_huge(&trial->cases, index))
        key->effort = EFFORT_LEAN;
    /* The spec and its reference have had their own large cases by now. */
    bool is_for_others = size > LARGEST_ORDINARY && cases_is_extra(&trial->cases, index);
    key->trusts_spec = patience->over_budget == 0 && is_for_others;
    if (is_for_others && !trial->cases.schedule.gpu)
        audience &= with_traits(OUTSIDE) | with_traits(EMULATED);
    Ending ending = trial_run(trial, audience);
    if (ending != ENDING_DONE || cases_listed(&trial->cases, index) ||
        ls_tape_is_sparse(&key->tape))
        return ending;

    if (trial->was_dropped) {
        patience->over_budget++;
        ending = run_patiently(trial, patience, audience, size);
        return ending == ENDING_DONE && trial->was_dropped
                   ? run_smaller(trial, patience, audience, size)
                   : ending;
    }
    if (audience && trial_is_costly(trial)) {
        patience->costly_work += trial->current.work;
        if (bit != SIZE_MAX)
            patience->costly_shapes[bit / 64] |= UINT64_C(1) << bit % 64;
    }
    audience &= with_traits(OUTSIDE);
    if (!audience || size > LARGEST_TWIN || (key->seed >> 1) % TWIN_RARITY != 0 ||
        trial_runs_once(trial))
        return ENDING_DONE;
    /* It starts in the placement in which the first ended. */
    key->seed ^= SEED_REVERSES;
    ls_tape_twin(&key->tape);
    return trial_run(trial, audience);
}

Ending trial_run_range(Trial *trial, Patience *patience, int64_t first, int64_t end) {
    Ending ending = ENDING_DONE;
    for (int64_t index = first; index < end && ending == ENDING_DONE; index++)
        ending = run_case(trial, patience, index);
    return ending;
}
