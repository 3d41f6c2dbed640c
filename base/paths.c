#include "base/paths.h"

#include <errno.h>
#include <libgen.h>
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

const char *variable_or(const char *variable, const char *otherwise) {
    const char *value = getenv(variable);
    return value && *value ? value : otherwise;
}

const char *path_resolve(Workspace *workspace, const char *path) {
    char *resolved = realpath(path, NULL);
    if (!resolved)
        reject_errno(workspace, path, "find it");
    workspace_defer(workspace, free, resolved);
    return resolved;
}

const char *installed_path(Workspace *workspace, const char *name) {
    char *command = workspace_format(workspace, "%s", path_resolve(workspace, installed_program));
    return path_join(workspace, dirname(dirname(command)), name);
}

/* Links are kept, since ccache and clang++ act on the name by which they are called. */
static const char *absolute_if_executable(Workspace *workspace, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || access(path, X_OK) != 0)
        return NULL;
    return *path == '/' ? path : path_join(workspace, path_resolve(workspace, "."), path);
}

const char *find_program(Workspace *workspace, const char *name) {
    if (strchr(name, '/'))
        return absolute_if_executable(workspace, name);
    const char *search = getenv("PATH");
    char *rest = workspace_format(workspace, "%s", search ? search : "/bin:/usr/bin");
    for (const char *folder; (folder = strsep(&rest, ":"));) {
        const char *found =
            absolute_if_executable(workspace, path_join(workspace, *folder ? folder : ".", name));
        if (found)
            return found;
    }
    return NULL;
}

const char *find_cuda_program(Workspace *workspace, const char *name) {
    const char *found = find_program(workspace, name);
    const char *home = variable_or("CUDA_HOME", "/usr/local/cuda");
    return found ? found
                 : find_program(workspace, workspace_format(workspace, "%s/bin/%s", home, name));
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
