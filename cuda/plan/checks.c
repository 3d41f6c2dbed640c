/* The failures of a nest. Each gets a stage of its own here; merge.c joins them where it can. */
#include "cuda/plan/planner.h"

void assign_checks(Planner *planner, const Space *nest) {
    Stage *check = NULL;
    for (int ordinal = nest->step->ordinal; ordinal <= nest->step->last; ordinal++) {
        Step *step = planner->plan->steps.items[ordinal];
        if (step->kind != STEP_FAIL) {
            continue;
        }
        /* Program order inside a loop in one thread is known only to that thread. */
        Step *site = step->thread_loop != NULL ? step->thread_loop : step;
        if (check == NULL || check->site != site) {
            check = new_stage(planner, STAGE_CHECK, step->space, step->position);
            check->site = site;
        }
        step->stage = check;
    }
}

static bool loads_indirectly(const Expr *expr, const VariableSet *loaded) {
    bool reads = expr->kind == EXPR_ELEMENT;
    for (int i = 0; i < expr->operands.count; i++) {
        const Expr *operand = expr->operands.items[i];
        reads |= expr->kind == EXPR_CALL && operand->type.rank > 0;
    }
    for (int i = 0; i < expr->operands.count; i++) {
        const Expr *operand = expr->operands.items[i];
        if (loads_indirectly(operand, loaded) ||
            (reads && (expr_loads(operand) || expr_uses(operand, loaded)))) {
            return true;
        }
    }
    return false;
}

bool is_harmless(const Planner *planner, const Stage *check) {
    const Step *loop = check->space->step;
    if (check->space->depth != 1) {
        return false;
    }
    VariableSet loaded = {0};
    for (int ordinal = loop->ordinal + 1; ordinal <= loop->last; ordinal++) {
        const Step *step = planner->plan->steps.items[ordinal];
        if (!check->slice.kept[ordinal]) {
            continue;
        }
        if (step->kind == STEP_FETCH || step->saver != NULL || step->thread_loop != NULL) {
            return false;
        }
        /* What is assigned under a condition may depend on what the condition loaded. */
        bool is_loaded = step->parent != loop;
        for (int i = 0; i < step->values.count; i++) {
            const Expr *value = step->values.items[i];
            if (loads_indirectly(value, &loaded) ||
                (step->kind == STEP_CALL && value->type.rank > 0)) {
                return false;
            }
            is_loaded |= expr_loads(value) || expr_uses(value, &loaded);
        }
        for (int i = 0; i < step->targets.count && is_loaded; i++) {
            set_add(&loaded, step->targets.items[i]);
        }
    }
    return true;
}
