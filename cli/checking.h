/* What `check`, `replay` and `fuzz` share: their flags, and a run from its first line to its exit
 * code. */
#ifndef LOCKSTEP_CLI_CHECKING_H
#define LOCKSTEP_CLI_CHECKING_H

#include "cli/selection.h"
#include "harness/check.h"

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
    /* Makes the report. NULL checks each job. */
    json_t *(*run)(Workspace *workspace, struct Checking *checking, const Observer *observer);
} Checking;

/* Parses the command's own options together with the shared ones, and fills in the plan but for
 * its jobs. Returns false as options_parse does. With --sanitize it starts the sanitized command.
 */
bool checking_parse(Checking *checking, const Usage *usage, int argc, const char **argv);

/* Adds a job for each specialization that the operands name. Returns false as select_targets does.
 */
bool checking_select(Checking *checking);

/* Runs the plan, prints and writes its reports, and returns the exit code. */
int checking_run(Checking *checking);

#endif
