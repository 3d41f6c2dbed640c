#include "harness/check.h"

#include <string.h>

#include "harness/examine.h"
#include "harness/finding.h"
#include "harness/lanes.h"

struct Check {
    Workspace *workspace;
    Plan *plan;
    const Observer *observer;
    json_t *report;
    json_t *results;
    const char *why_no_cuda;
    int done;
    int shown;
    double start;
};

static void load_files(Workspace *workspace, Plan *plan) {
    const Vectors *vectors =
        plan->vectors_path ? vectors_load(workspace, plan->vectors_path) : NULL;
    plan->known = plan->known_path ? known_load(workspace, plan->known_path) : NULL;
    bool any_vector = false;
    for (int i = 0; i < plan->jobs.count; i++) {
        Job *job = &plan->jobs.items[i];
        if (vectors)
            job->vectors = vectors_for(workspace, vectors, &job->target);
        if (plan->known)
            job->excuses = known_for(workspace, plan->known, &job->target);
        any_vector |= job->vectors.count > 0;
    }
    if (vectors && !any_vector)
        reject(workspace, (Position){0}, "%s has no case for these kernels", plan->vectors_path);
}

/* Asks in a child, so that this process can still fork. Returns the device's name, or NULL if
 * our own CUDA has no GPU. An outside implementation was asked for, so it must start. */
static const char *probe(Check *check, int job, Party party) {
    Worker worker;
    worker_init(&worker, check->plan);
    worker.board->errand = ERRAND_PROBE;
    worker.board->job = job;
    worker.board->parties = PARTY_BIT(party);
    Ending ending = worker_ask(&worker, check->plan->time_limit);
    const char *text = workspace_format(check->workspace, "%s",
                                        ending == ENDING_FAULT ? worker.board->fault.detail
                                                               : worker.board->device);
    worker_kill(&worker);
    worker_free(&worker);
    if (ending != ENDING_DONE && party == PARTY_AGAINST)
        reject(check->workspace, (Position){0}, "cannot start %s%s: %s", check->plan->against,
               check->plan->outside.on_gpu ? " on a GPU" : "", text);
    if (ending == ENDING_FAULT)
        reject(check->workspace, (Position){0}, "as it started, the CUDA library %s", text);
    if (ending == ENDING_DONE)
        return text;
    check->why_no_cuda = text;
    return NULL;
}

static const char *describe_outside(const Check *check) {
    const Outside *outside = &check->plan->outside;
    return workspace_format(check->workspace, "%s%s%s",
                            check->plan->against ? check->plan->against : "",
                            outside->on_gpu ? ", on the GPU" : "",
                            outside->callbacks && outside->callbacks->vague_failures
                                ? "; only whether a call fails is compared, not how"
                                : "");
}

/* The libraries for the host are loaded here, and so are there at once in each new worker. The
 * instrumented ones are not: a fuzzer would scan the counters of them all. */
static void find_implementations(Check *check) {
    Plan *plan = check->plan;
    const char *device = NULL;
    LIST(const Suite *) seen = {0};
    for (int i = 0; i < plan->jobs.count; i++) {
        const Suite *suite = plan->jobs.items[i].target.suite;
        bool is_new = true;
        for (int k = 0; k < seen.count; k++)
            is_new &= seen.items[k]->folder != suite->folder;
        if (is_new)
            APPEND(check->workspace, seen, suite);
        for (Party party = 0; is_new && party < IMPLEMENTATION_COUNT; party++) {
            const char *why = NULL;
            if (!(plan->wanted & PARTY_BIT(party)))
                continue;
            if (party == PARTY_CUDA)
                device = check->why_no_cuda ? NULL : probe(check, i, party);
            else if (party == PARTY_AGAINST && (plan->outside.on_gpu || plan->outside.callbacks))
                probe(check, i, party);
            else if (!suite_library(&(Suite){.folder = suite->folder}, party, plan->against, &why))
                reject(check->workspace, (Position){0}, "cannot load %s%s", why,
                       strstr(why, "undefined symbol: __") && !plan->sanitized
                           ? "; a library that was built with clang's sanitizers needs --sanitize"
                           : "");
        }
    }
    plan->available = plan->wanted & ~(device ? 0 : PARTY_BIT(PARTY_CUDA));

    json_t *implementations = json_object();
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++) {
        bool available = plan->available & PARTY_BIT(party);
        const char *about = party == PARTY_AGAINST ? describe_outside(check)
                            : party == PARTY_CUDA  ? (device ? device : check->why_no_cuda)
                                                   : NULL;
        if (plan->wanted & PARTY_BIT(party))
            json_object_set_new(implementations, party_name(party),
                                json_pack("{s:b, s:b, s:o*}", "available", available, "required",
                                          (plan->required & PARTY_BIT(party)) != 0, "about",
                                          about ? json_text(about) : NULL));
    }
    json_object_set_new(check->report, "implementations", implementations);
}

