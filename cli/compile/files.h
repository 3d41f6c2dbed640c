/* File-system steps that reject() on failure, naming the path. */
#ifndef LOCKSTEP_CLI_COMPILE_FILES_H
#define LOCKSTEP_CLI_COMPILE_FILES_H

#include "harness/files.h"

typedef LIST(TextFile) TextFiles;

/* "PATH: error: cannot ACTION: " and what errno says. */
_Noreturn void reject_errno(Workspace *workspace, const char *path, const char *action);
/* "SUBJECT: error: CAUSE", for a subject that has no lines. */
_Noreturn void reject_whole(Workspace *workspace, const char *subject, const char *cause);

const char *path_resolve(Workspace *workspace, const char *path);
void make_folders(Workspace *workspace, const char *path);

/* Writes each file whose contents differ, where `name` is its path. No file is replaced until all
 * are safely written. */
void write_files(Workspace *workspace, const TextFiles *files);

#endif
