/* Spreads numbered tasks over several processes, its members. A member builds its results in memory
 * that the first process shares, so they may hold pointers: to each other, and to all that was
 * there before the pool began. */
#ifndef LOCKSTEP_BASE_POOL_H
#define LOCKSTEP_BASE_POOL_H

#include "base/workspace.h"

#define MOST_PROCESSES 512

typedef struct Member {
    int number;
    Workspace *results; /* lasts as long as the pool's workspace */
    _Atomic int *next_task;
    int task_count;
    int pipe;
} Member;

typedef struct Pool {
    int processes;
    int tasks; /* 0: the members choose their own work */
    void (*work)(void *context, Member *member);
    /* These two run in the first process. `tick` may be NULL; it comes at least twice a second. */
    void (*deliver)(void *context, int task, const void *result);
    void (*tick)(void *context);
    void *context;
} Pool;

/* Returns when all have ended: false if one failed, which has then said why, or if a task has no
 * result. */
bool pool_run(Workspace *workspace, const Pool *pool);

/* Gives each task to just one member. Returns false when none is left. */
bool member_take(Member *member, int *task);
void member_send(Member *member, int task, const void *result);

#endif
