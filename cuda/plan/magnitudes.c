/* Tells the numbers that are modest from those that may be vast. */
#include "cuda/plan/loops.h"

enum {
    MOST_HOPS = 8, /* from a variable to its values */
    MOST_LOOKUPS = 200,
    LARGEST_FACTOR = 64
};

typedef enum Sides {
    ABOVE = 1,
    BELOW = 2,
    BOTH = ABOVE | BELOW
} Sides;

typedef struct Scope {
    const Planner *planner;
    const Block *code;
    int hops;
    int lookups;
} Scope;

static bool is_modest(Scope *scope, const Expr *expr, Sides sides);

static bool is_constant_in(const Expr *expr, int64_t low, int64_t high) {
    return expr->kind == EXPR_CONSTANT && type_is_integer(expr->type.element) &&
           expr->value.i >= (expr->type.element == LS_UINT64 && low < 0 ? 0 : low) &&
           expr->value.i <= high;
}

/* Whether `length` is `expr`, give or take a constant term and a small factor. */
static bool grows_with(const Expr *length, const Expr *expr) {
    bool scales = length->op == OP_MULTIPLY || length->op == OP_FLOOR_DIVIDE;
    bool found = expr_equal(length, expr);
    for (int side = 0; side < 2 && (scales || length->op == OP_ADD || length->op == OP_SUBTRACT);
         side++) {
        found |=
            (side == 0 || length->op == OP_ADD || length->op == OP_MULTIPLY) &&
            is_constant_in(length->operands.items[1 - side], 1, scales ? LARGEST_FACTOR : MODEST) &&
            grows_with(length->operands.items[side], expr);
    }
    return found;
}

static bool is_declared_length(const Planner *planner, const Expr *expr) {
    bool found = false;
    for (int i = 0; i < planner->definition->parameter_count; i++) {
        found |= planner->lengths[i].count > 0 && grows_with(planner->lengths[i].items[0], expr);
    }
    return found;
}

/* Goes by all that it is ever set to, but for the statements of `except`, which may be NULL. */
static bool holds_modest(Scope *scope, const Variable *variable, Sides sides, const Block *except) {
    bool modest = variable->kind == VARIABLE_LOCAL && scope->hops < MOST_HOPS &&
                  scope->lookups++ < MOST_LOOKUPS;
    scope->hops++;
    for (int i = 0; i < scope->code->count && modest; i++) {
        const Stmt *stmt = scope->code->items[i];
        if (except != NULL && stmt == except->items[0]) {
            i += except->count - 1;
        } else if (stmt->variable == variable) {
            modest = stmt->kind == STMT_FOR
                         ? is_modest(scope, stmt->values.items[0], sides) &&
                               is_modest(scope, stmt->values.items[1], sides)
                         : stmt->kind == STMT_ASSIGN && is_modest(scope, stmt->value, sides);
        }
        for (int k = 0; k < stmt->results.count; k++) {
            modest &= stmt->results.items[k] != variable;
        }
    }
    scope->hops--;
    return modest;
}

static bool is_modest_operation(Scope *scope, const Expr *expr, Sides sides) {
    const Expr *left = expr->operands.items[0];
    const Expr *right = expr->operands.items[expr->operands.count - 1];
    switch (expr->op) {
    case OP_MIN:
    case OP_MAX: {
        Sides capped = expr->op == OP_MIN ? ABOVE : BELOW;
        Sides open = sides & ~capped;
        return (open == 0 || (is_modest(scope, left, open) && is_modest(scope, right, open))) &&
               (open == sides || is_modest(scope, right, capped) || is_modest(scope, left, capped));
    }
    case OP_ADD:
        /* What is vast on the other side could wrap around. */
        return sides == ABOVE && is_constant_in(right, 0, MODEST)
                   ? is_modest(scope, left, ABOVE)
                   : is_modest(scope, left, BOTH) && is_modest(scope, right, BOTH);
    case OP_SUBTRACT:
    case OP_NEGATE:
    case OP_ABS:
        return expr->type.element == LS_INT64 && is_modest(scope, left, BOTH) &&
               is_modest(scope, right, BOTH);
    case OP_MULTIPLY:
        return (is_constant_in(left, 0, LARGEST_FACTOR) && is_modest(scope, right, BOTH)) ||
               (is_constant_in(right, 0, LARGEST_FACTOR) && is_modest(scope, left, BOTH));
    case OP_FLOOR_DIVIDE:
    case OP_SHIFT_RIGHT:
        return is_modest(scope, left, BOTH);
    case OP_MODULO:
        return is_modest(scope, right, BOTH);
    case OP_BIT_AND:
        return is_constant_in(left, 0, MODEST) || is_constant_in(right, 0, MODEST);
    default:
        return false;
    }
}

