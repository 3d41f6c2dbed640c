/* liblockstep.so: the commands for a program whose implementation is a callback. */
#include <dlfcn.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "cli/checking.h"
#include "cli/commands.h"

/* Debian's static libraries are compiled for executables, so they cannot reach the C library's
 * variables from a shared one. The linker's --wrap points every use here at these copies. */
extern FILE *__real_stdin, *__real_stdout, *__real_stderr;
__attribute__((visibility("hidden"))) FILE *__wrap_stdin, *__wrap_stdout, *__wrap_stderr;

static const struct {
    const char *name;
    Command *run;
} commands[] = {{"check", command_check},
                {"replay", command_replay},
                {"fuzz", command_fuzz},
                {"bench", command_bench}};

/* What a command may handle or ignore, and the caller gets back as it was. */
static const int signals[] = {SIGINT, SIGTERM, SIGXFSZ, SIGCHLD};

/* Before libFuzzer's constructors, which read them. */
__attribute__((constructor(101))) static void copy_streams(void) {
    __wrap_stdin = __real_stdin;
    __wrap_stdout = __real_stdout;
    __wrap_stderr = __real_stderr;
}

/* At load, since the path that was loaded may be relative. */
__attribute__((constructor)) static void find_installation(void) {
    static char path[PATH_MAX];
    Dl_info library;
    if (dladdr(path, &library) && realpath(library.dli_fname, path))
        installed_program = path;
}

static int refuse(const char *complaint) {
    fprintf(__wrap_stderr, "lockstep: %s\n", complaint);
    return EXIT_BAD_INPUT;
}

static int run_as_guest(Command *command, int argc, const char **argv) {
    struct sigaction actions[sizeof signals / sizeof *signals];
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], NULL, &actions[i]);
    fegetmode(&checking_caller.float_mode);
    fesetmode(FE_DFL_MODE); /* for the spec */
    int exit_code = run_command(command, argc, argv);
    fesetmode(&checking_caller.float_mode);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &actions[i], NULL);
    return exit_code;
}

int lockstep_run_as(const char *command, const lockstep_implementation *implementation, int argc,
                    const char *const *argv) {
    copy_streams();
    if (!implementation || implementation->version != LOCKSTEP_CALLBACKS_VERSION)
        return refuse("an implementation's `version` must be LOCKSTEP_CALLBACKS_VERSION");
    if (!implementation->name || !implementation->call)
        return refuse("an implementation needs a `name` and a `call`");
    Command *chosen = NULL;
    for (size_t i = 0; argc > 1 && i < sizeof commands / sizeof *commands; i++)
        if (strcmp(argv[1], commands[i].name) == 0)
            chosen = commands[i].run;
    if (!chosen)
        return refuse(
            "the first argument is `check`, `replay`, `fuzz` or `bench`; each takes --help");

    checking_caller = (Caller){argv[0], command, .callbacks = implementation};
    int exit_code = run_as_guest(chosen, argc - 1, (const char **)argv + 1);
    checking_caller = (Caller){0};
    return fflush(__wrap_stdout) == 0 || exit_code != 0 ? exit_code
                                                        : refuse("could not write the report");
}

int lockstep_run(const lockstep_implementation *implementation, int argc, const char *const *argv) {
    return lockstep_run_as(NULL, implementation, argc, argv);
}
