/* Runs the command again under NVIDIA's compute-sanitizer, which sees what guard bands cannot:
 * stray reads on the device, races, and reads of memory that was never written. */
#ifndef LOCKSTEP_CLI_COMPUTE_SANITIZER_H
#define LOCKSTEP_CLI_COMPUTE_SANITIZER_H

#include "base/workspace.h"

/* Ends in NULL. */
extern const char *const compute_sanitizer_tools[];

/* Starts compute-sanitizer on this command line in place of this process, unless it is already
 * running under it. `arguments` start with the subcommand. Rejects a sanitizer that cannot be
 * started. */
void enter_compute_sanitizer(Workspace *workspace, const char *tool, Words arguments);

#endif
