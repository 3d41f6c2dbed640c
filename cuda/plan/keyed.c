/* Keyed counters: `a[key] += n` where two iterations may share a key.
 *
 * Each item records its key and its amount, a stage sums the amounts of equal keys, and the array
 * itself changes only when the rest of the nest has run. */
#include "cuda/plan/planner.h"
#include "specs/lang/types.h"

/* Whether the subscript is the loop's variable, scaled by a constant and shifted. */
static bool is_distinct(const Expr *subscript, const Space *nest, const VariableSet *varying) {
    if (subscript->kind == EXPR_VARIABLE) {
        return subscript->variable == nest->variable;
    }
    for (int side = 0; side < 2 && subscript->kind == EXPR_BINARY; side++) {
        const Expr *other = subscript->operands.items[1 - side];
        bool shifts = subscript->op == OP_ADD || subscript->op == OP_SUBTRACT;
        bool scales = subscript->op == OP_MULTIPLY && other->kind == EXPR_CONSTANT &&
                      !expr_is_integer(other, 0);
        if ((shifts || scales) && !expr_uses(other, varying) &&
            is_distinct(subscript->operands.items[side], nest, varying)) {
            return true;
        }
    }
    return false;
}

static bool adds_integer(const Access *store) {
    return (store->step->op == OP_ADD || store->step->op == OP_SUBTRACT) &&
           type_is_integer(store->array->type.element);
}

static bool is_keyed(const Access *store, const Space *nest, const VariableSet *varying) {
    return adds_integer(store) &&
           (store->step->space != nest || expr_uses(store->place->operands.items[0], varying) ||
            !is_distinct(store->place->operands.items[1], nest, varying));
}

/* Why `store` cannot be a keyed counter, or NULL. */
static const char *find_conflict(const Planner *planner, const Access *store,
                                 const Accesses *stores, const Accesses *loads) {
    if (store->place->operands.items[0]->kind != EXPR_VARIABLE) {
        return "is changed through a view or a row";
    }
    if (store->step->thread_loop != NULL) {
        return "is changed in a loop that runs in one thread";
    }
    bool is_alone = true;
    for (int i = 0; i < stores->count; i++) {
        const Access *other = &stores->items[i];
        if (other->array == store->array && other != store) {
            is_alone = false;
            if (!adds_integer(other)) {
                return "is also stored to";
            }
        }
    }
    for (int i = 0; i < loads->count; i++) {
        const Access *load = &loads->items[i];
        const Step *step = load->step;
        if (load->array != store->array || step->kind == STEP_STORE) {
            continue;
        }
        if (!is_alone) {
            return "is read, and changed in more than one place";
        }
        if (step->kind != STEP_ASSIGN || step->values.items[0] != load->place ||
            step->space != store->step->space || step->thread_loop != NULL ||
            !same_element(planner, load, store)) {
            return "is read at another key, or in another loop";
        }
    }
    return NULL;
}

/* Turns the step into `target = value`, after one that records the key. */
static void rewrite(Planner *planner, const Access *access, Variable *key, Variable *target,
                    const Expr *value) {
    Step *step = access->step;
    Steps made = {0};
    const Cursor cursor = {planner, &made, step->space, false, NULL};
    add_assignment(&cursor, key, access->place->operands.items[1], step->position);
    insert_before(planner, step, &made);
    *step = *add_assignment(&cursor, target, value, step->position);
    number_steps(planner);
}

static void lower_keyed(Planner *planner, const Access *store, const Accesses *loads) {
    Workspace *workspace = planner->workspace;
    Step *step = store->step;
    Space *space = step->space;
    Position at = step->position;
    Variable *key = new_variable(planner, "key", LS_INT64);
    Variable *amount = new_variable(planner, "amount", LS_INT64);
    Stage *stage = new_stage(planner, STAGE_KEYED, space, at);
    APPEND(workspace, stage->outputs, key);
    APPEND(workspace, stage->outputs, amount);
    Stage *commit = new_stage(planner, STAGE_COMMIT, space, at);
    commit->helper = stage;
    commit->subject = stage->subject = store->array;

    Steps prologue = {0};
    const Cursor start = {planner, &prologue, space, false, NULL};
    add_assignment(&start, key, expr_integer(workspace, 0, at), at);
    add_assignment(&start, amount, expr_integer(workspace, 0, at), at);
    const Expr *added = expr_binary(
        workspace, OP_ADD, value_of(planner, amount),
        add_fetch(&start, new_variable(planner, "before", LS_INT64), FETCH_BEFORE, stage));

    for (int i = 0; i < loads->count; i++) {
        const Access *load = &loads->items[i];
        if (load->array == store->array && load->step->kind == STEP_ASSIGN &&
            load->step->values.items[0] == load->place) {
            const Expr *sum =
                expr_binary(workspace, OP_ADD, expr_cast(workspace, LS_INT64, load->place), added);
            rewrite(planner, load, key, load->step->targets.items[0],
                    expr_cast(workspace, store->array->type.element, sum));
        }
    }
    const Expr *change = expr_cast(workspace, LS_INT64, step->values.items[1]);
    rewrite(planner, store, key, amount,
            expr_binary(workspace, step->op, value_of(planner, amount), change));
    insert_before(planner, space->step->body.items[0], &prologue);
}

bool lower_keyed_counters(Planner *planner, Space *nest) {
    const Accesses stores = stores_in(planner, nest->step);
    const Accesses loads = loads_in(planner, nest->step);
    const VariableSet varying = varying_in(planner, nest);
    /* Two updates that are each distinct may still meet, so one keyed update makes all of them so,
     * and so do two at different subscripts. */
    VariableSet keyed = {0};
    for (int i = 0; i < stores.count; i++) {
        const Access *store = &stores.items[i];
        bool collides = is_keyed(store, nest, &varying);
        for (int k = 0; k < i && adds_integer(store); k++) {
            const Access *other = &stores.items[k];
            collides |= other->array == store->array && adds_integer(other) &&
                        !same_element(planner, store, other);
        }
        if (collides) {
            set_add(&keyed, store->array);
        }
    }
    for (int i = 0; i < stores.count; i++) {
        const Access *store = &stores.items[i];
        const char *conflict = set_has(&keyed, store->array) && adds_integer(store)
                                   ? find_conflict(planner, store, &stores, &loads)
                                   : NULL;
        if (conflict != NULL) {
            return refuse(
                planner, store->step->space, store->step->position,
                workspace_format(planner->workspace, "`%s` is a keyed counter at line %d, but %s",
                                 store->array->name, store->step->position.line, conflict));
        }
    }
    for (int i = 0; i < stores.count; i++) {
        if (set_has(&keyed, stores.items[i].array)) {
            lower_keyed(planner, &stores.items[i], &loads);
        }
    }
    return true;
}
