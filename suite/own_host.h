/* A user's own C or C++ file. */
#ifndef LOCKSTEP_SUITE_OWN_HOST_H
#define LOCKSTEP_SUITE_OWN_HOST_H

#include "suite/own_source.h"

bool is_c_source(const char *path);
/* Or C++. */
bool is_host_source(const char *path);

/* Returns a library that lasts as long as the workspace. `flags` is NULL, or more words for the
 * compiler, quoted as for a shell. Rejects if that fails. */
const char *compile_own_host(Workspace *workspace, const OwnSource *source, const char *flags,
                             bool is_sanitized);

#endif
