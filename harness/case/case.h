/* One case: its inputs, and the answer that the checked definition gives for them. */
#ifndef LOCKSTEP_CASE_CASE_H
#define LOCKSTEP_CASE_CASE_H

#include <string.h>

#include "harness/case/fault.h"
#include "harness/case/run.h"
#include "specs/lang/cases.h"
#include "suite/suite.h"

/* An array argument, or one row of a table. */
typedef struct Buffer {
    const ls_argument *argument;
    int argument_index;
    int64_t row; /* -1 outside a table */
    size_t element_size;
    int64_t length;   /* what every implementation gets */
    int64_t declared; /* what the spec sees; never more than `length` */
    size_t alignment; /* that it is promised */
    bool is_sparse;
    struct Buffer *alias; /* the output or input that is given at the same address, or NULL */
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

/* Bits of a case's seed. Two seeds that differ only in the last put buffers at the same addresses.
 */
#define SEED_SKEWS (UINT64_C(1) << 63)
#define SEED_ALIASES (UINT64_C(1) << 62)
#define SEED_REVERSES UINT64_C(1) /* the order of its placements */

/* What an outside implementation's answers took of `rounding`, `tolerance` and `unspecified`. */
typedef struct Leeway {
    bool is_within;        /* an element differed within its bound */
    bool is_unspecified;   /* one differed where anything may stand */
    bool shows_nothing;    /* too little of the answer could be compared for it to be evidence */
    int64_t unjudged;      /* elements that differed and have no bound worth the name */
    double unjudged_share; /* of the output that had the most */
    double bound_used;     /* the greatest error, as a share of its bound */
} Leeway;

/* All zeros is ready for use, and each case reuses the memory of the last. */
typedef struct Case {
    Run run;
    const Target *target;
    const WrittenCase *source; /* NULL for a drawn case */
    uint64_t seed;             /* of the poison, the model's order, and the choices below */
    bool has_inputs;
    bool has_sparse_input;
    ls_value before[LS_MAX_ARGUMENTS];
    ls_value after[LS_MAX_ARGUMENTS];
    Buffer *buffers; /* in the order of the arguments */
    int64_t buffer_count;
    lockstep_error error;
    int64_t steps;        /* of the definition, and what deriving its bounds has cost */
    int64_t work;         /* the first of those plus the buffers' elements */
    bool ensures_skipped; /* they alone were over budget */
    bool has_admitted;    /* another answer, whose hash this is */
    uint64_t admitted_hash;
    bool admitted_for_ties;
    bool has_bounds; /* the Freedom that judges it holds them */
    Leeway leeway;

    /* Private to case.c. */
    FaultKind stage;
    bool marked;
    unsigned char *const *other_answer;
    bool ties_are_free;
} Case;

void case_free(Case *c);

/* Each gets the inputs, and case_solve then gets the answer. CASE_SOLVED from these two means only
 * that nothing is wrong so far. `tape` and `written` must outlive the case. */
CaseStatus case_draw(Case *c, const Target *target, const ls_tape *tape, int64_t size_cap,
                     Effort effort, uint64_t seed, Fault *fault);
CaseStatus case_load(Case *c, const Target *target, const WrittenCase *written, uint64_t seed,
                     Fault *fault);

/* The same as case_draw, where `draw` answers the draw_* functions and finds `drawer` in the Run's
 * context. */
CaseStatus case_draw_with(Case *c, const Target *target, DrawFunction *draw, void *drawer,
                          Budget budget, Fault *fault);

/* Checks `requires`, runs the definition and checks `ensures`. */
CaseStatus case_solve(Case *c, bool with_ensures, Fault *fault);

/* Finds which elements of its out arrays a successful definition wrote, if need be by running it
 * again on other poison. */
CaseStatus case_mark_written(Case *c, Fault *fault);

/* Copies the arguments, so that their arrays can be pointed elsewhere. */
void copy_views(const Case *c, Run *run, ls_value *to, const ls_value *from);
ls_array *view_of(ls_value *args, const Buffer *buffer);

/* Of the input arrays. */
typedef struct Extent {
    int64_t elements;
    int64_t longest;
} Extent;
Extent case_extent(const Case *c);

bool case_input_is_sparse(const Case *c, int argument);
/* Whether the definition succeeded, and changed an element of an output. */
bool case_has_output(const Case *c);
/* An output whose alias was chosen, or NULL. */
const Buffer *case_aliased_output(const Case *c);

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

static inline bool same_element(const Buffer *buffer, const void *a, const void *b, int64_t index) {
    size_t at = (size_t)index * buffer->element_size;
    return memcmp((const char *)a + at, (const char *)b + at, buffer->element_size) == 0;
}

static inline bool buffer_is_answer(const Buffer *buffer) {
    return buffer->argument->role == LS_OUT || buffer->argument->role == LS_INOUT;
}

#endif
