#include "reports/coverage/pages.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/process.h"

/* The lowest counts come from different records, and lcov 2 refuses a branch that was taken on a
 * line that did not run. */
static void clear_branches_of_unrun_lines(Record *record) {
    const Point *line = NULL;
    for (int i = 0; i < record->points.count; i++) {
        Point *point = &record->points.items[i];
        if (!*point->branch)
            line = point;
        else if (line && line->line == point->line && line->count == 0)
            point->count = 0;
    }
}

/* genhtml gives up at a source that is not here, and writes a file's name into its pages as is. */
static Tracefile showable(Workspace *workspace, const Checkout *checkout,
                          const Tracefile *tracefile) {
    Tracefile weakest = tracefile_weakest(workspace, tracefile);
    Tracefile shown = {0};
    for (int i = 0; i < weakest.count; i++) {
        Record record = weakest.items[i];
        record.fingerprint = NULL;
        record.age = AGE_CURRENT;
        clear_branches_of_unrun_lines(&record);
        record.path = checkout_path(workspace, checkout, record.path);
        if (record.points.count > 0 && !strpbrk(record.path, "<>\"") &&
            access(record.path, R_OK) == 0)
            APPEND(workspace, shown, record);
    }
    return shown;
}

const char *write_coverage_pages(Workspace *workspace, const Checkout *checkout,
                                 const Tracefile *tracefile, const char *folder) {
    const char *pages =
        workspace_format(workspace, "%s%s/html", *folder == '/' ? "" : "./", folder);
    const char *input = path_join(workspace, pages, "lowest.info");
    if (access(input, F_OK) != 0 && list_folder(workspace, pages).count > 0)
        return workspace_format(workspace, "%s holds other files", pages);
    remove_tree(pages);
    Tracefile shown = showable(workspace, checkout, tracefile);
    if (shown.count == 0)
        return "none of the sources can be shown";
    FILE *out = ensure_folder(pages) ? fopen(input, "we") : NULL;
    if (out)
        tracefile_write(out, &shown);
    if (!out || fclose(out) != 0)
        return workspace_format(workspace, "cannot write %s: %s", input, strerror(errno));
    /* lcov 2.0 fails on a file that has no folder left once the prefix is gone. */
    const char *last_slash = strrchr(checkout->root, '/');
    const char *prefix = last_slash && last_slash > checkout->root
                             ? workspace_format(workspace, "--prefix=%.*s",
                                                (int)(last_slash - checkout->root), checkout->root)
                             : "--no-prefix";
    Printed printed = run_program(
        workspace, (const char *[]){"genhtml", "--quiet", "--branch-coverage", "--title",
                                    "the least covered specialization and implementation", prefix,
                                    "--output-directory", pages, input, NULL});
    return printed.is_missing ? "genhtml was not found; it comes with lcov" : printed.complaint;
}
