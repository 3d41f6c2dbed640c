#include "harness/bench/measure.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/bench/host.h"
#include "harness/bench/staging.h"
#include "harness/worker.h"

enum {
    RUNS = 9,
    /* Slower calls vary less, and are timed less often. */
    SLOW_MILLISECONDS = 20,
    SLOW_RUNS = 3,
    CRAWLING_MILLISECONDS = 300
};

typedef struct Contestant {
    const char *name;
    const ls_device *device;
    void *context;
    ls_function function;
    bool thread_per_list;
} Contestant;

typedef struct Contest {
    const Turns *turns;
    Workload workload;
    Staging staging; /* in the first contestant's context */
    int count;
    Contestant contestants[MOST_CONTESTANTS];
    Measurement *measurement;
} Contest;

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double sort_for_median(double *values, int count) {
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static void summarize(Timing *timing, double *times, double *walls, int runs) {
    timing->runs = runs;
    timing->wall = sort_for_median(walls, runs);
    timing->median = sort_for_median(times, runs);
    timing->least = times[0];
    timing->most = times[runs - 1];
}

static const ls_device *gpu_of(void *library) {
    return library ? dlsym(library, "lockstep_cuda_device") : NULL;
}

static void time_copy(const ls_device *device, void *context, size_t bytes, Timing *timing) {
    unsigned char *memory = device->allocate(context, 2 * bytes);
    if (!memory) {
        snprintf(timing->problem, sizeof timing->problem, "no room for %zu bytes", 2 * bytes);
        return;
    }
    /* Pages of the host that were never written all share one frame, which would stay cached. */
    if (device == &host_device)
        memset(memory, WORKLOAD_POISON, 2 * bytes);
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
        summarize(timing, times + 1, times + 1, RUNS);
    device->release(context, memory);
}

void measure_ceiling(const BenchPlan *plan, const Turns *turns, Ceiling *ceiling) {
    take_turn(turns, TURN_ALONE);
    const char *why = "not asked for";
    const ls_device *device =
        plan->on_cpu ? NULL
                     : gpu_of(suite_library(plan->targets.items[0].suite, PARTY_CUDA, NULL, &why));
    void *context = device ? device->open(&why) : NULL;
    ceiling->on_gpu = context;
    if (!context) {
        snprintf(ceiling->why_not_gpu, sizeof ceiling->why_not_gpu, "%s", why);
        device = &host_device;
        context = device->open(&why);
    }
    if (!context)
        give_up("cannot allocate memory");
    snprintf(ceiling->device, sizeof ceiling->device, "%s", device->name(context));
    /* Both are far larger than any cache. */
    size_t bytes = ceiling->on_gpu ? 800000000 : 200000000;
    ceiling->bytes = 2 * bytes;
    time_copy(device, context, bytes, &ceiling->copy);
    device->close(context);
    take_turn(turns, TURN_AWAY);
}

static bool conclude(Measurement *measurement, BenchStatus status, const char *problem) {
    measurement->status = status;
    snprintf(measurement->problem, sizeof measurement->problem, "%s", problem);
    return false;
}

static ls_function find_function(void *library, const char *prefix, const Target *target) {
    char name[512];
    snprintf(name, sizeof name, "%s%s", prefix, target->specialization->symbol);
    void *address = library ? dlsym(library, name) : NULL;
    ls_function function;
    memcpy((void *)&function, (void *)&address, sizeof function);
    return function;
}

/* Returns NULL, or why it cannot take part. */
static const char *enter(Contest *contest, Contestant contestant) {
    const char *why = "its library does not have this symbol";
    if (!contestant.function || !contestant.device)
        return why;
    contestant.context = contestant.device->open(&why);
    if (!contestant.context)
        return why;
    contest->contestants[contest->count++] = contestant;
    return NULL;
}

static const char *enter_on_gpu(Contest *contest, const BenchPlan *plan, const Target *target) {
    const char *why = NULL;
    void *library = suite_library(target->suite, PARTY_CUDA, NULL, &why);
    if (!library)
        return why;
    Contestant ours = {"cuda", gpu_of(library),
                       .function = find_function(library, "lockstep_cuda_", target)};
    why = enter(contest, ours);
    if (why || plan->without_peers)
        return why;
    ours.name = "thread-per-list";
    ours.thread_per_list = true;
    why = enter(contest, ours);

    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/liblockstep-peers.so", target->suite->folder);
    void *peers = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    ls_function stock = find_function(peers, "lockstep_cub_", target);
    return why || !stock ? why
                         : enter(contest, (Contestant){"cub", gpu_of(peers), .function = stock});
}

static const char *enter_on_cpu(Contest *contest, const BenchPlan *plan, const Target *target) {
    const char *why = enter(
        contest, (Contestant){"reference", &host_device, .function = contest->workload.reference});
    if (why || !plan->against)
        return why;
    void *library = suite_library(target->suite, PARTY_AGAINST, plan->against, &why);
    ls_function function = find_function(library, "", target);
    return function ? enter(contest, (Contestant){"against", &host_device, .function = function})
                    : "the library of --against does not export this symbol";
}

/* One whole call, with its waits. Returns NULL, or what went wrong. */
static const char *time_call(const Contest *contest, const Contestant *contestant, double *time,
                             double *wall) {
    const Staging *staging = &contest->staging;
    const ls_specialization *specialization = contest->workload.target->specialization;
    const ls_device *device = contestant->device;
    staging_restore_inouts(staging);
    const char *problem = staging->device->wait(staging->context);
    if (problem)
        return problem;
    if (contestant->thread_per_list)
        device->use_thread_per_list(contestant->context, true);

    contest->measurement->running = contestant->name;
    double started = seconds_now();
    device->start_timer(contestant->context);
    lockstep_error error = device == &host_device
                               ? specialization->call(contestant->function, staging->args)
                               : specialization->call_with_context(
                                     contestant->function, contestant->context, staging->args);
    *time = device->stop_timer(contestant->context);
    *wall = 1e3 * (seconds_now() - started);
    problem = device->wait(contestant->context);
    contest->measurement->running = NULL;
    return problem ? problem : error.str;
}

/* The first call is compared with the reference, and warms up the rest. */
static void time_contestant(const Contest *contest, const Contestant *contestant, Timing *timing) {
    double times[RUNS] = {0};
    double walls[RUNS] = {0};
    take_turn(contest->turns, TURN_ALONE);
    staging_poison_outputs(&contest->staging);
    const char *problem = time_call(contest, contestant, times, walls);
    take_turn(contest->turns, TURN_SHARED);
    int difference = problem ? -1 : staging_first_difference(&contest->staging);
    timing->agrees = !problem && difference < 0;
    if (difference >= 0 && contestant == contest->contestants) {
        snprintf(timing->problem, sizeof timing->problem, "`%s` differs from the reference",
                 contest->workload.target->specialization->arguments[difference].name);
        return;
    }

    /* A peer that crawls on the GPU is not called again. Ours is, since a first call may be slow
     * only because its scratch memory is new. */
    bool is_gpu_peer = contestant != contest->contestants && contestant->device != &host_device;
    int runs = 1;
    if (!problem && !(is_gpu_peer && times[0] > CRAWLING_MILLISECONDS)) {
        take_turn(contest->turns, TURN_ALONE);
        problem = time_call(contest, contestant, times, walls);
        runs = times[0] > SLOW_MILLISECONDS ? SLOW_RUNS : RUNS;
        for (int run = 0; run < runs && !problem; run++)
            problem = time_call(contest, contestant, &times[run], &walls[run]);
    }
    if (problem)
        snprintf(timing->problem, sizeof timing->problem, "%s", problem);
    else
        summarize(timing, times, walls, runs);
}

static bool stage(Contest *contest) {
    const Contestant *ours = contest->contestants;
    take_turn(contest->turns, TURN_SHARED);
    if (staging_fill(&contest->staging, &contest->workload, ours->device, ours->context))
        return true;
    staging_free(&contest->staging);
    return conclude(contest->measurement, BENCH_SKIPPED, "the device has no room for the arrays");
}

/* Loads each contestant's code, so that even a lone timed call finds it loaded. A kernel without
 * lists has no thread-per-list form, which therefore leaves the contest. */
static bool rehearse_contestants(Contest *contest) {
    if (!stage(contest))
        return false;
    int kept = 0;
    for (int i = 0; i < contest->count; i++) {
        Contestant contestant = contest->contestants[i];
        double time = 0;
        double wall = 0;
        time_call(contest, &contestant, &time, &wall);
        if (!contestant.thread_per_list ||
            contestant.device->use_thread_per_list(contestant.context, false))
            contest->contestants[kept++] = contestant;
        else
            contestant.device->close(contestant.context);
    }
    contest->count = kept;
    staging_free(&contest->staging);
    return true;
}

static void hold_contest(Contest *contest, int64_t elements) {
    Measurement *measurement = contest->measurement;
    if (!rehearse_contestants(contest))
        return;
    take_turn(contest->turns, TURN_AWAY);
    if (!workload_enlarge(&contest->workload, elements)) {
        conclude(measurement, BENCH_SKIPPED, contest->workload.problem);
        return;
    }
    measurement->lists = contest->workload.drawer.lists;
    measurement->bytes = workload_bytes(&contest->workload);
    if (!stage(contest))
        return;
    measurement->status = BENCH_TIMED;
    for (int i = 0; i < contest->count && measurement->status == BENCH_TIMED; i++) {
        Timing *timing = &measurement->timings[measurement->timing_count++];
        timing->name = contest->contestants[i].name;
        time_contestant(contest, &contest->contestants[i], timing);
        if (measurement->timings[0].runs == 0)
            conclude(measurement, BENCH_FAILED, timing->problem);
    }
    take_turn(contest->turns, TURN_SHARED);
    staging_free(&contest->staging);
}

void measure_target(const BenchPlan *plan, const Turns *turns, bool on_gpu, const Target *target,
                    BenchShape shape, bool is_first_shape, Measurement *measurement) {
    take_turn(turns, TURN_AWAY);
    Contest contest = {turns, .measurement = measurement};
    const char *why = "the reference does not export this symbol";
    ls_function reference =
        find_function(suite_library(target->suite, PARTY_REFERENCE, NULL, &why), "", target);
    bool rehearsed = reference && workload_rehearse(&contest.workload, target, shape, reference);
    measurement->shaped = contest.workload.drawer.shaped;
    if (!reference) {
        conclude(measurement, BENCH_FAILED, why);
    } else if (!measurement->shaped && !is_first_shape) {
        measurement->status = BENCH_REDUNDANT;
    } else if (!rehearsed) {
        conclude(measurement, BENCH_SKIPPED, contest.workload.problem);
    } else {
        take_turn(turns, TURN_SHARED);
        why = on_gpu ? enter_on_gpu(&contest, plan, target) : enter_on_cpu(&contest, plan, target);
        if (why)
            conclude(measurement, BENCH_FAILED, why);
        else
            hold_contest(&contest, plan->elements);
    }
    for (int i = 0; i < contest.count; i++)
        contest.contestants[i].device->close(contest.contestants[i].context);
    take_turn(turns, TURN_AWAY);
    workload_free(&contest.workload);
}
