/* Times one specialization on one shape, in this process. */
#ifndef LOCKSTEP_HARNESS_BENCH_MEASURE_H
#define LOCKSTEP_HARNESS_BENCH_MEASURE_H

#include "harness/bench/bench.h"
#include "harness/bench/turns.h"

#define MOST_CONTESTANTS 3

typedef struct Timing {
    const char *name;           /* a literal, and so the same in every process */
    int runs;                   /* 0 if it was not timed */
    double median, least, most; /* in milliseconds */
    double wall;                /* the median by the host's clock, from call to result */
    bool agrees;
    char problem[256]; /* why it was not timed */
} Timing;

/* The names appear in stored reports, so they never change. */
#define BENCH_STATUSES(ROW)                                                                        \
    ROW(BENCH_REDUNDANT, "redundant") /* another shape has the same workload */                    \
    ROW(BENCH_TIMED, "timed")                                                                      \
    ROW(BENCH_SKIPPED, "skipped") /* there is no workload, or no room for it */                    \
    ROW(BENCH_FAILED, "failed")

#define BENCH_ENUMERATOR(id, name) id,
typedef enum BenchStatus {
    BENCH_STATUSES(BENCH_ENUMERATOR)
} BenchStatus;
#undef BENCH_ENUMERATOR

/* Holds no pointer to the heap, so that a worker can leave one in shared memory. */
typedef struct Measurement {
    BenchStatus status;
    const char *running; /* whom to blame if the process dies; a literal, or NULL */
    bool shaped;
    int64_t lists;
    size_t bytes;
    int timing_count;
    Timing timings[MOST_CONTESTANTS]; /* ours first */
    char problem[1024];
} Measurement;

typedef struct Ceiling {
    bool on_gpu;
    char device[256];
    char why_not_gpu[256];
    size_t bytes; /* read plus written */
    Timing copy;
} Ceiling;

double sort_for_median(double *values, int count);

/* Chooses the device, and times a copy within it. Without a copy, `copy.problem` says why. */
void measure_ceiling(const BenchPlan *plan, const Turns *turns, Ceiling *ceiling);

/* If no draw depends on the shape, only `is_first_shape` is timed. */
void measure_target(const BenchPlan *plan, const Turns *turns, bool on_gpu, const Target *target,
                    BenchShape shape, bool is_first_shape, Measurement *measurement);

#endif
