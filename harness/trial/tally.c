#include "harness/trial/tally.h"

#include <math.h>
#include <xxhash.h>

#include "specs/lang/types.h"

enum {
    HASHED_BYTES = 4096 /* of each input */
};

bool has_outputs(const Target *target) {
    for (int i = 0; i < target->kernel->argument_count; i++) {
        ls_role role = target->specialization->arguments[i].role;
        if (role == LS_OUT || role == LS_INOUT)
            return !target->specialization->never_stores;
    }
    return false;
}

static uint64_t hash_inputs(const Case *c) {
    uint64_t hash = 0;
    for (int i = 0; i < c->target->kernel->argument_count; i++) {
        const ls_argument *argument = &c->target->specialization->arguments[i];
        if (argument->rank == 0)
            hash = mix_seed(hash, value_bits(argument->type, c->before[i]));
    }
    for (const Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++) {
        size_t bytes = (size_t)buffer->declared * buffer->element_size;
        if (argument_is_given(buffer->argument))
            hash = XXH3_64bits_withSeed(buffer->before, bytes < HASHED_BYTES ? bytes : HASHED_BYTES,
                                        hash);
    }
    return hash;
}

Evidence evidence_of(const Case *c, const Evidence *so_far) {
    Evidence evidence = {1, .refusals = c->error.str != NULL};
    int64_t longest = 0;
    for (const Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++)
        if (!buffer->is_sparse && longest < buffer->declared)
            longest = buffer->declared;
    if (has_outputs(c->target) ? !case_has_output(c)
                               : c->error.str || (longest == 0 && c->buffer_count > 0))
        return evidence;
    evidence.answers = 1;
    evidence.largest = longest;
    if (so_far->variety != UINT64_MAX)
        evidence.variety = UINT64_C(1) << hash_inputs(c) % 64;
    return evidence;
}

void evidence_add(Evidence *sum, const Evidence *more) {
    sum->cases += more->cases;
    sum->answers += more->answers;
    sum->refusals += more->refusals;
    sum->largest = more->largest > sum->largest ? more->largest : sum->largest;
    sum->variety |= more->variety;
}

void tally_add(Tally *sum, const Tally *more) {
    for (CaseCount count = 0; count < CASE_COUNT_KINDS; count++)
        sum->counts[count] += more->counts[count];
    for (Runner runner = 0; runner < IMPLEMENTATION_COUNT; runner++)
        sum->cases[runner] += more->cases[runner];
    for (Runner runner = 0; runner < RUNNER_COUNT; runner++)
        evidence_add(&sum->agreed[runner], &more->agreed[runner]);
    for (int i = 0; i < MOST_EXCUSES; i++)
        sum->excused_by[i] += more->excused_by[i];
    sum->unjudged_shares += more->unjudged_shares;
    sum->bound_used = fmax(sum->bound_used, more->bound_used);
}

void tally_leeway(Tally *tally, const Leeway *leeway) {
    tally->counts[COUNT_WITHIN_BOUNDS] += leeway->is_within;
    tally->counts[COUNT_UNSPECIFIED] += leeway->is_unspecified;
    tally->counts[COUNT_UNJUDGED] += leeway->unjudged > 0;
    tally->counts[COUNT_UNJUDGED_ELEMENTS] += leeway->unjudged;
    tally->unjudged_shares += leeway->unjudged_share;
    tally->bound_used = fmax(tally->bound_used, leeway->bound_used);
}

void tally_drop(Tally *tally) {
    tally->counts[COUNT_DRAWN]++;
    tally->counts[COUNT_DROPPED]++;
}

void tally_excuse(Tally *tally, uint64_t excuses) {
    tally->counts[COUNT_EXCUSED]++;
    for (int i = 0; i < MOST_EXCUSES; i++)
        tally->excused_by[i] += (int64_t)(excuses >> i & 1);
}
