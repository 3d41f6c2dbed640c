#include "cli/compute_sanitizer.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/paths.h"

#define INSIDE "LOCKSTEP_UNDER_COMPUTE_SANITIZER"

const char *const compute_sanitizer_tools[] = {"memcheck", "racecheck", "initcheck", "synccheck",
                                               NULL};

void enter_compute_sanitizer(Workspace *workspace, const char *tool, Words arguments) {
    if (getenv(INSIDE))
        return;
    const char *program = find_cuda_program(workspace, "compute-sanitizer");
    if (!program)
        reject_whole(workspace, "compute-sanitizer", "not found on the PATH or in $CUDA_HOME/bin");
    /* CUDA starts only in the workers, which are children of children. */
    const char *const head[] = {program,
                                workspace_format(workspace, "--tool=%s", tool),
                                "--target-processes=all",
                                "--require-cuda-init=no",
                                "--error-exitcode=1",
                                path_resolve(workspace, "/proc/self/exe")};
    LIST(const char *) words = {0};
    for (size_t i = 0; i < sizeof head / sizeof *head; i++)
        APPEND(workspace, words, head[i]);
    for (int i = 0; i <= arguments.count; i++)
        APPEND(workspace, words, i < arguments.count ? arguments.items[i] : NULL);
    fflush(NULL);
    if (setenv(INSIDE, "1", 1) == 0)
        execv(program, (char *const *)words.items);
    reject_errno(workspace, program, "run it");
}
