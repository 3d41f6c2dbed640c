/* What a benchmark runs: one large case of a spec, as its trial's current one. */
#ifndef LOCKSTEP_BENCH_WORKLOAD_H
#define LOCKSTEP_BENCH_WORKLOAD_H

#include "harness/drivers/bench/draws.h"
#include "harness/trial/trial.h"

/* Set the first member and zero the rest. */
typedef struct Workload {
    Trial *trial;
    BenchDrawer drawer;
    bool unread[LS_MAX_ARGUMENTS]; /* in or inout arrays whose contents do not matter */
    char problem[1024];
} Workload;

/* Finds a small case that the definition accepts and that gives it work, and solves it. Both of
 * these return false if they have no case, with `problem` saying why. */
bool workload_rehearse(Workload *workload, BenchShape shape);
/* Replaces the rehearsed case with one like it of this size. */
bool workload_enlarge(Workload *workload, int64_t elements);

/* Each input read once and each output written once, at the lengths that the spec declares. */
int64_t workload_bytes(const Workload *workload);

#endif
