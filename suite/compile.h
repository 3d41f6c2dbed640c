/* Turns spec files into a suite, a folder of the libraries that the harness loads, and keeps it in
 * the user's cache. */
#ifndef LOCKSTEP_SUITE_COMPILE_H
#define LOCKSTEP_SUITE_COMPILE_H

#include "base/paths.h"
#include "suite/suite.h"

typedef struct SuiteRequest {
    Libraries libraries;           /* those for a GPU only if this machine has one, and nvcc */
    bool needs_cuda;               /* even if it has no GPU */
    bool quiet;                    /* says nothing unless it fails */
    const char *model_runtime;     /* an archive in lib/lockstep; NULL: the usual one */
    const char *c_compiler;        /* NULL: $CC, or else cc */
    const char *cxx_compiler;      /* NULL: $CXX, or else c++ */
    const char *const *host_flags; /* added for both of those; ends in NULL; may be NULL */
    /* If set, these are compiled, and not what the specs would render for the unit `suite`. */
    const TextFiles *sources;
} SuiteRequest;

/* Whether a NAME on the command line means a spec file: it ends in .yml or .yaml, or holds a `/`.
 */
bool is_spec_path(const char *name);

/* Splits at spaces outside quotes, as make would split $CC. */
void add_words(Workspace *workspace, Words *words, const char *text);
/* The words of a command such as $CC. Rejects, naming `variable`, if its program is not found. */
Words compiler_command(Workspace *workspace, const char *command, const char *variable);

/* NULL if there is none. */
const char *find_nvcc(Workspace *workspace);

/* Returns the suite's folder, or prints why there is none and returns NULL. The specs are compiled
 * together, and must not share a name or a symbol. Call this before CUDA starts, since it forks. */
const char *suite_from_specs(Workspace *workspace, const char *const *paths, int count,
                             const SuiteRequest *request);

#endif
