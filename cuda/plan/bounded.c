/* A filter of `min` or `max` that need only be tested on the winner. */
#include "cuda/plan/planner.h"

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

static void note_loop(const Expr *expr, void *found) {
    *(bool *)found |= expr->kind == EXPR_CALL && expr->function->loops;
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
    bool loops = false;
    expr_walk(bound, note_loop, &loops);
    /* It is tested for empty lists too. A load could see later stores, and a wider bound could let
     * the worst key pass. */
    if (bound == NULL || loops || expr_loads(bound) || expr_uses(bound, &assigned) ||
        !expr_uses(yield->value, &assigned) || key_type(bound) != stage->operand) {
        return NULL;
    }
    body->items[body->count - 1] = filter->body.items[0];
    stage->is_bounded = true;
    return filter;
}
