/* The sanitized command is this one, linked with libFuzzer, ASan and UBSan. Only it can load a
 * library that clang has instrumented. */
#ifndef LOCKSTEP_SUITE_SANITIZED_H
#define LOCKSTEP_SUITE_SANITIZED_H

#include "suite/batches.h"

#define SANITIZED_LIBRARIES (LIBRARY_BIT(LIBRARY_REFERENCE) | LIBRARY_BIT(LIBRARY_MODEL))

/* Starts the sanitized command in place of this process, unless this is it. Returns NULL if it is,
 * and otherwise why it cannot be started. */
const char *become_sanitized(Workspace *workspace, int argc, const char **argv);

/* NULL if clang can instrument a library here. */
const char *why_not_instrumented(Workspace *workspace);

/* Gives each target instrumented libraries as its overlay, or says why it has to go without. */
void instrument_targets(Workspace *workspace, TargetPointers targets, int processes,
                        const atomic_bool *stop);

/* Copies those to `folder`, from which a machine that has no clang can import them. */
void export_instrumented(Workspace *workspace, TargetPointers targets, const char *folder);
void import_instrumented(Workspace *workspace, TargetPointers targets, const char *folder);

#endif
