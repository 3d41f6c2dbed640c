/* File-system steps that reject() on failure, naming the path. */
#ifndef LOCKSTEP_CLI_COMPILE_FILES_H
#define LOCKSTEP_CLI_COMPILE_FILES_H

#include "specs/lang/workspace.h"

typedef struct TextFile {
    const char *name;
    const char *text;
    size_t size;
} TextFile;

typedef LIST(TextFile) TextFiles;

/* "PATH: error: cannot ACTION: " and what errno says. */
_Noreturn void reject_errno(Workspace *workspace, const char *path, const char *action);
/* "SUBJECT: error: CAUSE", for a subject that has no lines. */
_Noreturn void reject_whole(Workspace *workspace, const char *subject, const char *cause);

const char *path_join(Workspace *workspace, const char *folder, const char *name);
const char *path_resolve(Workspace *workspace, const char *path);
void make_folders(Workspace *workspace, const char *path);
/* Best effort; follows no link. */
void remove_tree(const char *path);
/* `text` is NULL if the file cannot be read. */
TextFile read_file(Workspace *workspace, const char *path);

/* Writes each file whose contents differ, where `name` is its path. No file is replaced until all
 * are safely written. */
void write_files(Workspace *workspace, const TextFiles *files);

#endif