int lane_count(const Plan *plan) {
    int64_t count = plan->processes > 0 ? plan->processes : core_count();
    int64_t largest = INT64_C(1) << (plan->available & PARTY_BIT(PARTY_CUDA) ? 24 : 19);
    if (plan->size_cap > 0 && plan->size_cap < largest)
        largest = plan->size_cap;
    if (plan->elements > largest)
        largest = plan->elements;
    int64_t limits[] = {(int64_t)(machine_memory() / (budget_for_size(largest).bytes / 2 * 3)),
                        MOST_PROCESSES};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        count = limits[i] < count ? limits[i] : count;
    return count > 1 ? (int)count : 1;
}

/* Adds the implementations that could not run, and fails any skip that is not allowed. */
static json_t *complete_implementations(const Check *check, json_t *examined) {
    json_t *all = json_object();
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++) {
        if (!(check->plan->wanted & PARTY_BIT(party)))
            continue;
        json_t *outcome = json_incref(json_object_get(examined, party_name(party)));
        if (!outcome)
            outcome = json_pack("{s:s, s:i, s:o}", "status", "skipped", "cases", 0, "reason",
                                json_text(check->why_no_cuda));
        if (check->plan->required & PARTY_BIT(party) &&
            strcmp(json_string_value(json_object_get(outcome, "status")), "skipped") == 0)
            json_object_set_new(outcome, "status", json_string("failed"));
        json_object_set_new(all, party_name(party), outcome);
    }
    return all;
}

json_t *describe_target(const Target *target) {
    return json_pack("{s:s, s:s, s:s}", "kernel", target->kernel->name, "symbol",
                     target->specialization->symbol, "types", target->specialization->types);
}

void check_deliver(Check *check, int job, json_t *examined) {
    json_t *entry = describe_target(&check->plan->jobs.items[job].target);
    json_object_set_new(
        entry, "implementations",
        complete_implementations(check, json_object_get(examined, "implementations")));
    json_object_update_missing(entry, examined);
    json_decref(examined);
    json_array_set_new(check->results, job, entry);
    check->done++;

    const Observer *observer = check->observer;
    int total = check->plan->jobs.count;
    if (!observer || !observer->progressed)
        return;
    while (json_is_object(json_array_get(check->results, check->shown)))
        observer->progressed(observer->context, json_array_get(check->results, check->shown++),
                             check->done, total);
    observer->progressed(observer->context, NULL, check->done, total);
}

static void add_to(json_t *object, const char *key, json_int_t amount) {
    json_object_set_new(object, key,
                        json_integer(json_integer_value(json_object_get(object, key)) + amount));
}

static void add_up_results(Check *check) {
    json_t *summary = json_pack("{s:i, s:i, s:i}", "passed", 0, "failed", 0, "skipped", 0);
    json_t *counts = json_object();
    for (size_t i = 0; i < json_array_size(check->results); i++) {
        json_t *entry = json_array_get(check->results, i);
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(json_object_get(entry, "implementations"), key, value)
            add_to(summary, json_string_value(json_object_get(value, "status")), 1);
        json_object_foreach(json_object_get(entry, "counts"), key, value)
            add_to(counts, key, json_integer_value(value));
    }
    json_object_set_new(check->report, "summary", summary);
    json_object_set_new(check->report, "counts", counts);
}

