/* A correct spec can ask what a type decides, such as `x < 0` of a uint32, and C's compilers warn
 * of that. They judge one expression at a time and do not look into calls, so plain code passes
 * such an operand through a function that only returns it. */
#include "reference/translator.h"
#include "specs/lang/intervals.h"

/* Whether a compiler can tell no more of it than its type, or its value if it is a constant. */
static bool is_simple(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_CAST:
    case EXPR_CHOICE:
        return false;
    case EXPR_UNARY:
    case EXPR_BINARY:
        return operator_has_helper(expr->op);
    default:
        return true;
    }
}

static Interval interval_of(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT ? interval_of_constant(expr)
                                       : interval_of_type(expr_narrow_type(expr));
}

static bool is_decided(const Expr *comparison) {
    const Expr *left = comparison->operands.items[0], *right = comparison->operands.items[1];
    Interval outcome = interval_of_operation(comparison, interval_of(left), interval_of(right));
    return outcome.low == outcome.high || expr_equal(left, right);
}

/* What a condition tests: the `x` of `x`, `not x` and `x < 3`. */
static const Expr *subject_of(const Expr *condition) {
    const Expr *const *operands = condition->operands.items;
    if (condition->op == OP_NOT || condition->kind == EXPR_CAST) {
        return subject_of(operands[0]);
    }
    if (operator_compares(condition->op) && operands[0]->kind == EXPR_CONSTANT) {
        return subject_of(operands[1]);
    }
    if (operator_compares(condition->op) && operands[1]->kind == EXPR_CONSTANT) {
        return subject_of(operands[0]);
    }
    return condition;
}

static bool draws_warning(const Expr *expr, int index) {
    const Expr *const *operands = expr->operands.items;
    const Expr *operand = operands[index];
    if (expr->kind == EXPR_CAST || expr->op == OP_INVERT) {
        return !is_simple(operand) || expr_narrow_type(operand) == LS_BOOL;
    }
    if (expr->kind != EXPR_BINARY || operator_has_helper(expr->op)) {
        return false;
    }
    if (operator_compares(expr->op)) {
        return !is_simple(operand) || is_decided(expr);
    }
    if (operator_class(expr->op) == OPERATOR_LOGIC) { /* such as `x < 3 and x > 5` */
        return index == 1 && expr_equal(subject_of(operands[0]), subject_of(operand));
    }
    return operands[0]->kind == EXPR_CONSTANT && operands[1]->kind == EXPR_CONSTANT; /* `2 ^ 8` */
}

const char *quiet_operand(Translator *translator, const Expr *expr, int operand, const char *text) {
    ls_type type = expr->operands.items[operand]->type.element;
    if (translator->checked || type_is_float(type)) {
        return text;
    }
    if (type == LS_BOOL && operator_class(expr->op) == OPERATOR_BITWISE) { /* `&&` is not meant */
        return TEXT(translator, "(int)%s", text);
    }
    return draws_warning(expr, operand) ? TEXT(translator, "ls_value_%s(%s)", type_name(type),
                                               c_unbracketed(translator->workspace, text))
                                        : text;
}
