/* Simplifies the tape of a failing case. */
#ifndef LOCKSTEP_HARNESS_INPUTS_SHRINK_H
#define LOCKSTEP_HARNESS_INPUTS_SHRINK_H

#include "harness/inputs/drawer.h"

typedef enum ls_trial {
    LS_TRIAL_PASSES, /* also a case that is dropped, or that shows some other fault */
    LS_TRIAL_FAILS,
    LS_TRIAL_GIVE_UP /* out of time: keep the best so far */
} ls_trial;

typedef struct ls_shrinker {
    /* Runs the case of `tape`, under the cap on size that the first case had. With LS_TRIAL_FAILS
     * it copies its drawer's `drawn` to `*drawn`. */
    ls_trial (*attempt)(void *context, const ls_tape *tape, ls_drawn *drawn);
    void *context;
    /* A bound on effort: a trial costs 1, and 1 more for each 100 of its size. 0 picks a default
     * that is a second or two of work. */
    int64_t effort;
} ls_shrinker;

/* Replaces `*tape`, whose case fails, by the simplest failing tape found. The first trial is of
 * `*tape` itself; if that passes, it is left alone. The largest gains come first, so giving up
 * early still helps. Returns the number of trials. */
int64_t ls_shrink(const ls_shrinker *shrinker, ls_tape *tape);

#endif
