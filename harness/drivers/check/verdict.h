/* What a job's counts and findings come to. */
#ifndef LOCKSTEP_CHECK_VERDICT_H
#define LOCKSTEP_CHECK_VERDICT_H

#include "harness/trial/trial.h"

Result *result_new(Workspace *workspace, const Target *target);

/* Sets `fault` if too many of the drawn cases were over budget. */
bool drops_too_many(const Tally *tally, const Job *job, Fault *fault);

/* Fills in the counts, and a verdict on each implementation that was wanted. `faulty` are those
 * with a finding. */
void result_judge(Workspace *workspace, Result *result, const Settings *settings, const Job *job,
                  const Tally *tally, Runners faulty);

#endif
