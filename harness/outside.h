/* The forms that an outside implementation takes: a library or callbacks, on the host or a GPU. */
#ifndef LOCKSTEP_HARNESS_OUTSIDE_H
#define LOCKSTEP_HARNESS_OUTSIDE_H

#include <string.h>

#include "harness/include/lockstep/callbacks.h"
#include "harness/placement.h"

/* All zeros is a library for the host. */
typedef struct Outside {
    bool on_gpu;
    const lockstep_implementation *callbacks; /* NULL for a library */
} Outside;

static inline bool runs_on_gpu(const Outside *outside, Party party) {
    return party == PARTY_CUDA || (party == PARTY_AGAINST && outside->on_gpu);
}

static inline bool could_not_run(lockstep_error error) {
    return error.str && error.filename && strcmp(error.filename, LOCKSTEP_COULD_NOT_RUN) == 0;
}

/* Runs the case, as it has been placed, through the callback. */
lockstep_error outside_call_back(const lockstep_implementation *callbacks, const Case *c,
                                 const Placement *placement, void *stream);

#endif
