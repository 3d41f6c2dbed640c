/* What only a checked definition verifies: that it reads no element of an output before writing it,
 * that its `distinct` stores are, and that each case keeps the promises on which the plan relies.
 *
 * The first two need a mark on each element, so only the arrays concerned are *watched*. */
#include "reference/translator.h"

static bool starts_unwritten(const Translator *translator, const Variable *array) {
    return array->kind == VARIABLE_ARGUMENT &&
           (translator->arguments[array->argument].role == LS_OUT ||
            translator->arguments[array->argument].role == LS_SCRATCH);
}

typedef struct Survey {
    Translator *translator;
    int *reads; /* by id */
} Survey;

static void count_mention(const Expr *expr, void *data) {
    if (expr->kind == EXPR_VARIABLE) {
        ((Survey *)data)->reads[expr->variable->id]++;
    }
}

static void survey_block(Survey *survey, const Block *block) {
    Watches *watches = &survey->translator->watches;
    for (int i = 0; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        stmt_walk_exprs(stmt, count_mention, survey);
        if (stmt->kind == STMT_STORE) {
            survey->reads[expr_base(stmt->place)->id] -= stmt->op == OP_NONE;
            watches->is_watched[expr_base(stmt->place)->id] |= stmt->distinct;
        }
        for (int k = 0; stmt->kind == STMT_CALL && k < stmt->values.count; k++) {
            const Expr *value = stmt->values.items[k];
            watches->in_callees |=
                value->type.rank > 0 && starts_unwritten(survey->translator, expr_base(value));
        }
        survey_block(survey, &stmt->body);
        survey_block(survey, &stmt->otherwise);
    }
}

void choose_watches(Translator *translator, const Specialization *kernel, Promises promises) {
    const VariableList *variables = &kernel->definition->variables;
    size_t count = (size_t)variables->count;
    translator->arguments = kernel->arguments;
    translator->watches = (Watches){workspace_allocate(translator->workspace, count, sizeof(bool)),
                                    .promises = promises};
    Survey survey = {translator, workspace_allocate(translator->workspace, count, sizeof(int))};
    survey_block(&survey, &kernel->definition->body);
    for (int i = 0; i < variables->count; i++) {
        translator->watches.is_watched[i] |=
            survey.reads[i] > 0 && starts_unwritten(translator, variables->items[i]);
        translator->watches.any |= translator->watches.is_watched[i];
    }
}

static bool is_watched(const Translator *translator, const Variable *array) {
    return translator->is_definition && translator->watches.any &&
           translator->watches.is_watched[array->id];
}

void watch_array(Translator *translator, const Variable *array) {
    if (is_watched(translator, array)) {
        PUT(translator, "ls_watch_%d = ls_start_watch(ls_run_, %s, %s, %d, %zu, \"%s\");",
            array->id, starts_unwritten(translator, array) ? "&ls_watches" : "NULL",
            translator->names[array->id], array->type.rank, type_size(array->type.element),
            array->name);
    }
}

void open_watches(Translator *translator) {
    const VariableList *variables = &translator->function->variables;
    if (translator->watches.promises.count > 0) {
        PUT(translator, "ls_breach ls_broken = {NULL, 0};");
    }
    if (translator->watches.any) {
        PUT(translator, "const ls_watch *ls_watches = NULL;");
        PUT(translator, "uint64_t ls_clock = 1, ls_settled = 1, ls_iteration = 1;");
    }
    for (int i = 0; i < variables->count; i++) {
        if (is_watched(translator, variables->items[i])) {
            PUT(translator, "ls_array ls_watch_%d = {NULL, 0};", i);
        }
        if (variables->items[i]->kind == VARIABLE_ARGUMENT) {
            watch_array(translator, variables->items[i]);
        }
    }
}

/* A case that breaks a promise is no fault if the definition goes on to refuse it. */
void close_watches(Translator *translator) {
    if (translator->watches.promises.count > 0) {
        PUT(translator, "if (ls_broken.place != NULL) {");
        PUT(translator,
            "ls_give_up(ls_run_, LS_STOP_PROMISE, ls_broken.place, ls_broken.index, 0);");
        PUT(translator, "}");
    }
}

static void put_promise(Translator *translator, const Promise *promise) {
    const char *array = translator->names[promise->array->id];
    const char *elements = TEXT(translator, "((const %s *)%s.data)",
                                element_c_type(translator, promise->array->type), array);
    const char *k = TEXT(translator, "ls_add_int64(%s, %lld)", translator->names[promise->loop->id],
                         (long long)promise->shift);
    PUT(translator, "if (ls_broken.place == NULL && %s >= 0 && %s < %s.length - 1 &&", k, k, array);
    PUT(translator, "    %s[%s] > %s[%s + 1]) {", elements, k, elements, k);
    PUT(translator, "ls_broken = (ls_breach){%s, %s};",
        place_of(translator, promise->position, promise->text), k);
    PUT(translator, "}");
}

void watch_iteration(Translator *translator, const Stmt *loop) {
    Watches *watches = &translator->watches;
    watches->loop_depth++;
    if (translator->is_definition && watches->any) { /* hides that of the loop around it */
        PUT(translator, "const uint64_t ls_iteration = ++ls_clock;");
    }
    for (int i = 0; translator->is_definition && i < watches->promises.count; i++) {
        if (loop->kind == STMT_FOR && watches->promises.items[i].loop->id == loop->variable->id) {
            put_promise(translator, &watches->promises.items[i]);
        }
    }
}

void watch_loop_end(Translator *translator) {
    Watches *watches = &translator->watches;
    if (--watches->loop_depth == 0 && translator->is_definition && watches->any) {
        PUT(translator, "ls_settled = ls_clock;");
    }
}

static const char *watch_of(Translator *translator, const Expr *array) {
    while (array->kind == EXPR_SLICE) {
        array = array->operands.items[0];
    }
    int id = expr_base(array)->id;
    if (array->kind == EXPR_VARIABLE) {
        return TEXT(translator, "ls_watch_%d.data", id);
    }
    return TEXT(translator, "ls_at(ls_run_, ls_watch_%d, %s, sizeof(ls_watch), %s)", id,
                translate_bare(translator, array->operands.items[1]),
                place_of_array(translator, array));
}

const char *watched_load(Translator *translator, const Expr *array, const char *address) {
    bool is_lent = translator->watches.in_callees && !translator->is_definition;
    if (array->type.rank == 2 || !(is_lent || (is_watched(translator, expr_base(array)) &&
                                               starts_unwritten(translator, expr_base(array))))) {
        return address;
    }
    return TEXT(translator, "%s(ls_run_, %s, %s, %zu, %s)", is_lent ? "ls_read_any" : "ls_read",
                is_lent ? "ls_watches" : watch_of(translator, array), address,
                type_size(array->type.element), place_of_array(translator, array));
}

const char *watched_bytes(Translator *translator, const Expr *slice, const char *text) {
    return is_watched(translator, expr_base(slice))
               ? TEXT(translator, "ls_read_bytes(ls_run_, ls_watches, %s, %s)", text,
                      place_of_array(translator, slice))
               : text;
}

const char *watched_store(Translator *translator, const Stmt *store, const char *address) {
    const Expr *array = store->place->operands.items[0];
    if (!is_watched(translator, expr_base(array))) {
        return address;
    }
    return TEXT(translator, "ls_write(ls_run_, %s, %s, %zu, ls_settled, ls_iteration, %s, %s)",
                watch_of(translator, array), address, type_size(array->type.element),
                store->distinct ? "true" : "false", place_of_array(translator, array));
}
