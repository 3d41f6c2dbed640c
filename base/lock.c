#include "base/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/process.h"

struct Lock {
    int file;
};

static void close_lock(void *lock) {
    close(((Lock *)lock)->file);
}

static const Lock *lock_on(Workspace *workspace, int file) {
    Lock *lock = NEW(workspace, Lock);
    lock->file = file;
    workspace_defer(workspace, close_lock, lock);
    return lock;
}

const Lock *lock_new(Workspace *workspace) {
    return lock_on(workspace, memory_file());
}

const Lock *lock_open(Workspace *workspace, const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    return file < 0 ? NULL : lock_on(workspace, file);
}

static bool ask(const Lock *lock, int command, short type) {
    return TEMP_FAILURE_RETRY(fcntl(lock->file, command, &(struct flock){.l_type = type})) == 0;
}

/* Two that each kept a share while waiting to be alone would wait for ever. */
void lock_set(const Lock *lock, LockMode mode) {
    if (!ask(lock, F_SETLKW, F_UNLCK) ||
        (mode != LOCK_FREE && !ask(lock, F_SETLKW, mode == LOCK_ALONE ? F_WRLCK : F_RDLCK)))
        give_up("cannot take a lock");
}

bool lock_try(const Lock *lock) {
    return ask(lock, F_SETLK, F_WRLCK) || (errno != EAGAIN && errno != EACCES);
}
