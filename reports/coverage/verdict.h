/* From records to the report of `lockstep coverage`. */
#ifndef LOCKSTEP_REPORTS_COVERAGE_VERDICT_H
#define LOCKSTEP_REPORTS_COVERAGE_VERDICT_H

#include "reports/coverage/changes.h"
#include "reports/coverage/report.h"

typedef struct Demands {
    int lines; /* percentages, or NO_GATE */
    int branches;
    int patch;
    Changes changes;
    GroupNames groups;
    FileNames required; /* these groups must have records */
} Demands;

/* `tracefile` is tidy. */
CoverageReport judge_coverage(Workspace *workspace, const Checkout *checkout,
                              const Tracefile *tracefile, const Demands *demands);

#endif
