/* One slip often has several symptoms: a loop that runs too far gives a wrong answer on one case
 * and leaves its buffer on another, and a missing check can end in anything. It is also often in
 * each specialization of a kernel. So only the first such finding counts as a fault, and the rest
 * are saved as related to it. */
#include "fuzz/filing.h"

#include <string.h>

#include "base/json.h"
#include "harness/case/known.h"
#include "harness/drivers/check/job.h"
#include "harness/findings/saved.h"
#include "specs/lang/spec.h"

static const char *name_prefix(Workspace *workspace, const Job *job, Runner runner,
                               FaultKind kind) {
    return workspace_format(workspace, FINDING_NAME_START, job->target.specialization->symbol,
                            runner_name(runner), fault_kind_name(kind));
}

/* Runs a saved case as a case of `job`, on whoever it blames. */
static const Result *replay(Workspace *workspace, const Settings *settings, const Job *job,
                            Job saved, Runner runner) {
    saved.target = job->target;
    saved.excuses = job->excuses;
    Settings own = *settings;
    own.jobs.items = &saved;
    own.jobs.count = 1;
    own.available = runner == THE_SPEC ? settings->available : RUNNER_BIT(runner);
    Workspace *scratch = workspace_new();
    Worker worker = worker_new(scratch, &own);
    const Result *result = check_job(workspace, &worker, 0, (Sequel){0}, NULL);
    worker_kill(&worker);
    worker_free(&worker);
    workspace_free(scratch);
    return result;
}

/* Its first finding on this runner, or NULL. */
static const Finding *finding_on(const Result *result, Runner runner) {
    for (int i = 0; i < result->findings.count; i++)
        if (strcmp(result->findings.items[i].implementation, runner_name(runner)) == 0)
            return &result->findings.items[i];
    return NULL;
}

typedef struct Saved {
    const char *path;
    const Job *job;
    Job loaded;
} Saved;

static void load_saved(Workspace *workspace, void *data) {
    Saved *saved = data;
    Target target = saved->job->target;
    Settings holder = {0};
    saved_cases_load(workspace, saved->path, &(Targets){&target, 1}, &holder);
    saved->loaded = holder.jobs.items[0];
    /* Some damage shows only when the values are read. */
    case_read(workspace, saved->loaded.saved, CASE_SAVED, target.specialization,
              target.kernel->argument_count, &(WrittenCase){0});
}

/* Whether another specialization has a finding such that each fails on the other's case. */
static bool sibling_has_it(const Store *store, Worker *worker, const CaseList *cases,
                           const FaultyCase *faulty) {
    Workspace *workspace = cases->workspace;
    const Settings *settings = worker->settings;
    const Fault *fault = &faulty->fault;
    bool shared = false;
    for (int i = 0; i < settings->jobs.count && !shared && !*settings->stop; i++) {
        const Job *sibling = &settings->jobs.items[i];
        if (sibling == cases->job || sibling->target.kernel != cases->job->target.kernel)
            continue;
        const char *name =
            find_finding(workspace, store->findings,
                         name_prefix(workspace, sibling, faulty->blamed, fault->kind));
        if (!name)
            continue;
        Saved saved = {path_join(workspace, store->findings, name), .job = sibling};
        if (!workspace_try(workspace, load_saved, &saved) || !fault_recurs(worker, i, faulty))
            continue;
        saved.loaded.earlier.count = 0; /* those are calls of the sibling */
        const Finding *again = finding_on(
            replay(workspace, settings, cases->job, saved.loaded, faulty->blamed), faulty->blamed);
        shared = again && again->kind == fault->kind;
    }
    return shared;
}

Finding file_finding(Workspace *workspace, const Store *store, Worker *worker,
                     const CaseList *cases, const FaultyCase *faulty, KnownFaults *known) {
    Case c = {0};
    bool should_refuse = finding_rebuild(cases, faulty, &c) && c.error.str;
    case_free(&c);
    Runners blamed = RUNNER_BIT(faulty->blamed);
    bool wrong = should_refuse || !(KIND_BIT(faulty->fault.kind) & DEADLY_KINDS);
    lock_set(store->filing, LOCK_ALONE);
    bool related = faulty->has_case && ((wrong && known->wrong & blamed) ||
                                        sibling_has_it(store, worker, cases, faulty));
    known->wrong |= wrong ? blamed : 0;
    Finding finding =
        finding_publish(workspace, cases, faulty, related ? store->related : store->findings);
    lock_set(store->filing, LOCK_FREE);
    finding.in_campaign = true;
    finding.related = related;
    return finding;
}

