/* Keyed counters: `a[key] += n` where two iterations may share a key, and each reads `a[key]` too.
 *
 * Each item records its key and its amount, a stage sums the amounts of equal keys, and the array
 * itself changes only when the rest of the nest has run. */
#include "cuda/plan/planner.h"
#include "specs/lang/types.h"

static bool reads_own_key(const Planner *planner, const Access *load, const Access *store) {
    const Step *step = load->step;
    return step == store->step ||
           (step->kind == STEP_ASSIGN && step->values.items[0] == load->place &&
            step->space == store->step->space && step->thread_loop == NULL &&
            same_element(planner, load, store));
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
    commit->input = stage;
    commit->subject = stage->subject = store->array;
    stage->site = step;

    Steps prologue = {0};
    const Cursor start = {planner, &prologue, space, false, NULL};
    add_assignment(&start, key, expr_integer(workspace, -1, at), at);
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

bool lower_keyed_counter(Planner *planner, const Space *nest, const Variable *array) {
    const Accesses stores = stores_in(planner, nest->step);
    const Accesses loads = loads_in(planner, nest->step);
    const Access *store = NULL;
    for (int i = 0; i < stores.count; i++) {
        if (stores.items[i].array == array && store != NULL) {
            return false;
        }
        store = stores.items[i].array == array ? &stores.items[i] : store;
    }
    assert(store != NULL);
    bool is_keyed = (store->step->op == OP_ADD || store->step->op == OP_SUBTRACT) &&
                    type_is_integer(array->type.element) && array->type.rank == 1 &&
                    store->step->thread_loop == NULL;
    for (int i = 0; i < loads.count; i++) {
        is_keyed &= loads.items[i].array != array || reads_own_key(planner, &loads.items[i], store);
    }
    if (is_keyed) {
        lower_keyed(planner, store, &loads);
    }
    return is_keyed;
}
