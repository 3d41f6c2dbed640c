/* Fuzzes jobs in turns, on several cores, until time is up. */
#ifndef LOCKSTEP_FUZZ_CAMPAIGN_H
#define LOCKSTEP_FUZZ_CAMPAIGN_H

#include "fuzz/store.h"
#include "harness/drivers/check/check.h"

typedef struct Campaign {
    Store store;
    double seconds;
    bool replay_only; /* runs each stored tape once, and makes up none */

    void (*found)(const Result *result, const Finding *finding);
    void (*progressed)(const CampaignReport *figures, double seconds_left, double runs_a_second);
} Campaign;

/* Fills in the results and the campaign of a report that has begun. The settings need a `stop` in
 * shared memory. Only for the program that has the engine. */
void campaign_run(Workspace *workspace, const Campaign *campaign, const Settings *settings,
                  CheckReport *report);

#endif
