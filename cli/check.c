/* lockstep check: compares the implementations of kernels on their tests and on drawn cases. */
#include <string.h>

#include "cli/checking.h"
#include "cli/commands.h"
#include "harness/findings/saved.h"

static void keep_symbol(const CommandLine *line, Settings *settings, const char *symbol) {
    for (int i = 0; i < settings->jobs.count; i++) {
        if (strcmp(settings->jobs.items[i].target.specialization->symbol, symbol) == 0) {
            settings->jobs.items[0] = settings->jobs.items[i];
            settings->jobs.count = 1;
            return;
        }
    }
    usage_error(line, "these kernels have no symbol `%s`; `lockstep list` shows them", symbol);
}

static void add_saved_cases(Workspace *workspace, Settings *settings, Words files) {
    Targets targets = {0};
    for (int i = 0; i < settings->jobs.count; i++)
        APPEND(workspace, targets, settings->jobs.items[i].target);
    for (int i = 0; i < files.count; i++)
        saved_cases_load(workspace, files.items[i], &targets, settings);
}

int command_check(CommandLine *line) {
    Checking checking = {line, .settings.findings_folder = "lockstep-findings"};
    Settings *settings = &checking.settings;
    uint64_t cases = 0;
    uint64_t size_cap = 0;
    uint64_t elements = 0;
    bool cases_given = false;
    const char *symbol = NULL;
    Words saved = {0};
    const Option options[] = {
        {"symbol", "SYMBOL", "check only this specialization, as of a spec file", .text = &symbol},
        {"seed", "N", "decides every drawn case (default: 1)", .number = &settings->seed,
         .most = INT64_MAX},
        {"cases", "N", "cases to draw for each specialization; 0 for none", .number = &cases,
         .most = LS_LARGEST_SIZE, .given = &cases_given},
        {"max-size", "N", "draw no case with more than about N lists or elements",
         .number = &size_cap, .least = 1, .most = LS_LARGEST_SIZE},
        {"elements", "N", "add one case with a list of N elements", .number = &elements, .least = 1,
         .most = LS_LARGEST_SIZE},
        {"vectors", "FILE", "also run these cases, laid out as Awkward's kernel-test-data.json",
         .text = &settings->vectors_path},
        {"case", "FILE", "also run these saved cases; may be repeated", .words = &saved},
        {"no-shrink", NULL, "report a faulty case as it was drawn",
         .flag = &settings->without_shrinking},
        {"no-tests", NULL, "leave out the specs' own tests", .flag = &settings->without_tests},
        {"findings", "DIR", "where to save findings (default: lockstep-findings)",
         .text = &settings->findings_folder},
        {0},
    };
    const Usage usage = {"[NAME...]",
                         "Compares each implementation of a kernel with its spec, bit for bit.\n"
                         "NAME is a kernel, a specialization, a glob or a spec file; with none, "
                         "all are checked.",
                         options};
    checking_parse(&checking, &usage);
    settings->cases = cases_given ? (int64_t)cases : DEFAULT_CASES;
    settings->size_cap = (int64_t)size_cap;
    settings->elements = (int64_t)elements;
    if (size_cap > 0 && elements > size_cap)
        usage_error(line, "--elements asks for more than --max-size allows");
    checking_select(&checking);
    if (symbol)
        keep_symbol(line, settings, symbol);
    add_saved_cases(line->workspace, settings, saved);
    return checking_run(&checking);
}
