/* A suite is a folder of libraries built from the same specs: liblockstep-catalogue.so (the checked
 * build), liblockstep-reference.so, liblockstep-model.so and perhaps liblockstep-cuda.so. */
#ifndef LOCKSTEP_SUITE_SUITE_H
#define LOCKSTEP_SUITE_SUITE_H

#include "base/workspace.h"
#include "lockstep/kernel.h"

/* ROW(enumerator, the NAME of liblockstep-NAME.so) */
#define LIBRARIES(ROW)                                                                             \
    ROW(LIBRARY_CUDA, "cuda")                                                                      \
    ROW(LIBRARY_EMULATOR, "emulator")                                                              \
    ROW(LIBRARY_THREAD_PER_LIST, "thread-per-list")                                                \
    ROW(LIBRARY_MODEL, "model")                                                                    \
    ROW(LIBRARY_CATALOGUE, "catalogue")                                                            \
    ROW(LIBRARY_TOUCHES, "touches")                                                                \
    ROW(LIBRARY_REFERENCE, "reference")                                                            \
    ROW(LIBRARY_PEERS, "peers")

#define LIBRARY_ENUMERATOR(id, name) id,
typedef enum Library {
    LIBRARIES(LIBRARY_ENUMERATOR) LIBRARY_COUNT
} Library;

typedef unsigned Libraries;
#define LIBRARY_BIT(library) (1U << (library))

const char *library_file_name(Library library);

typedef struct Suite {
    const char *folder;
    const ls_catalogue *catalogue;
    const char *overlay; /* NULL, or a folder of instrumented libraries, which come first */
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
typedef LIST(Target *) TargetPointers;

/* A NULL folder means $LOCKSTEP_SUITE, or else ../lib from the executable. Rejects a folder without
 * a usable catalogue. */
Suite *suite_open(Workspace *workspace, const char *folder);

/* Appends what `name` means and `targets` lacks. It is a kernel, a symbol, a glob, or the end of
 * just one of those names after an underscore. Rejects a name that means nothing. */
void suite_select(Workspace *workspace, const Suite *suite, const char *name, Targets *targets);

/* Whether it is in the second shipped catalogue, whose symbols no library of Awkward's has. */
bool kernel_is_numeric(const ls_kernel *kernel);

/* Appends what an outside library must have if nothing is named: all but the numeric catalogue,
 * unless that is all there is. Says on standard error what it left out. */
void suite_select_for_outside(Workspace *workspace, const Suite *suite, Targets *targets);

/* Whether a name or glob matches the target's kernel or symbol, whole or after an underscore. */
bool target_matches(const Target *target, const char *pattern);

/* Loads a library, which then stays loaded. Returns NULL on failure, with `*why` valid until the
 * next call. */
void *suite_library(const Suite *suite, Library library, const char **why);

/* The target's specialization in another library of checked code, or NULL. */
const ls_specialization *find_specialization(void *library, const Target *target);

/* The file that the kernel was built from, or NULL if that has moved or changed. */
const char *find_spec(Workspace *workspace, const ls_kernel *kernel);

#endif
