#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *installed_program = "/proc/self/exe";

const char *path_join(Workspace *workspace, const char *folder, const char *name) {
    return workspace_format(workspace, "%s/%s", folder, name);
}

bool ensure_folder(const char *path) {
    char prefix[PATH_MAX];
    for (size_t end = 1; end <= strlen(path); end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        snprintf(prefix, sizeof prefix, "%.*s", (int)end, path);
        if (mkdir(prefix, 0777) == 0)
            continue;
        int cause = errno == EEXIST ? ENOTDIR : errno;
        struct stat status;
        if (stat(prefix, &status) != 0 || !S_ISDIR(status.st_mode)) {
            errno = cause;
            return false;
        }
    }
    return true;
}

FileNames list_folder(Workspace *workspace, const char *folder) {
    FileNames names = {0};
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            APPEND(workspace, names, workspace_format(workspace, "%s", entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return names;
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

bool write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wbe");
    if (!file)
        return false;
    bool whole = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && whole;
}

bool replace_file(const char *path, const void *bytes, size_t size) {
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) /* a link, a pipe or /dev/stdout */
        return write_file(path, bytes, size);
    char partial[PATH_MAX + 32];
    snprintf(partial, sizeof partial, "%s.%d.part", path, (int)getpid());
    if (write_file(partial, bytes, size) && rename(partial, path) == 0)
        return true;
    int cause = errno;
    unlink(partial);
    errno = cause;
    return false;
}

bool copy_file(const char *from, const char *to) {
    Workspace *scratch = workspace_new();
    TextFile file = read_file(scratch, from);
    bool copied = file.text && replace_file(to, file.text, file.size);
    workspace_free(scratch);
    return copied;
}
