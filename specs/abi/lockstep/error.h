/* What every kernel returns. The layout is that of Awkward Array's error struct. */
#ifndef LOCKSTEP_ERROR_H
#define LOCKSTEP_ERROR_H

#include <stddef.h>
#include <stdint.h>

/* Stands for a position or an attempt that a failure does not have. */
#define LOCKSTEP_NONE INT64_MAX

typedef struct lockstep_error {
    const char *str;      /* the message, or NULL on success */
    const char *filename; /* where the failure was raised; never compared */
    int64_t identity;     /* the `at` of the spec's fail() */
    int64_t attempt;      /* its `attempt` */
} lockstep_error;

/* The `filename` of an error that is no refusal of the input: the call could not be made. */
#define LOCKSTEP_COULD_NOT_RUN "<runtime>"

static inline lockstep_error lockstep_success(void) {
    lockstep_error none = {NULL, NULL, LOCKSTEP_NONE, LOCKSTEP_NONE};
    return none;
}

#endif
