/* The bytes that any kernel must move to answer a case. */
#ifndef LOCKSTEP_BENCH_FLOOR_H
#define LOCKSTEP_BENCH_FLOOR_H

#include "harness/trial/trial.h"

typedef struct Traffic {
    int64_t bytes;
    int64_t sector_bytes; /* of the whole sectors that hold them, since memory moves no less */
    bool is_declared;     /* there was no build that marks touches, so every array counts whole */
} Traffic;

/* Of the trial's current case, which is solved: each element that the definition reads before
 * storing to it, and each that it stores to, once. Scratch arrays do not count. */
Traffic count_traffic(Trial *trial);

#endif