/* A case runs on several specializations, and counts once. */
static void add_up_vectors(Check *check) {
    json_t *cases = json_object();
    json_t *invalid = json_object();
    size_t runs = 0;
    for (size_t i = 0; i < json_array_size(check->results); i++) {
        json_t *entry = json_array_get(check->results, i);
        json_t *vectors = json_object_get(entry, "vectors");
        const char *kernel = json_string_value(json_object_get(entry, "kernel"));
        size_t k = 0;
        json_t *item = NULL;
        json_array_foreach(json_object_get(vectors, "run"), k, item) {
            json_object_set_new(
                cases,
                workspace_format(check->workspace, "%s %lld", kernel, json_integer_value(item)),
                json_true());
            runs++;
        }
        json_array_foreach(json_object_get(vectors, "invalid"), k, item) {
            const char *name = workspace_format(check->workspace, "%s %lld", kernel,
                                                json_integer_value(json_object_get(item, "case")));
            json_object_set(invalid, name, json_object_get(item, "reason"));
        }
    }
    json_object_set_new(check->report, "vectors",
                        json_pack("{s:o, s:I, s:I, s:o}", "file",
                                  json_text(check->plan->vectors_path), "cases",
                                  (json_int_t)json_object_size(cases), "runs", (json_int_t)runs,
                                  "invalid", invalid));
    json_decref(cases);
}

static void add_up_known(Check *check) {
    const Known *known = check->plan->known;
    json_t *entries = json_array();
    for (int i = 0; i < known->entries.count; i++) {
        const KnownEntry *entry = &known->entries.items[i];
        json_array_append_new(
            entries, json_pack("{s:i, s:o, s:o, s:i, s:i}", "line", entry->position.line, "kernel",
                               json_text(entry->patterns.items[0]), "reason",
                               json_text(entry->reason), "specializations", 0, "excused", 0));
    }
    for (size_t i = 0; i < json_array_size(check->results); i++) {
        size_t k = 0;
        json_t *use = NULL;
        json_array_foreach(json_object_get(json_array_get(check->results, i), "known"), k, use) {
            json_t *entry =
                json_array_get(entries, json_integer_value(json_object_get(use, "entry")));
            add_to(entry, "specializations", 1);
            add_to(entry, "excused", json_integer_value(json_object_get(use, "excused")));
        }
    }
    json_object_set_new(
        check->report, "known",
        json_pack("{s:o, s:o}", "file", json_text(check->plan->known_path), "entries", entries));
}

Check *check_begin(Workspace *workspace, Plan *plan, const char *kind, const Observer *observer) {
    Check *check = NEW(workspace, Check);
    *check = (Check){workspace, plan, observer, .results = json_array(), .start = seconds_now()};
    check->report = json_pack("{s:i, s:s, s:I}", "format", REPORT_FORMAT, "report", kind, "seed",
                              (json_int_t)plan->seed);
    json_keep(workspace, check->report);
    json_keep(workspace, check->results);
    load_files(workspace, plan);
    find_implementations(check);
    if (observer && observer->started)
        observer->started(observer->context, check->report);
    for (int i = 0; i < plan->jobs.count; i++)
        json_array_append_new(check->results, json_null());
    return check;
}

json_t *check_end(Check *check) {
    add_up_results(check);
    if (check->plan->vectors_path)
        add_up_vectors(check);
    if (check->plan->known)
        add_up_known(check);
    json_object_set_new(check->report, "seconds", json_real(seconds_now() - check->start));
    json_object_set(check->report, "results", check->results);
    return check->report;
}

static void examine_jobs(void *context, Lane *lane) {
    const Plan *plan = ((const Check *)context)->plan;
    Worker worker;
    worker_init(&worker, plan);
    for (int job = lane_take_job(lane); job < plan->jobs.count; job = lane_take_job(lane))
        lane_send(lane, job, examine_job(&worker, job));
    worker_free(&worker);
}

static void deliver(void *context, int job, json_t *examined) {
    check_deliver(context, job, examined);
}

json_t *check_run(Workspace *workspace, Plan *plan, const Observer *observer) {
    Check *check = check_begin(workspace, plan, "check", observer);
    int lanes = lane_count(plan) < plan->jobs.count ? lane_count(plan) : plan->jobs.count;
    if (!lanes_run(lanes, &(LaneWork){examine_jobs, deliver, NULL, check}) ||
        check->done < plan->jobs.count)
        reject(workspace, (Position){0}, "the check broke down, after %d of %d jobs", check->done,
               plan->jobs.count);
    return check_end(check);
}
