/* lockstep list: kernels and their specializations. */
#include <stdio.h>

#include "cli/commands.h"
#include "cli/selection.h"
#include "harness/check.h"
#include "harness/finding.h"
#include "reports/fields.h"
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

static void print_text(const json_t *list, bool names_only) {
    size_t symbols = 0;
    size_t k = 0;
    json_t *kernel = NULL;
    json_array_foreach(json_object_get(list, "kernels"), k, kernel) {
        const char *summary = names_only ? "" : text_field(kernel, "summary");
        printf("%s%s%s\n", text_field(kernel, "name"), *summary ? ": " : "", summary);
        size_t i = 0;
        json_t *item = NULL;
        json_array_foreach(names_only ? NULL : json_object_get(kernel, "specializations"), i,
                           item) {
            const char *types = text_field(item, "types");
            printf("    %s%s%s\n", text_field(item, "symbol"), *types ? "  " : "", types);
        }
        symbols += i;
    }
    if (!names_only)
        printf("%zu kernels, %zu specializations\n", k, symbols);
}

int command_list(int argc, const char **argv) {
    Selection selection = {.request = {.cuda = CUDA_NEVER, .without_model = true}};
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
    CommandLine line;
    if (!options_parse(&line, &usage, argc, argv))
        return line.exit_code;
    selection.names = line.operands;

    int exit_code = EXIT_BAD_INPUT;
    Targets targets = {0};
    if (as_json && names_only) {
        usage_error(&line, "choose one of --json and --names");
    } else if (select_targets(line.workspace, &selection, &targets)) {
        json_t *list = describe_targets(targets);
        if (as_json) {
            json_dumpf(list, stdout, JSON_INDENT(1));
            putchar('\n');
        } else {
            print_text(list, names_only);
        }
        json_decref(list);
        exit_code = 0;
    }
    options_free(&line);
    return exit_code;
}
