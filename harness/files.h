/* Writes files so that a reader sees the whole of one or nothing. */
#ifndef LOCKSTEP_HARNESS_FILES_H
#define LOCKSTEP_HARNESS_FILES_H

#include <stdbool.h>
#include <stddef.h>

/* Both return false with errno set. */
bool ensure_folder(const char *path);
bool replace_file(const char *path, const void *bytes, size_t size);

#endif
