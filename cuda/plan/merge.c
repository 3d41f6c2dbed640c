/* Saves launches and passes over memory, by joining neighbours in the schedule. */
#include "cuda/plan/planner.h"
#include "specs/lang/types.h"

/* In one pass, the second check also runs in iterations that the first would have cut off. */
static bool can_join(const Planner *planner, const Stage *first, const Stage *second) {
    if (first->space != second->space) {
        return false;
    }
    if (first->space->depth == 0) {
        return stage_is_on_host(first) == stage_is_on_host(second);
    }
    return first->kind == STAGE_CHECK && second->kind == STAGE_CHECK &&
           !adds_risk(planner, second, first);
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
    prune_stage(planner, first);
}

static void join_neighbours(Planner *planner) {
    ParallelPlan *plan = planner->plan;
    const Stages separate = plan->schedule;
    plan->schedule = (Stages){0};
    Stage *previous = NULL;
    for (int i = 0; i < separate.count; i++) {
        Stage *stage = separate.items[i];
        if (previous != NULL && can_join(planner, previous, stage)) {
            join(planner, previous, stage);
            continue;
        }
        APPEND(planner->workspace, plan->schedule, stage);
        stage->number = plan->schedule.count;
        previous = stage;
    }
}

bool reads_each(const ParallelPlan *plan, const Stage *stage, const Stage *producer) {
    bool reads = stage->input == producer;
    for (int i = 0; i < plan->steps.count && !reads; i++) {
        const Step *step = plan->steps.items[i];
        bool is_grand_total =
            step->fetch == FETCH_TOTAL && producer->scanned && producer->space->depth == 1;
        bool is_own_count = step->fetch == FETCH_PREFIX && producer->is_running;
        reads = stage->kept.steps[i] && step->kind == STEP_FETCH && step->stage == producer &&
                !is_grand_total && !is_own_count;
    }
    return reads;
}

static bool is_outer_scan(const Stage *stage) {
    return stage->kind == STAGE_COUNT && stage->scanned && stage->space->depth == 1;
}

/* Whether the stores can be made as each result arrives. */
static bool can_consume(const ParallelPlan *plan, const Stage *producer, const Stage *stores) {
    if (stores->kind != STAGE_STORE || stores->space->depth > 1 || stores->kept.uses_heap ||
        !stage_is_flat(stores) || !reads_each(plan, stores, producer)) {
        return false;
    }
    if (stage_reduces(producer)) {
        return producer->space->parent == stores->space && !producer->kept.reads_written;
    }
    return is_outer_scan(producer) && producer->space == stores->space;
}

/* Whether an inner loop's stores can be made as the scan reaches each list, which is in no order
 * with the stores of its sink. */
static bool can_expand(const Planner *planner, const Stage *scan, const Stage *stores) {
    if (!is_outer_scan(scan) || stores->kind != STAGE_STORE ||
        stores->space->parent != scan->space || stage_is_flat(stores) ||
        !reads_each(planner->plan, stores, scan) || loads_stored(planner, stores) ||
        loads_stored(planner, scan) ||
        (scan->consumer != NULL && loads_stored(planner, scan->consumer))) {
        return false;
    }
    const Accesses all = stores_in(planner, scan->space->step);
    for (int i = 0; i < all.count; i++) {
        for (int k = 0; k < all.count; k++) {
            if (all.items[i].step->stage == stores && all.items[k].step->stage == scan->consumer &&
                all.items[i].array == all.items[k].array) {
                return false;
            }
        }
    }
    return true;
}

/* Whether any stage but these two reads the sorted lists, or the layout of their items. */
static bool is_sort_shared(const ParallelPlan *plan, const Stage *sort, const Stage *stores) {
    bool is_shared = false;
    for (int i = 0; i < plan->schedule.count; i++) {
        const Stage *other = plan->schedule.items[i];
        is_shared |= other != stores && reads_each(plan, other, sort);
        is_shared |= other != sort && other != sort->space->sizing &&
                     step_contains(sort->space->step, other->space->step);
    }
    return is_shared;
}

