/* Counters live in the worker, and are taken from it after each job. One that dies loses them, so
 * coverage can only read too low, and only beside a finding. */
#include "harness/drivers/coverage/measure.h"

#include <assert.h>
#include <dlfcn.h>

#include "suite/batches.h"
#include "suite/render.h"

/* The generated files that have counters. All but the reference are one file, compiled twice. */
static const Part parts[] = {PART_REFERENCE, PART_CUDA};
enum {
    FILE_COUNT = sizeof parts / sizeof *parts
};

/* Specializations that are compiled together. */
typedef struct Group {
    Counters counters[FILE_COUNT];
    uint64_t *totals[IMPLEMENTATION_COUNT]; /* of each library, in shared memory */
} Group;

/* What goes with a job. */
typedef struct Meter {
    Group *group;
    const Counted *counted[FILE_COUNT];
} Meter;

typedef struct Collector {
    CaseSource source;
    LIST(Meter) meters;
    Group *filling;
    int own_counts;
} Collector;

static int file_of(Runner runner) {
    return row_of(runner)->library != LIBRARY_REFERENCE;
}

static Ending take_counts(const CaseSource *source, Trial *trial) {
    const Request *request = &trial->exchange->request;
    const Meter *meter = &((const Collector *)source)->meters.items[request->job];
    if (!trial_begin(trial))
        return ENDING_FAULT;
    FOR_EACH_IN (runner, request->implementations & with_traits(OUTSIDE))
        save_host_counts(&trial->instances[runner]);
    if (request->implementations & RUNNER_BIT(EMULATED_LIBRARY) &&
        !emulator_save_counts(&trial->instances[EMULATED_LIBRARY],
                              ((const Collector *)source)->own_counts)) {
        fault_set(&trial->exchange->reply.fault, FAULT_BACK_END, "cannot write its counts");
        return ENDING_INVALID;
    }
    FOR_EACH_IN (runner, request->implementations & with_traits(GENERATED)) {
        TakeCounts take = (TakeCounts)dlsym(trial->instances[runner].library, TAKE_COUNTS);
        const Counted *counted = meter->counted[file_of(runner)];
        if (take &&
            take(counted_first(counted), counted_count(counted), meter->group->totals[runner]))
            continue;
        fault_set(&trial->exchange->reply.fault, FAULT_BACK_END, "cannot read its counters");
        return ENDING_INVALID;
    }
    return ENDING_DONE;
}

static void add_target(Workspace *workspace, Settings *settings, Collector *collector,
                       const Spec *spec, Target target) {
    if (!collector->filling || settings->jobs.count % SPECIALIZATIONS_IN_A_BATCH == 0)
        collector->filling = NEW(workspace, Group);
    Meter meter = {.group = collector->filling};
    const Specialization *kernel =
        spec->specializations.items + (target.specialization - target.kernel->specializations);
    for (int file = 0; file < FILE_COUNT; file++)
        meter.counted[file] = counters_add(workspace, &meter.group->counters[file], spec, kernel);
    APPEND(workspace, collector->meters, meter);
    APPEND(workspace, settings->jobs, ((Job){.target = target}));
}

static void build(Workspace *workspace, Settings *settings, const Collector *collector) {
    LIST(Batch) batches = {0};
    for (int job = 0; job < collector->meters.count; job += SPECIALIZATIONS_IN_A_BATCH) {
        Group *group = collector->meters.items[job].group;
        Batch batch = {0};
        for (int file = 0; file < FILE_COUNT; file++) {
            render_part(workspace, &group->counters[file].unit, parts[file], &batch.sources);
            prefix_last_file(workspace, &batch.sources,
                             counters_prelude(workspace, &group->counters[file]));
        }
        FOR_EACH_IN (runner, settings->wanted)
            group->totals[runner] = shared_memory(
                workspace, (size_t)(group->counters[file_of(runner)].count + 1) * sizeof(uint64_t));
        APPEND(workspace, batches, batch);
    }
    compile_batches(workspace, batches.items, batches.count,
                    (SuiteRequest){libraries_for(settings->wanted & with_traits(GENERATED)),
                                   .needs_cuda = settings->required & with_traits(ON_GPU)},
                    worker_count(settings), NULL);

    assert(batches.items); /* there is always a job */
    const Suite *original = NULL;
    Suite *suite = NULL;
    for (int job = 0; job < settings->jobs.count; job++) {
        Target *target = &settings->jobs.items[job].target;
        if (job % SPECIALIZATIONS_IN_A_BATCH == 0 || target->suite != original) {
            original = target->suite;
            suite = NEW(workspace, Suite);
            *suite = *original;
            suite->folder = batches.items[0].folder; /* the GPU is tried once for each of these */
            suite->overlay = batches.items[job / SPECIALIZATIONS_IN_A_BATCH].folder;
            suite->was_chosen = false; /* this folder has no catalogue to replay with */
        }
        target->suite = suite;
    }
}

CheckReport *measure_coverage(Workspace *workspace, Settings *settings, Subjects subjects,
                              const CaseSource *more_cases, const Observer *observer,
                              Tracefile *records, int own_counts) {
    Collector collector = {.source = {take_counts, sizeof collector}, .own_counts = own_counts};
    for (int i = 0; i < subjects.count; i++)
        for (int k = 0; k < subjects.items[i].targets.count; k++)
            add_target(workspace, settings, &collector, subjects.items[i].spec,
                       subjects.items[i].targets.items[k]);
    if (settings->wanted & with_traits(GENERATED))
        build(workspace, settings, &collector);
    CheckReport *report =
        check_run(workspace, settings, (Sequel){more_cases, &collector.source}, observer);
    for (int job = 0; job < settings->jobs.count; job++) {
        const Meter *meter = &collector.meters.items[job];
        FOR_EACH_IN (runner, settings->available & with_traits(GENERATED))
            counted_book(meter->counted[file_of(runner)], runner_name(runner),
                         meter->group->totals[runner], records);
    }
    return report;
}
