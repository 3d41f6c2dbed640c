#include "harness/suite.h"

#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "harness/files.h"
#include "specs/lang/document.h"

static const char *shipped_folder(Workspace *workspace) {
    const char *chosen = getenv("LOCKSTEP_SUITE");
    if (chosen && *chosen)
        return chosen;
    char path[PATH_MAX] = {0};
    if (!realpath(installed_program, path))
        reject(workspace, (Position){0}, "cannot find this program: %s", strerror(errno));
    for (int level = 0; level < 2 && strrchr(path, '/'); level++)
        *strrchr(path, '/') = '\0';
    return workspace_format(workspace, "%s/lib", path);
}

Suite *suite_open(Workspace *workspace, const char *folder) {
    bool was_chosen = folder;
    if (!folder)
        folder = shipped_folder(workspace);
    const char *path = workspace_format(workspace, "%s/liblockstep-catalogue.so", folder);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const ls_catalogue *catalogue = library ? dlsym(library, "lockstep_catalogue") : NULL;
    if (!catalogue)
        reject(workspace, (Position){0}, "cannot load the catalogue: %s", dlerror());
    if (catalogue->abi_version != LS_ABI_VERSION)
        reject(workspace, (Position){0}, "%s comes from another version of Lockstep; rebuild it",
               path);
    Suite *suite = NEW(workspace, Suite);
    *suite = (Suite){folder, catalogue, .was_chosen = was_chosen};
    return suite;
}

void *suite_library(const Suite *suite, Party party, const char *against, const char **why) {
    char path[PATH_MAX + 32];
    if (party == PARTY_AGAINST) /* without a slash, dlopen would search the system's folders */
        snprintf(path, sizeof path, "%s%s", strchr(against, '/') ? "" : "./", against);
    else
        snprintf(path, sizeof path, "%s/liblockstep-%s.so",
                 suite->instrumented && (party != PARTY_CUDA || suite->cuda_is_instrumented)
                     ? suite->instrumented
                     : suite->folder,
                 party_name(party));
    if (party == PARTY_CUDA && access(path, F_OK) != 0) {
        *why = "built without CUDA";
        return NULL;
    }
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        *why = dlerror();
    return library;
}

static bool ending_matches(const char *pattern, const char *full) {
    for (const char *at = strchr(full, '_'); at; at = strchr(at + 1, '_'))
        if (fnmatch(pattern, at + 1, 0) == 0)
            return true;
    return false;
}

bool target_matches(const Target *target, const char *pattern) {
    const char *kernel = target->kernel->name;
    const char *symbol = target->specialization->symbol;
    return fnmatch(pattern, kernel, 0) == 0 || fnmatch(pattern, symbol, 0) == 0 ||
           ending_matches(pattern, kernel) || ending_matches(pattern, symbol);
}

/* The readings of a name, in the order in which they are tried. */
typedef enum Reading {
    WHOLE_KERNEL,
    WHOLE_SYMBOL,
    END_OF_KERNEL,
    END_OF_SYMBOL,
    READING_COUNT
} Reading;

static const char *name_under(const Target *target, Reading reading) {
    return reading == WHOLE_KERNEL || reading == END_OF_KERNEL ? target->kernel->name
                                                               : target->specialization->symbol;
}

static Targets every_target(Workspace *workspace, const Suite *suite) {
    Targets all = {0};
    for (int k = 0; k < suite->catalogue->kernel_count; k++) {
        const ls_kernel *kernel = suite->catalogue->kernels[k];
        for (int s = 0; s < kernel->specialization_count; s++)
            APPEND(workspace, all, ((Target){suite, kernel, &kernel->specializations[s]}));
    }
    return all;
}

static Targets match_plain_name(Workspace *workspace, Targets all, const char *name) {
    Targets found = {0};
    for (Reading reading = 0; reading < READING_COUNT && found.count == 0; reading++) {
        for (int i = 0; i < all.count; i++) {
            const char *full = name_under(&all.items[i], reading);
            if (reading < END_OF_KERNEL ? strcmp(name, full) != 0 : !ending_matches(name, full))
                continue;
            if (found.count > 0 && strcmp(full, name_under(found.items, reading)) != 0)
                reject(workspace, (Position){0},
                       "`%s` could mean `%s` or `%s`; write more of it, or `*_%s` for all", name,
                       name_under(found.items, reading), full, name);
            APPEND(workspace, found, all.items[i]);
        }
    }
    return found;
}

static _Noreturn void reject_unknown(Workspace *workspace, Targets all, const char *name) {
    LIST(const char *) known = {0};
    for (Reading reading = 0; reading < READING_COUNT; reading++) {
        for (int i = 0; i < all.count; i++) {
            const char *full = name_under(&all.items[i], reading);
            const char *prefix_end = reading < END_OF_KERNEL ? NULL : strchr(full, '_');
            APPEND(workspace, known, prefix_end ? prefix_end + 1 : full);
        }
    }
    const char *hint = suggest(workspace, name, known.items, known.count);
    reject(workspace, (Position){0}, "no kernel or symbol matches `%s`%s", name,
           *hint ? hint : "; `lockstep list` shows them all");
}

void suite_select(Workspace *workspace, const Suite *suite, const char *name, Targets *targets) {
    Targets all = every_target(workspace, suite);
    Targets found = {0};
    if (!strpbrk(name, "*?["))
        found = match_plain_name(workspace, all, name);
    else
        for (int i = 0; i < all.count; i++)
            if (target_matches(&all.items[i], name))
                APPEND(workspace, found, all.items[i]);
    if (found.count == 0)
        reject_unknown(workspace, all, name);

    int earlier = targets->count;
    for (int i = 0; i < found.count; i++) {
        int k = 0;
        while (k < earlier && targets->items[k].specialization != found.items[i].specialization)
            k++;
        if (k == earlier)
            APPEND(workspace, *targets, found.items[i]);
    }
}
