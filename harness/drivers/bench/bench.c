/* A pool's members each have a worker time one workload after another, and this process reports
 * them in order. */
#include "harness/drivers/bench/bench.h"

#include <math.h>

#include "base/json.h"
#include "base/pool.h"
#include "base/process.h"
#include "harness/drivers/bench/measure.h"
#include "harness/supervise/triage.h"
#include "specs/lang/cases_numbers.h"
#include "specs/lang/types.h"
#include "suite/batches.h"

typedef struct Task {
    int job;
    int shape;
    bool scatters;
} Task;

typedef struct BenchRun {
    Workspace *workspace;
    const Bench *bench;
    const Lock *device;
    Runners contestants;
    SpeedReport report;
    LIST(Task) tasks;
    const SpeedEntry **entries; /* one for each of those */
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
    const Reply *reply = measure_ceiling(&worker, bench->outside, bench->on_cpu, ceiling);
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
    if (*ceiling->cub_version && !bench->without_peers)
        run->report.cub_version = printable(workspace, ceiling->cub_version);
}

static void name_workload(Workspace *workspace, const Job *job, const Measurement *measurement,
                          SpeedEntry *entry) {
    const char *order = measurement->scatters ? "+random" : "";
    BenchShape shape = measurement->shape;
    if (job->saved) {
        Position position = job->saved->position;
        entry->shape = printable(
            workspace, workspace_format(workspace, "%s:%d", position.source->path, position.line));
        return;
    }
    entry->shape = workspace_format(
        workspace, "%s%s", measurement->shaped ? shape_text(workspace, shape) : "flat", order);
    if (measurement->shaped && shape.length) {
        entry->curve = workspace_format(workspace, "%s%s", shape_kind_names[shape.kind], order);
        entry->length = shape.length;
    }
}

static void list_scalars(Workspace *workspace, const Target *target, const Measurement *measurement,
                         SpeedEntry *entry) {
    for (int i = 0; i < target->kernel->argument_count; i++) {
        const ls_argument *argument = &target->specialization->arguments[i];
        if (argument->rank > 0)
            continue;
        const char *value = workspace_format(
            workspace, "%s", number_format(argument->type, measurement->arguments[i]).text);
        APPEND(workspace, entry->scalars, ((SpeedScalar){argument->name, value}));
    }
}

static SpeedEntry measure_task(Workspace *workspace, const BenchRun *run, Worker *worker, Task task,
                               Measurement *measurement) {
    const Bench *bench = run->bench;
    const Job *job = &bench->settings.jobs.items[task.job];
    *measurement = (Measurement){bench->shapes.items[task.shape], bench->elements, task.scatters,
                                 task.shape == 0, .device = run->device};
    const Reply *reply = measure_workload(
        worker, (Request){task.job, .implementations = run->contestants}, measurement);
    SpeedEntry entry = {job->target.kernel->name, job->target.specialization->symbol,
                        .status =
                            reply->ending == ENDING_DONE ? measurement->status : BENCH_FAILED};
    name_workload(workspace, job, measurement, &entry);
    entry.is_timed = entry.status == BENCH_TIMED;
    if (!entry.is_timed)
        entry.problem = printable(workspace, reply->ending == ENDING_DONE
                                                 ? measurement->problem
                                                 : describe_death(workspace, bench, reply));
    entry.lists = measurement->lists;
    entry.bytes = measurement->traffic.bytes;
    entry.sector_bytes = measurement->traffic.sector_bytes;
    entry.bytes_are_declared = measurement->traffic.is_declared;
    if (entry.is_timed)
        list_scalars(workspace, &job->target, measurement, &entry);
    entry.floor_ms = run->report.copy.ms * (double)entry.bytes / (double)run->report.copy_bytes;
    for (int i = 0; entry.is_timed && i < measurement->timing_count; i++)
        APPEND(workspace, entry.timings,
               describe_timing(workspace, &measurement->timings[i], entry.floor_ms));
    Fault misread = {0};
    bool is_suspect =
        entry.status == BENCH_FAILED || (entry.timings.count > 1 && !entry.timings.items[1].agrees);
    FOR_EACH_IN (runner, is_suspect ? bench->outside : 0)
        if (blame_returns(worker, runner, &misread))
            entry = (SpeedEntry){entry.kernel, entry.symbol, entry.shape, .status = BENCH_FAILED,
                                 .problem = printable(workspace, misread.detail)};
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
        *entry = measure_task(member->results, run, &worker, run->tasks.items[task], measurement);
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

/* 0 if it has none. An outside implementation comes before the peers, and counts only if right. */
static double time_of_rival(const SpeedReport *report, const SpeedEntry *entry) {
    double best = 0;
    for (int i = 1; i < entry->timings.count && (i == 1 || !report->against); i++) {
        const SpeedTiming *timing = &entry->timings.items[i];
        double ms = timing->agrees || !report->against ? timing->ms : 0;
        best = ms > 0 && (best == 0 || ms < best) ? ms : best;
    }
    return best;
}

static void sum_up(Workspace *workspace, SpeedReport *report) {
    LIST(double) shares = {0};
    double logarithms = 0;
    int pairs = 0;
    for (int i = 0; i < report->measurements.count; i++) {
        const SpeedEntry *entry = &report->measurements.items[i];
        if (entry->timings.count == 0 || entry->timings.items[0].ms <= 0)
            continue;
        APPEND(workspace, shares, entry->timings.items[0].share);
        double speed = time_of_rival(report, entry) / entry->timings.items[0].ms;
        if (speed == 0)
            continue;
        logarithms += log(speed);
        if (pairs++ == 0 || speed < report->worst_speed) {
            report->worst_speed = speed;
            report->worst_at = workspace_format(workspace, "%s on %s", entry->symbol, entry->shape);
        }
    }
    report->has_median = shares.count > 0;
    if (shares.count > 0)
        report->median_share = sort_for_median(shares.items, shares.count);
    if (pairs > 0)
        *(report->against ? &report->speed_over_against : &report->speed_over_peers) =
            exp(logarithms / pairs);
}

static void list_tasks(BenchRun *run) {
    const Bench *bench = run->bench;
    for (int job = 0; job < bench->settings.jobs.count; job++) {
        bool is_drawn = !bench->settings.jobs.items[job].saved;
        for (int scatters = 0; scatters <= is_drawn; scatters++)
            for (int shape = 0; shape < (is_drawn ? bench->shapes.count : 1); shape++)
                APPEND(run->workspace, run->tasks, ((Task){job, shape, scatters}));
    }
    run->entries = workspace_allocate(run->workspace, (size_t)run->tasks.count + 1, sizeof(void *));
}

SpeedReport bench_run(Workspace *workspace, Bench *bench) {
    Settings *settings = &bench->settings;
    settings->time_limit_is_flat = settings->without_tests = settings->without_ensures = true;
    BenchRun run = {workspace, bench, .device = lock_new(workspace)};
    list_tasks(&run);
    find_ceiling(&run);
    bench->started(&run.report);
    Runners peers = bench->without_peers || !run.report.on_gpu ? 0 : with_traits(PEER | ON_GPU);
    run.contestants = peers | RUNNER_BIT(run.report.on_gpu ? CUDA : REFERENCE) | bench->outside;
    compile_overlays(
        workspace, targets_of(workspace, settings),
        (SuiteRequest){.libraries = libraries_for(peers) | LIBRARY_BIT(LIBRARY_TOUCHES)},
        core_count(), NULL);
    if (!pool_run(workspace, &(Pool){settings->processes, run.tasks.count, measure_tasks, deliver,
                                     NULL, &run}))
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
