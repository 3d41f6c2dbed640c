/* Takes one job through a worker: its cases, and the shrinking of whatever they find. */
#ifndef LOCKSTEP_CHECK_JOB_H
#define LOCKSTEP_CHECK_JOB_H

#include "base/lock.h"
#include "harness/supervise/worker.h"

/* What follows a job's own cases in the same worker. Either may be NULL. */
typedef struct Sequel {
    const CaseSource *more_cases; /* unless there is a finding by then */
    const CaseSource *last;       /* it must end well, unless there is one */
} Sequel;

/* `gpu` is shared with whoever checks other jobs at the same time, or is NULL. */
Result *check_job(Workspace *workspace, Worker *worker, int job, Sequel sequel, const Lock *gpu);

#endif
