/* A pool's members each have a worker time one workload after another, and this process reports
 * them in order. */
#include "harness/drivers/bench/bench.h"

#include <math.h>

#include "base/json.h"
#include "base/pool.h"
#include "base/process.h"
#include "harness/drivers/bench/measure.h"
#include "specs/lang/types.h"
#include "suite/batches.h"

typedef struct BenchRun {
    Workspace *workspace;
    const Bench *bench;
    const Lock *device;
    Runners contestants;
    SpeedReport report;
    const SpeedEntry **entries; /* for each job, each shape */
    int shown;
} BenchRun;

static SpeedTiming describe_timing(Workspace *workspace, const Timing *timing, double floor) {
    SpeedTiming described = timing->figures;
    described.problem = described.runs == 0 ? printable(workspace, timing->problem) : NULL;
    /* A clock may be too coarse to see a very short call. */
    described.share = described.ms > 0 ? floor / described.ms : 0;
    return described;
}

static const char *describe_death(Workspace *workspace, const Bench *bench, const Reply *reply) {
    const char *who =
        reply->blamed == THE_SPEC ? "preparing the workload" : runner_name(reply->blamed);
    return reply->fault.kind == FAULT_HANG
               ? workspace_format(workspace, "%s: no answer in %g s", who,
                                  bench->settings.time_limit)
               : workspace_format(workspace, "%s: %s", who, reply->fault.detail);
}

static void find_ceiling(BenchRun *run) {
    Workspace *workspace = run->workspace;
    const Bench *bench = run->bench;
    Ceiling *ceiling = shared_memory(workspace, sizeof *ceiling);
    Worker worker = worker_new(workspace, &bench->settings);
    const Reply *reply = measure_ceiling(&worker, bench->on_cpu, ceiling);
    worker_kill(&worker);
    worker_free(&worker);
    if (ceiling->copy.figures.runs == 0)
        reject(workspace, (Position){0}, "cannot start timing: %s",
               reply->ending == ENDING_DONE ? ceiling->copy.problem
                                            : without_cannot_start(&reply->fault));
    run->report =
        (SpeedReport){printable(workspace, ceiling->device),
                      ceiling->on_gpu,
                      bench->elements,
                      ceiling->copy.figures,
                      ceiling->bytes,
                      (double)ceiling->bytes / ceiling->copy.figures.ms / 1e6,
                      *ceiling->why_not_gpu ? printable(workspace, ceiling->why_not_gpu) : NULL,
                      .against = printable(workspace, bench->settings.outside.name)};
}

static SpeedEntry measure_task(Workspace *workspace, const BenchRun *run, Worker *worker, int task,
                               Measurement *measurement) {
    const Bench *bench = run->bench;
    int job = task / bench->shapes.count;
    BenchShape shape = bench->shapes.items[task % bench->shapes.count];
    *measurement = (Measurement){shape, bench->elements, task % bench->shapes.count == 0,
                                 .device = run->device};
    const Reply *reply =
        measure_workload(worker, (Request){job, .implementations = run->contestants}, measurement);
    const Target *target = &bench->settings.jobs.items[job].target;
    SpeedEntry entry = {target->kernel->name, target->specialization->symbol,
                        measurement->shaped ? shape_names[shape] : "flat",
                        .status =
                            reply->ending == ENDING_DONE ? measurement->status : BENCH_FAILED};
    entry.is_timed = entry.status == BENCH_TIMED;
    if (!entry.is_timed)
        entry.problem = printable(workspace, reply->ending == ENDING_DONE
                                                 ? measurement->problem
                                                 : describe_death(workspace, bench, reply));
    entry.lists = measurement->lists;
    entry.bytes = measurement->bytes;
    entry.floor_ms = run->report.copy.ms * (double)entry.bytes / (double)run->report.copy_bytes;
    for (int i = 0; entry.is_timed && i < measurement->timing_count; i++)
        APPEND(workspace, entry.timings,
               describe_timing(workspace, &measurement->timings[i], entry.floor_ms));
    if (entry.status == BENCH_FAILED) /* a fault on a GPU spoils the whole process */
        worker_kill(worker);
    return entry;
}

