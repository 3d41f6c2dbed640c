#include <stdlib.h>

#include "harness/rounding/walk.h"
#include "specs/lang/evaluate.h"
#include "specs/lang/types.h"

#define IN_DOUBT ((Whole){0, true})

static Whole whole_of(Truth truth) {
    return (Whole){truth == SURELY_TRUE, truth == EITHER_WAY};
}

static Whole operate_on_wholes(Operator op, ls_type type, Whole a, Whole b) {
    /* One side may decide these alone. */
    if ((op == OP_AND || op == OP_OR) && !b.in_doubt && b.bits == (op == OP_OR))
        return b;
    if (a.in_doubt || b.in_doubt)
        return IN_DOUBT;
    uint64_t bits =
        op == OP_ADD ? a.bits + b.bits /* nearly every subscript */
        : op == OP_MULTIPLY
            ? a.bits * b.bits
            : evaluate_operator(op, type, (ls_value){.u = a.bits}, (ls_value){.u = b.bits}).u;
    return (Whole){bits, false};
}

void operate(Operator op, ls_type type, Slot *a, Slot *b) {
    if (!is_real((Type){type, 0})) {
        a->whole = operate_on_wholes(op, type, a->whole, b->whole);
        return;
    }
    if (op == OP_SUBTRACT || op == OP_NEGATE)
        estimate_negate(&b->real);
    if (op == OP_DIVIDE)
        estimate_invert(type, &b->real);
    if (op == OP_ADD || op == OP_SUBTRACT)
        estimate_add(type, &a->real, &b->real);
    else if (op == OP_MULTIPLY || op == OP_DIVIDE)
        estimate_multiply(type, &a->real, &b->real);
    else if (op == OP_MIN || op == OP_MAX)
        estimate_set(&a->real, enclosure_select(op == OP_MIN ? OP_LESS : OP_GREATER, a->real.set,
                                                b->real.set));
    else if (op != OP_NEGATE)
        estimate_set(&a->real, enclosure_function(op, type, a->real.set, b->real.set));
}

static Whole test_floats(const Expr *expr, Enclosure a, Enclosure b) {
    Truth truth = enclosure_test(expr->op, a, b);
    if (truth == EITHER_WAY && (expr->op == OP_EQUAL || expr->op == OP_NOT_EQUAL) &&
        expr_equal(expr->operands.items[0], expr->operands.items[1])) {
        Whole is_nan = whole_of(enclosure_test(OP_ISNAN, a, a));
        return (Whole){is_nan.bits == (expr->op == OP_NOT_EQUAL), is_nan.in_doubt};
    }
    return whole_of(truth);
}

static void walk_operation(Frame *frame, const Expr *expr, Slot *result) {
    const Expr *const *operands = expr->operands.items;
    ls_type type = operands[0]->type.element;
    Slot second;
    Slot *other = expr->kind == EXPR_UNARY ? result : &second;
    walk_value(frame, operands[0], result);
    if ((expr->op == OP_AND || expr->op == OP_OR) && !result->whole.in_doubt &&
        result->whole.bits == (expr->op == OP_OR))
        return;
    if (expr->kind != EXPR_UNARY)
        walk_value(frame, operands[1], &second);
    if (!is_real(operands[0]->type)) {
        result->whole = operate_on_wholes(expr->op, type, result->whole, other->whole);
    } else if (!is_real(expr->type)) {
        result->whole = test_floats(expr, result->real.set, other->real.set);
    } else if (expr->op == OP_POWER && other->whole.in_doubt) {
        doubt_value(expr->type, result);
    } else if (expr->op == OP_POWER) {
        estimate_raise(type, &result->real, (int64_t)other->whole.bits);
    } else if (expr->op == OP_FMA) {
        operate(OP_MULTIPLY, type, result, &second);
        walk_value(frame, operands[2], &second);
        operate(OP_ADD, type, result, &second);
    } else if (expr->op == OP_MULTIPLY && result->real.set.low < 0 && result->real.set.high > 0 &&
               expr_equal(operands[0], operands[1])) {
        estimate_square(type, &result->real);
    } else {
        operate(expr->op, type, result, other);
    }
}

static Whole truncate_set(ls_type to, Enclosure set) {
    if (to == LS_BOOL)
        return whole_of(enclosure_test(OP_NOT_EQUAL, set, enclosure_of(0)));
    ls_type wide = to == LS_UINT64 ? to : LS_INT64;
    double corners[MOST_CORNERS] = {0};
    int count = list_corners(LS_FLOAT64, set, corners);
    ls_value first = evaluate_cast(LS_FLOAT64, wide, (ls_value){.f64 = corners[0]});
    for (int i = 1; i < count; i++)
        if (evaluate_cast(LS_FLOAT64, wide, (ls_value){.f64 = corners[i]}).u != first.u)
            return IN_DOUBT;
    return (Whole){evaluate_cast(wide, to, first).u, false};
}

