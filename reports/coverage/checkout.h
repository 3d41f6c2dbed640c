/* The project whose code is measured: the git work tree around the current folder, or else that
 * folder. Records name its files relative to its root, so they mean the same on any machine. */
#ifndef LOCKSTEP_REPORTS_COVERAGE_CHECKOUT_H
#define LOCKSTEP_REPORTS_COVERAGE_CHECKOUT_H

#include "base/files.h"
#include "reports/coverage/tracefile.h"

typedef struct Checkout {
    const char *root;
    const char *shipped_specs; /* may be NULL. They are named specs/..., wherever they lie */
    FileNames excluded;        /* globs */
} Checkout;

Checkout checkout_open(Workspace *workspace, const char *shipped_specs, FileNames excluded);

/* The name of a file that is here, given as a program would open it. */
const char *checkout_name(Workspace *workspace, const Checkout *checkout, const char *path);
/* The reverse. */
const char *checkout_path(Workspace *workspace, const Checkout *checkout, const char *name);
/* It is empty if it cannot be read. */
const Source *checkout_source(Workspace *workspace, const Checkout *checkout, const char *name);
bool checkout_excludes(const Checkout *checkout, const char *name);

/* Reads a tracefile that may have been written in another checkout, or before an edit: renames its
 * files, and gives each record its age. */
Tracefile checkout_read_tracefile(Workspace *workspace, const Checkout *checkout, const char *path,
                                  GroupNames names);

#endif
