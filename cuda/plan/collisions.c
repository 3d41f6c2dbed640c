/* Finds, for each array that a nest stores to, the outermost loop whose iterations may meet on one
 * element, and the cheapest remedy. After this, no two items of any space touch one element, but to
 * load it, to update it atomically or through a log. */
#include "cuda/plan/trace.h"

/* Every pair needs a proof. */
enum {
    MOST_ACCESSES = 128
};

typedef struct Collision {
    const Event *store, *other;
    const Space *space;
} Collision;

typedef LIST(Collision) Collisions;

static Collision find_collision(const Trace *trace, const Space *space, const Variable *array) {
    const TracedLoop *loop = traced_loop(trace, space->source);
    const Events events = accesses_in(trace, space->source, array);
    const Event *const *accesses = events.items;
    int count = events.count;
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < count && accesses[i]->kind == EVENT_STORE; k++) {
            if ((k >= i || accesses[k]->kind == EVENT_LOAD) &&
                (count > MOST_ACCESSES || !are_disjoint(trace, loop, accesses[i], accesses[k]))) {
                return (Collision){accesses[i], accesses[k], space};
            }
        }
    }
    return (Collision){0};
}

static bool simplify(Planner *planner, const Trace *trace, Collision collision) {
    Variable *array = collision.store->variable;
    return rewrite_updates(planner, trace, outermost(collision.space)->source, array) ||
           rewrite_fixed_element(planner, trace, collision.space->source, array, true) ||
           rewrite_previous_element(planner, trace, collision.space->source, array);
}

/* Returns whether planning can go on. */
static bool remedy(Planner *planner, const Trace *trace, Collision collision) {
    Variable *array = collision.store->variable;
    const Space *space = collision.space;
    const Space *nest = outermost(space);
    const VariableSet declared = assigned_in(&nest->source->body);
    if (rewrite_collisions(planner, trace, nest->source, array)) {
        return false;
    }
    if (!set_has(&declared, array) && lower_keyed_counter(planner, nest, array)) {
        return true;
    }
    const Event *load = collision.other;
    const Events events = accesses_in(trace, nest->source, array);
    for (int i = 0; i < events.count && load->kind != EVENT_LOAD; i++) {
        load = events.items[i];
    }
    Workspace *workspace = planner->workspace;
    return refuse(
        planner, space,
        workspace_format(
            workspace,
            "`%s` is read at line %d, and another iteration may store to that element at line %d",
            array->name, load->stmt->position.line, collision.store->stmt->position.line),
        workspace_format(workspace,
                         "only update it, as in `%s[k] += v`, read it through `old`, or write "
                         "`distinct(k)` for a subscript that no other iteration has",
                         array->name));
}

static void add_collision(const Trace *trace, const Space *nest, const Variable *array,
                          Collisions *collisions) {
    ParallelPlan *plan = trace->planner->plan;
    int promised = plan->promises.count;
    for (int i = nest->id; i < plan->spaces.count && outermost(plan->spaces.items[i]) == nest;
         i++) {
        const Space *space = plan->spaces.items[i];
        const VariableSet declared = assigned_in(&space->source->body);
        Collision collision = space->source->kind == STMT_FOR && !set_has(&declared, array) &&
                                      !notes_of(space->source)->is_apart
                                  ? find_collision(trace, space, array)
                                  : (Collision){0};
        if (collision.store != NULL) {
            plan->promises.count = promised;
            APPEND(trace->planner->workspace, *collisions, collision);
            return;
        }
    }
}

/* Only where all of the nest's collisions are in one loop, directly inside it. */
static bool exchange_loops(Planner *planner, const Trace *trace, const Collisions *collisions,
                           const Space *rows) {
    if (rows->depth != 2) {
        return false;
    }
    VariableList arrays = {0};
    for (int i = 0; i < collisions->count; i++) {
        const Collision *collision = &collisions->items[i];
        if (collision->space == rows) {
            APPEND(planner->workspace, arrays, collision->store->variable);
        } else if (outermost(collision->space) == outermost(rows)) {
            return false;
        }
    }
    /* Speed is no reason to ask more of the caller. */
    Promises *all = &planner->plan->promises;
    const Stmt *outer = outermost(rows)->source;
    const int promised = all->count;
    for (int i = 0; i < arrays.count; i++) {
        find_collision(trace, outermost(rows), arrays.items[i]);
    }
    const bool asks_more = all->count > promised;
    all->count = promised;
    VariableSet loops = assigned_in(&outer->body);
    set_add(&loops, outer->variable);
    Promises own = {0};
    for (int i = 0; i < all->count; i++) {
        if (set_has(&loops, all->items[i].loop)) {
            APPEND(planner->workspace, own, all->items[i]);
        }
    }
    return !asks_more && rewrite_columns(planner, trace, rows, &arrays, own);
}

bool resolve_collisions(Planner *planner) {
    const Trace *trace = NULL;
    Collisions collisions = {0};
    for (int i = 1; i < planner->plan->spaces.count; i++) {
        const Space *nest = planner->plan->spaces.items[i];
        const Accesses stores = nest->depth == 1 ? stores_in(planner, nest->step) : (Accesses){0};
        VariableSet seen = {0};
        const Promises *earlier = &notes_of(nest->source)->promises;
        for (int k = 0; k < earlier->count; k++) {
            make_promise(planner, earlier->items[k]);
        }
        for (int k = 0; k < stores.count; k++) {
            const Access *store = &stores.items[k];
            if (!set_has(&seen, store->array) && !store->step->is_atomic &&
                store->step->log == NULL) {
                set_add(&seen, store->array);
                trace = trace != NULL ? trace : trace_definition(planner);
                add_collision(trace, nest, store->array, &collisions);
            }
        }
    }
    /* An element that becomes a variable may be the counter that keeps another array's stores
     * apart. */
    for (int i = 0; i < collisions.count; i++) {
        if (simplify(planner, trace, collisions.items[i])) {
            return false;
        }
    }
    for (int i = 0; i < collisions.count; i++) {
        if (exchange_loops(planner, trace, &collisions, collisions.items[i].space)) {
            return false;
        }
    }
    for (int i = 0; i < collisions.count; i++) {
        if (!remedy(planner, trace, collisions.items[i])) {
            return false;
        }
    }
    return true;
}
