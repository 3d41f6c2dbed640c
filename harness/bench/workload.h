/* What a benchmark runs: one large case of a spec, and the reference's answer to it. */
#ifndef LOCKSTEP_HARNESS_BENCH_WORKLOAD_H
#define LOCKSTEP_HARNESS_BENCH_WORKLOAD_H

#include "harness/bench/draws.h"
#include "harness/run.h"
#include "harness/suite.h"

/* What out arrays hold before a call. */
#define WORKLOAD_POISON 0x5a

/* An array argument, or one row of a table. */
typedef struct Piece {
    int argument;
    ls_role role;
    size_t bytes;
    void *initial; /* of an in or inout array */
    void *answer;  /* for an input, the same memory */
} Piece;

/* All zeros is ready for use. */
typedef struct Workload {
    Run run;
    const Target *target;
    BenchDrawer drawer;
    bool unread[LS_MAX_ARGUMENTS]; /* in or inout arrays whose contents do not matter */
    ls_value args[LS_MAX_ARGUMENTS];
    Piece *pieces; /* in the order of the arguments */
    int64_t piece_count;
    char problem[1024];

    /* Private to workload.c. */
    ls_function reference;
    int hidden;
    int64_t steps;
    lockstep_error error;
} Workload;

/* Finds a small case that the checked definition accepts and that gives it work, and solves it.
 * Both of these return false if they have no case, with `problem` saying why. */
bool workload_rehearse(Workload *workload, const Target *target, BenchShape shape,
                       ls_function reference);
/* Replaces the rehearsed case with one like it of this size. */
bool workload_enlarge(Workload *workload, int64_t elements);
void workload_free(Workload *workload);

/* Each input read once and each output written once, at the lengths that the spec declares. */
size_t workload_bytes(const Workload *workload);

/* The arguments for a call. `addresses` says where each piece lies, and `table` where the kernel
 * can find a copy of `addresses`. */
void workload_arguments(const Workload *workload, void *const *addresses, void **table,
                        ls_value *args);

#endif
