/* A user's text file as UTF-8, however it was saved. */
#ifndef LOCKSTEP_BASE_SOURCE_H
#define LOCKSTEP_BASE_SOURCE_H

#include "base/workspace.h"

/* Rejects a file that cannot be read or is larger than `most_bytes`. */
const Source *source_read(Workspace *workspace, const char *path, size_t most_bytes);
const Source *source_from_text(Workspace *workspace, const char *path, const char *text,
                               size_t size);

#endif
