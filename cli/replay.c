/* lockstep replay: runs saved cases again. */
#include <stdio.h>
#include <string.h>

#include "base/files.h"
#include "cli/checking.h"
#include "cli/commands.h"
#include "harness/findings/saved.h"

typedef struct Loading {
    const char *path;
    Targets targets;
    Settings *settings;
    const Node *blamed;
} Loading;

static void load(Workspace *workspace, void *data) {
    Loading *loading = data;
    loading->blamed =
        saved_cases_load(workspace, loading->path, &loading->targets, loading->settings);
}

/* A case that was saved before its kernel's arguments changed runs on the spec of that time. */
static const Node *load_file(Workspace *workspace, Checking *checking, const char *path,
                             Targets targets) {
    Settings *settings = &checking->settings;
    Loading now = {path, targets, settings, NULL};
    int jobs = settings->jobs.count;
    if (workspace_try(workspace, load, &now))
        return now.blamed;
    Selection earlier = {.request = checking->selection.request};
    const char *text = read_file(workspace, path).text;
    for (int i = 0; text && checking->selection.names.count == 0 && i < targets.count; i++) {
        const char *spec = earlier_spec(workspace, targets.items[i].kernel);
        if (spec && strstr(text, targets.items[i].specialization->symbol))
            APPEND(workspace, earlier.names, spec);
    }
    if (earlier.names.count > 0) {
        Loading then = {path, select_targets(workspace, &earlier), settings, NULL};
        for (int i = 0; i < targets.count; i++)
            APPEND(workspace, then.targets, targets.items[i]);
        settings->jobs.count = jobs;
        if (workspace_try(workspace, load, &then)) {
            fprintf(stderr, "lockstep: note: %s is for the arguments of %s\n", path,
                    earlier.names.items[0]);
            return then.blamed;
        }
    }
    load(workspace, &now); /* for its message */
    return now.blamed;
}

int command_replay(CommandLine *line) {
    Checking checking = {.line = line};
    const Option options[] = {
        {"spec", "FILE", "find the cases' symbols in this spec, not the suite; may be repeated",
         .words = &checking.selection.names},
        {0},
    };
    const Usage usage = {"FILE...", "Runs saved cases on each implementation.", options};
    checking_parse(&checking, &usage);
    if (line->operands.count == 0)
        usage_error(line, "name a file of saved cases");
    Targets targets = select_targets(line->workspace, &checking.selection);
    for (int i = 0; i < line->operands.count; i++) {
        const Node *blamed =
            load_file(line->workspace, &checking, line->operands.items[i], targets);
        if (blamed && !checking.settings.outside.name && checking.only.count == 0 &&
            runners_named((Words){(const char *[]){blamed->text}, 1}, with_traits(OUTSIDE)))
            reject(line->workspace, blamed->position,
                   "this finding is of an outside library, so name that with --against or "
                   "--against-cuda; or choose other implementations with --only");
    }
    return checking_run(&checking);
}
