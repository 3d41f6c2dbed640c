#include <string.h>

#include "cli/commands.h"
#include "cli/options.h"
#include "specs/tests/expect.h"

typedef struct Parsed {
    int exit_code; /* -1 if the command would go on */
    uint64_t seed;
    uint64_t jobs;
    bool seed_given;
    bool quiet;
    char colour[16];
    int tag_count;
    int operand_count;
} Parsed;

static Parsed parsed;

static int command(CommandLine *line) {
    static const char *const colours[] = {"red", "green", NULL};
    const char *colour = "";
    Words tags = {0};
    const Option options[] = {
        {"seed", "N", "", .number = &parsed.seed, .given = &parsed.seed_given},
        {"jobs", "N", "", .letter = 'j', .number = &parsed.jobs, .least = 1, .most = 64},
        {"quiet", NULL, "", .flag = &parsed.quiet},
        {"colour", "NAME", "", .text = &colour, .choices = colours},
        {"tag", "TAG", "", .words = &tags},
        {0},
    };
    options_parse(line, &(Usage){"[NAME...]", "A test.", options}, NULL);
    snprintf(parsed.colour, sizeof parsed.colour, "%s", colour);
    parsed.tag_count = tags.count;
    parsed.operand_count = line->operands.count;
    return -1;
}

static Parsed parse(const char **argv) {
    int argc = 0;
    while (argv[argc])
        argc++;
    parsed = (Parsed){.seed = 7};
    parsed.exit_code = run_command(command, argc, argv);
    return parsed;
}

#define PARSE(...) parse((const char *[]){"test", __VA_ARGS__, NULL})
#define REFUSED(...) (PARSE(__VA_ARGS__).exit_code == EXIT_BAD_INPUT)

int main(void) {
    EXPECT(PARSE("name").seed == 7 && !PARSE("name").seed_given);
    EXPECT(PARSE("--seed", "0").seed == 0 && PARSE("--seed", "0").seed_given);
    EXPECT(PARSE("--seed=010").seed == 10);
    EXPECT(PARSE("--seed=18446744073709551615").seed == UINT64_MAX);
    EXPECT(REFUSED("--seed=18446744073709551616"));
    EXPECT(REFUSED("--seed=-1"));
    EXPECT(REFUSED("--seed=1e3"));
    EXPECT(REFUSED("--seed= 1"));
    EXPECT(REFUSED("--seed", ""));
    EXPECT(REFUSED("--seed"));
    EXPECT(REFUSED("--seed=1", "--seed=2"));

    EXPECT(PARSE("-j1").jobs == 1 && PARSE("-j", "64").jobs == 64);
    EXPECT(REFUSED("-j0"));
    EXPECT(REFUSED("-j65"));

    EXPECT(PARSE("--quiet", "--quiet").quiet);
    EXPECT(REFUSED("--quiet=yes"));
    EXPECT(strcmp(PARSE("--colour", "green").colour, "green") == 0);
    EXPECT(REFUSED("--colour", "gree"));
    EXPECT(PARSE("--tag=a", "--tag=b").tag_count == 2);
    EXPECT(REFUSED("--tag", ""));

    EXPECT(PARSE("a", "--quiet", "b").operand_count == 2);
    EXPECT(PARSE("--", "--quiet").operand_count == 1);
    EXPECT(PARSE("--help").exit_code == 0);
    return expect_summary();
}
