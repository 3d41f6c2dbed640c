/* From records to the report of `lockstep coverage`; docs/coverage.md describes its JSON. */
#ifndef LOCKSTEP_REPORTS_COVERAGE_VERDICT_H
#define LOCKSTEP_REPORTS_COVERAGE_VERDICT_H

#include "reports/coverage/changes.h"
#include "reports/gate.h"

typedef struct Demands {
    int lines; /* percentages, or NO_GATE */
    int branches;
    int patch;
    Changes changes;
    Parties required; /* these must have records */
} Demands;

/* `tracefile` is tidy. The report lasts as long as the workspace. */
json_t *judge_coverage(Workspace *workspace, const Checkout *checkout, const Tracefile *tracefile,
                       const Demands *demands);

const char *group_name(Party party);
/* Beside any implementation that was measured, those that were not are shown as such. */
bool group_is_shown(const json_t *report, Party party);
/* "FILE:LINE: what is missing, and where", for one of a report's `gaps`. */
const char *gap_text(Workspace *workspace, const json_t *gap);
/* Whether the gap is one of the reasons why a gate is not met. */
bool gap_fails_gate(const json_t *gap);
void print_coverage(FILE *out, Workspace *workspace, const json_t *report);

#endif
