#include "harness/saved.h"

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
    reject(workspace, symbol->position, "unknown symbol `%s`%s", symbol->text,
           *hint ? hint : "; if it is from a spec of your own, name that with --spec");
}

static void add_job(Workspace *workspace, const Node *node, const Targets *targets, Plan *plan) {
    node = node_expect(workspace, node, NODE_MAPPING, "a case");
    const Node *symbol =
        node_expect(workspace, node_require(workspace, node, "symbol"), NODE_SCALAR, "`symbol`");
    const Target *target = find_target(workspace, symbol, targets);
    int argument_count = target->kernel->argument_count;
    case_validate(workspace, node, CASE_SAVED, target->specialization, 1, argument_count);
    APPEND(workspace, plan->jobs, ((Job){.target = *target, .saved = node}));
}

const Node *saved_cases_load(Workspace *workspace, const char *path, const Targets *targets,
                             Plan *plan) {
    const Node *root = document_parse(workspace, source_read(workspace, path, MOST_FILE_BYTES));
    const Node *cases = root;
    if (cases->kind == NODE_MAPPING) {
        case_file_expect_format(workspace, cases);
        node_allow_keys(workspace, cases,
                        (const char *const[]){"format", "finding", "tests", NULL});
        cases = node_require(workspace, cases, "tests");
    }
    cases = node_expect(workspace, cases, NODE_SEQUENCE, "a file's cases");
    if (cases->children.count == 0)
        reject(workspace, cases->position, "there is no case to replay");
    for (int i = 0; i < cases->children.count; i++)
        add_job(workspace, cases->children.items[i], targets, plan);
    return root;
}
