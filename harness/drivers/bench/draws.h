/* The draw_* functions as a benchmark answers them: large, typical and free of faults, so that any
 * spec's `given` makes a workload. docs/speed.md says what each one gives. */
#ifndef LOCKSTEP_BENCH_DRAWS_H
#define LOCKSTEP_BENCH_DRAWS_H

#include "lockstep/kernel.h"

typedef enum BenchShape {
    SHAPE_POISSON10,
    SHAPE_TINY,
    SHAPE_THOUSAND,
    SHAPE_POWERLAW,
    SHAPE_GIANT,
    SHAPE_COUNT
} BenchShape;

/* And then NULL. */
extern const char *const shape_names[SHAPE_COUNT + 1];

/* Choices that no one answer suits for every spec. */
typedef struct DrawHabit {
    int steps_from_simplest;    /* of draw_int */
    bool later_sizes_are_small; /* where sizes multiply */
} DrawHabit;

/* Set the first three members and zero the rest. */
typedef struct BenchDrawer {
    BenchShape shape;
    int64_t elements;
    DrawHabit habit;

    bool shaped;   /* whether any draw depended on the shape */
    int64_t lists; /* of the first that did */

    int sizes_drawn;
    int64_t noise_drawn;
} BenchDrawer;

/* Does the work of ls_run.draw. */
void bench_draw(BenchDrawer *drawer, ls_run *run, ls_draw which, ls_type type,
                const ls_value *parameters, ls_value *results);

#endif
