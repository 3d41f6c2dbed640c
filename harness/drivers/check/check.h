/* A whole check, from its settings to its report. */
#ifndef LOCKSTEP_CHECK_CHECK_H
#define LOCKSTEP_CHECK_CHECK_H

#include "harness/drivers/check/job.h"

typedef struct Observer {
    /* The report so far has the seed and the implementations. */
    void (*started)(void *context, const CheckReport *report);
    /* In the order of the jobs. */
    void (*finished)(void *context, const Result *result);
    void (*progressed)(void *context, int done, int total, int64_t cases);
    void *context;
} Observer;

/* Loads what the settings name and finds out what can run. Rejects a file or a library that cannot
 * be used. It forks, so CUDA must not have started in this process. */
CheckReport *check_begin(Workspace *workspace, Settings *settings, const Observer *observer);
/* Adds up the results, once the report has them all. */
void check_end(Workspace *workspace, const Settings *settings, CheckReport *report);

/* Begins, checks each job, and ends. */
CheckReport *check_run(Workspace *workspace, Settings *settings, Sequel sequel,
                       const Observer *observer);

/* Whether all that failed is what the emulator could not run. */
bool check_was_refused(const CheckReport *report);

/* Makes a library of the outside implementation, if that is a source file among these. */
void compile_outside(Workspace *workspace, Settings *settings, Runners wanted);

#endif
