/* What a worker times: a copy, or one specialization on one shape. Each result must lie in shared
 * memory. */
#ifndef LOCKSTEP_BENCH_MEASURE_H
#define LOCKSTEP_BENCH_MEASURE_H

#include "base/lock.h"
#include "harness/bench_results.h"
#include "harness/drivers/bench/floor.h"
#include "harness/drivers/bench/shapes.h"
#include "harness/supervise/worker.h"

typedef struct Timing {
    SpeedTiming figures;
    char problem[256]; /* why it was not timed */
} Timing;

typedef struct Ceiling {
    bool on_gpu;
    char device[256];
    char why_not_gpu[256];
    char cub_version[32]; /* of the peers; empty if there are none */
    int64_t bytes;        /* read plus written */
    Timing copy;
} Ceiling;

/* Set the first five members and zero the rest. */
typedef struct Measurement {
    BenchShape shape;
    int64_t elements;
    bool scatters;       /* timed only if a draw depends on it */
    bool is_first_shape; /* if no draw depends on the shape, no other is timed */
    const Lock *device;  /* any number may copy to and from it, but one that times has it alone */

    BenchStatus status;
    bool shaped;
    int64_t lists;
    Traffic traffic;
    ls_value arguments[LS_MAX_ARGUMENTS]; /* only the scalars mean anything outside the worker */
    int timing_count;
    Timing timings[IMPLEMENTATION_COUNT]; /* ours first */
    char problem[1024];
} Measurement;

double sort_for_median(double *values, int count);

/* Chooses the device, sees that an outside implementation starts, and times a copy. */
const Reply *measure_ceiling(Worker *worker, Runners outside, bool on_cpu, Ceiling *ceiling);
/* A peer that does not have the kernel is left out. */
const Reply *measure_workload(Worker *worker, Request request, Measurement *measurement);

#endif
