/* liblockstep.so: `check` and `replay`, for a program whose implementation is a callback. */
#include <dlfcn.h>
#include <limits.h>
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

int lockstep_run(const lockstep_implementation *implementation, int argc, const char *const *argv) {
    __wrap_stdin = __real_stdin;
    __wrap_stdout = __real_stdout;
    __wrap_stderr = __real_stderr;
    if (!implementation || implementation->version != LOCKSTEP_CALLBACKS_VERSION)
        return refuse("an implementation's `version` must be LOCKSTEP_CALLBACKS_VERSION");
    if (!implementation->name || !implementation->call)
        return refuse("an implementation needs a `name` and a `call`");
    bool checks = argc > 1 && strcmp(argv[1], "check") == 0;
    if (!checks && (argc < 2 || strcmp(argv[1], "replay") != 0))
        return refuse("the first argument is `check` or `replay`; each takes --help");

    checking_caller = (Caller){argv[0], .callbacks = implementation};
    fegetmode(&checking_caller.float_mode);
    fesetmode(FE_DFL_MODE); /* for the spec */
    int exit_code =
        run_command(checks ? command_check : command_replay, argc - 1, (const char **)argv + 1);
    fesetmode(&checking_caller.float_mode);
    checking_caller = (Caller){0};
    return fflush(__wrap_stdout) == 0 || exit_code != 0 ? exit_code
                                                        : refuse("could not write the report");
}
