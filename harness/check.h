/* A whole check, from a plan to its report. docs/checking.md describes the report's JSON. */
#ifndef LOCKSTEP_HARNESS_CHECK_H
#define LOCKSTEP_HARNESS_CHECK_H

#include <jansson.h>

#include "harness/plan.h"

#define REPORT_FORMAT 1

/* Either function may be NULL. */
typedef struct Observer {
    /* The report so far has the seed and the implementations. */
    void (*started)(void *context, const json_t *report);
    /* A job has ended. Its entry is NULL while an earlier job has not; each entry comes once. */
    void (*progressed)(void *context, const json_t *entry, int done, int total);
    void *context;
} Observer;

/* Returns the report, which lasts as long as the workspace. Rejects a file or a library that the
 * plan names and that cannot be used. It forks, so CUDA must not have started in this process. */
json_t *check_run(Workspace *workspace, Plan *plan, const Observer *observer);

#endif
