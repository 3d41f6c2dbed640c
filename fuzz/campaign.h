/* Fuzzes a plan's jobs in turns, on several cores, until time is up. */
#ifndef LOCKSTEP_FUZZ_CAMPAIGN_H
#define LOCKSTEP_FUZZ_CAMPAIGN_H

#include "fuzz/store.h"
#include "harness/check.h"

typedef struct Pulse {
    double seconds_left;
    double runs_a_second;
    int64_t edges;
    int64_t features;
    int visited; /* of the plan's jobs */
    int jobs;
    int faults;
} Pulse;

typedef struct Campaign {
    Store store;
    double seconds;
    bool replay_only; /* runs each stored tape once, and makes up none */

    void (*found)(void *context, const Target *target, const json_t *finding);
    void (*pulsed)(void *context, const Pulse *pulse);
    void *context;
} Campaign;

/* Delivers each job's entry to `check`, which has begun on `plan`, and returns the figures of the
 * whole. The plan needs a `stop` in shared memory. Only for the program that has the engine. */
json_t *campaign_run(Workspace *workspace, const Campaign *campaign, const Plan *plan,
                     Check *check);

#endif
