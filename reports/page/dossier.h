/* The reports of several commands, perhaps from several machines, and what they come to. */
#ifndef LOCKSTEP_REPORTS_PAGE_DOSSIER_H
#define LOCKSTEP_REPORTS_PAGE_DOSSIER_H

#include <jansson.h>

#include "harness/fault.h"
#include "specs/lang/workspace.h"

/* Where reports differ on a specialization, the later of these wins. */
typedef enum Status {
    STATUS_NOT_RUN,
    STATUS_SKIPPED,
    STATUS_PASSED,
    STATUS_FAILED,
    STATUS_COUNT
} Status;

typedef enum Kind {
    KIND_CHECK, /* also of `replay` */
    KIND_FUZZ,
    KIND_COVERAGE,
    KIND_MUTATE,
    KIND_BENCH
} Kind;

typedef struct Report {
    Kind kind;
    const char *path;
    json_t *json;
    Status status;
    const char *name;
    const char *summary;
} Report;

/* How many of some specializations had each status in one implementation. */
typedef struct Cell {
    int counts[STATUS_COUNT];
} Cell;

typedef struct KernelRow {
    const char *kernel;
    Cell cells[IMPLEMENTATION_COUNT];
    bool has_failed;
    int first_finding; /* -1 if it has none */
} KernelRow;

typedef struct Filed {
    const json_t *result;
    json_t *finding;
} Filed;

typedef struct Dossier {
    Workspace *workspace;
    LIST(Report) reports;
    LIST(KernelRow) rows;
    KernelRow total;
    Parties columns;
    LIST(Filed) findings;
    LIST(const char *) reasons; /* why something was skipped or could not run */
    Status verdict;             /* STATUS_SKIPPED: nothing failed, but nothing passed either */
    const char *headline;
} Dossier;

/* Rejects a file that is not a report in a format that this version reads. */
Dossier dossier_open(Workspace *workspace, const char *const *paths, int count);

/* STATUS_PASSED only if every one of its specializations passed. */
Status cell_status(const Cell *cell);
/* "3 passed", or "1 failed, 2 skipped" */
const char *cell_text(Workspace *workspace, const Cell *cell);
const char *status_name(Status status);

#endif
