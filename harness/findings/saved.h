/* Files of saved cases: findings, and plain lists of cases that each name their `symbol`. */
#ifndef LOCKSTEP_FINDINGS_SAVED_H
#define LOCKSTEP_FINDINGS_SAVED_H

#include "harness/trial/settings.h"

/* Adds a job for each case in the file. Rejects a bad file, and a case for a symbol that is not
 * among `targets`. Returns the name of the implementation that its finding blames, or NULL. */
const Node *saved_cases_load(Workspace *workspace, const char *path, const Targets *targets,
                             Settings *settings);

#endif
