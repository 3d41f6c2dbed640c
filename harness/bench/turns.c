#include "harness/bench/turns.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "harness/fault.h"

static void set_lock(int file, short type) {
    struct flock lock = {.l_type = type, .l_whence = SEEK_SET};
    while (fcntl(file, F_SETLKW, &lock) != 0)
        if (errno != EINTR)
            give_up("cannot take a turn on the device");
}

void take_turn(const Turns *turns, Turn turn) {
    alarm(0);
    /* Two processes that each kept a shared turn while waiting to be alone would wait for ever. */
    set_lock(turns->file, F_UNLCK);
    if (turn != TURN_AWAY)
        set_lock(turns->file, turn == TURN_ALONE ? F_WRLCK : F_RDLCK);
    alarm(turns->seconds);
}
