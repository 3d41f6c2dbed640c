#include "cli/case_flags.h"

#include <errno.h>

#include "base/pool.h"
#include "reports/gate.h"

void parse_with_case_flags(CommandLine *line, CaseFlags *flags, const Usage *usage) {
    Settings *settings = &flags->settings;
    const Option shared[] = {
        {"seed", "N", "decides every drawn case (default: 1)", .number = &settings->seed,
         .most = INT64_MAX},
        {"cases", "N", "cases to draw for each specialization; 0 for none", .number = &flags->cases,
         .most = LS_LARGEST_SIZE, .given = &flags->cases_given},
        {"max-size", "N", "draw no case with more than about N lists or elements",
         .number = &flags->size_cap, .least = 1, .most = LS_LARGEST_SIZE},
        {"no-tests", NULL, "leave out the specs' own tests", .flag = &settings->without_tests},
        {"jobs", "N", "processes (default: one for each core)", .letter = 'j',
         .number = &flags->processes, .least = 1, .most = MOST_PROCESSES},
        {"suite", "DIR", "the folder of libraries to use, in place of the shipped one",
         .text = &flags->selection.suite},
        {0},
    };
    settings->seed = 1;
    options_parse(line, usage, shared);
    settings->cases = flags->cases_given ? (int64_t)flags->cases : DEFAULT_CASES;
    settings->size_cap = (int64_t)flags->size_cap;
    settings->processes = (int)flags->processes;
    settings->time_limit = DEFAULT_TIME_LIMIT;
    settings->program = program_invocation_name;
    flags->selection.names = line->operands;
    flags->selection.request.libraries = LIBRARY_BIT(LIBRARY_CATALOGUE);
}

int read_percentage(const CommandLine *line, const char *flag, const char *text) {
    int hundredths = NO_GATE;
    if (!percentage_parse(text, &hundredths))
        usage_error(line, "--%s takes a percentage from 0 to 100 with up to two decimals, not `%s`",
                    flag, text);
    return hundredths;
}
