/* A check on instrumented libraries, which also collects their counters. */
#ifndef LOCKSTEP_REPORTS_COVERAGE_MEASURE_H
#define LOCKSTEP_REPORTS_COVERAGE_MEASURE_H

#include "harness/check.h"
#include "reports/coverage/counters.h"

typedef LIST(Recipe) Recipes;

/* What goes with a job of the plan. */
typedef struct Meter {
    const Counted *counted[PARTY_OTHER]; /* NULL for an implementation that was not built */
    uint64_t *totals[PARTY_OTHER];       /* of its library, in shared memory */
} Meter;

typedef struct Measuring {
    Plan *plan;
    const Meter *meters;
    /* Drawn cases to run after a specialization's check. May be NULL. */
    Recipes (*more_cases)(Workspace *workspace, const char *symbol, const void *context);
    const void *context;
} Measuring;

/* Returns the check's report, and appends the records of each implementation that could run. */
json_t *measure_coverage(Workspace *workspace, const Measuring *measuring, const Observer *observer,
                         Tracefile *records);

#endif
