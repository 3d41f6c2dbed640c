/* What `freedom: {rounding: true}` allows: the definition, run on sets of floats. */
#ifndef LOCKSTEP_ROUNDING_BOUNDS_H
#define LOCKSTEP_ROUNDING_BOUNDS_H

#include "harness/rounding/enclosure.h"
#include "lockstep/kernel.h"
#include "specs/lang/tree.h"

typedef enum ElementState {
    ELEMENT_UNTOUCHED,
    ELEMENT_STORED,
    ELEMENT_IN_DOUBT /* its value, or whether it is stored, turns on a decision that may go either
                        way */
} ElementState;

typedef struct Array Array;

typedef struct Bounds {
    bool failure_is_in_doubt; /* whether the call fails, or how */
    Array *arguments[LS_MAX_ARGUMENTS];
} Bounds;

/* `args` are as they were before the call, and stay so. Steps and memory come from `run`. */
void bounds_derive(Bounds *bounds, const Function *definition, ls_run *run, const ls_value *args);

/* Of an output. `row` is -1 outside a table. `*set` is for an element that is stored. */
ElementState bounds_at(const Bounds *bounds, int argument, int64_t row, int64_t index,
                       Enclosure *set);

#endif
