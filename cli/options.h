/* A subcommand's flags, parsed by popt. A command ends at its first complaint, so it checks no
 * results for one.
 *
 *     uint64_t seed = 1;
 *     const Option options[] = {
 *         {"seed", "N", "the first seed", .number = &seed},
 *         {0},
 *     };
 *     const Usage usage = {"[NAME...]", "Compares implementations.", options};
 *     options_parse(line, &usage, NULL);
 */
#ifndef LOCKSTEP_CLI_OPTIONS_H
#define LOCKSTEP_CLI_OPTIONS_H

#include <stdint.h>

#include "base/workspace.h"

/* Set one of `flag`, `text`, `words` and `number`. What it points to changes only if the option is
 * given. Giving a `text` or a `number` twice is an error. */
typedef struct Option {
    const char *name;       /* without the dashes */
    const char *value_name; /* for --help; NULL for a flag */
    const char *help;
    char letter;

    bool *flag;
    const char **text;
    Words *words;               /* collects every occurrence */
    const char *const *choices; /* if set, what `text` or `words` may be; ends in NULL */
    uint64_t *number;           /* decimal digits and nothing else */
    uint64_t least;
    uint64_t most; /* 0: no limit */
    bool *given;   /* optional */
    /* Optional. Gets the value even if the rest of the line is refused, though not after --help. */
    void (*prepare)(Workspace *workspace, const char *value);
} Option;

typedef struct Usage {
    const char *operands;  /* "[NAME...]" */
    const char *about;     /* what --help says first */
    const Option *options; /* ends in {0} */
} Usage;

typedef struct CommandLine {
    Words words; /* from the subcommand's name on */
    Words operands;
    int exit_code;        /* if the command ends before it returns one */
    Workspace *workspace; /* holds all the parsed strings; the command may use it too */
} CommandLine;

/* Returns the exit code. */
typedef int Command(CommandLine *line);

/* Prints what the command rejects. `argv[0]` is its name. */
int run_command(Command *command, int argc, const char **argv);

/* Ends the command after --help or bad usage. `shared` may be NULL, or holds more options. */
void options_parse(CommandLine *line, const Usage *usage, const Option *shared);

/* Prints the complaint and where to find help. */
_Noreturn void usage_error(const CommandLine *line, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
