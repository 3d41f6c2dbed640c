/* Forms that the plain build writes without the branch or the division that the definition has,
 * since a branch on data is mispredicted half of the time. The checked build takes none of these,
 * so a check compares each with what was written. Nor does an instrumented build, which must visit
 * what the definition does. */
#include "reference/translator.h"

static bool takes_shortcuts(const Translator *translator) {
    return !translator->checked && translator->spec->probes == NULL;
}

static bool is_at_hand(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT || expr->kind == EXPR_VARIABLE;
}

static void note_data(const Expr *expr, void *found) {
    *(bool *)found |= expr->kind == EXPR_ELEMENT || expr->kind == EXPR_CALL;
}

/* A test of positions alone is well predicted, and quicker as a branch. */
static bool depends_on_data(const Expr *test) {
    bool found = false;
    expr_walk(test, note_data, &found);
    return found;
}

/* The k of a constant 2^k, or -1. */
static int exponent_of(const Expr *expr) {
    int64_t value = expr->kind == EXPR_CONSTANT ? expr->value.i : 0;
    return value > 0 && (value & (value - 1)) == 0 ? __builtin_ctzll((uint64_t)value) : -1;
}

const char *shortcut_expr(Translator *translator, const Expr *expr, const char *const *texts) {
    const Expr *const *operands = expr->operands.items;
    if (!takes_shortcuts(translator) || !type_equal(expr->type, scalar_type(LS_INT64))) {
        return NULL;
    }
    if (expr->kind == EXPR_CHOICE && depends_on_data(operands[0]) && is_at_hand(operands[1]) &&
        is_at_hand(operands[2])) {
        return TEXT(translator, "ls_pick(%s, %s, %s)", texts[0], texts[1], texts[2]);
    }
    int exponent = expr->kind == EXPR_BINARY ? exponent_of(operands[1]) : -1;
    if (exponent >= 0 && expr->op == OP_FLOOR_DIVIDE) {
        return TEXT(translator, "ls_shr_int64(%s, %d)", texts[0], exponent);
    }
    if (exponent >= 0 && expr->op == OP_MODULO) {
        return TEXT(translator, "ls_low_bits(%s, %d)", texts[0], exponent);
    }
    return NULL;
}

/* Whether the statement is `if x > start: yield x`, with the fold's own comparison and default. */
static bool only_filters_by_default(const Stmt *fold, const Stmt *filter) {
    if (filter->kind != STMT_IF || filter->otherwise.count > 0 || filter->body.count != 1) {
        return false;
    }
    const Stmt *yield = filter->body.items[0];
    const Expr *test = filter->value;
    return yield->kind == STMT_YIELD && yield->key == NULL && test->kind == EXPR_BINARY &&
           test->op == fold_facts(fold->fold)->op &&
           expr_equal(test->operands.items[0], yield->value) &&
           expr_equal(test->operands.items[1], fold->value);
}

bool shortcut_extreme(Translator *translator, const Stmt *fold) {
    Workspace *workspace = translator->workspace;
    if (!takes_shortcuts(translator) || fold->value == NULL || !is_at_hand(fold->value) ||
        fold->body.count != 1 || fold->body.items[0]->kind != STMT_FOR) {
        return false;
    }
    Stmt loop = *fold->body.items[0];
    const Block body = loop.body;
    if (body.count == 0 || !only_filters_by_default(fold, body.items[body.count - 1])) {
        return false;
    }
    Stmt start = {STMT_ASSIGN, fold->position, fold->variable, .value = fold->value};
    Stmt step = start;
    step.value = expr_binary(workspace, fold->fold == FOLD_MAX ? OP_MAX : OP_MIN,
                             expr_variable(workspace, fold->variable, fold->position),
                             fold_yield(fold)->value);
    loop.body = (Block){0};
    for (int i = 0; i < body.count; i++) {
        APPEND(workspace, loop.body, i < body.count - 1 ? body.items[i] : &step);
    }
    Block whole = {0};
    APPEND(workspace, whole, &start);
    APPEND(workspace, whole, &loop);
    translate_block(translator, &whole);
    return true;
}
