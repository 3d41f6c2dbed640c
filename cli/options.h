/* A subcommand's flags, parsed by popt.
 *
 *     uint64_t seed = 1;
 *     const Option options[] = {
 *         {"seed", "N", "the first seed", .number = &seed},
 *         {0},
 *     };
 *     const Usage usage = {"[NAME...]", "Compares implementations.", options};
 *     CommandLine line;
 *     if (!options_parse(&line, &usage, argc, argv))
 *         return line.exit_code;
 *     ...
 *     options_free(&line);
 */
#ifndef LOCKSTEP_CLI_OPTIONS_H
#define LOCKSTEP_CLI_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

#include "specs/lang/workspace.h"

typedef LIST(const char *) Words;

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
} Option;

typedef struct Usage {
    const char *operands;  /* "[NAME...]" */
    const char *about;     /* what --help says first */
    const Option *options; /* ends in {0} */
} Usage;

typedef struct CommandLine {
    const char *command;
    Words operands;
    int exit_code;
    Workspace *workspace; /* holds all the parsed strings; the command may use it too */
} CommandLine;

/* Returns false after --help or bad usage, with `exit_code` set and nothing left to free. */
bool options_parse(CommandLine *line, const Usage *usage, int argc, const char **argv);
/* The same, with `shared` after the usage's own options. */
bool options_parse_with(CommandLine *line, const Usage *usage, const Option *shared, int argc,
                        const char **argv);
void options_free(CommandLine *line);

/* Prints the complaint and where to find help. Returns EXIT_BAD_INPUT. */
int usage_error(const CommandLine *line, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
