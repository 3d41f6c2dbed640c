/* The memory that a worker shares with its supervisor. Whatever the worker has written here
 * survives its death. */
#ifndef LOCKSTEP_HARNESS_BOARD_H
#define LOCKSTEP_HARNESS_BOARD_H

#include <stdatomic.h>

#include "harness/plan.h"

typedef enum Errand {
    ERRAND_PROBE,  /* open CUDA; leave its device's name, or why there is none, in `device` */
    ERRAND_RANGE,  /* run the cases from `first` up to `end`, until one is not in order */
    ERRAND_RECIPE, /* run the case in `recipe`, and count nothing */
    ERRAND_GUEST   /* call `guest`, which makes up cases for board_try */
} Errand;

typedef enum Ending {
    ENDING_DONE,
    ENDING_FAULT,
    ENDING_INVALID /* a listed case that cannot be run; `fault` says why */
} Ending;

/* Nothing but counts. */
typedef struct Tally {
    int64_t drawn;
    int64_t dropped;
    int64_t refused; /* the definition failed, as it should for some inputs */
    int64_t ensures_skipped;
    int64_t cases[IMPLEMENTATION_COUNT];
    int64_t repeats; /* showed a fault that was already found */
    /* The rest are cases of the outside library. */
    int64_t nan_bits;
    int64_t ties;
    int64_t undecided;
    int64_t excused;
    int64_t avoided; /* not run, since they meet an excuse that has crashed or hung */
    int64_t excused_by[MOST_EXCUSES];
} Tally;

typedef struct Board {
    /* The request. */
    Errand errand;
    int job;
    Parties parties;
    int64_t first;
    int64_t end;
    uint64_t avoided_excuses;
    FaultKinds muted[IMPLEMENTATION_COUNT]; /* these are only counted, as `repeats` */
    Ending (*guest)(void *context);
    void *guest_context;

    /* What is running now. `beat` changes with each step, which may take `allowance` times the time
     * limit. */
    atomic_uint_fast64_t beat;
    _Atomic Party party;
    _Atomic double allowance;
    atomic_size_t memory_allowance; /* bytes for the whole process */
    atomic_bool starting;           /* a library is being loaded or a device opened */
    Recipe recipe;
    uint64_t excuses_met;

    /* The reply. */
    Ending ending;
    Fault fault;
    ls_drawn drawn;
    Tally tally;
    char device[256];
} Board;

/* The worker's side: answers each byte that arrives on `socket` with one byte, until it closes. */
void board_serve(Board *board, const Plan *plan, int socket);

/* For a guest: runs the drawn case in `recipe`, and counts it. */
Ending board_try(void);

#endif
