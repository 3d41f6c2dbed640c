/* Finds compilers, and runs them side by side with no shell. */
#ifndef LOCKSTEP_CLI_COMPILE_JOBS_H
#define LOCKSTEP_CLI_COMPILE_JOBS_H

#include "cli/options.h"

typedef struct Job {
    const char *output; /* the file that it makes */
    Words command;      /* the first word is an absolute path */
} Job;

typedef LIST(Job) Jobs;

/* The absolute path of an executable, by PATH unless `name` holds a `/`. NULL if there is none. */
const char *find_program(Workspace *workspace, const char *name);

/* Runs all the jobs at once in `folder`. If one fails, shows what it printed and rejects. */
void run_jobs(Workspace *workspace, const Jobs *jobs, const char *folder);

#endif
