/* Decides whether a finding is a fault of its own, and files it. */
#ifndef LOCKSTEP_FUZZ_FILING_H
#define LOCKSTEP_FUZZ_FILING_H

#include "fuzz/store.h"
#include "harness/triage.h"

/* The faults that are known for one specialization. */
typedef struct Record {
    FaultKinds kinds[PARTY_SPEC + 1];
    Parties wrong; /* those with a finding of a wrong answer or a stray access */
} Record;

/* Saves a finding of the job on the worker's board, notes it in `record->wrong`, and returns it for
 * the report. Only one process at a time may do this. */
json_t *file_finding(const Store *store, Worker *worker, const Agenda *agenda,
                     const Finding *finding, Record *record);

/* Replays the job's findings from earlier runs. Those that stand go into `record` and `findings`,
 * and the rest are moved away; returns how many were. Rejects a file that cannot be read. */
int review_findings(Workspace *workspace, const Store *store, const Plan *plan, const Job *job,
                    Record *record, json_t *findings);

#endif
