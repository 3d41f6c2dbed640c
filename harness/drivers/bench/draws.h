/* The draw_* functions as a benchmark answers them: large, typical and free of faults, so that any
 * spec's `given` makes a workload. docs/speed.md says what each one gives. */
#ifndef LOCKSTEP_BENCH_DRAWS_H
#define LOCKSTEP_BENCH_DRAWS_H

#include "harness/drivers/bench/shapes.h"
#include "lockstep/kernel.h"

/* Choices that no one answer suits for every spec. */
typedef struct DrawHabit {
    int steps_from_simplest;    /* of draw_int */
    bool later_sizes_are_small; /* where sizes multiply */
    bool first_size_counts_lists;
} DrawHabit;

/* Set the first four members and zero the rest. */
typedef struct BenchDrawer {
    BenchShape shape;
    int64_t elements;
    bool scatters; /* indexes come at random, and not in order */
    DrawHabit habit;

    bool shaped;       /* whether any draw depended on the shape */
    int64_t lists;     /* of the first that did */
    bool missed_shape; /* that draw allowed no lists of the shape's length */
    bool indexed;      /* whether any draw depended on `scatters` */

    int sizes_drawn;
    int64_t noise_drawn;
} BenchDrawer;

/* Does the work of ls_run.draw. */
void bench_draw(BenchDrawer *drawer, ls_run *run, ls_draw which, ls_type type,
                const ls_value *parameters, ls_value *results);

#endif
