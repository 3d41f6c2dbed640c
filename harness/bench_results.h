/* What a benchmark comes to, as plain data. */
#ifndef LOCKSTEP_BENCH_RESULTS_H
#define LOCKSTEP_BENCH_RESULTS_H

#include <stdint.h>

#include "base/workspace.h"

typedef enum BenchStatus {
    BENCH_REDUNDANT, /* another shape has the same workload */
    BENCH_TIMED,
    BENCH_SKIPPED, /* there is no workload, or no room for it */
    BENCH_FAILED,
    BENCH_STATUS_COUNT
} BenchStatus;

typedef struct SpeedTiming {
    const char *name;
    const char *problem; /* why it was not timed, or NULL */
    int runs;            /* 0 if it was not */
    double ms, least_ms, most_ms;
    double wall_ms;
    double share; /* of the floor */
    bool agrees;
} SpeedTiming;

typedef struct SpeedScalar {
    const char *name;
    const char *value;
} SpeedScalar;

/* One specialization on one shape. */
typedef struct SpeedEntry {
    const char *kernel;
    const char *symbol;
    const char *shape;
    const char *curve; /* the shape without its length, or NULL if it has none */
    int64_t length;
    BenchStatus status;
    const char *problem;
    bool is_timed; /* and so the rest */
    int64_t lists;
    LIST(SpeedScalar) scalars;
    int64_t bytes;
    int64_t sector_bytes;    /* of the whole sectors that hold them */
    bool bytes_are_declared; /* and not counted as they are touched */
    double floor_ms;
    LIST(SpeedTiming) timings; /* ours first */
} SpeedEntry;

typedef struct SpeedReport {
    const char *device;
    bool on_gpu;
    int64_t elements;
    SpeedTiming copy;
    int64_t copy_bytes;
    double gb_per_s;
    const char *why_not_gpu; /* this and the next two may be NULL */
    const char *against;
    const char *cub_version;
    LIST(SpeedEntry) measurements;
    int summary[BENCH_STATUS_COUNT];
    bool has_median;
    double median_share;
    /* Ours beside the outside implementation, or if there is none, beside each workload's best
     * peer. These are 0 if there was nothing to compare. */
    double speed_over_against;
    double speed_over_peers;
    double worst_speed;
    const char *worst_at;
} SpeedReport;

#endif
