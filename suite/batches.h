/* Builds that instrument or alter specs, in batches that compile side by side. */
#ifndef LOCKSTEP_SUITE_BATCHES_H
#define LOCKSTEP_SUITE_BATCHES_H

#include <stdatomic.h>

#include "suite/compile.h"

/* Headers take seconds to compile, so a batch is closed only once it has this many. */
#define SPECIALIZATIONS_IN_A_BATCH 24

typedef struct Batch {
    const char *spec; /* a file, or NULL for `sources` */
    TextFiles sources;
    const char *folder; /* compile_batches sets this */
} Batch;

/* Puts `prelude` at the start of the last of `files`. */
void prefix_last_file(Workspace *workspace, TextFiles *files, const char *prelude);

/* Compiles what is not in the cache, until `*stop` is set, if there is one. Rejects if a compiler
 * fails. */
void compile_batches(Workspace *workspace, Batch *batches, int count, SuiteRequest request,
                     int processes, const atomic_bool *stop);

/* Gives each target a suite whose overlay has these libraries for its kernel alone. Says so if a
 * kernel's spec is lost, and it must go without. */
void compile_overlays(Workspace *workspace, TargetPointers targets, SuiteRequest request,
                      int processes, const atomic_bool *stop);
/* The index of the first of `targets` that has the same kernel as this one. */
int first_of_kernel(TargetPointers targets, int index);

#endif
