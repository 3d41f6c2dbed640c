#include "cli/selection.h"

#include "cli/checking.h"

Targets select_targets(Workspace *workspace, const Selection *selection) {
    Words names = selection->names;
    const lockstep_implementation *callbacks = checking_caller.callbacks;
    if (names.count == 0 && selection->for_outside && callbacks)
        for (const char *const *name = callbacks->names; name && *name; name++)
            APPEND(workspace, names, *name);
    bool is_unnamed = names.count == 0;
    if (is_unnamed)
        APPEND(workspace, names, "*");
    Targets targets = {0};
    Words files = {0};
    const Suite *suite = NULL;
    for (int i = 0; i < names.count; i++) {
        if (is_spec_path(names.items[i])) {
            APPEND(workspace, files, names.items[i]);
            continue;
        }
        if (!suite)
            suite = suite_open(workspace, selection->suite);
        if (suite->catalogue->kernel_count == 0)
            reject(workspace, (Position){0}, "the suite in %s has no kernels", suite->folder);
        if (selection->for_outside && is_unnamed)
            suite_select_for_outside(workspace, suite, &targets);
        else
            suite_select(workspace, suite, names.items[i], &targets);
    }
    if (files.count == 0)
        return targets;
    const char *folder = suite_from_specs(workspace, files.items, files.count, &selection->request);
    if (!folder)
        abandon(workspace);
    Suite *compiled = suite_open(workspace, folder);
    compiled->was_chosen = false;
    compiled->from_spec_files = true;
    suite_select(workspace, compiled, "*", &targets);
    return targets;
}
