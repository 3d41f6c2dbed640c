/* Files and folders. A function that returns false has set errno. */
#ifndef LOCKSTEP_BASE_FILES_H
#define LOCKSTEP_BASE_FILES_H

#include "base/workspace.h"

typedef struct TextFile {
    const char *name;
    const char *text;
    size_t size;
} TextFile;

typedef Words FileNames;

const char *path_join(Workspace *workspace, const char *folder, const char *name);

/* Makes its parents too. */
bool ensure_folder(const char *path);
/* Sorted, and without hidden names. Empty for anything but a readable folder. */
FileNames list_folder(Workspace *workspace, const char *folder);
/* Best effort; follows no link. */
void remove_tree(const char *path);

/* `text` is NULL if the file cannot be read. */
TextFile read_file(Workspace *workspace, const char *path);
bool write_file(const char *path, const void *bytes, size_t size);
/* Writes so that a reader sees the whole of the old file or the whole of the new. */
bool replace_file(const char *path, const void *bytes, size_t size);
bool copy_file(const char *from, const char *to);

/* A path to the running command or to liblockstep.so. Either lies one folder below the prefix. */
extern const char *installed_program;

#endif
