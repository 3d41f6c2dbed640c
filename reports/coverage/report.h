/* The report of `lockstep coverage`, and its text. docs/coverage.md describes its JSON. */
#ifndef LOCKSTEP_REPORTS_COVERAGE_REPORT_H
#define LOCKSTEP_REPORTS_COVERAGE_REPORT_H

#include "base/files.h"
#include "harness/results.h"
#include "reports/coverage/tracefile.h"
#include "reports/gate.h"

/* The group of the records that no spec made. */
#define OTHER_GROUP "other"

typedef struct Share {
    int64_t hit;
    int64_t found;
} Share;

typedef struct Group {
    const char *name;
    bool has_lines; /* it was measured at all */
    Share lines;
    bool has_branches;
    Share branches;
} Group;

typedef LIST(Group) Groups;

/* A line or a branch that is not covered. */
typedef struct Gap {
    const char *file;
    int line;
    const char *group;
    const char *missing;
    const char *code;
    LIST(const char *) symbols;
    bool fails_gate;
} Gap;

typedef struct CoverageReport {
    Groups groups;
    Gates gates;
    FileNames unmeasured; /* changed files with no record */
    FileNames stale;      /* files that were edited after they were measured */
    LIST(Gap) gaps;
    bool has_check;
    int check[STATUS_COUNT]; /* its summary */
} CoverageReport;

extern const Field coverage_fields[];

/* Beside any implementation that was measured, those that were not are shown as such. */
Groups shown_groups(Workspace *workspace, const CoverageReport *report, GroupNames names);
/* "FILE:LINE: what is missing, and where" */
const char *gap_text(Workspace *workspace, const Gap *gap);
void print_coverage(FILE *out, Workspace *workspace, const CoverageReport *report,
                    GroupNames names);

#endif
