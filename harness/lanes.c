#include "harness/lanes.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/worker.h"

enum {
    TICK_MILLISECONDS = 500
};

/* Comes before each entry's JSON text. */
typedef struct Envelope {
    int64_t job;
    size_t size;
} Envelope;

struct Lane {
    int number;
    atomic_int *next_job;
    FILE *out;
};

/* Locked by the lane whose turn it is. The system frees the lock of one that dies. */
static int turns = -1;

void lane_take_turn(void) {
    while (lockf(turns, F_LOCK, 0) != 0 && errno == EINTR)
        continue;
}

void lane_end_turn(void) {
    if (turns >= 0 && lockf(turns, F_ULOCK, 0) != 0)
        give_up("cannot end a turn on the GPU");
}

int core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

int lane_number(const Lane *lane) {
    return lane->number;
}

int lane_take_job(Lane *lane) {
    return (*lane->next_job)++;
}

void lane_send(Lane *lane, int job, json_t *entry) {
    char *text = json_dumps(entry, JSON_COMPACT | JSON_ENCODE_ANY);
    if (!text)
        give_up("cannot describe a result");
    Envelope envelope = {job, strlen(text)};
    if (fwrite(&envelope, sizeof envelope, 1, lane->out) != 1 || fputs(text, lane->out) < 0 ||
        fflush(lane->out))
        give_up("cannot pass on a result");
    free(text);
    json_decref(entry);
}

static _Noreturn void run_lane(Lane lane, const LaneWork *work) {
    if (!lane.out)
        give_up("cannot open a lane");
    work->work(work->context, &lane);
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
                        ? json_loadb(text, envelope.size, JSON_DECODE_ANY, NULL)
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

bool lanes_run(int count, const LaneWork *work) {
    struct pollfd pipes[MOST_PROCESSES];
    pid_t pids[MOST_PROCESSES];
    atomic_int *next_job = shared_memory(sizeof *next_job);
    turns = memfd_create("lockstep-turns", MFD_CLOEXEC);
    if (turns < 0)
        give_up("cannot open a lane");
    signal(SIGCHLD, SIG_DFL); /* if it is inherited as ignored, waitpid learns nothing */
    for (int lane = 0; lane < count; lane++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            give_up("cannot open a lane");
        pids[lane] = fork_child();
        if (pids[lane] == 0)
            run_lane((Lane){lane, next_job, fdopen(ends[1], "w")}, work);
        close(ends[1]);
        pipes[lane] = (struct pollfd){ends[0], POLLIN, 0};
    }

    bool sound = true;
    for (int open = count; open > 0;) {
        if (work->tick)
            work->tick(work->context);
        if (poll(pipes, count, TICK_MILLISECONDS) < 0)
            continue;
        for (int lane = 0; lane < count; lane++) {
            if (!pipes[lane].revents)
                continue;
            int job = 0;
            json_t *entry = read_entry(pipes[lane].fd, &job);
            if (entry) {
                work->deliver(work->context, job, entry);
                continue;
            }
            close(pipes[lane].fd);
            pipes[lane].fd = -1;
            open--;
            sound &= await_lane(pids[lane]);
        }
    }
    close(turns);
    turns = -1;
    munmap(next_job, sizeof *next_job);
    return sound;
}
