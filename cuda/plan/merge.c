/* Saves launches and passes over memory, by joining neighbours in the schedule. */
#include "cuda/plan/planner.h"

/* A check that loads through a loaded subscript stays apart from one that does not, so that it
 * never runs in an iteration that the other cuts off. */
static bool can_join(const Stage *first, const Stage *second) {
    if (first->space != second->space) {
        return false;
    }
    if (first->space->depth == 0) {
        return stage_is_on_host(first) == stage_is_on_host(second);
    }
    return first->kind == STAGE_CHECK && second->kind == STAGE_CHECK &&
           first->harmless == second->harmless;
}

static void join(Planner *planner, Stage *first, const Stage *second) {
    for (int i = 0; i < planner->plan->steps.count; i++) {
        Step *step = planner->plan->steps.items[i];
        step->stage = step->stage == second ? first : step->stage;
        step->saver = step->saver == second ? first : step->saver;
    }
    if (first->kind != STAGE_CHECK && second->kind != STAGE_SAVE) {
        first->kind = second->kind;
    }
    first->ends_checks |= second->ends_checks;
    slice_stage(planner, first);
}

/* Whether the stage reads a value of `producer` for each item or list. */
static bool reads_each(const ParallelPlan *plan, const Stage *stage, const Stage *producer) {
    bool reads = stage->helper == producer;
    for (int i = 0; i < plan->steps.count && !reads; i++) {
        const Step *step = plan->steps.items[i];
        bool is_grand_total =
            step->fetch == FETCH_TOTAL && producer->scanned && producer->space->depth == 1;
        reads = stage->slice.kept[i] && step->kind == STEP_FETCH && step->stage == producer &&
                !is_grand_total;
    }
    return reads;
}

/* Whether the stores can be made as each result arrives. */
static bool can_fuse(const ParallelPlan *plan, const Stage *producer, const Stage *stores) {
    if (stores->kind != STAGE_STORE || stores->space->depth > 1 || !stage_is_flat(stores) ||
        !reads_each(plan, stores, producer)) {
        return false;
    }
    if (stage_reduces(producer)) {
        return producer->space->parent == stores->space && !producer->slice.reads_written;
    }
    return producer->kind == STAGE_COUNT && producer->space == stores->space;
}

void merge_stages(Planner *planner) {
    ParallelPlan *plan = planner->plan;
    const Stages separate = plan->schedule;
    plan->schedule = (Stages){0};
    Stage *previous = NULL;
    for (int i = 0; i < separate.count; i++) {
        Stage *stage = separate.items[i];
        if (previous != NULL && can_join(previous, stage)) {
            join(planner, previous, stage);
            continue;
        }
        APPEND(planner->workspace, plan->schedule, stage);
        stage->number = plan->schedule.count;
        previous = stage;
    }
    for (int i = 0; i < plan->schedule.count; i++) {
        Stage *stage = plan->schedule.items[i];
        for (int k = i + 1; k < plan->schedule.count; k++) {
            Stage *later = plan->schedule.items[k];
            if (k == i + 1 && can_fuse(plan, stage, later)) {
                stage->consumer = later;
                later->producer = stage;
            } else {
                stage->keeps |= reads_each(plan, later, stage);
            }
        }
    }
}