static Enclosure around(ls_type type, double x) {
    return round_outward(type, (Enclosure){nextafter(x, -INFINITY), nextafter(x, INFINITY), 0});
}

static void walk_cast(Frame *frame, const Expr *expr, Slot *result) {
    const Expr *operand = expr->operands.items[0];
    ls_type from = operand->type.element;
    walk_value(frame, operand, result);
    if (is_real(operand->type) && is_real(expr->type)) {
        estimate_convert(from, expr->target, &result->real);
    } else if (is_real(operand->type)) {
        result->whole = truncate_set(expr->target, result->real.set);
    } else if (result->whole.in_doubt) {
        doubt_value(expr->type, result);
    } else if (is_real(expr->type)) {
        double x = value_to_double(from, (ls_value){.u = result->whole.bits});
        estimate_set(&result->real, fabs(x) < 0x1p53 ? round_outward(expr->target, enclosure_of(x))
                                                     : around(expr->target, x));
        result->real.is_total = x == 0 && operand->kind == EXPR_CONSTANT;
    } else {
        result->whole.bits =
            evaluate_cast(from, expr->target, (ls_value){.u = result->whole.bits}).u;
    }
}

static void walk_choice(Frame *frame, const Expr *expr, Slot *result) {
    Whole condition = walk_whole(frame, expr->operands.items[0]);
    walk_value(frame, expr->operands.items[condition.bits ? 1 : 2], result);
    if (!condition.in_doubt)
        return;
    Slot other;
    walk_value(frame, expr->operands.items[condition.bits ? 2 : 1], &other);
    if (is_real(expr->type))
        estimate_set(&result->real, enclosure_union(result->real.set, other.real.set));
    else
        doubt_value(expr->type, result);
}

static View walk_slice(Frame *frame, const Expr *expr) {
    View view = walk_view(frame, expr->operands.items[0]);
    Whole from = walk_whole(frame, expr->operands.items[1]);
    Whole to = walk_whole(frame, expr->operands.items[2]);
    if (from.in_doubt || to.in_doubt)
        return (View){0};
    if ((int64_t)to.bits <= (int64_t)from.bits)
        return (View){view.array, 0, 0};
    if (from.bits > to.bits || to.bits > (uint64_t)view.length)
        return (View){0};
    return (View){view.array, view.first + (int64_t)from.bits, (int64_t)(to.bits - from.bits)};
}

static void walk_element(Frame *frame, const Expr *expr, Slot *result) {
    View view = walk_view(frame, expr->operands.items[0]);
    Whole index = walk_whole(frame, expr->operands.items[1]);
    if (expr->type.rank == 0)
        array_load(view, index, expr->type.element, result);
    else if (index.in_doubt || index.bits >= (uint64_t)view.length)
        result->view = (View){0};
    else
        result->view =
            (View){&view.array->rows[index.bits], 0, view.array->rows[index.bits].length};
}

/* Another implementation may hold a literal such as 0.1 in a wider type. */
static void walk_constant(const Expr *expr, Slot *result) {
    if (!is_real(expr->type)) {
        result->whole = (Whole){expr->value.u, false};
        return;
    }
    double x = value_to_double(expr->type.element, expr->value);
    estimate_set(&result->real, expr->is_rounded ? around(expr->type.element, x) : enclosure_of(x));
    result->real.is_total = x == 0;
}

void walk_value(Frame *frame, const Expr *expr, Slot *result) {
    switch (expr->kind) {
    case EXPR_CONSTANT:
        walk_constant(expr, result);
        return;
    case EXPR_VARIABLE:
        *result = frame->variables[expr->variable->id];
        return;
    case EXPR_ELEMENT:
        walk_element(frame, expr, result);
        return;
    case EXPR_SLICE:
        result->view = walk_slice(frame, expr);
        return;
    case EXPR_LENGTH: {
        View view = walk_view(frame, expr->operands.items[0]);
        result->whole = (Whole){(uint64_t)view.length, !view.array};
        return;
    }
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_TERNARY:
        walk_operation(frame, expr, result);
        return;
    case EXPR_CHOICE:
        walk_choice(frame, expr, result);
        return;
    case EXPR_CAST:
        walk_cast(frame, expr, result);
        return;
    case EXPR_CALL:
        walk_call(frame, expr->function, &expr->operands, result);
        return;
    }
    abort();
}

Whole walk_whole(Frame *frame, const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE)
        return frame->variables[expr->variable->id].whole;
    Slot slot;
    walk_value(frame, expr, &slot);
    return slot.whole;
}

View walk_view(Frame *frame, const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE)
        return frame->variables[expr->variable->id].view;
    Slot slot;
    walk_value(frame, expr, &slot);
    return slot.view;
}
