/* Takes one job through a worker: its cases, and the shrinking of whatever they find. */
#ifndef LOCKSTEP_HARNESS_EXAMINE_H
#define LOCKSTEP_HARNESS_EXAMINE_H

#include <jansson.h>

#include "harness/worker.h"

/* Returns the job's entry for the report, without the implementations that are not available. */
json_t *examine_job(Worker *worker, int job);

#endif
