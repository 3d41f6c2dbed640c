/* Runs compilers side by side with no shell. */
#ifndef LOCKSTEP_CLI_COMPILE_JOBS_H
#define LOCKSTEP_CLI_COMPILE_JOBS_H

#include "cli/options.h"

typedef struct Job {
    const char *output; /* the file that it makes */
    Words command;      /* the first word is an absolute path */
} Job;

typedef LIST(Job) Jobs;

/* Runs all the jobs at once in `folder`. If one fails, shows what it printed and rejects. */
void run_jobs(Workspace *workspace, const Jobs *jobs, const char *folder);

#endif
