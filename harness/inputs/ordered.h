/* Makes each list of some content sorted, or free of repeats. */
#ifndef LOCKSTEP_HARNESS_INPUTS_ORDERED_H
#define LOCKSTEP_HARNESS_INPUTS_ORDERED_H

#include "lockstep/kernel.h"

typedef enum ls_order {
    LS_NON_DECREASING,
    LS_INCREASING,
    LS_DISTINCT /* in any order */
} ls_order;

typedef struct ls_ordering {
    ls_type type;
    int64_t below; /* the values are whole numbers from 0 and below this; negative for any */
    ls_order order;
    uint64_t shuffle; /* the seed of LS_DISTINCT's order */
} ls_ordering;

/* A NaN becomes an infinity, and a repeat moves to the nearest value that is free. A list with more
 * elements than there are values keeps some repeats. `offsets` are int64. */
void ls_order_lists(ls_run *run, const ls_ordering *ordering, ls_array offsets, ls_array content);

#endif
