#include "harness/case/known.h"

#include <string.h>
#include <unistd.h>

#include "base/paths.h"
#include "specs/lang/evaluate.h"
#include "specs/lang/spec.h"

#define MOST_FILE_BYTES ((size_t)1 << 20)

static KnownEntry read_entry(Workspace *workspace, const Node *node) {
    node = node_expect(workspace, node, NODE_MAPPING, "a known difference");
    node_allow_keys(workspace, node,
                    (const char *const[]){"kernel", "when", "missing", "reason", NULL});
    const Node *kernels = node_require(workspace, node, "kernel");
    const Node *missing = node_find(node, "missing");
    bool is_missing = missing && node_bool(workspace, missing);
    if (is_missing && node_find(node, "when"))
        reject(workspace, missing->position,
               "a missing symbol has no cases, so it takes no `when`");
    const Node *when = is_missing ? NULL : node_require(workspace, node, "when");
    const Node *reason = node_require(workspace, node, "reason");
    KnownEntry entry = {.position = node->position,
                        .condition =
                            when ? node_expect(workspace, when, NODE_SCALAR, "`when`") : NULL,
                        .reason = node_expect(workspace, reason, NODE_SCALAR, "`reason`")->text};
    if (!entry.reason[strspn(entry.reason, " \t\n")])
        reject(workspace, reason->position, "a known difference needs a reason");
    bool several = kernels->kind == NODE_SEQUENCE;
    for (int i = 0; i < (several ? kernels->children.count : 1); i++) {
        const Node *name = several ? kernels->children.items[i] : kernels;
        APPEND(workspace, entry.patterns,
               node_expect(workspace, name, NODE_SCALAR, "`kernel`")->text);
    }
    if (entry.patterns.count == 0)
        reject(workspace, kernels->position, "a known difference needs a kernel");
    return entry;
}

const Known *known_load(Workspace *workspace, const char *path) {
    const Node *root = document_parse(workspace, source_read(workspace, path, MOST_FILE_BYTES));
    root = node_expect(workspace, root, NODE_MAPPING, "a file of known differences");
    case_file_expect_format(workspace, root);
    node_allow_keys(workspace, root,
                    (const char *const[]){"format", "library", "functions", "differences", NULL});
    const Node *entries = node_expect(workspace, node_require(workspace, root, "differences"),
                                      NODE_SEQUENCE, "`differences`");
    Known *known = NEW(workspace, Known);
    known->functions = node_find(root, "functions");
    for (int i = 0; i < entries->children.count; i++)
        APPEND(workspace, known->entries, read_entry(workspace, entries->children.items[i]));
    return known;
}

const char *earlier_spec(Workspace *workspace, const ls_kernel *kernel) {
    const char *path =
        installed_path(workspace, workspace_format(workspace, "share/lockstep/specs/earlier/%s.yml",
                                                   kernel->name));
    return access(path, R_OK) == 0 ? path : NULL;
}

typedef struct Typing {
    const Known *known;
    const KnownEntry *entry;
    ls_specialization specialization;
    int argument_count;
    const Function *condition;
} Typing;

static void type_condition(Workspace *workspace, void *data) {
    Typing *typing = data;
    typing->condition =
        condition_compile(workspace, typing->entry->condition, typing->known->functions,
                          &typing->specialization, typing->argument_count);
}

/* NULL if it speaks of the arguments that the kernel had earlier, and so of no case of today's. */
static const Function *condition_for(Workspace *workspace, const Known *known,
                                     const KnownEntry *entry, const Target *target) {
    Typing now = {known, entry, *target->specialization, target->kernel->argument_count, NULL};
    if (workspace_try(workspace, type_condition, &now))
        return now.condition;
    const char *path = earlier_spec(workspace, target->kernel);
    if (path) {
        const Spec *spec = spec_load(workspace, path);
        Typing then = {known, entry, now.specialization, spec->argument_count, NULL};
        then.specialization.arguments = spec->specializations.items[0].arguments;
        if (workspace_try(workspace, type_condition, &then))
            return NULL;
    }
    type_condition(workspace, &now); /* for its message */
    return now.condition;
}

Excuses known_for(Workspace *workspace, const Known *known, const Target *target) {
    Excuses excuses = {0};
    for (int i = 0; i < known->entries.count; i++) {
        const KnownEntry *entry = &known->entries.items[i];
        bool applies = false;
        for (int k = 0; k < entry->patterns.count; k++)
            applies |= target_matches(target, entry->patterns.items[k]);
        if (!applies)
            continue;
        if (excuses.count == MOST_EXCUSES)
            reject(workspace, entry->position, "at most %d known differences may apply to %s",
                   MOST_EXCUSES, target->specialization->symbol);
        Excuse excuse = {i,
                         entry->condition ? condition_for(workspace, known, entry, target) : NULL};
        if (excuse.condition || !entry->condition)
            APPEND(workspace, excuses, excuse);
    }
    return excuses;
}

typedef struct Question {
    const Function *condition;
    const ls_value *args;
    bool holds;
} Question;

static void ask(Run *run) {
    Question *question = run->context;
    question->holds = evaluate_condition(question->condition, &run->lent, question->args);
}

bool excuses_met(const Excuses *excuses, Case *c, uint64_t *met, Fault *fault) {
    *met = 0;
    for (int i = 0; i < excuses->count; i++) {
        if (!excuses->items[i].condition)
            continue;
        Question question = {excuses->items[i].condition, c->before, false};
        size_t used = c->run.used;
        c->run.context = &question;
        RunEnd end = run_block(&c->run, ask);
        c->run.context = NULL;
        c->run.used = used;
        if (end == RUN_STOPPED) {
            char cause[sizeof fault->detail];
            run_describe_stop(&c->run, cause, sizeof cause);
            fault_set(fault, FAULT_CONDITION, "a known difference cannot be judged: %.900s", cause);
            return false;
        }
        *met |= (uint64_t)question.holds << i;
    }
    return true;
}
