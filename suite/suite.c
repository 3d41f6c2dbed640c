#include "suite/suite.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/paths.h"
#include "specs/lang/document.h"

Suite *suite_open(Workspace *workspace, const char *folder) {
    bool was_chosen = folder;
    if (!folder)
        folder = variable_or("LOCKSTEP_SUITE", installed_path(workspace, "lib"));
    const char *path = path_join(workspace, folder, library_file_name(LIBRARY_CATALOGUE));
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

const char *library_file_name(Library library) {
#define LIBRARY_FILE(id, name) "liblockstep-" name ".so",
    return (const char *const[]){LIBRARIES(LIBRARY_FILE)}[library];
}

void *suite_library(const Suite *suite, Library library, const char **why) {
    char path[PATH_MAX + 32];
    const char *name = library_file_name(library);
    snprintf(path, sizeof path, "%s/%s", suite->overlay ? suite->overlay : suite->folder, name);
    if (access(path, F_OK) != 0)
        snprintf(path, sizeof path, "%s/%s", suite->folder, name);
    void *loaded = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!loaded)
        *why = (library == LIBRARY_CUDA || library == LIBRARY_EMULATOR) && access(path, F_OK) != 0
                   ? "built without CUDA"
                   : dlerror();
    return loaded;
}

const ls_specialization *find_specialization(void *library, const Target *target) {
    const ls_catalogue *catalogue = dlsym(library, "lockstep_catalogue");
    for (int i = 0; catalogue && i < catalogue->kernel_count; i++)
        if (strcmp(catalogue->kernels[i]->name, target->kernel->name) == 0)
            return catalogue->kernels[i]->specializations +
                   (target->specialization - target->kernel->specializations);
    return NULL;
}

const char *find_spec(Workspace *workspace, const ls_kernel *kernel) {
    const char *paths[] = {
        installed_path(workspace, path_join(workspace, "share/lockstep", kernel->file)),
        kernel->file};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        TextFile file = read_file(workspace, paths[i]);
        if (file.text && strcmp(source_from_text(workspace, paths[i], file.text, file.size)->text,
                                kernel->source) == 0)
            return paths[i];
    }
    return NULL;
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

bool kernel_is_numeric(const ls_kernel *kernel) {
    return fnmatch("specs/kernels/numeric/*", kernel->file, 0) == 0 &&
           fnmatch("numeric_*", kernel->name, 0) == 0;
}

/* What the library exports has no say in this, so a symbol that it has lost is still missed. */
void suite_select_for_outside(Workspace *workspace, const Suite *suite, Targets *targets) {
    int numeric = 0;
    for (int k = 0; k < suite->catalogue->kernel_count; k++)
        numeric += kernel_is_numeric(suite->catalogue->kernels[k]);
    bool leaves_out = numeric > 0 && numeric < suite->catalogue->kernel_count;
    if (leaves_out)
        fputs("lockstep: note: with an outside library, the numeric kernels run only if named, as "
              "by 'numeric_*'\n",
              stderr);
    Targets all = every_target(workspace, suite);
    for (int i = 0; i < all.count; i++)
        if (!leaves_out || !kernel_is_numeric(all.items[i].kernel))
            APPEND(workspace, *targets, all.items[i]);
}
