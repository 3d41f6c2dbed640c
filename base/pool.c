#include "base/pool.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/process.h"
#include "base/region.h"

enum {
    TICK_MILLISECONDS = 500,
    /* Room for a member's results. Only what it touches costs memory. */
    RESULT_BYTES = 1 << 26,
    RESULT_BYTES_A_TASK = 1 << 16
};

/* Small enough for a pipe to keep it whole. */
typedef struct Message {
    int64_t task;
    const void *result;
} Message;

bool member_take(Member *member, int *task) {
    *task = (*member->next_task)++;
    return *task < member->task_count;
}

void member_send(Member *member, int task, const void *result) {
    if (TEMP_FAILURE_RETRY(write(member->pipe, &(Message){task, result}, sizeof(Message))) < 0)
        give_up("cannot pass on a result");
}

static _Noreturn void run_member(const Pool *pool, Member member, void *memory, size_t bytes) {
    member.results = workspace_within(memory, bytes);
    pool->work(pool->context, &member);
    workspace_free(member.results);
    exit(0);
}

/* Returns how many results came before the last member ended. */
static int receive(const Pool *pool, int pipe) {
    for (int count = 0;;) {
        Message message;
        if (pool->tick)
            pool->tick(pool->context);
        if (poll(&(struct pollfd){pipe, POLLIN, 0}, 1, TICK_MILLISECONDS) <= 0)
            continue;
        if (TEMP_FAILURE_RETRY(read(pipe, &message, sizeof message)) != sizeof message)
            return count;
        pool->deliver(pool->context, (int)message.task, message.result);
        count++;
    }
}

bool pool_run(Workspace *workspace, const Pool *pool) {
    int count = pool->tasks > 0 && pool->tasks < pool->processes ? pool->tasks : pool->processes;
    size_t bytes = RESULT_BYTES + (size_t)pool->tasks * RESULT_BYTES_A_TASK;
    _Atomic int *next_task = shared_memory(workspace, sizeof *next_task);
    pid_t members[MOST_PROCESSES];
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        give_up("cannot open a pipe");
    for (int i = 0; i < count; i++) {
        void *memory = shared_memory(workspace, bytes);
        members[i] = fork_child();
        if (members[i] == 0)
            run_member(pool, (Member){i, NULL, next_task, pool->tasks, ends[1]}, memory, bytes);
    }
    close(ends[1]);
    bool sound = receive(pool, ends[0]) >= pool->tasks;
    close(ends[0]);
    for (int i = 0; i < count; i++) {
        int status = await_child(members[i]);
        if (WIFSIGNALED(status))
            fprintf(stderr, "lockstep: error: a supervising process died: %s\n",
                    strsignal(WTERMSIG(status)));
        sound &= status == 0;
    }
    return sound;
}
