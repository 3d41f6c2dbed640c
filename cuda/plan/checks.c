/* The failures of a nest. Each gets a stage of its own here; merge.c joins them where it can. */
#include "cuda/plan/planner.h"

void separate_details(Planner *planner, const Space *nest) {
    VariableSet fetched = {0};
    for (int ordinal = nest->step->ordinal; ordinal <= nest->step->last; ordinal++) {
        const Step *step = planner->plan->steps.items[ordinal];
        if (step->kind == STEP_FETCH) {
            set_add(&fetched, step->targets.items[0]);
        }
    }
    add_dependents(planner, nest, &fetched);
    for (int ordinal = nest->step->last; ordinal > nest->step->ordinal; ordinal--) {
        Step *step = planner->plan->steps.items[ordinal];
        if (step->kind != STEP_FAIL || step->thread_loop != NULL ||
            !(expr_uses(step->values.items[0], &fetched) ||
              expr_uses(step->values.items[1], &fetched))) {
            continue;
        }
        Step *detailed = NEW(planner->workspace, Step);
        *detailed = *step;
        step->values = (ExprList){0};
        for (int i = 0; i < detailed->values.count; i++) {
            APPEND(planner->workspace, step->values,
                   expr_integer(planner->workspace, 0, step->position));
        }
        insert_before(planner, step, &(Steps){&detailed, 1});
    }
}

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

bool is_harmless(const Planner *planner, const Stage *check) {
    bool is_ready = check->space->depth == 1;
    for (int i = 0; i < check->needs.count; i++) {
        is_ready &= check->needs.items[i]->state == STAGE_SCHEDULED;
    }
    return is_ready && !adds_risk(planner, check, NULL);
}
