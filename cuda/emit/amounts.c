#include "cuda/emit/amounts.h"

/* The variables that may be other than 0, and those that may be other than 0 or 1. */
typedef struct Bounds {
    VariableSet above_zero, above_one;
} Bounds;

enum {
    UNKNOWN = 2
};

/* 0 or 1 if the value lies between 0 and that. */
static int bound_of(const Expr *expr, const Bounds *bounds) {
    const Expr *const *operands = expr->operands.items;
    if (expr_is_integer(expr, 0)) {
        return 0;
    }
    if (expr_is_integer(expr, 1) || expr->type.element == LS_BOOL) {
        return 1;
    }
    if (expr->kind == EXPR_VARIABLE) {
        return set_has(&bounds->above_zero, expr->variable) +
               set_has(&bounds->above_one, expr->variable);
    }
    if (expr->kind == EXPR_CAST && !type_is_float(operands[0]->type.element)) {
        return bound_of(operands[0], bounds);
    }
    if (expr->kind == EXPR_CHOICE) {
        int yes = bound_of(operands[1], bounds);
        int no = bound_of(operands[2], bounds);
        return yes > no ? yes : no;
    }
    if (expr->kind == EXPR_BINARY && expr->op == OP_ADD) {
        return bound_of(operands[0], bounds) + bound_of(operands[1], bounds);
    }
    return UNKNOWN;
}

/* Whether `amount` is 0 or 1 after every step that sets it, since an item may end anywhere. */
static bool stays_small(const Steps *steps, const Variable *amount, Bounds *bounds) {
    bool stays = true;
    for (int i = 0; i < steps->count; i++) {
        const Step *step = steps->items[i];
        bool is_known = step->kind == STEP_ASSIGN && step->thread_loop == NULL;
        int bound = is_known ? bound_of(step->values.items[0], bounds) : UNKNOWN;
        for (int k = 0; k < step->targets.count; k++) {
            const Variable *target = step->targets.items[k];
            (bound > 0 ? set_add : set_remove)(&bounds->above_zero, target);
            (bound > 1 ? set_add : set_remove)(&bounds->above_one, target);
            stays &= target != amount || bound <= 1;
        }
        if (step->kind != STEP_SPACE) {
            Bounds other = *bounds;
            stays &= stays_small(&step->body, amount, bounds);
            stays &= stays_small(&step->otherwise, amount, &other);
            set_merge(&bounds->above_zero, &other.above_zero);
            set_merge(&bounds->above_one, &other.above_one);
        }
    }
    return stays;
}

static Bounds nothing_known(const ParallelPlan *plan) {
    Bounds bounds = {0};
    for (int i = 0; i < plan->function->variables.count; i++) {
        set_add(&bounds.above_zero, plan->function->variables.items[i]);
    }
    bounds.above_one = bounds.above_zero;
    return bounds;
}

static bool sums_ones(const ParallelPlan *plan, const Stage *stage) {
    const Bounds bounds = nothing_known(plan);
    bool holds = stage->kind == STAGE_FOLD && stage->fold == FOLD_SUM &&
                 stage->subject->type.element == LS_INT64;
    for (int i = 0; i < plan->steps.count && holds; i++) {
        const Step *step = plan->steps.items[i];
        holds = step->kind != STEP_YIELD || step->stage != stage ||
                bound_of(step->values.items[0], &bounds) <= 1;
    }
    return holds;
}

bool counts_by_ones(const Emitter *emitter, const Stage *stage) {
    const ParallelPlan *plan = emitter->plan;
    if (stage->kind != STAGE_COUNT || !(stage->scanned || stage->is_running) ||
        (stage->primitive == PRIMITIVE_SCAN_LISTS && stage->space->depth < 2)) {
        return false;
    }
    /* A filtered sort reads the sums as an array. */
    for (int i = 0; i < plan->schedule.count; i++) {
        if (plan->schedule.items[i]->input == stage) {
            return false;
        }
    }
    Bounds bounds = nothing_known(plan);
    return stays_small(&stage->space->step->body, stage->outputs.items[0], &bounds);
}

bool counts_by_marks(const Emitter *emitter, const Stage *stage) {
    return stage->primitive == PRIMITIVE_SCAN_LISTS && counts_by_ones(emitter, stage);
}

bool saves_counts(const Emitter *emitter, const Stage *stage) {
    return stage_reduces(stage) && stage->saves_results && stage->follower == NULL &&
           stage->space->depth > 1 &&
           (sums_ones(emitter->plan, stage) || counts_by_ones(emitter, stage));
}

static bool adds_one(const Step *step, const Variable *amount) {
    if (step->kind != STEP_ASSIGN || step->targets.items[0] != amount) {
        return false;
    }
    const Expr *sum = step->values.items[0];
    return sum->kind == EXPR_BINARY && sum->op == OP_ADD &&
           expr_is_integer(sum->operands.items[1], 1);
}

/* Whether `step` lies in the same branch as `other`, at any depth. */
static bool shares_branch(const Step *step, const Step *other) {
    while (step->parent != NULL && step->parent != other->parent) {
        step = step->parent;
    }
    return step->parent != NULL && step_is_otherwise(step) == step_is_otherwise(other);
}

bool stores_only_marked(const Emitter *emitter, const Stage *stage) {
    if (stage->counter == NULL || !counts_by_ones(emitter, stage->counter)) {
        return false;
    }
    const Steps *steps = &emitter->plan->steps;
    const Step *loop = stage->space->step;
    const Step *increment = NULL;
    for (int i = loop->ordinal + 1; i <= loop->last; i++) {
        increment = adds_one(steps->items[i], stage->counter->outputs.items[0]) ? steps->items[i]
                                                                                : increment;
    }
    bool holds =
        increment != NULL && increment->parent->kind == STEP_IF && increment->space == stage->space;
    for (int i = loop->ordinal + 1; i <= loop->last && holds; i++) {
        const Step *step = steps->items[i];
        bool has_effect =
            stage->kept.steps[i] && (step->kind == STEP_STORE || step->saved.count > 0);
        holds = shares_branch(step, increment) ? step->kind != STEP_CONTINUE : !has_effect;
    }
    return holds;
}
