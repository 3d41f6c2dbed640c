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
    const char *against_cuda;
    const char *compute_sanitizer;
    Words words; /* the whole command line, from the subcommand on */
    const char *json_path;
    const char *junit_path;
    uint64_t processes;
    uint64_t time_limit;
    /* Makes the report. NULL checks each job. */
    json_t *(*run)(Workspace *workspace, struct Checking *checking, const Observer *observer);
} Checking;

/* The program that has called lockstep_run(). All zeros in the lockstep command. */
typedef struct Host {
    const char *program;
    const lockstep_implementation *callbacks;
} Host;
extern Host checking_host;

/* Parses the command's own options together with the shared ones, and fills in the plan but for
 * its jobs. Returns false as options_parse does. With --sanitize it starts the sanitized command.
 */
bool checking_parse(Checking *checking, const Usage *usage, int argc, const char **argv);

/* Adds a job for each specialization that the operands name. Returns false as select_targets does.
 */
bool checking_select(Checking *checking);

/* Runs the plan, prints and writes its reports, and returns the exit code. */
int checking_run(Checking *checking);

Parties parties_named(Words names);
/* Prints a check's heading, its findings and how far it has come. */
Observer terminal_observer(Workspace *workspace);

/* For any command's report; a NULL path means none. Ask can_write before a long run, not after. */
bool can_write(Workspace *workspace, const char *path);
void print_json(FILE *out, const json_t *report);
void write_report(Workspace *workspace, const char *path, const json_t *report,
                  void (*print)(FILE *, const json_t *));

#endif
