/* Runs a job's own cases. One that is over budget gets more time or less size, and an outside
 * implementation now and then gets a second one at the same addresses. */
#ifndef LOCKSTEP_TRIAL_RANGE_H
#define LOCKSTEP_TRIAL_RANGE_H

#include "harness/trial/trial.h"

/* What is learnt of a job's budget. All zeros is its start. */
typedef struct Patience {
    int64_t steps_spent;             /* on patient cases */
    int64_t costly_work;             /* on the others that were costly */
    uint64_t costly_shapes[1 << 10]; /* a bit for each, by a hash of its lengths */
    int over_budget;
    int64_t too_large;      /* a size that even patience did not solve, or 0 */
    int64_t scaled_to;      /* the last that did, after one that was over budget */
    unsigned char uses[64]; /* for each power of two */
} Patience;

/* Runs the cases from `first` up to `end`, until one is not in order. */
Ending trial_run_range(Trial *trial, Patience *patience, int64_t first, int64_t end);

#endif
