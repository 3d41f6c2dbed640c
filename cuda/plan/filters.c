/* What the filter of a `min` or `max` proves, which lets its stage use a cheaper fold. */
#include "cuda/plan/planner.h"

/* Whether a condition that holds proves that `key` is not a NaN. */
static bool compares(const Expr *condition, const Expr *key) {
    if (condition->kind != EXPR_BINARY) {
        return false;
    }
    const Expr *left = condition->operands.items[0];
    const Expr *right = condition->operands.items[1];
    if (condition->op == OP_AND) {
        return compares(left, key) || compares(right, key);
    }
    bool is_ordered = condition->op == OP_EQUAL ||
                      (condition->op >= OP_LESS && condition->op <= OP_GREATER_EQUAL);
    return is_ordered && (expr_equal(left, key) || expr_equal(right, key));
}

bool drops_nan(const Stmt *fold) {
    const Stmt *yield = fold_yield(fold);
    bool drops = false;
    for (const Stmt *clause = fold->body.items[0]; clause != yield;
         clause = clause->body.items[clause->body.count - 1]) {
        drops |= clause->kind == STMT_IF && compares(clause->value, key_of(yield));
    }
    return drops;
}

/* What the condition requires `key` to be strictly beyond, in the direction of the fold; or NULL.
 */
static const Expr *bound_in(const Expr *condition, const Expr *key, Fold fold) {
    if (condition->kind != EXPR_BINARY ||
        (condition->op != OP_LESS && condition->op != OP_GREATER)) {
        return NULL;
    }
    int side = (condition->op == OP_GREATER) == (fold == FOLD_MAX) ? 0 : 1;
    return expr_equal(condition->operands.items[side], key) ? condition->operands.items[1 - side]
                                                            : NULL;
}

const Step *take_bound(const Stmt *fold, Stage *stage) {
    const Stmt *yield = fold_yield(fold);
    Steps *body = &stage->space->step->body;
    const Step *filter = body->items[body->count - 1];
    if (yield->key != NULL || yield->value->kind != EXPR_VARIABLE || filter->kind != STEP_IF ||
        filter->body.items[0]->kind != STEP_YIELD) {
        return NULL;
    }
    VariableSet assigned = {0};
    add_assigned(&assigned, body);
    const Expr *bound = bound_in(filter->values.items[0], yield->value, fold->fold);
    /* A load could see later stores, and a wider bound could let the worst key pass. */
    if (bound == NULL || expr_loads(bound) || expr_uses(bound, &assigned) ||
        !expr_uses(yield->value, &assigned) || expr_narrow_type(bound) != stage->operand) {
        return NULL;
    }
    body->items[body->count - 1] = filter->body.items[0];
    stage->is_bounded = true;
    return filter;
}