/* Whether an inner loop's stores can be made from each list as soon as it is sorted, which is in no
 * order with the loads for other lists. */
static bool can_follow_sort(const Planner *planner, const Stage *sort, const Stage *stores) {
    return sort->kind == STAGE_SORT && sort->space->depth > 1 && !sort->filtered &&
           sort->descending == NULL && stores->kind == STAGE_STORE &&
           stores->space->parent == sort->space->parent && !stage_is_flat(stores) &&
           !is_sort_shared(planner->plan, sort, stores) && !loads_stored(planner, sort) &&
           !loads_stored(planner, stores);
}

static void unschedule(ParallelPlan *plan, const Stage *stage) {
    Stages *schedule = &plan->schedule;
    assert(schedule->items[stage->number - 1] == stage);
    schedule->count--;
    for (int i = stage->number - 1; i < schedule->count; i++) {
        schedule->items[i] = schedule->items[i + 1];
        schedule->items[i]->number = i + 1;
    }
}

/* Such a sort numbers no items, so its layout goes. */
static void fuse_sorts(const Planner *planner) {
    ParallelPlan *plan = planner->plan;
    for (int i = 1; i < plan->schedule.count; i++) {
        Stage *sort = plan->schedule.items[i - 1];
        Stage *stores = plan->schedule.items[i];
        if (can_follow_sort(planner, sort, stores)) {
            sort->expansion = stores;
            stores->producer = sort;
            sort->space->layout = LAYOUT_NONE;
            unschedule(plan, sort->space->sizing);
        }
    }
}

/* The one stage of stores that could keep this count of a ragged loop as it goes; or NULL. No other
 * may need the items numbered. */
static Stage *sole_reader(const Planner *planner, const Stage *count) {
    const ParallelPlan *plan = planner->plan;
    const Space *space = count->space;
    if (count->kind != STAGE_COUNT || !count->scanned || space->layout != LAYOUT_RAGGED ||
        space->is_speculative || count->is_cut || loads_stored(planner, count) ||
        count->kept.uses_flat || count->kept.uses_heap) {
        return NULL;
    }
    Stage *stores = NULL;
    for (int i = 0; i < plan->schedule.count; i++) {
        Stage *other = plan->schedule.items[i];
        if (other == count || other == space->sizing ||
            !step_contains(space->step, other->space->step)) {
            continue;
        }
        if (stores != NULL || other->kind != STAGE_STORE || other->space != space ||
            other->producer != NULL || other->is_speculative || other->kept.uses_heap ||
            !reads_each(plan, other, count)) {
            return NULL;
        }
        stores = other;
    }
    return stores;
}

static void fuse_counters(Planner *planner) {
    ParallelPlan *plan = planner->plan;
    for (int i = 0; i < plan->schedule.count; i++) {
        Stage *count = plan->schedule.items[i];
        Stage *stores = sole_reader(planner, count);
        if (stores != NULL) {
            stores->counter = count;
            stores->outputs = count->outputs; /* so that their state serves the count too */
            prune_stage(planner, stores);
            stores->kept.uses_flat = count->scanned = false;
            count->is_running = true;
            count->space->layout = LAYOUT_NONE;
            unschedule(plan, count->space->sizing);
            i--;
        }
    }
}

static void note_wide_input(const Expr *expr, void *data) {
    if (expr->kind == EXPR_VARIABLE && expr->type.rank == 1 && !expr->variable->written &&
        type_size(expr->type.element) >= sizeof(int32_t)) {
        set_add(data, expr->variable);
    }
}

