#include "harness/drivers/check/check.h"

#include <signal.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/pool.h"
#include "cuda/emulator/emulator.h"
#include "harness/implementations/outside.h"
#include "suite/own_cuda.h"
#include "suite/own_host.h"

typedef struct Check {
    Workspace *workspace;
    const Settings *settings;
    Sequel sequel;
    const Observer *observer;
    const Lock *gpu;
    CheckReport *report;
    int done;
    int shown;
} Check;

static void load_files(Workspace *workspace, Settings *settings) {
    const Vectors *vectors =
        settings->vectors_path ? vectors_load(workspace, settings->vectors_path) : NULL;
    settings->known = settings->known_path ? known_load(workspace, settings->known_path) : NULL;
    bool any_vector = false;
    for (int i = 0; i < settings->jobs.count; i++) {
        Job *job = &settings->jobs.items[i];
        if (vectors)
            job->vectors = vectors_for(workspace, vectors, &job->target);
        if (settings->known)
            job->excuses = known_for(workspace, settings->known, &job->target);
        any_vector |= job->vectors.count > 0;
    }
    if (vectors && !any_vector)
        reject(workspace, (Position){0}, "%s has no case for these kernels",
               settings->vectors_path);
}

/* Leaves the device's name, or where a library was found, as the fault's detail. */
static Ending open_only(const CaseSource *source, Trial *trial) {
    (void)source;
    FOR_EACH_IN (runner, trial->exchange->request.implementations) {
        const Instance *instance = &trial->instances[runner];
        const Device *device = &instance->device;
        if (!trial_open(trial, runner))
            return ENDING_INVALID;
        fault_set(&trial->exchange->reply.fault, FAULT_NONE, "%s",
                  device->api ? device->api->name(device->context) : library_found_at(instance));
    }
    return ENDING_DONE;
}

/* Opens it in a child, so that this process can still fork. Returns its device's name, or why it is
 * not available. An outside implementation was asked for, so it must start. */
static const char *probe(Workspace *workspace, Settings *settings, int job, Runner runner) {
    Worker worker = worker_new(workspace, settings);
    const Reply *reply =
        worker_ask(&worker, (Request){job, .implementations = RUNNER_BIT(runner)},
                   &(CaseSource){open_only, sizeof(CaseSource)}, settings->time_limit);
    worker_kill(&worker);
    worker_free(&worker);
    const char *text = printable(workspace, without_cannot_start(&reply->fault));
    if (reply->ending == ENDING_DONE)
        return text;
    if (has_trait(runner, OUTSIDE))
        reject(workspace, (Position){0}, "cannot %s %s%s: %s%s",
               settings->outside.callbacks || has_trait(runner, ON_GPU) ? "start" : "load",
               settings->outside.name, has_trait(runner, ON_GPU) ? " on a GPU" : "", text,
               runner == HOST_LIBRARY && settings->outside.compiled
                   ? "; name the libraries that it needs, as in --build-flags '-lopenblas'"
               : strstr(text, "undefined symbol: __") && !settings->sanitized
                   ? "; a library that was built with clang's sanitizers needs --sanitize"
               : reply->fault.kind == FAULT_CRASH && strstr(text, strsignal(SIGBUS))
                   ? "; the file may be cut short"
               : runner == CUDA_LIBRARY
                   ? "; with no GPU, give its .cu file, or build it with nvcc " EMULATOR_NVCC_FLAGS
                   : "");
    if (reply->ending == ENDING_FAULT)
        reject(workspace, (Position){0}, "as it started, the CUDA library %s", text);
    return settings->why_unavailable[runner] = text;
}

static bool is_first_in_folder(const Settings *settings, int job) {
    const Job *jobs = settings->jobs.items;
    int first = 0;
    while (jobs[first].target.suite->folder != jobs[job].target.suite->folder)
        first++;
    return first == job;
}

/* Our own libraries for the host are loaded here, and so are there at once in each new worker. An
 * overlay's are not: a fuzzer would scan the counters of them all. */
