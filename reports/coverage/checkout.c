#include "reports/coverage/checkout.h"

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/process.h"
#include "base/source.h"
#include "reports/coverage/code.h"

static const char *resolved(Workspace *workspace, const char *path) {
    char whole[PATH_MAX];
    return realpath(path, whole) ? workspace_format(workspace, "%s", whole) : NULL;
}

Checkout checkout_open(Workspace *workspace, const char *shipped_specs, FileNames excluded) {
    Printed top =
        run_program(workspace, (const char *[]){"git", "rev-parse", "--show-toplevel", NULL});
    const char *root = resolved(workspace, top.complaint || top.size == 0
                                               ? "."
                                               : workspace_copy(workspace, top.text, top.size - 1));
    if (!root)
        reject(workspace, (Position){0}, "cannot find the current folder: %s", strerror(errno));
    return (Checkout){root, resolved(workspace, shipped_specs), excluded};
}

/* The rest of `path`, or NULL if it does not lie in `folder`. */
static const char *below(const char *folder, const char *path) {
    size_t length = folder && strcmp(folder, "/") != 0 ? strlen(folder) : 0;
    return folder && strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1
                                                                               : NULL;
}

const char *checkout_name(Workspace *workspace, const Checkout *checkout, const char *path) {
    const char *whole = resolved(workspace, path);
    whole = whole ? whole : path;
    if (below(checkout->shipped_specs, whole))
        return path_join(workspace, "specs", below(checkout->shipped_specs, whole));
    return below(checkout->root, whole) ? below(checkout->root, whole) : whole;
}

const char *checkout_path(Workspace *workspace, const Checkout *checkout, const char *name) {
    const char *path = *name == '/' ? name : path_join(workspace, checkout->root, name);
    if (access(path, F_OK) != 0 && checkout->shipped_specs && below("specs", name))
        return path_join(workspace, checkout->shipped_specs, below("specs", name));
    return path;
}

const Source *checkout_source(Workspace *workspace, const Checkout *checkout, const char *name) {
    TextFile file = read_file(workspace, checkout_path(workspace, checkout, name));
    return source_from_text(workspace, name, file.text ? file.text : "", file.text ? file.size : 0);
}

bool checkout_excludes(const Checkout *checkout, const char *name) {
    bool matches = false;
    for (int i = 0; i < checkout->excluded.count; i++)
        matches |= fnmatch(checkout->excluded.items[i], name, 0) == 0;
    return matches;
}

/* The start of `path` that leaves the longest name of a file that is here, or NULL. */
static const char *likely_root(Workspace *workspace, const Checkout *checkout, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        if (access(path_join(workspace, checkout->root, slash + 1), F_OK) == 0)
            return workspace_copy(workspace, path, (size_t)(slash - path));
    return NULL;
}

/* One root for the whole tracefile, so that /usr/include/error.h is never taken for error.h. */
static const char *other_root(Workspace *workspace, const Checkout *checkout,
                              const Tracefile *tracefile) {
    FileNames votes = {0};
    for (int i = 0; i < tracefile->count; i++) {
        const char *path = tracefile->items[i].path;
        if (*path != '/' || (i > 0 && strcmp(path, tracefile->items[i - 1].path) == 0))
            continue;
        if (*checkout_name(workspace, checkout, path) != '/' && access(path, F_OK) == 0)
            return NULL;
        const char *root = likely_root(workspace, checkout, path);
        if (root)
            APPEND(workspace, votes, root);
    }
    const char *best = NULL;
    for (int i = 0, most = 0; i < votes.count && 2 * most <= votes.count; i++) {
        int count = 0;
        for (int k = 0; k < votes.count; k++)
            count += strcmp(votes.items[i], votes.items[k]) == 0;
        best = count > most ? votes.items[i] : best;
        most = count > most ? count : most;
    }
    return best;
}

static bool is_later(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

Tracefile checkout_read_tracefile(Workspace *workspace, const Checkout *checkout, const char *path,
                                  GroupNames names) {
    struct stat written = {0};
    stat(path, &written);
    Tracefile tracefile = tracefile_read(workspace, path, names);
    const char *other = other_root(workspace, checkout, &tracefile);
    const char *fingerprint = "";
    for (int i = 0; i < tracefile.count; i++) {
        Record *record = &tracefile.items[i];
        const char *name = below(other, record->path) ? below(other, record->path) : record->path;
        const char *here = checkout_path(workspace, checkout, name);
        record->path = checkout_name(workspace, checkout, here);
        struct stat edited;
        /* A file outside the checkout, such as a system's header, differs between machines. */
        if (*record->path == '/' || stat(here, &edited) != 0)
            continue;
        if (i == 0 || strcmp(record[-1].path, record->path) != 0)
            fingerprint =
                code_fingerprint(workspace, checkout_source(workspace, checkout, record->path));
        if (record->fingerprint)
            record->age =
                strcmp(record->fingerprint, fingerprint) != 0 ? AGE_OTHER_TEXT : AGE_CURRENT;
        else if (is_later(edited.st_mtim, written.st_mtim))
            record->age = AGE_OLDER;
        else
            record->fingerprint = fingerprint;
    }
    return tracefile;
}
