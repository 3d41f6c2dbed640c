/* Forms that the plain build writes without a branch, a division or other work that the definition
 * has; a branch on data is mispredicted half of the time. More are in shortcut_loops.c and
 * shortcut_nans.c. The checked build takes none of them, so a check compares each with what was
 * written. Nor does an instrumented build, which must visit what the definition does. */
#include "reference/translator.h"

bool takes_shortcuts(const Translator *translator) {
    return !translator->checked && translator->spec->probes == NULL;
}

static bool is_at_hand(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT || expr->kind == EXPR_VARIABLE;
}

bool tests_changing_data(const Translator *translator, const Expr *test) {
    if (test->kind == EXPR_ELEMENT || test->kind == EXPR_CALL) {
        return !outlasts_iterations(translator, test);
    }
    bool found = false;
    for (int i = 0; i < test->operands.count; i++) {
        found = found || tests_changing_data(translator, test->operands.items[i]);
    }
    return found;
}

/* The k of a constant 2^k, or -1. */
static int exponent_of(const Expr *expr) {
    int64_t value = expr->kind == EXPR_CONSTANT ? expr->value.i : 0;
    return value > 0 && (value & (value - 1)) == 0 ? __builtin_ctzll((uint64_t)value) : -1;
}

static const char *shortcut_limit(Translator *translator, const Expr *test) {
    const Expr *quotient = test->operands.items[1];
    if (quotient->op != OP_FLOOR_DIVIDE || quotient->type.element != LS_INT64 ||
        quotient->operands.items[1]->kind == EXPR_CONSTANT) {
        return NULL;
    }
    return TEXT(translator, "ls_above_quotient(%s, %s, %s)",
                translate_bare(translator, test->operands.items[0]),
                translate_bare(translator, quotient->operands.items[0]),
                translate_bare(translator, quotient->operands.items[1]));
}

/* The float x of `x != 0`, or NULL. */
static const Expr *tested_for_zero(const Expr *test) {
    if (test->op != OP_NOT_EQUAL) {
        return NULL;
    }
    const Expr *zero = test->operands.items[1];
    bool is_zero = zero->kind == EXPR_CONSTANT && type_is_float(zero->type.element) &&
                   value_to_double(zero->type.element, zero->value) == 0;
    return is_zero ? test->operands.items[0] : NULL;
}

static const char *shortcut_zeros(Translator *translator, const Expr *test) {
    const Expr *left = tested_for_zero(test->operands.items[0]);
    const Expr *right = tested_for_zero(test->operands.items[1]);
    if (left == NULL || right == NULL || !type_equal(left->type, right->type)) {
        return NULL;
    }
    return TEXT(translator, "ls_either_%s(%s, %s)", type_name(left->type.element),
                translate_bare(translator, left), translate_bare(translator, right));
}

const char *shortcut_test(Translator *translator, const Expr *test) {
    if (!takes_shortcuts(translator)) {
        return NULL;
    }
    return test->op == OP_GREATER  ? shortcut_limit(translator, test)
           : test->op == OP_BIT_OR ? shortcut_zeros(translator, test)
                                   : NULL;
}

const char *shortcut_expr(Translator *translator, const Expr *expr, const char *const *texts) {
    const Expr *const *operands = expr->operands.items;
    if (!takes_shortcuts(translator) || !type_equal(expr->type, scalar_type(LS_INT64))) {
        return NULL;
    }
    if (expr->kind == EXPR_CHOICE && tests_changing_data(translator, operands[0]) &&
        is_at_hand(operands[1]) && is_at_hand(operands[2])) {
        return TEXT(translator, "ls_pick(%s, %s, %s)", texts[0], texts[1], texts[2]);
    }
    int exponent = expr->kind == EXPR_BINARY ? exponent_of(operands[1]) : -1;
    if (exponent >= 0 && expr->op == OP_FLOOR_DIVIDE) {
        return TEXT(translator, "ls_shr_int64(%s, %d)",
                    spelt_for_division(translator, operands[0], texts[0]), exponent);
    }
    if (exponent >= 0 && expr->op == OP_MODULO) {
        return TEXT(translator, "ls_low_bits(%s, %d)",
                    spelt_for_division(translator, operands[0], texts[0]), exponent);
    }
    return shortcut_product(translator, expr, texts);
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

typedef struct Search {
    const Variable *variable;
    bool found;
} Search;

static void note_mention(const Expr *expr, void *data) {
    Search *search = data;
    search->found |= expr->variable == search->variable;
}

/* Whether `loop` stores to each element of the new array, and reads none. */
static bool fills(const Stmt *loop, const Stmt *made) {
    if (loop->kind != STMT_FOR || !loop->variable->ascends || loop->body.count == 0 ||
        !expr_is_integer(loop->values.items[0], 0) ||
        !expr_equal(loop->values.items[1], made->value)) {
        return false;
    }
    Search read = {made->variable, false};
    for (int i = 0; i < loop->body.count; i++) {
        const Stmt *stmt = loop->body.items[i];
        if (stmt->kind != (i < loop->body.count - 1 ? STMT_ASSIGN : STMT_STORE)) {
            return false;
        }
        expr_walk(stmt->value, note_mention, &read);
    }
    const Stmt *store = loop->body.items[loop->body.count - 1];
    const Expr *const *place = store->place->operands.items;
    return !read.found && store->op == OP_NONE && place[0]->variable == made->variable &&
           place[1]->variable == loop->variable;
}

bool is_filled_at_once(const Translator *translator, const Stmt *made) {
    const Block *body = &translator->function->body;
    for (int i = 1; i < body->count && takes_shortcuts(translator); i++) {
        if (body->items[i - 1] == made) {
            return fills(body->items[i], made);
        }
    }
    return false;
}
