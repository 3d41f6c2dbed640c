/* The sanitized command is this one, linked with libFuzzer, ASan and UBSan. Only it can load a
 * library that clang has instrumented. */
#ifndef LOCKSTEP_CLI_SANITIZED_H
#define LOCKSTEP_CLI_SANITIZED_H

#include "harness/plan.h"

/* Starts the sanitized command in place of this process, unless this is it. Returns NULL if it is,
 * and otherwise why it cannot be started. */
const char *become_sanitized(Workspace *workspace, int argc, const char **argv);

/* Gives each job an instrumented reference and model: those in the folder `prepared`, or if that is
 * NULL, ones compiled now. Says so if a kernel has to go without. */
void instrument_jobs(Workspace *workspace, Plan *plan, const char *prepared);

/* Copies the jobs' instrumented libraries to `folder`, for a machine that has no clang. */
void export_instrumented(Workspace *workspace, const Plan *plan, const char *folder);

#endif
