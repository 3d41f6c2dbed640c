/* What `check`, `replay` and `fuzz` share: their flags, and a run from its first line to its exit
 * code. */
#ifndef LOCKSTEP_CLI_CHECKING_H
#define LOCKSTEP_CLI_CHECKING_H

#include "cli/selection.h"
#include "harness/drivers/check/check.h"
#include "reports/json.h"

typedef struct Checking {
    CommandLine *line;
    Settings settings;
    Selection selection;
    Words only;
    Words required;
    const char *against;
    const char *against_cuda;
    bool emulates;
    const char *compute_sanitizer;
    const char *json_path;
    const char *junit_path;
    uint64_t processes;
    uint64_t time_limit;
    /* Makes the report. NULL checks each job. */
    CheckReport *(*run)(Workspace *workspace, struct Checking *checking, const Observer *observer);
} Checking;

/* The program that has called lockstep_run(). All zeros in the lockstep command. */
typedef struct Caller {
    const char *program;
    const char *shell_command;
    const lockstep_implementation *callbacks;
    femode_t float_mode;
} Caller;
extern Caller checking_caller;

/* Parses the command's own options together with the shared ones, and fills in the settings but for
 * its jobs. With --sanitize it starts the sanitized command. */
void checking_parse(Checking *checking, const Usage *usage);
void checking_become_sanitized(Checking *checking);

/* Adds a job for each specialization that the operands name. */
void checking_select(Checking *checking);

/* Runs the settings, prints and writes its reports, and returns the exit code. */
int checking_run(Checking *checking);

/* Gives each job an instrumented reference and model, if they are wanted: those in the folder
 * `prepared`, or if that is NULL, ones compiled now. */
void checking_instrument(Workspace *workspace, const Settings *settings, const char *prepared);

/* Prints a check's heading, its findings and how far it has come. */
Observer terminal_observer(Workspace *workspace);

/* Refuses a report's path before a long run, not after. NULL means none. */
void expect_writable(const CommandLine *line, const char *path);

#endif
