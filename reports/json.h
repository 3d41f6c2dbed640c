/* The files of `--json`: the only place where a report becomes JSON, or comes from it. */
#ifndef LOCKSTEP_REPORTS_JSON_H
#define LOCKSTEP_REPORTS_JSON_H

#include <stdio.h>

#include "reports/mapping.h"

#define REPORT_FORMAT 1

typedef enum ReportKind {
    REPORT_CHECK, /* a CheckReport, also of `replay`, as is the next */
    REPORT_FUZZ,
    REPORT_COVERAGE, /* a CoverageReport */
    REPORT_MUTATE,   /* a MutationReport */
    REPORT_BENCH,    /* a SpeedReport */
    REPORT_KIND_COUNT
} ReportKind;

extern const Field check_fields[], status_count_fields[];

/* The command's. */
const char *report_name(ReportKind kind);
void print_json(FILE *out, const json_t *json);
/* Does nothing if `path` is NULL. Rejects a path that cannot be written. */
void save_report(Workspace *workspace, const char *path, ReportKind kind, const void *report);
/* For the start of a run, which may never reach its end: if an earlier run's JSON or JUnit report
 * lies at `path`, replaces it with one that fails. Any other file is left alone. */
void mark_unfinished(Workspace *workspace, const char *path);
/* NULL for an unfinished one. Rejects a file that is not a whole report in a format that this
 * version reads. */
const void *load_report(Workspace *workspace, const char *path, ReportKind *kind);

#endif
