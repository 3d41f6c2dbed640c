/* The subcommands, one file each. `argv[0]` is the subcommand's name, and the result is the
 * process's exit code. */
#ifndef LOCKSTEP_CLI_COMMANDS_H
#define LOCKSTEP_CLI_COMMANDS_H

enum {
    EXIT_FINDING = 1,   /* a finding, or a gate not met */
    EXIT_BAD_INPUT = 2, /* bad usage, a bad spec, or nothing to run */
    EXIT_SKIPPED = 77   /* all that was asked for was skipped; ctest shows it so */
};

int command_list(int argc, const char **argv);
int command_explain(int argc, const char **argv);
int command_generate(int argc, const char **argv);
int command_check(int argc, const char **argv);
int command_replay(int argc, const char **argv);
int command_fuzz(int argc, const char **argv);
int command_bench(int argc, const char **argv);
int command_coverage(int argc, const char **argv);
int command_mutate(int argc, const char **argv);
int command_report(int argc, const char **argv);
int command_import(int argc, const char **argv);

#endif
