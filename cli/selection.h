/* The NAMEs of a command line, as specializations. */
#ifndef LOCKSTEP_CLI_SELECTION_H
#define LOCKSTEP_CLI_SELECTION_H

#include "cli/compile/on_demand.h"
#include "cli/options.h"
#include "harness/suite.h"

typedef struct Selection {
    Words names;          /* none means the whole suite */
    const char *suite;    /* NULL means the shipped one */
    SuiteRequest request; /* for the names that are spec files */
} Selection;

/* Returns false if there is nothing to select, having said why. */
bool select_targets(Workspace *workspace, const Selection *selection, Targets *targets);

/* The file that the kernel was built from, or NULL if that has moved or changed. */
const char *find_spec(Workspace *workspace, const ls_kernel *kernel);

/* Runs `step`, and prints what it rejects. */
bool try_or_complain(Workspace *workspace, void (*step)(Workspace *, void *), void *data);

#endif
