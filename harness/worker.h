/* A child process that runs kernels, so that a crash, a hang or a GPU fault is only a finding. */
#ifndef LOCKSTEP_HARNESS_WORKER_H
#define LOCKSTEP_HARNESS_WORKER_H

#include <sys/types.h>

#include "harness/board.h"

/* Once a hang is known, the next gets this fraction of the time limit. */
#define HURRY_FOR_A_HANG 100

typedef struct Worker {
    const Plan *plan;
    Board *board;
    pid_t pid; /* 0 while there is no process */
    int socket;
    int log;            /* takes what kernels print */
    char printed[4096]; /* the start of that, during the last request */
} Worker;

void worker_init(Worker *worker, const Plan *plan);
void worker_free(Worker *worker);

/* Has the request on the board carried out, in a new process if there is none. A step of an
 * implementation may take `time_limit` seconds times its allowance. A death or a hang ends in
 * ENDING_FAULT, with `pid` 0. */
Ending worker_ask(Worker *worker, double time_limit);

/* Ends the process at once, so that the next request gets a fresh one. */
void worker_kill(Worker *worker);

/* fork(), for a child that dies with its parent. */
pid_t fork_child(void);
double seconds_now(void);

#endif
