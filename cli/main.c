#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "specs/lang/document.h"

static const struct {
    const char *name;
    Command *run;
    const char *summary;
} commands[] = {
    {"list", command_list, "show the kernels and their specializations"},
    {"explain", command_explain, "show a kernel's parallel plan, loop by loop"},
    {"generate", command_generate, "write the C, the CUDA and the headers for specs"},
    {"check", command_check, "try to make implementations of a kernel differ by one bit"},
    {"replay", command_replay, "run saved cases again"},
    {"fuzz", command_fuzz, "look for faults for hours, guided by coverage"},
    {"emulate", command_emulate, "run a CUDA program with no GPU, and find its races"},
    {"coverage", command_coverage,
     "count the lines and branches that a check runs, and gate on them"},
    {"mutate", command_mutate,
     "plant small faults in definitions, and count those that are noticed"},
    {"report", command_report, "make one HTML page from the JSON of the other commands"},
    {"bench", command_bench, "time kernels beside a plain copy and beside their peers"},
    {"import", command_import, "draft specs from Awkward's signature file"},
};
enum {
    COMMAND_COUNT = sizeof commands / sizeof *commands
};

static void print_usage(FILE *out) {
    fputs("Usage: lockstep COMMAND [OPTION...] [ARGUMENT...]\n\n"
          "Generates a C reference and a CUDA kernel from one spec, and puts them, or anyone\n"
          "else's implementation, on trial.\n\n",
          out);
    for (int i = 0; i < COMMAND_COUNT; i++)
        fprintf(out, "  %-10s%s\n", commands[i].name, commands[i].summary);
    fputs("\n`lockstep COMMAND --help` lists a command's options; `lockstep --version` prints the\n"
          "version. Exit 0: all agree. Exit 1: a finding. Exit 2: bad usage or bad input.\n",
          out);
}

static int refuse_command(const char *name) {
    const char *names[COMMAND_COUNT];
    for (int i = 0; i < COMMAND_COUNT; i++)
        names[i] = commands[i].name;
    Workspace *workspace = workspace_new();
    fprintf(stderr, "lockstep: unknown command `%s`%s\nSee `lockstep --help`.\n", name,
            suggest(workspace, name, names, COMMAND_COUNT));
    workspace_free(workspace);
    return EXIT_BAD_INPUT;
}

static int dispatch(int argc, const char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    const char *name = argv[1];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return 0;
    }
    if (strcmp(name, "--version") == 0) {
        puts("lockstep " LOCKSTEP_VERSION);
        return 0;
    }
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(name, commands[i].name) == 0)
            return run_command(commands[i].run, argc - 1, argv + 1);
    return refuse_command(name);
}

int main(int argc, char **argv) {
    int exit_code = dispatch(argc, (const char **)argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs("lockstep: could not write to standard output\n", stderr);
        return exit_code ? exit_code : EXIT_BAD_INPUT;
    }
    return exit_code;
}
