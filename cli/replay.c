/* lockstep replay: runs saved cases again. */
#include "cli/checking.h"
#include "cli/commands.h"
#include "harness/saved.h"

typedef struct Replay {
    Checking checking;
    Targets targets;
} Replay;

static void load_files(Workspace *workspace, void *data) {
    Replay *replay = data;
    Words files = replay->checking.line.operands;
    for (int i = 0; i < files.count; i++)
        saved_cases_load(workspace, files.items[i], &replay->targets, &replay->checking.plan);
}

int command_replay(int argc, const char **argv) {
    Replay replay = {0};
    Checking *checking = &replay.checking;
    const Option options[] = {
        {"spec", "FILE", "find the cases' symbols in this spec, not the suite; may be repeated",
         .words = &checking->selection.names},
        {0},
    };
    const Usage usage = {"FILE...", "Runs saved cases on each implementation.", options};
    if (!checking_parse(checking, &usage, argc, argv))
        return checking->line.exit_code;

    int exit_code = EXIT_BAD_INPUT;
    Workspace *workspace = checking->line.workspace;
    if (checking->line.operands.count == 0)
        usage_error(&checking->line, "name a file of saved cases");
    else if (select_targets(workspace, &checking->selection, &replay.targets) &&
             try_or_complain(workspace, load_files, &replay))
        exit_code = checking_run(checking);
    options_free(&checking->line);
    return exit_code;
}
