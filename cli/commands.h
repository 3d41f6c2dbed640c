/* The subcommands, one file each. */
#ifndef LOCKSTEP_CLI_COMMANDS_H
#define LOCKSTEP_CLI_COMMANDS_H

#include "cli/options.h"

enum {
    EXIT_FINDING = 1,   /* a finding, or a gate not met */
    EXIT_BAD_INPUT = 2, /* bad usage, a bad spec, or nothing to run */
    EXIT_SKIPPED = 77   /* all that was asked for was skipped; ctest shows it so */
};

int command_list(CommandLine *line);
int command_explain(CommandLine *line);
int command_generate(CommandLine *line);
int command_check(CommandLine *line);
int command_replay(CommandLine *line);
int command_fuzz(CommandLine *line);
int command_emulate(CommandLine *line);
int command_bench(CommandLine *line);
int command_coverage(CommandLine *line);
int command_mutate(CommandLine *line);
int command_report(CommandLine *line);
int command_import(CommandLine *line);

#endif
