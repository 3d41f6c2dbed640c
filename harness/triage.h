/* What follows when a worker's request ends in a fault. */
#ifndef LOCKSTEP_HARNESS_TRIAGE_H
#define LOCKSTEP_HARNESS_TRIAGE_H

#include "harness/finding.h"
#include "harness/worker.h"

/* If the outside library died on a case that is excused, counts that, sees to it that it gets no
 * more such cases, and returns true. */
bool excuse_death(Board *board);

/* The fault on the board, as a finding. A drawn case is shrunk, and confirmed in a fresh process.
 */
Finding triage(Worker *worker, const Agenda *agenda);

/* Whether the finding's case, drawn for the job on the board, shows the same kind of fault. */
bool finding_recurs(Worker *worker, const Finding *finding);

#endif
