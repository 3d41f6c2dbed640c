/* What the passes promise each other, and the emitter. */
#include "cuda/plan/planner.h"

static void verify_variable(const Expr *expr, void *data) {
    const VariableList *variables = data;
    assert(expr->kind != EXPR_VARIABLE || (expr->variable->id < variables->count &&
                                           variables->items[expr->variable->id] == expr->variable));
}

void verify_steps(const ParallelPlan *plan) {
    for (int i = 1; i < plan->steps.count; i++) {
        const Step *step = plan->steps.items[i];
        assert(step->ordinal == i && step_contains(step->parent, step));
        assert(step_contains(step->space->step, step));
        assert(step->kind != STEP_SPACE ||
               (step->inner->parent == step->space && step->thread_loop == NULL));
        assert(step->kind != STEP_BREAK || step->thread_loop != NULL);
        assert((step->kind != STEP_FETCH && step->kind != STEP_YIELD) || step->stage != NULL);
        assert(step->kind != STEP_ASSIGN ||
               type_equal(step->targets.items[0]->type, step->values.items[0]->type));
        for (int k = 0; k < step->values.count; k++) {
            expr_walk(step->values.items[k], verify_variable, &plan->function->variables);
        }
    }
}

static bool is_scheduled(const ParallelPlan *plan, const Stage *stage) {
    return stage != NULL && stage->number >= 1 && stage->number <= plan->schedule.count &&
           plan->schedule.items[stage->number - 1] == stage;
}

static bool runs_before(const ParallelPlan *plan, const Stage *first, const Stage *second) {
    return is_scheduled(plan, first) && first->number < second->number;
}

static void verify_stage(const ParallelPlan *plan, const Stage *stage) {
    const Stage *producer = stage->producer;
    assert(is_scheduled(plan, stage));
    assert(producer == NULL || producer->consumer == stage || producer->expansion == stage);
    assert(stage->gate == NULL || stage->gate->number + 1 == stage->number);
    assert(stage->input == NULL || runs_before(plan, stage->input, stage));
    assert(stage->space->depth < 2 || runs_before(plan, stage->space->parent->sizing, stage));
    for (int i = 0; i < plan->steps.count; i++) {
        const Step *step = plan->steps.items[i];
        if (!stage->kept.steps[i]) {
            continue;
        }
        if (stage_restores(stage, step)) {
            assert(runs_before(plan, step->saver, stage));
        } else if (step->kind == STEP_FETCH) {
            assert(runs_before(plan, step->stage, stage));
        } else {
            assert(step->stage == NULL || step->stage == stage);
        }
    }
}

void verify_schedule(const ParallelPlan *plan) {
    for (int i = 0; i < plan->schedule.count; i++) {
        verify_stage(plan, plan->schedule.items[i]);
    }
    for (int i = 0; i < plan->steps.count; i++) {
        const Step *step = plan->steps.items[i];
        assert((step->kind != STEP_STORE && step->kind != STEP_FAIL) ||
               (is_scheduled(plan, step->stage) && step->stage->kept.steps[i]));
    }
}
