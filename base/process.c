#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

struct Running {
    const char *name;
    int out;
    int err;
    pid_t process;
    int start_error;
};

void give_up(const char *what) {
    fprintf(stderr, "lockstep: error: %s: %s\n", what, strerror(errno));
    fflush(NULL);
    _exit(2);
}

int core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

int memory_file(void) {
    int file = memfd_create("lockstep", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (file < 0)
        give_up("cannot make a file in memory");
    return file;
}

/* While SIGCHLD is ignored, which a parent can pass on, waitpid learns nothing. */
static void expect_children(void) {
    signal(SIGCHLD, SIG_DFL);
}

pid_t fork_child(void) {
    pid_t parent = getpid();
    expect_children();
    fflush(NULL);
    pid_t pid = fork();
    if (pid < 0)
        give_up("cannot start a process");
    if (pid == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
        _exit(2);
    return pid;
}

int await_child(pid_t child) {
    int status = -1;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    return status;
}

Running *start_program(Workspace *workspace, const char *const *words, const char *folder) {
    Running *running = NEW(workspace, Running);
    *running = (Running){words[0], memory_file(), .err = memory_file()};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, running->out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, running->err, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (folder)
        posix_spawn_file_actions_addchdir_np(&actions, folder);
    expect_children();
    running->start_error =
        posix_spawnp(&running->process, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return running;
}

static char *drain(Workspace *workspace, int file, size_t *size) {
    *size = (size_t)lseek(file, 0, SEEK_END);
    char *text = workspace_allocate(workspace, *size + 1, 1);
    if (pread(file, text, *size, 0) != (ssize_t)*size)
        give_up("cannot read what a program printed");
    close(file);
    return text;
}

Printed finish_program(Workspace *workspace, Running *running) {
    int status = running->start_error ? 0 : await_child(running->process);
    Printed printed = {.is_missing = running->start_error == ENOENT};
    size_t size = 0;
    char *said = drain(workspace, running->err, &size);
    while (size > 0 && said[size - 1] == '\n')
        said[--size] = '\0';
    printed.text = drain(workspace, running->out, &printed.size);
    if (running->start_error)
        printed.complaint = workspace_format(workspace, "cannot run %s: %s", running->name,
                                             strerror(running->start_error));
    else if (WIFSIGNALED(status))
        printed.complaint =
            workspace_format(workspace, "%s: %s", running->name, strsignal(WTERMSIG(status)));
    else if (status != 0)
        printed.complaint =
            size > 0 ? said : workspace_format(workspace, "%s failed", running->name);
    return printed;
}

Printed run_program(Workspace *workspace, const char *const *words) {
    return finish_program(workspace, start_program(workspace, words, NULL));
}
