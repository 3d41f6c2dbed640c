/* Locks between processes. The system frees those of a process that dies. */
#ifndef LOCKSTEP_BASE_LOCK_H
#define LOCKSTEP_BASE_LOCK_H

#include <stdbool.h>

#include "base/workspace.h"

typedef struct Lock Lock;

typedef enum LockMode {
    LOCK_FREE,
    LOCK_SHARED,
    LOCK_ALONE
} LockMode;

/* For this process and those that it forks later. */
const Lock *lock_new(Workspace *workspace);
/* For anyone who opens this file. NULL, with errno set, if it cannot be made. */
const Lock *lock_open(Workspace *workspace, const char *path);

/* Lets go, and then waits until it can have the lock in this mode. */
void lock_set(const Lock *lock, LockMode mode);
/* Takes it alone, unless another has it. A file system that has no locks always gives it. */
bool lock_try(const Lock *lock);

#endif
