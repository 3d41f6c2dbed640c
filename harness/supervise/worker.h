/* A child process that runs a trial, so that a crash, a hang or a GPU fault is only a finding. */
#ifndef LOCKSTEP_SUPERVISE_WORKER_H
#define LOCKSTEP_SUPERVISE_WORKER_H

#include <sys/types.h>

#include "harness/trial/trial.h"

/* Where a worker's cases come from: a job's list, one key, a fuzzer, a corpus, a benchmark. Each
 * kind of source is a struct that starts with this. The worker gets a copy of it, so its pointers
 * must be to shared memory, or older than the worker's process. */
typedef struct CaseSource {
    Ending (*feed)(const struct CaseSource *source, Trial *trial);
    size_t size; /* of the whole struct */
} CaseSource;

/* Once a hang is known, the next gets this fraction of the time limit. */
#define HURRY_FOR_A_HANG 100

typedef struct Worker {
    const Settings *settings;
    Exchange *exchange;
    CaseSource *source;
    History *history;
    PastCalls chosen;       /* room in shared memory for a choice among those */
    pid_t pid;              /* 0 while there is no process */
    size_t inherited_bytes; /* which the process starts with, and is not to blame for */
    int socket;
    int log;            /* takes what kernels print */
    char printed[4096]; /* the start of that, during the last request */
} Worker;

/* Its shared memory lasts as long as the workspace. */
Worker worker_new(Workspace *workspace, const Settings *settings);
/* Lets the process end by itself, if there is one, and exits with 2 unless it does so cleanly. */
void worker_free(Worker *worker);

/* Has the request carried out on the source's cases, in a new process if there is none. A step of
 * an implementation may take `time_limit` seconds times its allowance. A death or a hang ends in
 * ENDING_FAULT, with `pid` 0. The reply lasts until the next request. */
const Reply *worker_ask(Worker *worker, Request request, const CaseSource *source,
                        double time_limit);

/* Ends the process at once, so that the next request gets a fresh one. */
void worker_kill(Worker *worker);

/* As many as were asked for or as there are cores, if each has room for the largest case. */
int worker_count(const Settings *settings);

#endif
