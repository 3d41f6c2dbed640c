#include "harness/lanes.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/examine.h"

/* Comes before each entry's JSON text. */
typedef struct Envelope {
    int64_t job;
    size_t size;
} Envelope;

static _Noreturn void run_lane(const Plan *plan, atomic_int *next_job, int descriptor) {
    FILE *out = fdopen(descriptor, "w");
    if (!out)
        give_up("cannot open a lane");
    Worker worker;
    worker_init(&worker, plan);
    for (int job = (*next_job)++; job < plan->jobs.count; job = (*next_job)++) {
        json_t *entry = examine_job(&worker, job);
        char *text = json_dumps(entry, JSON_COMPACT);
        if (!text)
            give_up("cannot describe a result");
        Envelope envelope = {job, strlen(text)};
        if (fwrite(&envelope, sizeof envelope, 1, out) != 1 || fputs(text, out) < 0 || fflush(out))
            give_up("cannot pass on a result");
        free(text);
        json_decref(entry);
    }
    worker_free(&worker);
    exit(0);
}

static bool read_fully(int descriptor, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = read(descriptor, (char *)bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

/* NULL when the lane has ended. */
static json_t *read_entry(int descriptor, int *job) {
    Envelope envelope;
    if (!read_fully(descriptor, &envelope, sizeof envelope))
        return NULL;
    char *text = malloc(envelope.size);
    json_t *entry = text && read_fully(descriptor, text, envelope.size)
                        ? json_loadb(text, envelope.size, 0, NULL)
                        : NULL;
    free(text);
    *job = (int)envelope.job;
    return entry;
}

static bool await_lane(pid_t pid) {
    int status = 0;
    waitpid(pid, &status, 0);
    if (WIFSIGNALED(status))
        fprintf(stderr, "lockstep: error: a supervising process died: %s\n",
                strsignal(WTERMSIG(status)));
    return status == 0;
}

bool lanes_run(const Plan *plan, int count, void (*deliver)(void *context, int job, json_t *entry),
               void *context) {
    struct pollfd pipes[MOST_PROCESSES];
    pid_t pids[MOST_PROCESSES];
    atomic_int *next_job =
        mmap(NULL, sizeof *next_job, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (next_job == MAP_FAILED)
        give_up("cannot share memory between processes");
    signal(SIGCHLD, SIG_DFL); /* if it is inherited as ignored, waitpid learns nothing */
    for (int lane = 0; lane < count; lane++) {
        int ends[2];
        if (pipe(ends) != 0)
            give_up("cannot open a lane");
        pids[lane] = fork_child();
        if (pids[lane] == 0)
            run_lane(plan, next_job, ends[1]);
        close(ends[1]);
        pipes[lane] = (struct pollfd){ends[0], POLLIN, 0};
    }

    bool sound = true;
    for (int open = count; open > 0;) {
        if (poll(pipes, count, -1) < 0)
            continue;
        for (int lane = 0; lane < count; lane++) {
            if (!pipes[lane].revents)
                continue;
            int job = 0;
            json_t *entry = read_entry(pipes[lane].fd, &job);
            if (entry) {
                deliver(context, job, entry);
                continue;
            }
            close(pipes[lane].fd);
            pipes[lane].fd = -1;
            open--;
            sound &= await_lane(pids[lane]);
        }
    }
    munmap(next_job, sizeof *next_job);
    return sound;
}