static Availability find_implementation(Workspace *workspace, Settings *settings, Runner runner) {
    const char *about = NULL;
    for (int i = 0; i < settings->jobs.count && !settings->why_unavailable[runner]; i++) {
        const Suite plain = {.folder = settings->jobs.items[i].target.suite->folder};
        const char *why = NULL;
        if (!is_first_in_folder(settings, i))
            continue;
        if (has_trait(runner, ON_GPU | EMULATED | OUTSIDE))
            about = probe(workspace, settings, i, runner);
        else if (!suite_library(&plain, row_of(runner)->library, &why))
            reject(workspace, (Position){0}, "cannot load %s", why);
    }
    const lockstep_implementation *callbacks = settings->outside.callbacks;
    if (has_trait(runner, OUTSIDE))
        about = workspace_format(workspace, "%s%s%s",
                                 runner == HOST_LIBRARY && about && *about
                                     ? about
                                     : printable(workspace, settings->outside.name),
                                 has_trait(runner, ON_GPU)     ? ", on the GPU"
                                 : has_trait(runner, EMULATED) ? ", on the emulator, not on a GPU"
                                                               : "",
                                 callbacks && callbacks->vague_failures
                                     ? "; only whether a call fails is compared, not how"
                                     : "");
    bool available = !settings->why_unavailable[runner];
    settings->available |= available ? RUNNER_BIT(runner) : 0;
    return (Availability){runner_name(runner), has_trait(runner, OUTSIDE), available,
                          settings->required & RUNNER_BIT(runner), about};
}

static Ending bind_only(const CaseSource *source, Trial *trial) {
    (void)source;
    return trial_begin(trial) ? ENDING_DONE : ENDING_FAULT;
}

/* A symbol that is there after all is checked like any other. */
static void find_absences(Workspace *workspace, Settings *settings) {
    Worker worker = worker_new(workspace, settings);
    for (int i = 0; i < settings->jobs.count; i++) {
        Job *job = &settings->jobs.items[i];
        const Request request = {i, .implementations = settings->available & with_traits(OUTSIDE)};
        for (int k = 0; k < job->excuses.count && !job->absence; k++)
            if (!job->excuses.items[k].condition &&
                worker_ask(&worker, request, &(CaseSource){bind_only, sizeof(CaseSource)},
                           settings->time_limit)
                        ->fault.kind == FAULT_MISSING_SYMBOL)
                job->absence = &job->excuses.items[k];
    }
    worker_kill(&worker);
    worker_free(&worker);
}

void compile_outside(Workspace *workspace, Settings *settings, Runners wanted) {
    Outside *outside = &settings->outside;
    const OwnSource source = {outside->name, targets_of(workspace, settings), outside->is_counted};
    bool is_emulated = wanted & RUNNER_BIT(EMULATED_LIBRARY);
    if ((is_emulated || wanted & RUNNER_BIT(CUDA_LIBRARY)) && is_cuda_source(outside->name))
        outside->compiled = compile_own_cuda(workspace, &source, is_emulated);
    else if (wanted & RUNNER_BIT(HOST_LIBRARY) && is_host_source(outside->name))
        outside->compiled =
            compile_own_host(workspace, &source, outside->build_flags, settings->sanitized);
    else if (outside->build_flags)
        reject(workspace, (Position){0}, "--build-flags is for --against with a C or C++ file");
}

CheckReport *check_begin(Workspace *workspace, Settings *settings, const Observer *observer) {
    CheckReport *report = NEW(workspace, CheckReport);
    *report = (CheckReport){settings->seed, .seconds = -seconds_now(),
                            .vectors_file = printable(workspace, settings->vectors_path),
                            .known_file = printable(workspace, settings->known_path)};
    load_files(workspace, settings);
    compile_outside(workspace, settings, settings->wanted);
    FOR_EACH_IN (runner, settings->wanted)
        APPEND(workspace, report->implementations,
               find_implementation(workspace, settings, runner));
    if (settings->known)
        find_absences(workspace, settings);
    for (int i = 0; i < settings->jobs.count; i++)
        APPEND(workspace, report->results, NULL);
    observer->started(observer->context, report);
    return report;
}

static const char *vector_name(Workspace *workspace, const Result *result, int number) {
    return workspace_format(workspace, "%s %d", result->kernel, number);
}

