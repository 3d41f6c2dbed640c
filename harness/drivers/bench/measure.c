#include "harness/drivers/bench/measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "harness/drivers/bench/host.h"
#include "harness/drivers/bench/workload.h"

enum {
    RUNS = 9,
    /* Slower calls vary less, and are timed less often. */
    SLOW_MILLISECONDS = 20,
    SLOW_RUNS = 3,
    CRAWLING_MILLISECONDS = 300,
    /* For a while after another process has freed its arrays, a GPU's memory is slower. */
    SETTLING_MILLISECONDS = 40
};

typedef struct CeilingSource {
    CaseSource source;
    bool on_cpu;
    Ceiling *ceiling;
} CeilingSource;

typedef struct WorkloadSource {
    CaseSource source;
    Measurement *measurement;
} WorkloadSource;

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double sort_for_median(double *values, int count) {
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static void summarize(SpeedTiming *timing, double *times, double *walls, int runs) {
    timing->runs = runs;
    timing->wall_ms = sort_for_median(walls, runs);
    timing->ms = sort_for_median(times, runs);
    timing->least_ms = times[0];
    timing->most_ms = times[runs - 1];
}

static void time_copy(const ls_device *device, void *context, size_t bytes, Timing *timing) {
    unsigned char *memory = device->allocate(context, 2 * bytes);
    if (!memory) {
        snprintf(timing->problem, sizeof timing->problem, "no room for %zu bytes", 2 * bytes);
        return;
    }
    /* Pages of the host that were never written all share one frame, which would stay cached. */
    if (device == host_device.api)
        memset(memory, 1, 2 * bytes);
    double times[1 + RUNS];
    for (int run = 0; run < 1 + RUNS; run++) {
        device->start_timer(context);
        device->copy(context, memory + bytes, memory, bytes);
        times[run] = device->stop_timer(context);
    }
    const char *problem = device->wait(context);
    if (problem)
        snprintf(timing->problem, sizeof timing->problem, "%s", problem);
    else
        summarize(&timing->figures, times + 1, times + 1, RUNS);
    device->release(context, memory);
}

static Ending feed_ceiling(const CaseSource *source, Trial *trial) {
    Ceiling *ceiling = ((const CeilingSource *)source)->ceiling;
    FOR_EACH_IN (runner, trial->exchange->request.implementations)
        if (!trial_open(trial, runner))
            return ENDING_FAULT;
    bool wants_gpu = !((const CeilingSource *)source)->on_cpu;
    ceiling->on_gpu = wants_gpu && trial_open(trial, CUDA);
    if (wants_gpu && !ceiling->on_gpu)
        snprintf(ceiling->why_not_gpu, sizeof ceiling->why_not_gpu, "%.255s",
                 without_cannot_start(&trial->exchange->reply.fault));
    const Device *device = ceiling->on_gpu ? &trial->instances[CUDA].device : &host_device;
    snprintf(ceiling->device, sizeof ceiling->device, "%s", device->api->name(device->context));
    if (ceiling->on_gpu && trial_open(trial, STOCK_CUB))
        describe_peers(&trial->instances[STOCK_CUB], ceiling->cub_version,
                       sizeof ceiling->cub_version);
    /* Both are far larger than any cache. */
    size_t bytes = ceiling->on_gpu ? 800000000 : 200000000;
    ceiling->bytes = 2 * (int64_t)bytes;
    time_copy(device->api, device->context, bytes, &ceiling->copy);
    return ENDING_DONE;
}

const Reply *measure_ceiling(Worker *worker, Runners outside, bool on_cpu, Ceiling *ceiling) {
    CeilingSource source = {{feed_ceiling, sizeof source}, on_cpu, ceiling};
    return worker_ask(worker, (Request){.implementations = outside}, &source.source,
                      worker->settings->time_limit);
}

static bool conclude(Measurement *measurement, BenchStatus status, const char *problem) {
    measurement->status = status;
    snprintf(measurement->problem, sizeof measurement->problem, "%s", problem);
    return false;
}

/* Waiting for another process has no time limit. */
static void share_device(Trial *trial, const Measurement *measurement, LockMode mode, Runner next) {
    trial_announce(trial, THE_SPEC, INFINITY);
    lock_set(measurement->device, mode);
    trial_announce(trial, next, 0);
}

/* One whole call, with its waits. Returns NULL, or what went wrong. */
static const char *time_call(Trial *trial, Runner runner, double *time, double *wall) {
    const Device *device =
        has_trait(runner, ON_GPU) ? &trial->instances[runner].device : &host_device;
    trial_announce(trial, runner, 0);
    placement_restore_inouts(&trial->placement);
    const char *problem = device->api->wait(device->context);
    if (problem)
        return problem;
    double started = seconds_now();
    device->api->start_timer(device->context);
    lockstep_error error = trial_call(trial, runner);
    *time = device->api->stop_timer(device->context);
    *wall = 1e3 * (seconds_now() - started);
    problem = device->api->wait(device->context);
    return problem ? problem : error.str;
}

static bool place(Trial *trial, Measurement *measurement, Runner runner) {
    share_device(trial, measurement, LOCK_SHARED, runner);
    return trial_place(trial, runner, has_trait(runner, ON_GPU) ? PLACE_DEVICE : PLACE_BANDS) ||
           conclude(measurement, BENCH_SKIPPED, "the device has no room for the arrays");
}

/* The first call is compared with the spec, and warms up the rest. */
static void time_contestant(Trial *trial, const Measurement *measurement, Runner runner,
                            Timing *timing) {
    double times[RUNS] = {0};
    double walls[RUNS] = {0};
    bool is_ours = has_trait(runner, GENERATED);
    const Fault *fault = &trial->exchange->reply.fault;
    share_device(trial, measurement, LOCK_ALONE, runner);
    const char *problem = time_call(trial, runner, times, walls);
    share_device(trial, measurement, LOCK_SHARED, runner);
    Agreement agreement = trial_judge(trial, runner, (lockstep_error){0});
    timing->figures = (SpeedTiming){runner_name(runner), .agrees = agreement == AGREES};
    if (!problem && agreement == DISAGREES && fault->kind != FAULT_OUTPUT)
        problem = fault->detail;
    if (!problem && agreement == DISAGREES && is_ours) {
        snprintf(timing->problem, sizeof timing->problem, "`%s` differs from the reference",
                 fault->difference.argument);
        return;
    }

    /* A peer that crawls is not called again. Ours is, since a first call may be slow only because
     * its scratch memory is new. */
    int runs = 1;
    if (!problem && !(has_trait(runner, PEER) && times[0] > CRAWLING_MILLISECONDS)) {
        share_device(trial, measurement, LOCK_ALONE, runner);
        double settled = seconds_now() + 1e-3 * SETTLING_MILLISECONDS;
        do
            problem = time_call(trial, runner, times, walls);
        while (!problem && has_trait(runner, ON_GPU) && seconds_now() < settled);
        runs = times[0] > SLOW_MILLISECONDS ? SLOW_RUNS : RUNS;
        for (int run = 0; run < runs && !problem; run++)
            problem = time_call(trial, runner, &times[run], &walls[run]);
    }
    if (problem)
        snprintf(timing->problem, sizeof timing->problem, "%.255s", problem);
    else
        summarize(&timing->figures, times, walls, runs);
}

/* Loads each contestant's code on the small case, so that even a lone timed call finds it loaded,
 * and leaves out the peers that have no form of this kernel. */
static bool rehearse(Trial *trial, Measurement *measurement, Runners *contestants) {
    FOR_EACH_IN (runner, *contestants) {
        double ignored = 0;
        share_device(trial, measurement, LOCK_SHARED, runner);
        bool enters = trial_bind(trial, runner);
        if (!enters && !has_trait(runner, PEER))
            return conclude(measurement, BENCH_FAILED, trial->exchange->reply.fault.detail);
        if (enters && !place(trial, measurement, runner))
            return false;
        if (enters) {
            time_call(trial, runner, &ignored, &ignored);
            placement_fetch(&trial->placement);
        }
        if (!enters || !peer_applies(&trial->instances[runner]))
            *contestants &= ~RUNNER_BIT(runner);
    }
    return true;
}

static void hold_contest(Trial *trial, Measurement *measurement, Workload *workload) {
    Runners contestants = trial->exchange->request.implementations;
    if (!rehearse(trial, measurement, &contestants))
        return;
    share_device(trial, measurement, LOCK_FREE, THE_SPEC);
    if (!workload_enlarge(workload, measurement->elements)) {
        conclude(measurement, BENCH_SKIPPED, workload->problem);
        return;
    }
    measurement->lists = workload->drawer.lists;
    measurement->traffic = count_traffic(trial);
    memcpy(measurement->arguments, trial->current.before, sizeof measurement->arguments);
    measurement->status = BENCH_TIMED;
    FOR_EACH_IN (runner, contestants) {
        if (measurement->status != BENCH_TIMED || !place(trial, measurement, runner))
            return;
        Timing *timing = &measurement->timings[measurement->timing_count++];
        time_contestant(trial, measurement, runner, timing);
        share_device(trial, measurement, LOCK_SHARED, runner);
        trial_close(trial, runner);
        if (measurement->timings[0].figures.runs == 0)
            conclude(measurement, BENCH_FAILED, timing->problem);
    }
}

static Ending feed_workload(const CaseSource *source, Trial *trial) {
    Measurement *measurement = ((const WorkloadSource *)source)->measurement;
    trial->exchange->pulse.starting = false;
    Workload workload = {.trial = trial};
    bool rehearsed = workload_rehearse(&workload, measurement->shape, measurement->scatters);
    measurement->shaped = workload.drawer.shaped;
    if ((!measurement->shaped && !measurement->is_first_shape) ||
        (measurement->scatters && !workload.drawer.indexed))
        measurement->status = BENCH_REDUNDANT;
    else if (!rehearsed)
        conclude(measurement, BENCH_SKIPPED, workload.problem);
    else
        hold_contest(trial, measurement, &workload);
    share_device(trial, measurement, LOCK_FREE, THE_SPEC);
    return ENDING_DONE;
}

const Reply *measure_workload(Worker *worker, Request request, Measurement *measurement) {
    WorkloadSource source = {{feed_workload, sizeof source}, measurement};
    return worker_ask(worker, request, &source.source, worker->settings->time_limit);
}
