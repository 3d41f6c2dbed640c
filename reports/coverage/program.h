/* Runs git and genhtml, with no shell. */
#ifndef LOCKSTEP_REPORTS_COVERAGE_PROGRAM_H
#define LOCKSTEP_REPORTS_COVERAGE_PROGRAM_H

#include "specs/lang/workspace.h"

typedef struct Printed {
    const char *text; /* with a zero byte after it */
    size_t size;
    const char *complaint; /* NULL if the program succeeded */
    bool is_missing;
} Printed;

/* `words` ends in NULL, and its first is looked for on the PATH. */
Printed run_program(Workspace *workspace, const char *const *words);

#endif