static bool share_wide_input(const ParallelPlan *plan, const Stage *a, const Stage *b) {
    VariableSet of_a = {0};
    VariableSet of_b = {0};
    for (int i = a->space->step->ordinal + 1; i <= a->space->step->last; i++) {
        const ExprList *values = &plan->steps.items[i]->values;
        for (int k = 0; k < values->count && a->kept.steps[i]; k++) {
            expr_walk(values->items[k], note_wide_input, &of_a);
        }
        for (int k = 0; k < values->count && b->kept.steps[i]; k++) {
            expr_walk(values->items[k], note_wide_input, &of_b);
        }
    }
    bool shared = false;
    for (int i = 0; i < plan->function->parameter_count; i++) {
        const Variable *argument = plan->function->variables.items[i];
        shared |= set_has(&of_a, argument) && set_has(&of_b, argument);
    }
    return shared;
}

/* Whether it goes over an outer loop, and owes nothing to other stages or to failures. */
static bool stands_alone(const Planner *planner, const Stage *stage) {
    const ParallelPlan *plan = planner->plan;
    bool is_plain = stage->space->depth == 1 && stage_is_flat(stage) && !stage->is_speculative &&
                    !stage->kept.uses_flat && !loads_stored(planner, stage);
    for (int i = 0; i < plan->steps.count && is_plain; i++) {
        const Step *step = plan->steps.items[i];
        is_plain = !stage->kept.steps[i] ||
                   (!step->is_atomic && step->log == NULL && step->thread_loop == NULL);
    }
    return is_plain;
}

/* A loop that stores and also totals a count would read its input twice. As a scan it reads it
 * once, though nothing needs the sums. For bytes, two quick passes take less time. */
static void fuse_totals(const Planner *planner) {
    const ParallelPlan *plan = planner->plan;
    Stage **stages = plan->schedule.items;
    for (int i = 1; i < plan->schedule.count; i++) {
        Stage *stores = stages[i - 1];
        Stage *count = stages[i];
        if (stores->kind == STAGE_STORE && stores->producer == NULL && count->kind == STAGE_COUNT &&
            !count->scanned && count->space == stores->space && stands_alone(planner, stores) &&
            stands_alone(planner, count) && share_wide_input(plan, stores, count)) {
            count->scanned = true;
            count->consumer = stages[i] = stores;
            stores->producer = stages[i - 1] = count;
            count->number--;
            stores->number++;
        }
    }
}

/* A scan can stop at the first failure, and stores nothing from there on. */
static bool can_gate(const Planner *planner, const Stage *check, const Stage *next) {
    if (check->kind != STAGE_CHECK || check->is_cut || !check->ends_checks ||
        check->space->depth != 1 || !stage_is_flat(check) || next->space != check->space) {
        return false;
    }
    return next->kind == STAGE_STORE || (is_outer_scan(next) && !adds_risk(planner, next, check));
}

static void fuse(const Planner *planner, int index) {
    const ParallelPlan *plan = planner->plan;
    Stage *const *stages = plan->schedule.items;
    Stage *stage = stages[index];
    int next = index + 1;
    if (next < plan->schedule.count && can_gate(planner, stage, stages[next])) {
        stages[next]->gate = stage;
        stages[next]->is_speculative = stages[next]->precedes_check = stages[next]->scanned;
    }
    if (next < plan->schedule.count && can_consume(plan, stage, stages[next])) {
        stage->consumer = stages[next];
        stages[next++]->producer = stage;
    }
    if (next < plan->schedule.count && can_expand(planner, stage, stages[next])) {
        stage->expansion = stages[next];
        stages[next++]->producer = stage;
    }
    for (; next < plan->schedule.count; next++) {
        stage->saves_results |= reads_each(plan, stages[next], stage);
    }
}

void merge_stages(Planner *planner) {
    join_neighbours(planner);
    fuse_sorts(planner);
    fuse_counters(planner);
    fuse_totals(planner);
    for (int i = 0; i < planner->plan->schedule.count; i++) {
        fuse(planner, i);
    }
}
