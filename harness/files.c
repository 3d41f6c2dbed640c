#include "harness/files.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool ensure_folder(const char *path) {
    char prefix[PATH_MAX];
    for (size_t end = 1; end <= strlen(path); end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        snprintf(prefix, sizeof prefix, "%.*s", (int)end, path);
        if (mkdir(prefix, 0777) != 0 && errno != EEXIST)
            return false;
    }
    return true;
}

static bool write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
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
