/* The reports of several commands, perhaps from several machines, and what they come to. */
#ifndef LOCKSTEP_REPORTS_PAGE_OVERVIEW_H
#define LOCKSTEP_REPORTS_PAGE_OVERVIEW_H

#include "harness/results.h"
#include "reports/coverage/report.h"
#include "reports/json.h"
#include "reports/score.h"
#include "reports/speed.h"

typedef struct Report {
    ReportKind kind;
    const char *path;
    const CheckReport *check; /* one of these four is set, unless the run did not finish */
    const CoverageReport *coverage;
    const MutationReport *mutation;
    const SpeedReport *speed;
    Gates gates;
    Words lacks; /* a sentence for each failure for lack of evidence */
    Status status;
    const char *summary;
} Report;

/* How many of some specializations had each status in one implementation. */
typedef struct Cell {
    int counts[STATUS_COUNT];
} Cell;

typedef struct SymbolRow {
    const char *symbol;
    Verdict *verdicts; /* one for each column */
} SymbolRow;

typedef struct KernelRow {
    const char *kernel;
    Cell *cells;       /* one for each column */
    int first_finding; /* -1 if it has none */
    bool has_failed;
    LIST(SymbolRow) symbols;
} KernelRow;

typedef struct ListedFinding {
    const Result *result;
    const Finding *finding;
} ListedFinding;

typedef struct Overview {
    Workspace *workspace;
    GroupNames groups;
    LIST(Report) reports;
    Words columns; /* the implementations that the reports name */
    LIST(KernelRow) rows;
    KernelRow total;
    LIST(ListedFinding) findings;
    Words reasons;  /* why something was skipped or could not run */
    Status verdict; /* STATUS_SKIPPED: nothing failed, but nothing passed either */
    const char *headline;
} Overview;

/* Rejects a file that is not a whole report. */
Overview overview_open(Workspace *workspace, const char *const *paths, int count,
                       GroupNames groups);

/* STATUS_PASSED only if every one of its specializations passed. */
Status cell_status(const Cell *cell);
/* "3 passed", or "1 failed, 2 skipped" */
const char *cell_text(Workspace *workspace, const Cell *cell);

#endif