static bool is_modest(Scope *scope, const Expr *expr, Sides sides) {
    const Expr *const *operands = expr->operands.items;
    if (type_is_float(expr->type.element)) {
        return false;
    }
    if (expr->kind == EXPR_LENGTH || type_size(expr_narrow_type(expr)) <= 2 ||
        is_declared_length(scope->planner, expr)) {
        return true;
    }
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return is_constant_in(expr, sides & BELOW ? -MODEST : INT64_MIN,
                              sides & ABOVE ? MODEST : INT64_MAX);
    case EXPR_VARIABLE:
        return holds_modest(scope, expr->variable, sides, NULL);
    case EXPR_CHOICE:
        return is_modest(scope, operands[1], sides) && is_modest(scope, operands[2], sides);
    case EXPR_CAST:
        return type_lowest(expr->target) < 0 && is_modest(scope, operands[0], BOTH);
    case EXPR_UNARY:
    case EXPR_BINARY:
        return is_modest_operation(scope, expr, sides);
    default:
        return false;
    }
}

static bool is_short_range(Scope *scope, const Expr *const *range) {
    bool ascends = is_constant_in(range[2], 1, INT64_MAX);
    bool descends = is_constant_in(range[2], INT64_MIN, -1);
    for (int side = 0; side < 2 && ascends && range[1]->op == OP_ADD; side++) {
        const Expr *width = range[1]->operands.items[1 - side];
        if (expr_equal(range[0], range[1]->operands.items[side]) &&
            is_constant_in(width, 0, MODEST)) {
            return true;
        }
    }
    return is_modest(scope, range[0],
                     ascends    ? BELOW
                     : descends ? ABOVE
                                : BOTH) &&
           is_modest(scope, range[1],
                     ascends    ? ABOVE
                     : descends ? BELOW
                                : BOTH);
}

/* Whether `test` compares a counter with a bound that it comes to soon. */
static bool counts_to_bound(Scope *scope, const Stmt *loop, const Expr *test) {
    const Expr *const *operands = test->operands.items;
    if (test->op == OP_AND) {
        return counts_to_bound(scope, loop, operands[0]) ||
               counts_to_bound(scope, loop, operands[1]);
    }
    const Block inside = flatten(scope->planner, &loop->body);
    bool is_ordering = operator_class(test->op) == OPERATOR_ORDERING;
    bool is_less = test->op == OP_LESS || test->op == OP_LESS_EQUAL;
    bool counts = false;
    for (int side = 0; side < 2 && !counts && (is_ordering || test->op == OP_NOT_EQUAL); side++) {
        if (operands[side]->kind != EXPR_VARIABLE || type_is_float(operands[side]->type.element)) {
            continue;
        }
        const Variable *counter = operands[side]->variable;
        const Expr *bound = operands[1 - side];
        Motion motion = motion_of(scope->planner, loop, counter);
        bool rises = is_less == (side == 0);
        if (motion == MOTION_SHRINKS) {
            /* A negative number shrinks to -1, and stays there. */
            bool is_strict = test->op == OP_LESS || test->op == OP_GREATER;
            counts = is_ordering
                         ? !rises && is_constant_in(bound, !is_strict, INT64_MAX)
                         : counter->type.element == LS_UINT64 && is_constant_in(bound, 0, 0);
        } else {
            counts = is_ordering && motion == (rises ? MOTION_RISES : MOTION_FALLS) &&
                     holds_modest(scope, counter, rises ? BELOW : ABOVE, &inside) &&
                     is_modest(scope, bound, rises ? ABOVE : BELOW);
        }
    }
    return counts;
}

bool is_short(const Planner *planner, const Block *code, const Stmt *source) {
    Scope scope = {planner, .code = code};
    const Stmt *loop = loop_of(source);
    return loop->kind == STMT_NEW     ? is_modest(&scope, loop->value, ABOVE)
           : loop->kind == STMT_WHILE ? counts_to_bound(&scope, loop, loop->value)
                                      : is_short_range(&scope, loop->values.items);
}