static void measure_tasks(void *context, Member *member) {
    const BenchRun *run = context;
    Measurement *measurement = shared_memory(run->workspace, sizeof *measurement);
    Worker worker = worker_new(run->workspace, &run->bench->settings);
    for (int task = 0; member_take(member, &task);) {
        SpeedEntry *entry = NEW(member->results, SpeedEntry);
        *entry = measure_task(member->results, run, &worker, task, measurement);
        member_send(member, task, entry);
    }
    worker_free(&worker);
}

static void deliver(void *context, int task, const void *sent) {
    BenchRun *run = context;
    run->entries[task] = sent;
    for (const SpeedEntry *entry; (entry = run->entries[run->shown]); run->shown++) {
        if (entry->status == BENCH_REDUNDANT)
            continue;
        APPEND(run->workspace, run->report.measurements, *entry);
        run->report.summary[entry->status]++;
        run->bench->measured(&run->report);
    }
}

static void sum_up(Workspace *workspace, SpeedReport *report) {
    LIST(double) shares = {0};
    double logarithms = 0;
    int pairs = 0;
    for (int i = 0; i < report->measurements.count; i++) {
        const SpeedEntry *entry = &report->measurements.items[i];
        const SpeedTiming *timings = entry->timings.items;
        if (entry->timings.count == 0 || timings[0].ms <= 0)
            continue;
        APPEND(workspace, shares, timings[0].share);
        if (entry->timings.count > 1 && timings[1].runs > 0 && timings[1].ms > 0) {
            logarithms += log(timings[1].ms / timings[0].ms);
            pairs++;
        }
    }
    report->has_median = shares.count > 0;
    if (shares.count > 0)
        report->median_share = sort_for_median(shares.items, shares.count);
    if (pairs > 0 && report->against)
        report->speed_over_against = exp(logarithms / pairs);
}

SpeedReport bench_run(Workspace *workspace, Bench *bench) {
    Settings *settings = &bench->settings;
    settings->time_limit_is_flat = settings->without_tests = settings->without_ensures = true;
    int tasks = settings->jobs.count * bench->shapes.count;
    BenchRun run = {workspace, bench, lock_new(workspace),
                    .entries = workspace_allocate(workspace, (size_t)tasks + 1, sizeof(void *))};
    find_ceiling(&run);
    bench->started(&run.report);
    Runners peers = bench->without_peers || !run.report.on_gpu ? 0 : with_traits(PEER | ON_GPU);
    run.contestants = peers | RUNNER_BIT(run.report.on_gpu ? CUDA : REFERENCE) |
                      (settings->outside.name ? RUNNER_BIT(HOST_LIBRARY) : 0);
    if (peers)
        compile_overlays(workspace, targets_of(workspace, settings),
                         (SuiteRequest){.libraries = libraries_for(peers)}, core_count(), NULL);
    if (!pool_run(workspace,
                  &(Pool){settings->processes, tasks, measure_tasks, deliver, NULL, &run}))
        reject(workspace, (Position){0}, "the benchmark broke down");
    sum_up(workspace, &run.report);
    return run.report;
}

static size_t width_of(const Target *target) {
    size_t width = 0;
    for (int i = 0; i < target->kernel->argument_count; i++)
        width += type_size(target->specialization->arguments[i].type);
    return width;
}

void keep_widest(Targets *targets) {
    int kept = 0;
    for (int i = 0; i < targets->count; i++) {
        Target target = targets->items[i];
        int rival = 0;
        while (rival < kept && targets->items[rival].kernel != target.kernel)
            rival++;
        if (rival == kept)
            targets->items[kept++] = target;
        else if (width_of(&target) > width_of(&targets->items[rival]))
            targets->items[rival] = target;
    }
    targets->count = kept;
}
