/* What became of a job, as its entry in a report. */
#ifndef LOCKSTEP_HARNESS_OUTCOME_H
#define LOCKSTEP_HARNESS_OUTCOME_H

#include <jansson.h>

#include "harness/board.h"

/* Sets `fault` if too many of the drawn cases were over budget. */
void judge_drops(const Tally *tally, const Job *job, Fault *fault);

/* Takes `findings`, a list. Leaves out the implementations that are not available. */
json_t *describe_outcome(const Plan *plan, const Job *job, const Tally *tally, json_t *findings);

#endif
