/* The checked build of a spec, as the harness sees it.
 *
 * `lockstep generate` writes one ls_kernel for each spec. A library of them exports
 * `lockstep_catalogue`, which the harness finds with dlsym. */
#ifndef LOCKSTEP_KERNEL_H
#define LOCKSTEP_KERNEL_H

#include <stddef.h>

#include "lockstep/draws.h"
#include "lockstep/error.h"
#include "lockstep/values.h"

/* Changes whenever a struct here does, so that a stale library is refused. */
#define LS_ABI_VERSION 4
#define LS_MAX_ARGUMENTS 32

/* Why checked code gave up, and what `first` and `second` then hold. */
typedef enum ls_stop {
    LS_STOP_ASSERT,    /* an assert was false */
    LS_STOP_SUBSCRIPT, /* the subscript, and the array's length */
    LS_STOP_SHORT,     /* an input is too short: its length, and its declared length */
    LS_STOP_EMPTY,     /* min or max of nothing, with no default */
    LS_STOP_UNWRITTEN, /* an element of an output was read before any store to it: its index */
    LS_STOP_REPEATED,  /* two iterations stored to an element, one as `distinct`: its index */
    LS_STOP_PROMISE, /* lists that the plan takes to be in order are not: the greater bound's index
                      */
    LS_STOP_STEPS    /* the budget of steps is spent */
} ls_stop;

/* A line of a spec, or of a file of functions that it uses. */
typedef struct ls_place {
    const char *file;
    int line;
    const char *subject; /* the array's name, or the text of an assert or a promise */
} ls_place;

/* What the harness lends to checked code. A harness embeds it at the start of its own state. */
typedef struct ls_run ls_run;
struct ls_run {
    int64_t steps_left; /* one step is one iteration of any loop */
    /* Does not return. Checked code holds nothing that needs cleaning up. */
    void (*stop)(ls_run *run, ls_stop why, const ls_place *place, int64_t first, int64_t second);
    /* Zeroed memory that lasts until the case ends. Does not return if over the byte budget. */
    void *(*allocate)(ls_run *run, int64_t count, size_t element_size);
    void (*draw)(ls_run *run, ls_draw which, ls_type type, const ls_value *parameters,
                 ls_value *results);
    /* As `allocate`, but in pages that are mapped when first touched, and outside the budget. */
    void *(*allocate_sparse)(ls_run *run, int64_t count, size_t element_size);
    /* `given` is about to wrap `value` into a scalar argument that holds at most `highest`. Does
     * not return if the case is to be drawn again with smaller sizes. */
    void (*overflow)(ls_run *run, int64_t value, int64_t highest);
};

typedef void (*ls_function)(void);

/* What an outside library's function returns. Lockstep's own always return a lockstep_error. */
typedef enum ls_return_kind {
    LS_RETURNS_ERROR,
    LS_RETURNS_STATUS, /* an int, 0 for success */
    LS_RETURNS_NOTHING,
    LS_RETURNS_RESULT /* an `out` argument, which is then not passed */
} ls_return_kind;

typedef struct ls_returns {
    ls_return_kind kind;
    int argument;    /* of a result */
    bool is_complex; /* it has two elements */
} ls_returns;

/* `args` always has one value for each argument, in call order. A case goes through the functions
 * in the order in which they stand here. */
typedef struct ls_specialization {
    const char *symbol;
    const char *types; /* "I=int32, T=float64", or "" */
    const ls_argument *arguments;
    /* Its types rule out every store, or every failure, where another specialization's do not. */
    bool never_stores;
    bool never_fails;

    /* Sets every scalar, in and inout argument. */
    void (*given)(ls_run *run, ls_value *args);
    /* Shortens each in and inout array, and each row of a table, to its declared length. */
    void (*fit_inputs)(ls_run *run, ls_value *args);
    void (*check_requires)(ls_run *run, ls_value *args);
    /* Sets the length of each out and scratch array, never below 0, and leaves its data to the
     * caller. For a table it allocates the rows' ls_arrays and sets their lengths. */
    void (*size_outputs)(ls_run *run, ls_value *args);
    lockstep_error (*definition)(ls_run *run, ls_value *args);
    /* `old` holds the arguments as they were before the call. */
    void (*check_ensures)(ls_run *run, ls_value *args, const ls_value *old);
    /* Whether another implementation may order ties its own way here. NULL: never. */
    bool (*ties_are_free)(ls_run *run, ls_value *args);

    /* Call a compiled kernel with `array.data` as each pointer, so a table's must be a `T **`. */
    lockstep_error (*call)(ls_function kernel, const ls_value *args);
    /* The same, for a kernel whose first parameter is a context. */
    lockstep_error (*call_with_context)(ls_function kernel, void *context, const ls_value *args);
    /* The same for an outside one, unless it returns an error. `*stream` goes first, if there is
     * one, and `returned` gets the bytes of what comes back. */
    void (*call_plain)(ls_function kernel, void *const *stream, const ls_value *args,
                       void *returned);
} ls_specialization;

typedef struct ls_kernel {
    const char *name;
    const char *summary;
    const char *file;   /* the spec's path, as it was given to the generator */
    const char *source; /* the spec's text, which holds its tests */
    const char *plan;   /* what `lockstep explain` prints */
    bool nan_bits_are_free;
    /* The harness judges these freedoms from `source`. */
    bool rounding_is_free;
    bool has_element_rules; /* a `tolerance`, or elements that are `unspecified` */
    ls_returns returns;
    int argument_count;
    int specialization_count;
    const ls_specialization *specializations;
} ls_kernel;

typedef struct ls_catalogue {
    int abi_version;
    int kernel_count;
    const ls_kernel *const *kernels;
} ls_catalogue;

#endif
