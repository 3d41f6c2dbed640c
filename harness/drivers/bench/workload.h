/* What a benchmark runs: one large case of a spec, or a saved one, as its trial's current case. */
#ifndef LOCKSTEP_BENCH_WORKLOAD_H
#define LOCKSTEP_BENCH_WORKLOAD_H

#include "harness/drivers/bench/draws.h"
#include "harness/trial/trial.h"

/* Set the first member and zero the rest. */
typedef struct Workload {
    Trial *trial;
    BenchDrawer drawer;
    char problem[1024];
} Workload;

/* Finds a small case that the definition accepts and that gives it work, and solves it. A saved
 * case is its own rehearsal. Both of these return false if they have no case, with `problem` saying
 * why. */
bool workload_rehearse(Workload *workload, BenchShape shape, bool scatters);
/* Replaces a drawn case with one like it of this size. */
bool workload_enlarge(Workload *workload, int64_t elements);

#endif
