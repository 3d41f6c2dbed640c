#include "cli/compile/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

_Noreturn void reject_whole(Workspace *workspace, const char *subject, const char *cause) {
    Source *source = NEW(workspace, Source);
    *source = (Source){.path = subject, .text = ""};
    reject(workspace, (Position){.source = source}, "%s", cause);
}

_Noreturn void reject_errno(Workspace *workspace, const char *path, const char *action) {
    const char *why = strerror(errno);
    reject_whole(workspace, path, workspace_format(workspace, "cannot %s: %s", action, why));
}

const char *path_resolve(Workspace *workspace, const char *path) {
    char *resolved = realpath(path, NULL);
    if (!resolved)
        reject_errno(workspace, path, "find it");
    workspace_defer(workspace, free, resolved);
    return resolved;
}

void make_folders(Workspace *workspace, const char *path) {
    if (!ensure_folder(path))
        reject_errno(workspace, path, "make the folder");
}

static bool is_up_to_date(Workspace *workspace, const TextFile *file) {
    struct stat status;
    if (stat(file->name, &status) == 0 && !S_ISREG(status.st_mode))
        reject_whole(workspace, file->name, "cannot replace it: it is not a plain file");
    TextFile old = read_file(workspace, file->name);
    return old.text && old.size == file->size && memcmp(old.text, file->text, old.size) == 0;
}

/* A draft that was renamed into place is no longer there to remove. */
static void remove_draft(void *path) {
    unlink(path);
}

static const char *write_draft(Workspace *workspace, const TextFile *file) {
    char *draft = workspace_format(workspace, "%s.%ld.partial", file->name, (long)getpid());
    workspace_defer(workspace, remove_draft, draft);
    if (!write_file(draft, file->text, file->size))
        reject_errno(workspace, file->name, "write it");
    return draft;
}

void write_files(Workspace *workspace, const TextFiles *files) {
    const char **drafts = workspace_allocate(workspace, (size_t)files->count, sizeof *drafts);
    for (int i = 0; i < files->count; i++)
        if (!is_up_to_date(workspace, &files->items[i]))
            drafts[i] = write_draft(workspace, &files->items[i]);
    for (int i = 0; i < files->count; i++)
        if (drafts[i] && rename(drafts[i], files->items[i].name) != 0)
            reject_errno(workspace, files->items[i].name, "replace it");
}
