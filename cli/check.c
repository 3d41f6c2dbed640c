/* lockstep check: compares the implementations of kernels on their tests and on drawn cases. */
#include "cli/checking.h"
#include "cli/commands.h"

int command_check(int argc, const char **argv) {
    Checking checking = {.plan.findings_folder = "lockstep-findings"};
    Plan *plan = &checking.plan;
    uint64_t cases = 0;
    uint64_t size_cap = 0;
    uint64_t elements = 0;
    bool cases_given = false;
    const Option options[] = {
        {"seed", "N", "decides every drawn case (default: 1)", .number = &plan->seed,
         .most = INT64_MAX},
        {"cases", "N", "cases to draw for each specialization; 0 for none", .number = &cases,
         .most = LS_LARGEST_SIZE, .given = &cases_given},
        {"max-size", "N", "draw no case with more than about N lists or elements",
         .number = &size_cap, .least = 1, .most = LS_LARGEST_SIZE},
        {"elements", "N", "add one case with a list of N elements", .number = &elements, .least = 1,
         .most = LS_LARGEST_SIZE},
        {"vectors", "FILE", "also run these cases, laid out as Awkward's kernel-test-data.json",
         .text = &plan->vectors_path},
        {"no-tests", NULL, "leave out the specs' own tests", .flag = &plan->without_tests},
        {"findings", "DIR", "where to save findings (default: lockstep-findings)",
         .text = &plan->findings_folder},
        {0},
    };
    const Usage usage = {"[NAME...]",
                         "Compares each implementation of a kernel with its spec, bit for bit.\n"
                         "NAME is a kernel, a specialization, a glob or a spec file; with none, "
                         "all are checked.",
                         options};
    if (!checking_parse(&checking, &usage, argc, argv))
        return checking.line.exit_code;
    plan->cases = cases_given ? (int64_t)cases : DEFAULT_CASES;
    plan->size_cap = (int64_t)size_cap;
    plan->elements = (int64_t)elements;

    int exit_code = EXIT_BAD_INPUT;
    if (size_cap > 0 && elements > size_cap) {
        usage_error(&checking.line, "--elements asks for more than --max-size allows");
    } else if (!*plan->findings_folder) {
        usage_error(&checking.line, "--findings needs a folder");
    } else if (checking_select(&checking)) {
        exit_code = checking_run(&checking);
    }
    options_free(&checking.line);
    return exit_code;
}
