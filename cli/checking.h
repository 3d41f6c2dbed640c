/* What `check` and `replay` share: their flags, and a run from its first line to its exit code. */
#ifndef LOCKSTEP_CLI_CHECKING_H
#define LOCKSTEP_CLI_CHECKING_H

#include "cli/selection.h"
#include "harness/plan.h"

typedef struct Checking {
    CommandLine line;
    Plan plan;
    Selection selection;
    Words only;
    Words required;
    const char *json_path;
    const char *junit_path;
    uint64_t processes;
    uint64_t time_limit;
} Checking;

/* Parses the command's own options together with the shared ones, and fills in the plan but for
 * its jobs. Returns false as options_parse does. */
bool checking_parse(Checking *checking, const Usage *usage, int argc, const char **argv);

/* Runs the plan, prints and writes its reports, and returns the exit code. */
int checking_run(Checking *checking);

#endif