typedef enum Review {
    REVIEW_RESOLVED,
    REVIEW_STANDS,
    REVIEW_DAMAGED /* it stands too, but its fault may be found and saved again */
} Review;

/* The same, as a case of the arguments that the kernel had earlier. */
static void load_earlier(Workspace *workspace, void *data) {
    const Saved *saved = data;
    Job job = *saved->job;
    const Spec *spec = spec_load(workspace, earlier_spec(workspace, job.target.kernel));
    ls_kernel kernel = *job.target.kernel;
    ls_specialization specialization = *job.target.specialization;
    kernel.argument_count = spec->argument_count;
    specialization.arguments = spec->specializations.items[0].arguments;
    job.target.kernel = &kernel;
    job.target.specialization = &specialization;
    load_saved(workspace, &(Saved){saved->path, .job = &job});
}

/* Only a replay that finds nothing wrong resolves a finding, and none resolves a flaky one. */
static Review review(Workspace *workspace, const Settings *settings, Saved *saved, Runner runner,
                     Finding *finding) {
    if (!workspace_try(workspace, load_saved, saved)) {
        const char *message = workspace_message(workspace);
        finding->detail =
            printable(workspace,
                      workspace_format(workspace, "its file is damaged, so mend or remove it: %.*s",
                                       (int)strcspn(message, "\n"), message));
        if (earlier_spec(workspace, saved->job->target.kernel) &&
            workspace_try(workspace, load_earlier, saved))
            finding->detail =
                "it is for this kernel's earlier arguments; `lockstep replay` runs it";
        return REVIEW_DAMAGED;
    }
    finding->flaky = saved->loaded.is_flaky;
    if (runner != THE_SPEC && !(settings->available & RUNNER_BIT(runner))) {
        finding->detail =
            "found by an earlier run, in an implementation that this one does not run";
        return REVIEW_STANDS;
    }
    if (*settings->stop)
        return REVIEW_STANDS;
    const Finding *again =
        finding_on(replay(workspace, settings, saved->job, saved->loaded, runner), runner);
    /* A spec that now rules the case out has resolved it. */
    if (again && runner == THE_SPEC && again->kind != finding->kind)
        again = NULL;
    if (again)
        *finding = *again;
    return again || finding->flaky ? REVIEW_STANDS : REVIEW_RESOLVED;
}

static bool is_named_for(Workspace *workspace, const char *name, const Job *job, Runners among,
                         Runner *runner, FaultKind *kind) {
    const char *symbol = job->target.specialization->symbol;
    if (!is_finding_name(name) || strncmp(name, symbol, strcspn(name, "-")) != 0)
        return false;
    FOR_EACH_IN (blamed, among) {
        *runner = blamed;
        for (*kind = 0; *kind < FAULT_KIND_COUNT; ++*kind) {
            const char *prefix = name_prefix(workspace, job, *runner, *kind);
            if (strncmp(name, prefix, strlen(prefix)) == 0)
                return true;
        }
    }
    return false;
}

int review_findings(Workspace *workspace, const Store *store, const Settings *settings,
                    const Job *job, KnownFaults *known, Result *result) {
    Runners outside = settings->wanted & with_traits(OUTSIDE);
    Runners among = with_traits(GENERATED) | (outside ? outside : RUNNER_BIT(HOST_LIBRARY)) |
                    RUNNER_BIT(THE_SPEC);
    int resolved = 0;
    for (int related = 0; related < 2; related++) {
        const char *folder = related ? store->related : store->findings;
        FileNames names = list_folder(workspace, folder);
        for (int i = 0; i < names.count; i++) {
            Runner runner = 0;
            FaultKind kind = 0;
            if (!is_named_for(workspace, names.items[i], job, among, &runner, &kind))
                continue;
            Saved saved = {path_join(workspace, folder, names.items[i]), .job = job};
            Finding finding = {runner_name(runner), kind, "found by an earlier run",
                               .file = printable(workspace, saved.path)};
            Review outcome = review(workspace, settings, &saved, runner, &finding);
            if (outcome == REVIEW_RESOLVED) {
                resolved += move_finding(workspace, folder, names.items[i], store->resolved);
                continue;
            }
            finding.in_campaign = true;
            finding.related = related;
            APPEND(workspace, result->findings, finding);
            if (outcome == REVIEW_DAMAGED)
                continue;
            known->kinds[runner] |= KIND_BIT(kind) | KIND_BIT(finding.kind);
            known->wrong |= KIND_BIT(kind) & DEADLY_KINDS ? 0 : RUNNER_BIT(runner);
        }
    }
    return resolved;
}
