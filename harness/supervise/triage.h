/* What follows when a worker's request ends in a fault. */
#ifndef LOCKSTEP_SUPERVISE_TRIAGE_H
#define LOCKSTEP_SUPERVISE_TRIAGE_H

#include "harness/findings/finding.h"
#include "harness/supervise/worker.h"

/* If an outside implementation died on a case that is excused, counts that, adds the excuses to
 * those that it is spared, and returns true. */
bool excuse_death(const Worker *worker, Tally *tally, uint64_t *avoided_excuses);

/* After a fault of `runner` in the last request's job: if that is a library whose function returns
 * something other than the spec says, makes `fault` say so, and returns true. */
bool blame_returns(Worker *worker, Runner runner, Fault *fault);

/* The fault in the last reply. A drawn case is shrunk, and confirmed in a fresh process, after
 * as few of the calls that came before it as it needs. It lasts as long as `cases`. */
FaultyCase triage(Worker *worker, const CaseList *cases);

/* Whether the same key, drawn for this job, shows the same kind of fault. */
bool fault_recurs(Worker *worker, int job, const FaultyCase *faulty);

#endif
