/* lockstep replay: runs saved cases again. */
#include "cli/checking.h"
#include "cli/commands.h"
#include "harness/findings/saved.h"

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
        const Node *blamed = saved_cases_load(line->workspace, line->operands.items[i], &targets,
                                              &checking.settings);
        if (blamed && !checking.settings.outside.name && checking.only.count == 0 &&
            runners_named((Words){(const char *[]){blamed->text}, 1}, with_traits(OUTSIDE)))
            reject(line->workspace, blamed->position,
                   "this finding is of an outside library, so name that with --against or "
                   "--against-cuda; or choose other implementations with --only");
    }
    return checking_run(&checking);
}
