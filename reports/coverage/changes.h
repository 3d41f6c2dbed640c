/* The code that has changed in a checkout since it left another branch, committed or not. */
#ifndef LOCKSTEP_REPORTS_COVERAGE_CHANGES_H
#define LOCKSTEP_REPORTS_COVERAGE_CHANGES_H

#include "reports/coverage/checkout.h"
#include "reports/coverage/code.h"

/* A file with lines whose code is new or edited. */
typedef struct Change {
    const char *name;
    Code code;
    bool *is_changed; /* by the line's number */
} Change;

typedef LIST(Change) Changes;

/* A file that `records` name is code, whatever it is called. Rejects a base that git does not know,
 * or that has no ancestor in common with HEAD. */
Changes find_changes(Workspace *workspace, const Checkout *checkout, const char *base,
                     const Tracefile *records);

/* NULL if the file has not changed. */
const Change *change_of(const Changes *changes, const char *name);
/* `change` may be NULL. */
bool change_has_line(const Change *change, int line);

#endif
