/* Spreads a plan's jobs over processes. Each lane is a supervisor with one worker, and takes the
 * next job when it is free. Kernels run only in the workers, so a lane can always fork again. */
#ifndef LOCKSTEP_HARNESS_LANES_H
#define LOCKSTEP_HARNESS_LANES_H

#include <jansson.h>

#include "harness/plan.h"

/* Calls `deliver` in this process for each job as it ends, and gives it the entry to own. Returns
 * false if a lane failed, which has then said why. */
bool lanes_run(const Plan *plan, int count, void (*deliver)(void *context, int job, json_t *entry),
               void *context);

#endif
