/* A suite is a folder of libraries built from the same specs: liblockstep-catalogue.so (the checked
 * build), liblockstep-reference.so, liblockstep-model.so and perhaps liblockstep-cuda.so. */
#ifndef LOCKSTEP_HARNESS_SUITE_H
#define LOCKSTEP_HARNESS_SUITE_H

#include "harness/fault.h"
#include "lockstep/kernel.h"
#include "specs/lang/workspace.h"

typedef struct Suite {
    const char *folder;
    const ls_catalogue *catalogue;
    const char *instrumented;  /* if set, the reference and the model come from this folder */
    bool cuda_is_instrumented; /* and so does CUDA */
    /* How a command line would ask for it again. */
    bool was_chosen;
    bool from_spec_files;
} Suite;

/* One specialization to be checked. */
typedef struct Target {
    const Suite *suite;
    const ls_kernel *kernel;
    const ls_specialization *specialization;
} Target;

typedef LIST(Target) Targets;

/* A NULL folder means $LOCKSTEP_SUITE, or else ../lib from the executable. Rejects a folder without
 * a usable catalogue. */
Suite *suite_open(Workspace *workspace, const char *folder);

/* Appends what `name` means and `targets` lacks. It is a kernel, a symbol, a glob, or the end of
 * just one of those names after an underscore. Rejects a name that means nothing. */
void suite_select(Workspace *workspace, const Suite *suite, const char *name, Targets *targets);

/* Whether a name or glob matches the target's kernel or symbol, whole or after an underscore. */
bool target_matches(const Target *target, const char *pattern);

/* Loads one implementation's library, which then stays loaded. `against` is the path for
 * PARTY_AGAINST. Returns NULL on failure, with `*why` valid until the next call. */
void *suite_library(const Suite *suite, Party party, const char *against, const char **why);

#endif
