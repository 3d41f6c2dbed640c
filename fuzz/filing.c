/* One slip often has several symptoms: a loop that runs too far gives a wrong answer on one case
 * and leaves its buffer on another, and a missing check can end in anything. It is also often in
 * each specialization of a kernel. So only the first such finding counts as a fault, and the rest
 * are saved as related to it. */
#include "fuzz/filing.h"

#include <string.h>

#include "harness/examine.h"
#include "harness/saved.h"

static const char *name_prefix(Workspace *workspace, const Job *job, Party party, FaultKind kind) {
    return workspace_format(workspace, FINDING_NAME_START, job->target.specialization->symbol,
                            party_name(party), fault_kind_name(kind));
}

/* Runs a saved case on `job`. Returns the finding if it is of this party and kind, or else NULL. */
static json_t *replay(const Plan *plan, const Job *job, const Node *saved, Party party,
                      FaultKind kind) {
    Job single = *job;
    single.saved = saved;
    Plan own = *plan;
    own.jobs.items = &single;
    own.jobs.count = 1;
    own.available = party == PARTY_SPEC ? plan->available : PARTY_BIT(party);
    Worker worker;
    worker_init(&worker, &own);
    json_t *entry = examine_job(&worker, 0);
    worker_kill(&worker);
    worker_free(&worker);
    json_t *finding = json_array_get(json_object_get(entry, "findings"), 0);
    bool same = finding && strcmp(json_string_value(json_object_get(finding, "kind")),
                                  fault_kind_name(kind)) == 0;
    finding = same ? json_incref(finding) : NULL;
    json_decref(entry);
    return finding;
}

typedef struct Saved {
    const char *path;
    const Job *job;
    const Node *node;
    bool flaky;
} Saved;

static void load_saved(Workspace *workspace, void *data) {
    Saved *saved = data;
    Target target = saved->job->target;
    Plan holder = {0};
    const Node *root = saved_cases_load(workspace, saved->path, &(Targets){&target, 1}, &holder);
    const Node *about = root->kind == NODE_MAPPING ? node_find(root, "finding") : NULL;
    saved->node = holder.jobs.items[0].saved;
    saved->flaky = about && about->kind == NODE_MAPPING && node_find(about, "flaky");
}

/* Whether another specialization has a finding such that each fails on the other's case. */
static bool sibling_has_it(const Store *store, Worker *worker, const Agenda *agenda,
                           const Finding *finding) {
    Workspace *workspace = agenda->workspace;
    const Plan *plan = worker->plan;
    const Fault *fault = &finding->fault;
    bool shared = false;
    for (int i = 0; i < plan->jobs.count && !shared && !*plan->stop; i++) {
        const Job *sibling = &plan->jobs.items[i];
        if (sibling == agenda->job || sibling->target.kernel != agenda->job->target.kernel)
            continue;
        const char *name = find_finding(workspace, store->findings,
                                        name_prefix(workspace, sibling, fault->party, fault->kind));
        if (!name)
            continue;
        Saved saved = {path_join(workspace, store->findings, name), .job = sibling};
        worker->board->job = i;
        if (!workspace_try(workspace, load_saved, &saved) || !finding_recurs(worker, finding))
            continue;
        json_t *again = replay(plan, agenda->job, saved.node, fault->party, fault->kind);
        shared = again;
        json_decref(again);
    }
    return shared;
}

json_t *file_finding(const Store *store, Worker *worker, const Agenda *agenda,
                     const Finding *finding, Record *record) {
    Case scratch = {0};
    Parties party = PARTY_BIT(finding->fault.party);
    bool should_refuse = finding_rebuild(agenda, finding, &scratch) && scratch.error.str;
    bool wrong = should_refuse || !(KIND_BIT(finding->fault.kind) & DEADLY_KINDS);
    bool related = finding->has_case && ((wrong && record->wrong & party) ||
                                         sibling_has_it(store, worker, agenda, finding));
    record->wrong |= wrong ? party : 0;
    json_t *entry =
        finding_publish(agenda, finding, related ? store->related : store->findings, &scratch);
    json_object_set_new(entry, "related", json_boolean(related));
    case_free(&scratch);
    return entry;
}

/* A flaky finding stands even if it does not happen again, and after a stop each stands unseen. */
static json_t *review(Workspace *workspace, const Plan *plan, Saved *saved, Party party,
                      FaultKind kind) {
    load_saved(workspace, saved);
    json_t *finding = *plan->stop ? NULL : replay(plan, saved->job, saved->node, party, kind);
    if (!finding && (saved->flaky || *plan->stop))
        finding = json_pack("{s:s, s:s, s:s, s:b, s:o}", "implementation", party_name(party),
                            "kind", fault_kind_name(kind), "detail", "found by an earlier run",
                            "flaky", saved->flaky, "file", json_text(saved->path));
    return finding;
}

static bool is_named_for(Workspace *workspace, const char *name, const Job *job, Party *party,
                         FaultKind *kind) {
    const char *symbol = job->target.specialization->symbol;
    if (!is_finding_name(name) || strncmp(name, symbol, strcspn(name, "-")) != 0)
        return false;
    for (*party = 0; *party <= PARTY_SPEC; ++*party) {
        for (*kind = 0; *kind < FAULT_KIND_COUNT; ++*kind) {
            const char *prefix = name_prefix(workspace, job, *party, *kind);
            if (strncmp(name, prefix, strlen(prefix)) == 0)
                return true;
        }
    }
    return false;
}

int review_findings(Workspace *workspace, const Store *store, const Plan *plan, const Job *job,
                    Record *record, json_t *findings) {
    int resolved = 0;
    for (int related = 0; related < 2; related++) {
        const char *folder = related ? store->related : store->findings;
        FileNames names = list_folder(workspace, folder);
        for (int i = 0; i < names.count; i++) {
            Party party = 0;
            FaultKind kind = 0;
            if (!is_named_for(workspace, names.items[i], job, &party, &kind) ||
                (party != PARTY_SPEC && !(plan->available & PARTY_BIT(party))))
                continue;
            Saved saved = {path_join(workspace, folder, names.items[i]), .job = job};
            json_t *finding = review(workspace, plan, &saved, party, kind);
            if (!finding) {
                resolved += move_finding(workspace, folder, names.items[i], store->resolved);
                continue;
            }
            json_object_set_new(finding, "related", json_boolean(related));
            json_array_append_new(findings, finding);
            record->kinds[party] |= KIND_BIT(kind);
            record->wrong |= KIND_BIT(kind) & DEADLY_KINDS ? 0 : PARTY_BIT(party);
        }
    }
    return resolved;
}
