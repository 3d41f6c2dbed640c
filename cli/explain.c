#include <stdio.h>

#include "cli/commands.h"
#include "cli/compile/on_demand.h"
#include "cli/options.h"
#include "cuda/emit/emit.h"
#include "harness/suite.h"

/* A plan is a kernel's, so its specializations share one entry. */
static void add_once(Workspace *workspace, Words *plans, const char *plan) {
    for (int i = 0; i < plans->count; i++)
        if (plans->items[i] == plan)
            return;
    APPEND(workspace, *plans, plan);
}

static void explain(Workspace *workspace, void *data) {
    const Words *names = data;
    const Suite *suite = NULL;
    Words plans = {0};
    for (int i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        if (is_spec_path(name)) {
            add_once(workspace, &plans, explain_spec(workspace, spec_load(workspace, name)));
            continue;
        }
        if (!suite)
            suite = suite_open(workspace, NULL);
        Targets targets = {0};
        suite_select(workspace, suite, name, &targets);
        for (int j = 0; j < targets.count; j++)
            add_once(workspace, &plans, targets.items[j].kernel->plan);
    }
    for (int i = 0; i < plans.count; i++)
        printf("%s%s", i ? "\n" : "", plans.items[i]);
}

int command_explain(int argc, const char **argv) {
    const Option options[] = {{0}};
    const Usage usage = {"NAME...",
                         "Shows how a kernel runs in parallel, loop by loop, with anything serial\n"
                         "marked. NAME is a kernel, a specialization, a glob or a spec file.",
                         options};
    CommandLine line;
    if (!options_parse(&line, &usage, argc, argv))
        return line.exit_code;
    int exit_code = 0;
    if (line.operands.count == 0) {
        exit_code = usage_error(&line, "name a kernel or a spec file; '*' is every kernel");
    } else if (!workspace_try(line.workspace, explain, &line.operands)) {
        fputs(workspace_message(line.workspace), stderr);
        exit_code = EXIT_BAD_INPUT;
    }
    options_free(&line);
    return exit_code;
}
