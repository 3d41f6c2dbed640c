/* Builds from specs that have been altered, in batches that compile side by side. */
#ifndef LOCKSTEP_CLI_COMPILE_BATCHES_H
#define LOCKSTEP_CLI_COMPILE_BATCHES_H

#include "cli/compile/on_demand.h"
#include "specs/lang/spec.h"

/* Headers take seconds to compile, so a batch is closed only once it has this many. */
#define SPECIALIZATIONS_IN_A_BATCH 24

typedef struct Batch {
    TextFiles sources;
    const char *folder; /* compile_batches sets this */
} Batch;

/* Puts `prelude` at the start of the last of `files`. */
void prefix_last_file(Workspace *workspace, TextFiles *files, const char *prelude);

/* Compiles what is not in the cache. Rejects if a compiler fails. */
void compile_batches(Workspace *workspace, Batch *batches, int count, SuiteRequest request,
                     int lanes);

#endif
