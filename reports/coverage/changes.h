/* What has changed in a checkout since it left another branch, committed or not. */
#ifndef LOCKSTEP_REPORTS_COVERAGE_CHANGES_H
#define LOCKSTEP_REPORTS_COVERAGE_CHANGES_H

#include "reports/coverage/checkout.h"

typedef struct Hunk {
    long first;
    long count;
} Hunk;

/* A file with lines that are new or edited. */
typedef struct Change {
    const char *name;
    const char *old_name; /* NULL if git does not track it */
    bool holds_code;      /* so it ought to have a record */
    LIST(Hunk) hunks;
} Change;

typedef struct Changes {
    const char *base;
    LIST(Change) files;
} Changes;

/* Rejects a base that git does not know, or that has no ancestor in common with HEAD. */
Changes find_changes(Workspace *workspace, const Checkout *checkout, const char *base);

/* NULL if the file has not changed. */
const Change *change_of(const Changes *changes, const char *name);
/* `change` may be NULL. */
bool change_has_line(const Change *change, int line);

#endif
