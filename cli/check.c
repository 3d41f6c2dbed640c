/* lockstep check: compares the implementations of kernels on their tests and on drawn cases. */
#include "cli/checking.h"
#include "cli/commands.h"

int command_check(CommandLine *line) {
    Checking checking = {line, .settings.findings_folder = "lockstep-findings"};
    Settings *settings = &checking.settings;
    uint64_t cases = 0;
    uint64_t size_cap = 0;
    uint64_t elements = 0;
    bool cases_given = false;
    const Option options[] = {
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
    return checking_run(&checking);
}
