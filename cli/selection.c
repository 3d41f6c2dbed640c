#include "cli/selection.h"

#include <stdio.h>
#include <string.h>

#include "specs/lang/document.h"

typedef struct Selecting {
    const Selection *selection;
    Words spec_files;
    const char *compiled;
    Targets *targets;
} Selecting;

bool try_or_complain(Workspace *workspace, void (*step)(Workspace *, void *), void *data) {
    if (workspace_try(workspace, step, data))
        return true;
    fflush(stdout);
    fputs(workspace_message(workspace), stderr);
    return false;
}

static void select_names(Workspace *workspace, void *data) {
    Selecting *selecting = data;
    Words names = selecting->selection->names;
    if (names.count == 0)
        APPEND(workspace, names, "*");
    const Suite *suite = NULL;
    for (int i = 0; i < names.count; i++) {
        if (is_spec_path(names.items[i])) {
            APPEND(workspace, selecting->spec_files, names.items[i]);
            continue;
        }
        if (!suite)
            suite = suite_open(workspace, selecting->selection->suite);
        if (suite->catalogue->kernel_count == 0)
            reject(workspace, (Position){0}, "the suite in %s has no kernels", suite->folder);
        suite_select(workspace, suite, names.items[i], selecting->targets);
    }
}

static void select_compiled(Workspace *workspace, void *data) {
    Selecting *selecting = data;
    Suite *suite = suite_open(workspace, selecting->compiled);
    suite->was_chosen = false;
    suite->from_spec_files = true;
    suite_select(workspace, suite, "*", selecting->targets);
}

bool select_targets(Workspace *workspace, const Selection *selection, Targets *targets) {
    Selecting selecting = {selection, .targets = targets};
    if (!try_or_complain(workspace, select_names, &selecting))
        return false;
    if (selecting.spec_files.count == 0)
        return true;
    selecting.compiled = suite_from_specs(workspace, selecting.spec_files.items,
                                          selecting.spec_files.count, &selection->request);
    return selecting.compiled && try_or_complain(workspace, select_compiled, &selecting);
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
