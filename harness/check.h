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

/* The start of a job's entry: its kernel, symbol and types. */
json_t *describe_target(const Target *target);

typedef struct Check Check;

/* Loads what the plan names and finds out what can run. Rejects a file or a library that cannot be
 * used. It forks, so CUDA must not have started in this process. `kind` is the report's. */
Check *check_begin(Workspace *workspace, Plan *plan, const char *kind, const Observer *observer);
/* Takes a job's entry, as describe_outcome makes it. */
void check_deliver(Check *check, int job, json_t *examined);
/* Returns the report, which lasts as long as the workspace. */
json_t *check_end(Check *check);

/* As many lanes as were asked for or as there are cores, if each has room for the largest case. */
int lane_count(const Plan *plan);

/* Begins, examines each job, and ends. */
json_t *check_run(Workspace *workspace, Plan *plan, const Observer *observer);

#endif
