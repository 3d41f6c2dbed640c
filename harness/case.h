/* One case: its inputs, and the answer that the checked definition gives for them. */
#ifndef LOCKSTEP_HARNESS_CASE_H
#define LOCKSTEP_HARNESS_CASE_H

#include "harness/run.h"
#include "harness/suite.h"
#include "specs/lang/cases.h"

/* An array argument, or one row of a table. */
typedef struct Buffer {
    const ls_argument *argument;
    int argument_index;
    int64_t row; /* -1 outside a table */
    size_t element_size;
    int64_t length;   /* what every implementation gets */
    int64_t declared; /* what the spec sees; never more than `length` */
    int64_t capacity; /* of `after` */
    unsigned char *before;
    unsigned char *after; /* the answer; the same memory as `before` for an input */
    bool *written;        /* of an out array, once case_mark_written has run */
} Buffer;

typedef enum CaseStatus {
    CASE_SOLVED,
    CASE_DROPPED, /* over budget */
    CASE_INVALID, /* written out with inputs that are too short or that fail `requires` */
    CASE_FAULTY   /* shows a fault of the spec */
} CaseStatus;

/* All zeros is ready for use, and each case reuses the memory of the last. */
typedef struct Case {
    Run run;
    const Target *target;
    const WrittenCase *source; /* NULL for a drawn case */
    uint64_t seed;             /* of the poison and of the model's order */
    bool has_inputs;
    ls_value before[LS_MAX_ARGUMENTS];
    ls_value after[LS_MAX_ARGUMENTS];
    Buffer *buffers; /* in the order of the arguments */
    int64_t buffer_count;
    lockstep_error error;
    int64_t work;         /* the definition's steps plus the buffers' elements */
    bool ensures_skipped; /* they alone were over budget */

    /* Private to case.c. */
    FaultKind stage;
    bool marked;
    Stop outgrowth;
    const Buffer *poison_reader;
    unsigned char *const *other_answer;
    bool ties_are_free;
} Case;

void case_free(Case *c);

/* Each gets the inputs, and case_solve then gets the answer. CASE_SOLVED from these two means only
 * that nothing is wrong so far. `tape` and `written` must outlive the case. */
CaseStatus case_draw(Case *c, const Target *target, const ls_tape *tape, int64_t size_cap,
                     uint64_t seed, Fault *fault);
CaseStatus case_load(Case *c, const Target *target, const WrittenCase *written, uint64_t seed,
                     Fault *fault);

/* Checks `requires`, runs the definition and checks `ensures`. */
CaseStatus case_solve(Case *c, Fault *fault);

/* Finds which elements of its out arrays a successful definition wrote, by running it again on
 * other poison. */
CaseStatus case_mark_written(Case *c, Fault *fault);

/* Of the input arrays. */
typedef struct Extent {
    int64_t elements;
    int64_t longest;
} Extent;
Extent case_extent(const Case *c);

bool case_ties_are_free(Case *c);
/* Checks `ensures` on other contents, one for each buffer. */
CaseStatus case_admits(Case *c, unsigned char *const *contents, Fault *fault);

/* Never a bool, nor part of a NaN or of a small integer, and neither is its complement. */
unsigned char poison_byte(uint64_t seed, uint64_t salt);
uint64_t mix_seed(uint64_t seed, uint64_t salt);

static inline bool argument_is_given(const ls_argument *argument) {
    return argument->role == LS_IN || argument->role == LS_INOUT;
}

static inline size_t buffer_bytes(const Buffer *buffer) {
    return (size_t)buffer->length * buffer->element_size;
}

static inline bool buffer_is_answer(const Buffer *buffer) {
    return buffer->argument->role == LS_OUT || buffer->argument->role == LS_INOUT;
}

#endif
