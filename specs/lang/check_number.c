/* The rules for numbers: literals, which types mix, and what each operator takes. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "specs/lang/checker.h"

static Expr *literal(Checker *checker, ls_type type, ls_value value, const char *spelling,
                     Position position) {
    Expr *expr = expr_new(checker->workspace, EXPR_CONSTANT, scalar_type(type), position, NULL);
    expr->value = value;
    expr->literal = spelling;
    expr->weak = type_is_float(type);
    expr->is_rounded = expr->weak && isfinite(value_to_double(type, value)) &&
                       value_to_double(type, value) != strtold(spelling, NULL);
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

const Expr *with_weakness(Checker *checker, const Expr *value, bool weak) {
    if (value->weak == weak) {
        return value;
    }
    Expr *copy = NEW(checker->workspace, Expr);
    *copy = *value;
    copy->weak = weak;
    return copy;
}

bool is_literal(const Expr *value) {
    return value->literal != NULL ||
           (value->kind == EXPR_CHOICE && is_literal(value->operands.items[1]) &&
            is_literal(value->operands.items[2]));
}

static const Expr *adapt_literal(Checker *checker, const Expr *value, ls_type wanted) {
    ls_value converted = {.array = {NULL, 0}};
    if (type_is_float(wanted)) {
        converted = float_from_text(wanted, value->literal);
        if (isinf(value_to_double(wanted, converted)) &&
            !isinf(value_to_double(value->type.element, value->value))) {
            REJECT(checker, value, "%s is too large for %s", value->literal, type_name(wanted));
        }
    } else if (value->type.element == LS_INT64 && value->value.i >= 0 &&
               value->value.u <= type_highest(wanted)) {
        converted.i = value->value.i;
    } else {
        return value;
    }
    Expr *settled =
        literal(checker, type_facts(wanted)->widened, converted, value->literal, value->position);
    settled->literal = NULL;
    settled->weak = wanted == LS_FLOAT64;
    return settled;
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

const Expr *convert(Checker *checker, const Expr *value, Type type) {
    value = adapt(checker, value, type);
    ls_type from = value->type.element;
    if (type.rank > 0 || value->type.rank > 0 || !type_is_float(type.element) ||
        from == type.element ||
        (type_is_float(from) && !value->weak && type_size(from) > type_size(type.element))) {
        return value;
    }
    return with_weakness(checker, expr_cast(checker->workspace, type.element, value),
                         !type_is_float(from) && type.element == LS_FLOAT64);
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
    for (int side = 0; side < 2; side++) {
        const Expr **mine = side == 0 ? left : right;
        const Expr *other = side == 0 ? *right : *left;
        if (!other->weak || !type_is_float((*mine)->type.element)) {
            *mine = convert(checker, *mine, other->type);
        }
        if ((*mine)->kind == EXPR_VARIABLE && other->type.element == LS_UINT64 &&
            retype(checker, (*mine)->variable, other)) {
            *mine = expr_cast(checker->workspace, LS_UINT64, *mine);
        }
    }
    if (!type_equal((*left)->type, (*right)->type)) {
        reject(checker->workspace, position, "cannot mix %s and %s; cast one of them",
               type_describe(checker->workspace, (*left)->type),
               type_describe(checker->workspace, (*right)->type));
    }
}

static const Expr *check_power(Checker *checker, const Expr *base, const Expr *exponent,
                               Position position) {
    if (type_is_float(exponent->type.element)) {
        unify(checker, &base, &exponent, position);
        return expr_binary(checker->workspace, OP_REAL_POWER, base, exponent);
    }
    if (exponent->literal != NULL && exponent->value.i < 0 && !type_is_float(base->type.element)) {
        base = convert(checker, base, scalar_type(LS_FLOAT64));
    }
    return expr_binary(checker->workspace, OP_POWER, base,
                       exponent->type.element == LS_INT64
                           ? exponent
                           : expr_cast(checker->workspace, LS_INT64, exponent));
}

const Expr *check_operation(Checker *checker, Operator op, const Expr *left, const Expr *right,
                            Position position) {
    Workspace *workspace = checker->workspace;
    const char *spelling = operator_facts(op)->spelling;
    if (left->type.rank > 0 || right->type.rank > 0) {
        reject(workspace, position, "`%s` takes single values, not arrays", spelling);
    }
    if (operator_class(op) == OPERATOR_POWER) {
        return check_power(checker, to_number(checker, left), to_number(checker, right), position);
    }
    bool shifts = operator_class(op) == OPERATOR_SHIFT;
    if (shifts || operator_class(op) == OPERATOR_ARITHMETIC) {
        left = to_number(checker, left);
        right = to_number(checker, right);
    }
    if (shifts && type_is_integer(left->type.element) && type_is_integer(right->type.element)) {
        right = expr_cast(workspace, left->type.element, right);
    }
    unify(checker, &left, &right, position);
    bool is_float = type_is_float(left->type.element);
    op = is_float && op == OP_MODULO ? OP_REAL_MODULO : op;
    if (!is_float && operator_facts(op)->takes == TAKES_FLOATS) {
        reject(workspace, position, "`%s` is for floats; %scast to a float type", spelling,
               op == OP_DIVIDE ? "use `//`, or " : "");
    }
    if (is_float && operator_facts(op)->takes == TAKES_INTEGERS) {
        reject(workspace, position, "`%s` is for integers, not %s", spelling,
               type_name(left->type.element));
    }
    return expr_binary(workspace, op, left, right);
}

const Expr *to_storable(Checker *checker, const Expr *value, ls_type element) {
    Workspace *workspace = checker->workspace;
    value = convert(checker, value, scalar_type(element));
    bool wraps = type_is_integer(element) && !type_is_float(value->type.element);
    if (value->type.rank > 0 || (!wraps && !type_equal(value->type, scalar_type(element)))) {
        REJECT(checker, value, "cannot store %s as %s%s", type_describe(workspace, value->type),
               type_name(element), value->type.rank > 0 ? "" : "; cast it");
    }
    return type_equal(value->type, scalar_type(element))
               ? value
               : expr_cast(workspace, type_facts(element)->widened, value);
}
