/* What "agree" means. */
#ifndef LOCKSTEP_CASE_COMPARE_H
#define LOCKSTEP_CASE_COMPARE_H

#include "harness/case/freedom.h"
#include "harness/case/placement.h"

/* The four in the middle need the freedom that a spec declares. */
typedef enum Agreement {
    AGREES,
    AGREES_BUT_FOR_NAN_BITS,
    AGREES_WITH_LEEWAY, /* see the case's */
    AGREES_BUT_FOR_TIES,
    UNDECIDED, /* ties were free, but judging them was over budget */
    DISAGREES
} Agreement;

/* Compares what a call returned, and left in the fetched buffers, with the case's answer.
 * `freedom` is NULL for an implementation that gets none. */
Agreement compare_call(Case *c, const Placement *placement, lockstep_error error, Freedom *freedom,
                       Fault *fault);

/* Improves the fault that compare_call has just found, at a cost that suits only one that will be
 * reported. */
void compare_explain(Case *c, const Placement *placement, Freedom *freedom, Fault *fault);

/* Compares the definition's answer with the one that the case was written out with. */
CaseStatus compare_written_answer(Case *c, Fault *fault);

#endif
