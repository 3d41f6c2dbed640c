/* The rules for numbers: literals, which types mix, and what each operator takes. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "specs/lang/checker.h"

static const Expr *literal(Checker *checker, ls_type type, ls_value value, const char *spelling,
                           Position position) {
    Expr *expr = expr_new(checker->workspace, EXPR_CONSTANT, scalar_type(type), position, NULL);
    expr->value = value;
    expr->literal = spelling;
    return expr;
}

const Expr *literal_float(Checker *checker, const char *spelling, Position position) {
    return literal(checker, LS_FLOAT64, (ls_value){.f64 = strtod(spelling, NULL)}, spelling,
                   position);
}

const Expr *check_number(Checker *checker, const Syntax *syntax, bool negated) {
    char *spelling = workspace_format(checker->workspace, "%s%s", negated ? "-" : "", syntax->text);
    char *end = spelling;
    for (const char *from = spelling; *from != '\0'; from++) {
        *end = *from;
        end += *from != '_';
    }
    *end = '\0';

    const char *digits = spelling + negated;
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, strpbrk(digits, "xX") != NULL ? 16 : 10);
    if (*end != '\0') {
        (void)strtod(digits, &end);
        if (*end != '\0') {
            REJECT(checker, syntax, "`%s` is not a number", syntax->text);
        }
        if (isinf(strtod(digits, NULL))) {
            REJECT(checker, syntax, "%s is too large for float64; write `inf`", spelling);
        }
        return literal_float(checker, spelling, syntax->position);
    }
    if (errno == ERANGE || (negated && magnitude > (uint64_t)INT64_MAX + 1)) {
        REJECT(checker, syntax, "%s does not fit in 64 bits", spelling);
    }
    return literal(checker, !negated && magnitude > INT64_MAX ? LS_UINT64 : LS_INT64,
                   (ls_value){.u = negated ? -magnitude : magnitude},
                   magnitude == 0 ? "0" : spelling, syntax->position);
}

static bool is_literal(const Expr *value) {
    return value->literal != NULL ||
           (value->kind == EXPR_CHOICE && is_literal(value->operands.items[1]) &&
            is_literal(value->operands.items[2]));
}

static const Expr *adapt_literal(Checker *checker, const Expr *value, ls_type wanted) {
    ls_value converted = {.array = {NULL, 0}};
    if (wanted == LS_FLOAT32) {
        converted.f32 = strtof(value->literal, NULL);
        if (isinf(converted.f32) && !isinf(value->value.f64)) {
            REJECT(checker, value, "%s is too large for float32", value->literal);
        }
    } else if (wanted == LS_FLOAT64) {
        converted.f64 = strtod(value->literal, NULL);
    } else if (value->type.element == LS_INT64 && value->value.i >= 0 &&
               value->value.u <= type_highest(wanted)) {
        converted.i = value->value.i;
    } else {
        return value;
    }
    return expr_constant(checker->workspace, wanted, converted, value->position);
}

const Expr *adapt(Checker *checker, const Expr *value, Type type) {
    if (type_equal(value->type, type) || type.rank > 0 || value->type.rank > 0) {
        return value;
    }
    if (value->literal != NULL) {
        return adapt_literal(checker, value, type.element);
    }
    if (is_literal(value)) {
        const Expr *yes = adapt(checker, value->operands.items[1], type);
        const Expr *no = adapt(checker, value->operands.items[2], type);
        if (type_equal(yes->type, type) && type_equal(no->type, type)) {
            return expr_new(checker->workspace, EXPR_CHOICE, type, value->position,
                            (const Expr *[]){value->operands.items[0], yes, no, NULL});
        }
    }
    return type.element == LS_INT64 ? to_number(checker, value) : value;
}

const Expr *to_number(Checker *checker, const Expr *value) {
    if (value->type.element != LS_BOOL || value->type.rank > 0) {
        return value;
    }
    return value->kind == EXPR_CONSTANT
               ? expr_integer(checker->workspace, value->value.i, value->position)
               : expr_cast(checker->workspace, LS_INT64, value);
}

const Expr *to_truth(Checker *checker, const Expr *value) {
    return expr_cast(checker->workspace, LS_BOOL, value);
}

void unify(Checker *checker, const Expr **left, const Expr **right, Position position) {
    if (type_equal((*left)->type, (*right)->type)) {
        return;
    }
    *left = to_number(checker, *left);
    *right = adapt(checker, to_number(checker, *right), (*left)->type);
    *left = adapt(checker, *left, (*right)->type);
    if (!type_equal((*left)->type, (*right)->type)) {
        reject(checker->workspace, position, "cannot mix %s and %s; cast one of them",
               type_describe(checker->workspace, (*left)->type),
               type_describe(checker->workspace, (*right)->type));
    }
}

const Expr *check_operation(Checker *checker, Operator op, const Expr *left, const Expr *right,
                            Position position) {
    Workspace *workspace = checker->workspace;
    const char *spelling = operator_spelling(op);
    if (left->type.rank > 0 || right->type.rank > 0) {
        reject(workspace, position, "`%s` takes single values, not arrays", spelling);
    }
    if (op <= OP_SHIFT_RIGHT) {
        left = to_number(checker, left);
        right = to_number(checker, right);
    }
    bool shifts = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
    if (shifts && type_is_integer(left->type.element) && type_is_integer(right->type.element)) {
        right = expr_cast(workspace, left->type.element, right);
    }
    unify(checker, &left, &right, position);
    bool is_float = type_is_float(left->type.element);
    if (op == OP_DIVIDE && !is_float) {
        reject(workspace, position, "`/` is for floats; use `//`, or cast to a float type");
    }
    if (is_float && (shifts || op == OP_FLOOR_DIVIDE || op == OP_MODULO ||
                     (op >= OP_BIT_AND && op <= OP_BIT_XOR))) {
        reject(workspace, position, "`%s` is for integers, not %s", spelling,
               type_name(left->type.element));
    }
    return expr_binary(workspace, op, left, right);
}

const Expr *to_storable(Checker *checker, const Expr *value, ls_type element) {
    Workspace *workspace = checker->workspace;
    value = adapt(checker, value, scalar_type(element));
    bool wraps = type_is_integer(element) && !type_is_float(value->type.element);
    if (value->type.rank > 0 || (!wraps && value->type.element != element)) {
        REJECT(checker, value, "cannot store %s as %s%s", type_describe(workspace, value->type),
               type_name(element), value->type.rank > 0 ? "" : "; cast it");
    }
    return type_equal(value->type, scalar_type(element))
               ? value
               : expr_cast(workspace, type_widened(element), value);
}
