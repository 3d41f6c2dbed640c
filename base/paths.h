/* File-system steps that reject() on failure, naming the path. */
#ifndef LOCKSTEP_BASE_PATHS_H
#define LOCKSTEP_BASE_PATHS_H

#include "base/files.h"

typedef LIST(TextFile) TextFiles;

/* "PATH: error: cannot ACTION: " and what errno says. */
_Noreturn void reject_errno(Workspace *workspace, const char *path, const char *action);
/* "SUBJECT: error: CAUSE", for a subject that has no lines. */
_Noreturn void reject_whole(Workspace *workspace, const char *subject, const char *cause);

/* An environment variable, unless it is unset or empty. */
const char *variable_or(const char *variable, const char *otherwise);
const char *path_resolve(Workspace *workspace, const char *path);
/* A build tree and an installed one are laid out alike; `name` is relative to either. */
const char *installed_path(Workspace *workspace, const char *name);
/* The absolute path of an executable, by PATH unless `name` holds a `/`. NULL if there is none. */
const char *find_program(Workspace *workspace, const char *name);
/* One of the CUDA toolkit's, which need not be on the PATH. */
const char *find_cuda_program(Workspace *workspace, const char *name);
void make_folders(Workspace *workspace, const char *path);

/* Writes each file whose contents differ, where `name` is its path. No file is replaced until all
 * are safely written. */
void write_files(Workspace *workspace, const TextFiles *files);

#endif
