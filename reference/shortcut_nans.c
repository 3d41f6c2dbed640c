/* Arithmetic gives only the one tidy NaN, which costs a test after each operation. But arithmetic
 * and comparisons cannot tell one NaN from another, so a shortcut leaves out the test until a
 * result is put to some other use. */
#include <math.h>

#include "reference/translator.h"

static bool is_float(Type type) {
    return type.rank == 0 && type_is_float(type.element);
}

static bool is_arithmetic(const Expr *expr) {
    return is_float(expr->type) && (expr->op == OP_ADD || expr->op == OP_SUBTRACT ||
                                    expr->op == OP_MULTIPLY || expr->op == OP_DIVIDE);
}

bool ignores_nan_bits(const Expr *expr) {
    return is_arithmetic(expr) || (operator_compares(expr->op) && expr->op != OP_SAME);
}

/* Whether the definition gives it no NaN but the tidy one. */
static bool has_tidy_value(const Expr *expr, const bool *is_untidy) {
    if (expr->kind == EXPR_CONSTANT) {
        return !isnan(value_to_double(expr->type.element, expr->value));
    }
    return expr->kind == EXPR_VARIABLE ? is_untidy[expr->variable->id] : is_arithmetic(expr);
}

static bool strike_out(const Variable *variable, bool *is_untidy) {
    bool was_untidy = is_untidy[variable->id];
    is_untidy[variable->id] = false;
    return was_untidy;
}

/* Strikes out each variable that may be given another NaN, and says whether there was one. */
static bool strike_out_in(const Block *block, bool *is_untidy) {
    bool any = false;
    for (int i = 0; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        if (stmt->variable != NULL && is_untidy[stmt->variable->id] &&
            (stmt->kind != STMT_ASSIGN || !has_tidy_value(stmt->value, is_untidy))) {
            any |= strike_out(stmt->variable, is_untidy);
        }
        for (int k = 0; k < stmt->results.count; k++) {
            any |= strike_out(stmt->results.items[k], is_untidy);
        }
        any |= strike_out_in(&stmt->body, is_untidy);
        any |= strike_out_in(&stmt->otherwise, is_untidy);
    }
    return any;
}

/* Counts each variable's reads, less those that ignore the bits of a NaN. */
static void count_telling_reads(const Expr *expr, void *data) {
    int *reads = data;
    if (expr->kind == EXPR_VARIABLE) {
        reads[expr->variable->id]++;
    }
    for (int i = 0; i < expr->operands.count && ignores_nan_bits(expr); i++) {
        if (expr->operands.items[i]->kind == EXPR_VARIABLE) {
            reads[expr->operands.items[i]->variable->id]--;
        }
    }
}

static void count_in(const Block *block, int *reads) {
    for (int i = 0; i < block->count; i++) {
        stmt_walk_exprs(block->items[i], count_telling_reads, reads);
        count_in(&block->items[i]->body, reads);
        count_in(&block->items[i]->otherwise, reads);
    }
}

/* A float may be untidy if tidying it at each read gives its value back, or if no read can tell. */
void choose_untidy(Translator *translator) {
    const Function *function = translator->function;
    bool *is_untidy =
        workspace_allocate(translator->workspace, (size_t)function->variables.count, sizeof(bool));
    translator->is_untidy = is_untidy;
    if (!takes_shortcuts(translator)) {
        return;
    }
    for (int i = function->parameter_count; i < function->variables.count; i++) {
        is_untidy[i] = is_float(function->variables.items[i]->type);
    }
    while (strike_out_in(&function->body, is_untidy)) {
    }
    int *reads =
        workspace_allocate(translator->workspace, (size_t)function->variables.count, sizeof(int));
    count_in(&function->body, reads);
    for (int i = function->parameter_count; i < function->variables.count; i++) {
        is_untidy[i] |= is_float(function->variables.items[i]->type) && reads[i] == 0;
    }
}

const char *translate_untidy(Translator *translator, const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE && translator->is_untidy[expr->variable->id]) {
        translator->uses[expr->variable->id] |= USES_VALUE;
        return translator->names[expr->variable->id];
    }
    if (!takes_shortcuts(translator) || !is_arithmetic(expr)) {
        return translate_expr(translator, expr);
    }
    const char *left = translate_untidy(translator, expr->operands.items[0]);
    const char *right = translate_untidy(translator, expr->operands.items[1]);
    return TEXT(translator, "ls_untidy_%s_%s(%s, %s)", operator_facts(expr->op)->in_c,
                type_name(expr->type.element), c_unbracketed(translator->workspace, left),
                c_unbracketed(translator->workspace, right));
}
