#include "specs/lang/intervals.h"

#include "specs/lang/types.h"

static Wide least(Wide a, Wide b) {
    return a < b ? a : b;
}

static Wide greatest(Wide a, Wide b) {
    return a > b ? a : b;
}

static bool is_empty(Interval interval) {
    return interval.low > interval.high;
}

Interval interval_of_type(ls_type type) {
    return type_is_float(type) ? (Interval){INT64_MIN, UINT64_MAX}
                               : (Interval){type_lowest(type), type_highest(type)};
}

Interval interval_of_constant(const Expr *constant) {
    ls_type type = constant->type.element;
    Wide value = type == LS_UINT64 ? (Wide)constant->value.u : (Wide)constant->value.i;
    return type_is_float(type) ? interval_of_type(type) : (Interval){value, value};
}

bool interval_has(Interval interval, Wide value) {
    return interval.low <= value && value <= interval.high;
}

Interval interval_join(Interval a, Interval b) {
    if (is_empty(a) || is_empty(b))
        return is_empty(a) ? b : a;
    return (Interval){least(a.low, b.low), greatest(a.high, b.high)};
}

/* What does not fit wraps, and may then be anything. */
static Interval fitted(Interval exact, ls_type type) {
    Interval all = interval_of_type(type);
    return exact.low >= all.low && exact.high <= all.high ? exact : all;
}

static Interval truth(bool always, bool sometimes) {
    return (Interval){always, sometimes};
}

static Interval negated(Interval value) {
    return truth(!value.high, !value.low);
}

static Interval less(Interval a, Interval b) {
    return truth(a.high < b.low, a.low < b.high);
}

static Interval equal(Interval a, Interval b) {
    return truth(a.low == b.high && a.high == b.low, a.low <= b.high && b.low <= a.high);
}

static Interval unwrapped(const Expr *expr, Interval a, Interval b) {
    switch (expr->op) {
    case OP_ADD:
        return (Interval){a.low + b.low, a.high + b.high};
    case OP_SUBTRACT:
        return (Interval){a.low - b.high, a.high - b.low};
    case OP_NEGATE:
        return (Interval){-a.high, -a.low};
    case OP_MIN:
        return (Interval){least(a.low, b.low), least(a.high, b.high)};
    case OP_MAX:
        return (Interval){greatest(a.low, b.low), greatest(a.high, b.high)};
    case OP_EQUAL:
        return equal(a, b);
    case OP_NOT_EQUAL:
        return negated(equal(a, b));
    case OP_LESS:
        return less(a, b);
    case OP_LESS_EQUAL:
        return negated(less(b, a));
    case OP_GREATER:
        return less(b, a);
    case OP_GREATER_EQUAL:
        return negated(less(a, b));
    case OP_NOT:
        return negated(a);
    default:
        return interval_of_type(expr->type.element);
    }
}

Interval interval_of_operation(const Expr *expr, Interval left, Interval right) {
    ls_type type = expr->kind == EXPR_CAST ? expr->target : expr->type.element;
    if (is_empty(left) || (expr->kind == EXPR_BINARY && is_empty(right)))
        return NO_VALUES;
    if (type_is_float(type) || type_is_float(expr->operands.items[0]->type.element))
        return interval_of_type(type);
    if (expr->kind != EXPR_CAST)
        return fitted(unwrapped(expr, left, right), type);
    return type == LS_BOOL ? negated(equal(left, (Interval){0, 0})) : fitted(left, type);
}
