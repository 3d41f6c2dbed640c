#include "harness/trial/case_list.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void list_written_case(Workspace *workspace, CaseList *cases, const Node *node,
                              Origin origin, int number) {
    const Target *target = &cases->job->target;
    Listed listed = {origin, number, .written = {0}};
    if ((origin == ORIGIN_SAVED || case_selects(workspace, node, target->specialization)) &&
        case_read(workspace, node, origin == ORIGIN_TEST ? CASE_TEST : CASE_SAVED,
                  target->specialization, target->kernel->argument_count, &listed.written))
        APPEND(workspace, cases->listed, listed);
}

static const Node *tests_of(Workspace *workspace, const ls_kernel *kernel) {
    const Source *source =
        source_from_text(workspace, kernel->file, kernel->source, strlen(kernel->source));
    return node_find(document_parse(workspace, source), "tests");
}

static void list_cases(Workspace *workspace, void *data) {
    CaseList *cases = data;
    const Job *job = cases->job;
    const ls_kernel *kernel = job->target.kernel;
    if (job->saved) {
        list_written_case(workspace, cases, job->saved, ORIGIN_SAVED, 0);
        return;
    }
    const Node *tests = cases->settings->without_tests ? NULL : tests_of(workspace, kernel);
    for (int i = 0; tests && i < tests->children.count; i++)
        list_written_case(workspace, cases, tests->children.items[i], ORIGIN_TEST, i);
    for (int i = 0; i < job->vectors.count; i++) {
        const Vector *vector = &job->vectors.items[i];
        APPEND(workspace, cases->listed,
               ((Listed){ORIGIN_VECTOR, vector->number, vector->written}));
    }
}

void cases_open(CaseList *cases, const Settings *settings, const Job *job) {
    *cases = (CaseList){workspace_new(), settings, job, .count = 0};
    if (!workspace_try(cases->workspace, list_cases, cases)) {
        fputs(workspace_message(cases->workspace), stderr);
        _exit(2);
    }
    cases->schedule = (ls_schedule){.seed = settings->seed,
                                    .symbol = job->target.specialization->symbol,
                                    .cases = settings->cases > 0 ? settings->cases : 0,
                                    .gpu = settings->available & with_traits(GENERATED | ON_GPU),
                                    .huge = settings->elements,
                                    .outside = settings->available & with_traits(OUTSIDE),
                                    .rounding = job->target.kernel->rounding_is_free};
    cases->count = cases->listed.count;
    if (!job->saved)
        cases->count +=
            settings->cases != 0 ? ls_schedule_count(&cases->schedule) : settings->elements > 0;
}

void cases_close(CaseList *cases) {
    workspace_free(cases->workspace);
    *cases = (CaseList){0};
}

const Listed *cases_listed(const CaseList *cases, int64_t index) {
    return index >= 0 && index < cases->listed.count ? &cases->listed.items[index] : NULL;
}

bool cases_is_huge(const CaseList *cases, int64_t index) {
    return cases->settings->elements > 0 && !cases->job->saved && index == cases->count - 1;
}

bool cases_is_extra(const CaseList *cases, int64_t index) {
    return index >= cases->listed.count && !cases_is_huge(cases, index) &&
           ls_schedule_is_extra(&cases->schedule, index - cases->listed.count);
}

Runners cases_audience(const CaseList *cases, const CaseKey *key, Runners implementations) {
    if (cases_listed(cases, key->index) || cases_is_huge(cases, key->index))
        return implementations;
    bool is_sweep = cases_is_extra(cases, key->index);
    int64_t size = cases_size(cases, key);
    FOR_EACH_IN (runner, implementations)
        if (size > row_of(runner)->largest_scheduled || (is_sweep && has_trait(runner, TINY_TILES)))
            implementations &= ~RUNNER_BIT(runner);
    return implementations;
}

void cases_key(const CaseList *cases, int64_t index, CaseKey *key) {
    const Listed *listed = cases_listed(cases, index);
    int64_t drawn = cases_is_huge(cases, index) ? ls_schedule_count(&cases->schedule) - 1
                                                : index - cases->listed.count;
    key->index = index;
    key->effort = EFFORT_USUAL;
    key->trusts_spec = false;
    key->seed = listed && listed->written.seed ? listed->written.seed
                                               : mix_seed(cases->settings->seed, (uint64_t)drawn);
    if (!listed)
        ls_schedule_tape(&cases->schedule, drawn, &key->tape);
}

int64_t cases_size(const CaseList *cases, const CaseKey *key) {
    const Listed *listed = cases_listed(cases, key->index);
    if (!listed) {
        int64_t size = ls_tape_size(&key->tape);
        int64_t cap = cases->settings->size_cap;
        return cap > 0 && cap < size ? cap : size;
    }
    int64_t longest = 0;
    for (int i = 0; i < cases->job->target.kernel->argument_count; i++) {
        const Listing *listing = &listed->written.inputs[i];
        for (int64_t row = 0; row < listing->row_count; row++)
            if (longest < listing->rows[row].length && !listing->rows[row].is_sparse)
                longest = listing->rows[row].length;
    }
    return longest;
}

CaseStatus cases_begin(const CaseList *cases, const CaseKey *key, Case *c, Fault *fault) {
    const Listed *listed = cases_listed(cases, key->index);
    const Target *target = &cases->job->target;
    if (listed)
        return case_load(c, target, &listed->written, key->seed, fault);
    return case_draw(c, target, &key->tape, cases->settings->size_cap, key->effort, key->seed,
                     fault);
}
