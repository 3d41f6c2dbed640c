#include "cli/compile/files.h"

#include <errno.h>
#include <ftw.h>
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

const char *path_join(Workspace *workspace, const char *folder, const char *name) {
    return workspace_format(workspace, "%s/%s", folder, name);
}

const char *path_resolve(Workspace *workspace, const char *path) {
    char *resolved = realpath(path, NULL);
    if (!resolved)
        reject_errno(workspace, path, "find it");
    workspace_defer(workspace, free, resolved);
    return resolved;
}

void make_folders(Workspace *workspace, const char *path) {
    size_t length = strlen(path);
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        const char *folder = workspace_copy(workspace, path, end);
        if (mkdir(folder, 0777) == 0)
            continue;
        int error = errno == EEXIST ? ENOTDIR : errno;
        struct stat status;
        if (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode)) {
            errno = error;
            reject_errno(workspace, folder, "make the folder");
        }
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

TextFile read_file(Workspace *workspace, const char *path) {
    TextFile file = {.name = path};
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return file;
    char *text = workspace_allocate(workspace, (size_t)status.st_size + 1, 1);
    FILE *in = fopen(path, "rbe");
    if (!in)
        return file;
    file.size = fread(text, 1, (size_t)status.st_size, in);
    file.text = ferror(in) ? NULL : text;
    fclose(in);
    return file;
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
    FILE *out = fopen(draft, "wbe");
    if (!out)
        reject_errno(workspace, file->name, "write it");
    bool written = fwrite(file->text, 1, file->size, out) == file->size;
    if (fclose(out) != 0 || !written)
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
