/* The loads and stores of a nest of loops, and what is known about their subscripts. */
#include "cuda/plan/planner.h"

typedef struct Search {
    const Planner *planner;
    Step *step;
    Accesses found;
} Search;

static void note_array(Search *search, const Expr *place) {
    Variable *array = expr_base(place);
    if (array != NULL && array->written) {
        APPEND(search->planner->workspace, search->found, ((Access){search->step, place, array}));
    }
}

static void note_load(const Expr *expr, void *data) {
    Search *search = data;
    bool is_stored = search->step->kind == STEP_STORE && expr == search->step->values.items[0];
    if (expr->kind == EXPR_ELEMENT && expr->type.rank == 0 && !is_stored) {
        note_array(search, expr);
    }
    for (int i = 0; i < expr->operands.count && expr->kind == EXPR_CALL; i++) {
        if (expr->operands.items[i]->type.rank > 0) {
            note_array(search, expr->operands.items[i]);
        }
    }
}

Accesses loads_in(const Planner *planner, const Step *outer) {
    Search search = {.planner = planner};
    for (int ordinal = outer->ordinal; ordinal <= outer->last; ordinal++) {
        Step *step = planner->plan->steps.items[ordinal];
        search.step = step;
        for (int i = 0; i < step->values.count; i++) {
            const Expr *value = step->values.items[i];
            expr_walk(value, note_load, &search);
            bool is_read_whole = value->type.rank > 0 && step->kind != STEP_ASSIGN;
            if (is_read_whole || (step->kind == STEP_STORE && i == 0 && step->op != OP_NONE &&
                                  !step->is_atomic && step->log == NULL)) {
                note_array(&search, value);
            }
        }
    }
    return search.found;
}

Accesses stores_in(const Planner *planner, const Step *outer) {
    Search search = {.planner = planner};
    for (int ordinal = outer->ordinal; ordinal <= outer->last; ordinal++) {
        search.step = planner->plan->steps.items[ordinal];
        if (search.step->kind == STEP_STORE) {
            note_array(&search, search.step->values.items[0]);
        }
    }
    return search.found;
}

bool loads_stored(const Planner *planner, const Stage *stage) {
    const Step *nest = outermost(stage->space)->step;
    const Accesses stores = stores_in(planner, nest);
    const Accesses loads = loads_in(planner, nest);
    VariableSet stored = {0};
    for (int i = 0; i < stores.count; i++) {
        set_add(&stored, stores.items[i].array);
    }
    bool found = false;
    for (int i = 0; i < loads.count; i++) {
        found |= stage->kept.steps[loads.items[i].step->ordinal] &&
                 set_has(&stored, loads.items[i].array);
    }
    return found;
}

bool same_element(const Planner *planner, const Access *a, const Access *b) {
    if (!expr_equal(a->place, b->place)) {
        return false;
    }
    const Step *first = a->step->ordinal < b->step->ordinal ? a->step : b->step;
    const Step *second = first == a->step ? b->step : a->step;
    VariableSet changed = {0};
    for (int ordinal = first->ordinal; ordinal < second->ordinal; ordinal++) {
        const VariableList *targets = &planner->plan->steps.items[ordinal]->targets;
        for (int i = 0; i < targets->count; i++) {
            set_add(&changed, targets->items[i]);
        }
    }
    return !expr_uses(a->place, &changed);
}

static bool step_uses(const Step *step, const VariableSet *set) {
    bool uses = false;
    for (int i = 0; i < step->values.count; i++) {
        uses |= expr_uses(step->values.items[i], set);
    }
    return uses;
}

void add_dependents(const Planner *planner, const Space *space, VariableSet *set) {
    for (bool grew = true; grew;) {
        grew = false;
        for (int ordinal = space->step->ordinal + 1; ordinal <= space->step->last; ordinal++) {
            const Step *step = planner->plan->steps.items[ordinal];
            bool depends = false;
            for (const Step *around = step; around->kind != STEP_SPACE && !depends;
                 around = around->parent) {
                depends = step_uses(around, set);
            }
            for (int i = 0; i < step->targets.count && depends; i++) {
                grew |= !set_has(set, step->targets.items[i]);
                set_add(set, step->targets.items[i]);
            }
        }
    }
}
