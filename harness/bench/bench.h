/* A benchmark: each target on each shape, beside the copy ceiling and the peers. The result is the
 * report that docs/speed.md describes. */
#ifndef LOCKSTEP_HARNESS_BENCH_BENCH_H
#define LOCKSTEP_HARNESS_BENCH_BENCH_H

#include <jansson.h>

#include "harness/bench/draws.h"
#include "harness/suite.h"

#define BENCH_FORMAT 1

typedef struct BenchPlan {
    Targets targets;
    LIST(BenchShape) shapes;
    int64_t elements;
    bool on_cpu;         /* even if there is a GPU */
    const char *against; /* timed beside the reference, on the CPU */
    bool without_peers;
    int jobs;
    unsigned seconds; /* the limit for any one step */
} BenchPlan;

/* `measured` is called for each entry of the report's "measurements", in order. */
typedef struct BenchObserver {
    void (*started)(const json_t *report);
    void (*measured)(const json_t *report, const json_t *entry);
} BenchObserver;

/* Kernels run in other processes. Rejects a plan that cannot run at all. */
json_t *bench_run(Workspace *workspace, const BenchPlan *plan, const BenchObserver *observer);

/* Keeps one specialization of each kernel: the first of those with the widest elements. */
void keep_widest(Targets *targets);

#endif