/* A case runs on several specializations, and counts once. */
static void add_up_vectors(Workspace *workspace, CheckReport *report) {
    json_t *run = json_object();
    json_t *invalid = json_object();
    for (int i = 0; i < report->results.count; i++) {
        const Result *result = report->results.items[i];
        report->vector_runs += result->vectors_run.count;
        for (int k = 0; k < result->vectors_run.count; k++)
            json_object_set(run, vector_name(workspace, result, result->vectors_run.items[k]),
                            json_true());
        for (int k = 0; k < result->invalid_vectors.count; k++) {
            InvalidVector vector = result->invalid_vectors.items[k];
            const char *name = vector_name(workspace, result, vector.number);
            if (!json_object_get(invalid, name))
                APPEND(workspace, report->invalid_vectors, vector);
            json_object_set(invalid, name, json_true());
        }
    }
    report->vector_cases = (int)json_object_size(run);
    json_decref(run);
    json_decref(invalid);
}

void check_end(Workspace *workspace, const Settings *settings, CheckReport *report) {
    for (int i = 0; settings->known && i < settings->known->entries.count; i++) {
        const KnownEntry *entry = &settings->known->entries.items[i];
        APPEND(workspace, report->known,
               ((KnownUse){entry->position.line, printable(workspace, entry->patterns.items[0]),
                           .reason = printable(workspace, entry->reason)}));
    }
    for (int i = 0; i < report->results.count; i++) {
        const Result *result = report->results.items[i];
        for (int k = 0; k < result->verdicts.count; k++)
            report->summary[result->verdicts.items[k].status]++;
        for (CaseCount count = 0; count < CASE_COUNT_KINDS; count++)
            report->counts[count] += result->counts[count];
        report->bound_used = greater(result->bound_used, report->bound_used);
        for (int k = 0; k < result->excuses.count; k++) {
            KnownUse *use = &report->known.items[result->excuses.items[k].entry];
            use->specializations++;
            use->excused += result->excuses.items[k].excused;
        }
    }
    add_up_vectors(workspace, report);
    report->seconds += seconds_now();
}

static void check_jobs(void *context, Member *member) {
    const Check *check = context;
    Worker worker = worker_new(check->workspace, check->settings);
    for (int job = 0; member_take(member, &job);)
        member_send(member, job,
                    check_job(member->results, &worker, job, check->sequel, check->gpu));
    worker_free(&worker);
}

static void deliver(void *context, int job, const void *result) {
    Check *check = context;
    const Observer *observer = check->observer;
    const Result **results = check->report->results.items;
    int total = check->report->results.count;
    results[job] = result;
    for (; check->shown < total && results[check->shown]; check->shown++)
        observer->finished(observer->context, results[check->shown]);
    check->done++;
}

static void show_count(void *context) {
    const Check *check = context;
    check->observer->progressed(check->observer->context, check->done, check->report->results.count,
                                *check->settings->cases_run);
}

CheckReport *check_run(Workspace *workspace, Settings *settings, Sequel sequel,
                       const Observer *observer) {
    settings->cases_run = shared_memory(workspace, sizeof *settings->cases_run);
    Check check = {workspace,
                   settings,
                   sequel,
                   observer,
                   lock_new(workspace),
                   .report = check_begin(workspace, settings, observer)};
    if (!pool_run(workspace, &(Pool){worker_count(settings), settings->jobs.count, check_jobs,
                                     deliver, show_count, &check}))
        reject(workspace, (Position){0}, "the check broke down, after %d of %d jobs", check.done,
               settings->jobs.count);
    check_end(workspace, settings, check.report);
    const CheckReport *report = check.report;
    if (report->invalid_vectors.count > 0 && report->vector_runs == 0 &&
        report->summary[STATUS_FAILED] == 0)
        reject(workspace, (Position){0}, "every case of %s for these kernels is invalid: %s %d: %s",
               report->vectors_file, report->invalid_vectors.items->kernel,
               report->invalid_vectors.items->number, report->invalid_vectors.items->reason);
    return check.report;
}

bool check_was_refused(const CheckReport *report) {
    int refusals = 0;
    for (int i = 0; i < report->results.count; i++) {
        const Result *result = report->results.items[i];
        for (int k = 0; k < result->findings.count; k++, refusals++)
            if (result->findings.items[k].kind != FAULT_UNSUPPORTED)
                return false;
    }
    return refusals > 0;
}
