#include "reports/coverage/program.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/fault.h"

static char *drain(Workspace *workspace, int file, size_t *size) {
    *size = (size_t)lseek(file, 0, SEEK_END);
    char *text = workspace_allocate(workspace, *size + 1, 1);
    if (pread(file, text, *size, 0) != (ssize_t)*size)
        give_up("cannot read what a program printed");
    close(file);
    return text;
}

Printed run_program(Workspace *workspace, const char *const *words) {
    int out = memfd_create("lockstep-out", MFD_CLOEXEC);
    int err = memfd_create("lockstep-err", MFD_CLOEXEC);
    if (out < 0 || err < 0)
        give_up("cannot keep what a program prints");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    signal(SIGCHLD, SIG_DFL); /* if it is inherited as ignored, waitpid learns nothing */
    pid_t process = 0;
    int status = -1;
    int failure = posix_spawnp(&process, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (!failure)
        waitpid(process, &status, 0);

    Printed printed = {.is_missing = failure == ENOENT};
    size_t size = 0;
    char *said = drain(workspace, err, &size);
    while (size > 0 && said[size - 1] == '\n')
        said[--size] = '\0';
    printed.text = drain(workspace, out, &printed.size);
    if (failure)
        printed.complaint =
            workspace_format(workspace, "cannot run %s: %s", words[0], strerror(failure));
    else if (status != 0)
        printed.complaint = size > 0 ? said : workspace_format(workspace, "%s failed", words[0]);
    return printed;
}
