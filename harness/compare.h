/* What "agree" means. */
#ifndef LOCKSTEP_HARNESS_COMPARE_H
#define LOCKSTEP_HARNESS_COMPARE_H

#include "harness/placement.h"

/* The three in the middle are open only to an outside implementation. */
typedef enum Agreement {
    AGREES,
    AGREES_BUT_FOR_NAN_BITS,
    AGREES_BUT_FOR_TIES,
    UNDECIDED, /* ties were free, but judging them was over budget */
    DISAGREES
} Agreement;

/* Compares what a call returned, and left in the fetched buffers, with the case's answer. */
Agreement compare_call(Case *c, const Placement *placement, lockstep_error error, Party party,
                       Fault *fault);

/* Compares the definition's answer with the one that the case was written out with. */
CaseStatus compare_written_answer(Case *c, Fault *fault);

#endif
