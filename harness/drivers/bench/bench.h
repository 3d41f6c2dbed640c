/* A benchmark: each specialization on each shape, beside the copy ceiling and the peers. */
#ifndef LOCKSTEP_BENCH_BENCH_H
#define LOCKSTEP_BENCH_BENCH_H

#include "harness/bench_results.h"
#include "harness/drivers/bench/shapes.h"
#include "harness/trial/settings.h"

typedef struct Bench {
    Settings settings;  /* its jobs, processes and time limit, and any outside implementation */
    Runners outside;    /* the row of that */
    BenchShapes shapes; /* of each job that is not a saved case */
    int64_t elements;
    bool on_cpu; /* even if there is a GPU */
    bool without_peers;

    void (*started)(const SpeedReport *report);
    void (*measured)(const SpeedReport *report); /* the last of its measurements */
} Bench;

/* Rejects a benchmark that cannot run at all. */
SpeedReport bench_run(Workspace *workspace, Bench *bench);

/* Keeps one specialization of each kernel: the first of those with the widest elements. */
void keep_widest(Targets *targets);

#endif
