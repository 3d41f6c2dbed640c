/* Which cases a check runs: the tiny shapes, random small cases, the boundary sizes and a few large
 * ones, in that order, so that the first case to show a fault is a small one. An outside library
 * then gets every ordinary length, tiles of special values, the powers, and the sparse cases. */
#ifndef LOCKSTEP_HARNESS_INPUTS_SCHEDULE_H
#define LOCKSTEP_HARNESS_INPUTS_SCHEDULE_H

#include <stdbool.h>

#include "harness/inputs/tape.h"

/* All zeros but `symbol` is a default check. A cap on size belongs to ls_drawer_start. */
typedef struct ls_schedule {
    uint64_t seed;
    const char *symbol;
    /* Exactly this many cases: fewer than the default thins every stage alike, and more repeats the
     * default with new bytes. 0 is the default. */
    int64_t cases;
    bool gpu;      /* the default ends with cases of 2^24 elements */
    int64_t huge;  /* above 0: one more case comes last, with a list of this many elements */
    bool outside;  /* a library of unknown make is on trial, whose sizes of tiles are anyone's guess
                    */
    bool rounding; /* its sums may be rounded another way, so it also gets those that are exact */
} ls_schedule;

int64_t ls_schedule_count(const ls_schedule *schedule);

/* Whether case `index` is there only for a GPU or an outside library. */
bool ls_schedule_is_extra(const ls_schedule *schedule, int64_t index);

/* The tape of case `index`. It does not depend on which other cases were run. */
void ls_schedule_tape(const ls_schedule *schedule, int64_t index, ls_tape *tape);

#endif
