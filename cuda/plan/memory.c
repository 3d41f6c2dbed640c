/* The stores of a nest: which stage makes each, and whether every load still sees what it would see
 * in program order. */
#include "cuda/plan/rewrite.h"

static bool are_exclusive(const Step *a, const Step *b) {
    const Step *branch = a;
    while (!step_contains(branch->parent, b)) {
        branch = branch->parent;
    }
    const Step *common = branch->parent;
    return common->kind == STEP_IF && common != b && common->otherwise.count > 0 &&
           step_is_otherwise(branch) != (b->ordinal >= common->otherwise.items[0]->ordinal);
}

/* Whether one item may run `a` and then `b`. */
static bool may_precede(const Step *a, const Step *b) {
    if (a->thread_loop != NULL && a->thread_loop == b->thread_loop) {
        return true;
    }
    return a->ordinal < b->ordinal && !are_exclusive(a, b);
}

/* Stores share a stage for each space, except that those to one array keep their order. The outer
 * loop's stage comes first, where it can run in the sink of a scan that others read. */
static void group_stores(Planner *planner, Space *nest, const Accesses *stores) {
    Stages groups = {0};
    APPEND(planner->workspace, groups, new_stage(planner, STAGE_STORE, nest, nest->step->position));
    int *group_of = workspace_allocate(planner->workspace, (size_t)stores->count, sizeof(int));
    for (int i = 0; i < stores->count; i++) {
        Step *step = stores->items[i].step;
        int group = 0;
        for (int k = 0; k < i; k++) {
            group = stores->items[k].array == stores->items[i].array ? group_of[k] : group;
        }
        while (group < groups.count && groups.items[group]->space != step->space) {
            group++;
        }
        if (group == groups.count) {
            APPEND(planner->workspace, groups,
                   new_stage(planner, STAGE_STORE, step->space, step->position));
        }
        group_of[i] = group;
        step->stage = groups.items[group];
    }
}

/* A load that comes before the stores is saved if some other stage might repeat it after them. */
static bool needs_saving(const Access *load, const Accesses *stores) {
    const Step *step = load->step;
    if (step->kind != STEP_ASSIGN || step->thread_loop != NULL || step->saver != NULL) {
        return false;
    }
    bool is_stored = false;
    bool is_repeated = false;
    for (int i = 0; i < stores->count; i++) {
        const Step *store = stores->items[i].step;
        if (stores->items[i].array == load->array && may_precede(store, step)) {
            return false;
        }
        is_stored |= stores->items[i].array == load->array;
        is_repeated |= store->space != step->space || store->stage != stores->items[0].step->stage;
    }
    return is_stored && is_repeated;
}

void assign_stores(Planner *planner, Space *nest) {
    const Accesses stores = stores_in(planner, nest->step);
    const Accesses loads = loads_in(planner, nest->step);
    group_stores(planner, nest, &stores);
    for (int i = 0; i < loads.count; i++) {
        Step *step = loads.items[i].step;
        if (step != nest->step && needs_saving(&loads.items[i], &stores)) {
            step->saver = new_stage(planner, STAGE_SAVE, step->space, step->position);
            step->saver->subject = loads.items[i].array;
            step->saved = step->targets;
        }
    }
}

static bool is_in_order(const Stage *reader, const Step *load, const Step *store) {
    const Stage *writer = store->stage;
    if (reader == writer && load->space == reader->space) {
        return true;
    }
    return (!may_precede(store, load) || writer->number < reader->number) &&
           (!may_precede(load, store) || reader->number < writer->number);
}

static bool verify_load(Planner *planner, const Access *load, const Access *store) {
    for (int i = 0; i < planner->plan->schedule.count; i++) {
        const Stage *reader = planner->plan->schedule.items[i];
        if (reader->kept.steps == NULL || !reader->kept.steps[load->step->ordinal] ||
            stage_restores(reader, load->step) || is_in_order(reader, load->step, store->step)) {
            continue;
        }
        if (rewrite_reloads(planner, outermost(reader->space)->source)) {
            return false;
        }
        const Space *deepest =
            reader->space->source->kind == STMT_NEW ? reader->space->parent : reader->space;
        deepest = store->step->space->depth > deepest->depth ? store->step->space : deepest;
        return refuse(planner, deepest,
                      workspace_format(planner->workspace,
                                       "`%s` is read at line %d and stored to at line %d, and no "
                                       "order of stages keeps both in their place",
                                       load->array->name, load->step->position.line,
                                       store->step->position.line),
                      "keep the value in a variable, or store it in a loop of its own");
    }
    return true;
}

bool verify_order(Planner *planner, const Space *nest) {
    const Accesses stores = stores_in(planner, nest->step);
    const Accesses loads = loads_in(planner, nest->step);
    for (int i = 0; i < loads.count; i++) {
        for (int k = 0; k < stores.count; k++) {
            if (loads.items[i].array == stores.items[k].array &&
                !verify_load(planner, &loads.items[i], &stores.items[k])) {
                return false;
            }
        }
    }
    return true;
}
