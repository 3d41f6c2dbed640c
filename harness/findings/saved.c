#include "harness/findings/saved.h"

#include <string.h>

#define MOST_FILE_BYTES ((size_t)1 << 26)

static const Target *find_target(Workspace *workspace, const Node *symbol, const Targets *targets) {
    for (int i = 0; i < targets->count; i++)
        if (strcmp(targets->items[i].specialization->symbol, symbol->text) == 0)
            return &targets->items[i];
    LIST(const char *) known = {0};
    for (int i = 0; i < targets->count; i++)
        APPEND(workspace, known, targets->items[i].specialization->symbol);
    const char *hint = suggest(workspace, symbol->text, known.items, known.count);
    reject(
        workspace, symbol->position, "unknown symbol `%s`%s", symbol->text,
        *hint
            ? hint
            : "; if it is from a spec of your own, name that with --spec, or to `bench` as a NAME");
}

static Job read_job(Workspace *workspace, const Node *node, const Targets *targets) {
    node = node_expect(workspace, node, NODE_MAPPING, "a case");
    const Node *symbol =
        node_expect(workspace, node_require(workspace, node, "symbol"), NODE_SCALAR, "`symbol`");
    const Target *target = find_target(workspace, symbol, targets);
    int argument_count = target->kernel->argument_count;
    case_validate(workspace, node, CASE_SAVED, target->specialization, 1, argument_count);
    return (Job){.target = *target, .saved = node};
}

static PastCalls read_earlier(Workspace *workspace, const Node *list, const Targets *targets) {
    PastCalls earlier = {0};
    list = node_expect(workspace, list, NODE_SEQUENCE, "`after`");
    for (int i = 0; i < list->children.count; i++) {
        Job *job = NEW(workspace, Job);
        *job = read_job(workspace, list->children.items[i], targets);
        WrittenCase written;
        case_read(workspace, job->saved, CASE_SAVED, job->target.specialization,
                  job->target.kernel->argument_count, &written);
        PastCall *call = NEW(workspace, PastCall);
        call->job = job;
        call->key.seed = written.seed;
        APPEND(workspace, earlier, call);
    }
    return earlier;
}

const Node *saved_cases_load(Workspace *workspace, const char *path, const Targets *targets,
                             Settings *settings) {
    const Node *root = document_parse(workspace, source_read(workspace, path, MOST_FILE_BYTES));
    const Node *cases = root;
    const Node *about = NULL;
    PastCalls earlier = {0};
    if (cases->kind == NODE_MAPPING) {
        case_file_expect_format(workspace, cases);
        node_allow_keys(workspace, cases,
                        (const char *const[]){"format", "finding", "after", "tests", NULL});
        cases = node_require(workspace, cases, "tests");
        about = node_find(root, "finding");
        if (node_find(root, "after"))
            earlier = read_earlier(workspace, node_find(root, "after"), targets);
    }
    cases = node_expect(workspace, cases, NODE_SEQUENCE, "a file's cases");
    if (cases->children.count == 0)
        reject(workspace, cases->position, "there is no case to replay");
    if (about && about->kind != NODE_MAPPING)
        about = NULL;
    const Node *flaky = about ? node_find(about, "flaky") : NULL;
    for (int i = 0; i < cases->children.count; i++) {
        Job job = read_job(workspace, cases->children.items[i], targets);
        job.is_finding = about || earlier.count > 0;
        job.is_flaky = flaky && flaky->kind == NODE_SCALAR && strcmp(flaky->text, "false") != 0;
        job.earlier = earlier;
        APPEND(workspace, settings->jobs, job);
    }
    const Node *blamed = about ? node_find(about, "implementation") : NULL;
    return blamed && blamed->kind == NODE_SCALAR ? blamed : NULL;
}
