#include <stdio.h>

#include "cli/commands.h"
#include "cli/selection.h"
#include "cuda/plan/explain.h"
#include "suite/subjects.h"

static const char *steps_of(Workspace *workspace, const Spec *spec, const Words *symbols) {
    const char *text = "";
    for (int i = 0; i < spec->specializations.count; i++) {
        const Specialization *kernel = &spec->specializations.items[i];
        if (!symbols || words_have(*symbols, kernel->symbol))
            text = workspace_format(workspace, "%s%s", text, explain_steps(workspace, kernel));
    }
    return text;
}

/* One text for all the targets of a kernel, which it takes out of the list. */
static const char *explain_kernel(Workspace *workspace, const ls_kernel *kernel, Targets *targets,
                                  bool steps) {
    Words symbols = {0};
    for (int i = 0; i < targets->count; i++)
        if (targets->items[i].kernel == kernel) {
            APPEND(workspace, symbols, targets->items[i].specialization->symbol);
            targets->items[i].kernel = NULL;
        }
    if (!steps)
        return explain_only(workspace, kernel->plan, symbols.items, symbols.count);
    return steps_of(workspace, load_spec_of(workspace, kernel), &symbols);
}

static void explain(Workspace *workspace, Words names, bool steps) {
    const Suite *suite = NULL;
    Targets targets = {0};
    Words texts = {0};
    for (int i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (is_spec_path(name)) {
            const Spec *spec = spec_load(workspace, name);
            APPEND(workspace, texts,
                   steps ? steps_of(workspace, spec, NULL) : explain_spec(workspace, spec));
            continue;
        }
        if (!suite)
            suite = suite_open(workspace, NULL);
        suite_select(workspace, suite, name, &targets);
    }
    for (int i = 0; i < targets.count; i++)
        if (targets.items[i].kernel)
            APPEND(workspace, texts,
                   explain_kernel(workspace, targets.items[i].kernel, &targets, steps));
    for (int i = 0; i < texts.count; i++)
        printf("%s%s", i ? "\n" : "", texts.items[i]);
}

int command_explain(CommandLine *line) {
    bool steps = false;
    const Option options[] = {
        {"steps", NULL, "show the steps that the definition became, and the stages that run each",
         .flag = &steps},
        {0},
    };
    const Usage usage = {"NAME...",
                         "Shows how a kernel runs in parallel, loop by loop, with anything serial\n"
                         "marked. NAME is a kernel, a specialization, a glob or a spec file.",
                         options};
    options_parse(line, &usage, NULL);
    if (line->operands.count == 0)
        usage_error(line, "name a kernel or a spec file; '*' is every kernel");
    explain(line->workspace, line->operands, steps);
    return 0;
}
