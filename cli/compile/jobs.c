#include "cli/compile/jobs.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/compile/files.h"

enum {
    MOST_LOG_BYTES = 4000 /* of a failed compiler's output; the first errors are the useful ones */
};

typedef struct Running {
    const char *log;
    pid_t process;
    int start_error;
    int status;
} Running;

static Running start(Workspace *workspace, const Job *job, const char *folder) {
    Running running = {.log = workspace_format(workspace, "%s/%s.log", folder, job->output)};
    char **argv = workspace_allocate(workspace, (size_t)job->command.count + 1, sizeof *argv);
    memcpy(argv, job->command.items, (size_t)job->command.count * sizeof *argv);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, running.log,
                                     O_WRONLY | O_CREAT | O_TRUNC, 0666);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    running.start_error = posix_spawn(&running.process, argv[0], &actions, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    return running;
}

static void finish(Running *running) {
    while (!running->start_error && waitpid(running->process, &running->status, 0) < 0)
        if (errno != EINTR)
            running->start_error = errno;
}

static void check_outcome(Workspace *workspace, const Job *job, const Running *running) {
    const char *program = job->command.items[0];
    if (running->start_error) {
        errno = running->start_error;
        reject_errno(workspace, program, "run it");
    }
    if (running->status == 0)
        return;
    TextFile log = read_file(workspace, running->log);
    if (log.text)
        fwrite(log.text, 1, log.size < MOST_LOG_BYTES ? log.size : MOST_LOG_BYTES, stderr);
    if (log.size > MOST_LOG_BYTES)
        fputs("...\n", stderr);
    const char *how = WIFSIGNALED(running->status)
                          ? strsignal(WTERMSIG(running->status))
                          : workspace_format(workspace, "exit %d", WEXITSTATUS(running->status));
    reject_whole(workspace, program,
                 workspace_format(workspace, "could not compile %s (%s)", job->output, how));
}

void run_jobs(Workspace *workspace, const Jobs *jobs, const char *folder) {
    /* Exit codes are lost while SIGCHLD is ignored, which a parent can pass on. */
    signal(SIGCHLD, SIG_DFL);
    Running *running = workspace_allocate(workspace, (size_t)jobs->count, sizeof *running);
    for (int i = 0; i < jobs->count; i++)
        running[i] = start(workspace, &jobs->items[i], folder);
    for (int i = 0; i < jobs->count; i++)
        finish(&running[i]);
    for (int i = 0; i < jobs->count; i++)
        check_outcome(workspace, &jobs->items[i], &running[i]);
}
