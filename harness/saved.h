/* Files of saved cases: findings, and plain lists of cases that each name their `symbol`. */
#ifndef LOCKSTEP_HARNESS_SAVED_H
#define LOCKSTEP_HARNESS_SAVED_H

#include "harness/plan.h"

/* Adds a job to the plan for each case in the file. Rejects a bad file, and a case for a symbol
 * that is not among `targets`. Returns the file's root. */
const Node *saved_cases_load(Workspace *workspace, const char *path, const Targets *targets,
                             Plan *plan);

#endif
