/* Decides whether a finding is a fault of its own, and files it. */
#ifndef LOCKSTEP_FUZZ_FILING_H
#define LOCKSTEP_FUZZ_FILING_H

#include "fuzz/store.h"
#include "harness/supervise/triage.h"

/* The faults that are known for one specialization. */
typedef struct KnownFaults {
    FaultKinds kinds[RUNNER_COUNT];
    Runners wrong; /* those with a finding of a wrong answer or a stray access */
} KnownFaults;

/* Saves a fault of the job that `cases` lists, notes it in `known->wrong`, and returns it for the
 * report. Only one process at a time may do this. */
Finding file_finding(Workspace *workspace, const Store *store, Worker *worker,
                     const CaseList *cases, const FaultyCase *faulty, KnownFaults *known);

/* Replays the job's findings from earlier runs. Those that stand go into `known` and `result`, and
 * the rest are moved away; returns how many were. */
int review_findings(Workspace *workspace, const Store *store, const Settings *settings,
                    const Job *job, KnownFaults *known, Result *result);

#endif
