/* lockstep list: kernels and their specializations. */
#include <stdio.h>

#include "base/json.h"
#include "cli/commands.h"
#include "cli/selection.h"
#include "reports/json.h"
#include "specs/lang/types.h"

static bool starts_kernel(Targets targets, int i) {
    return i == 0 || targets.items[i].kernel != targets.items[i - 1].kernel;
}

static json_t *describe_specialization(const Target *target) {
    static const char *const roles[] = {
        [LS_IN] = "in", [LS_OUT] = "out", [LS_INOUT] = "inout", [LS_SCRATCH] = "scratch"};
    const ls_specialization *specialization = target->specialization;
    json_t *arguments = json_array();
    for (int i = 0; i < target->kernel->argument_count; i++) {
        const ls_argument *argument = &specialization->arguments[i];
        json_array_append_new(arguments,
                              json_pack("{s:s, s:s, s:s, s:i}", "name", argument->name, "role",
                                        roles[argument->role], "type", type_name(argument->type),
                                        "rank", argument->rank));
    }
    return json_pack("{s:s, s:s, s:o}", "symbol", specialization->symbol, "types",
                     specialization->types, "arguments", arguments);
}

static json_t *describe_targets(Targets targets) {
    json_t *kernels = json_array();
    json_t *specializations = NULL;
    for (int i = 0; i < targets.count; i++) {
        const ls_kernel *kernel = targets.items[i].kernel;
        if (starts_kernel(targets, i)) {
            specializations = json_array();
            json_array_append_new(
                kernels, json_pack("{s:s, s:o, s:o, s:o}", "name", kernel->name, "summary",
                                   json_text(kernel->summary ? kernel->summary : ""), "file",
                                   json_text(kernel->file), "specializations", specializations));
        }
        json_array_append_new(specializations, describe_specialization(&targets.items[i]));
    }
    return json_pack("{s:i, s:s, s:o}", "format", REPORT_FORMAT, "report", "list", "kernels",
                     kernels);
}

static void print_text(Workspace *workspace, Targets targets, bool names_only) {
    int kernels = 0;
    for (int i = 0; i < targets.count; i++) {
        const ls_kernel *kernel = targets.items[i].kernel;
        const ls_specialization *specialization = targets.items[i].specialization;
        const char *summary = names_only || !kernel->summary ? "" : kernel->summary;
        if (starts_kernel(targets, i))
            printf("%s%s%s\n", kernel->name, *summary ? ": " : "", printable(workspace, summary));
        if (!names_only)
            printf("    %s%s%s\n", specialization->symbol, *specialization->types ? "  " : "",
                   specialization->types);
        kernels += starts_kernel(targets, i);
    }
    if (!names_only)
        printf("%d kernels, %d specializations\n", kernels, targets.count);
}

int command_list(CommandLine *line) {
    Selection selection = {
        .request = {.libraries = LIBRARY_BIT(LIBRARY_CATALOGUE) | LIBRARY_BIT(LIBRARY_REFERENCE)}};
    bool as_json = false;
    bool names_only = false;
    const Option options[] = {
        {"json", NULL, "print JSON, with each symbol's arguments", .flag = &as_json},
        {"names", NULL, "print only the kernels' names, one a line", .flag = &names_only},
        {"suite", "DIR", "the folder of libraries to use, in place of the shipped one",
         .text = &selection.suite},
        {0},
    };
    const Usage usage = {"[NAME...]", "Lists kernels and their specializations.", options};
    options_parse(line, &usage, NULL);
    selection.names = line->operands;
    if (as_json && names_only)
        usage_error(line, "choose one of --json and --names");
    Targets targets = select_targets(line->workspace, &selection);
    json_t *list = describe_targets(targets);
    if (as_json)
        print_json(stdout, list);
    else
        print_text(line->workspace, targets, names_only);
    json_decref(list);
    return 0;
}
