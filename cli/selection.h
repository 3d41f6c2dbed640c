/* The NAMEs of a command line, as specializations. */
#ifndef LOCKSTEP_CLI_SELECTION_H
#define LOCKSTEP_CLI_SELECTION_H

#include "cli/options.h"
#include "suite/compile.h"
#include "suite/suite.h"

typedef struct Selection {
    Words names;          /* none means the whole suite */
    const char *suite;    /* NULL means the shipped one */
    SuiteRequest request; /* for the names that are spec files */
    bool for_outside;     /* with no names, only what the outside implementation has */
} Selection;

/* Rejects a name that selects nothing. */
Targets select_targets(Workspace *workspace, const Selection *selection);

#endif
