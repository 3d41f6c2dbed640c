/* Loops that pass a value from one iteration to another through an array. */
#include "cuda/plan/trace.h"

/* A variable that stands for an element, and bears the array's name in what the user is told. */
static Variable *element_variable(Planner *planner, const Variable *array) {
    Variable *variable = own_variable(planner, array->name, array->type.element);
    variable->narrow = array->type.element;
    return variable;
}

/* Makes the store set `held`, and then store that if `still_stores`. */
static void store_through(const Planner *planner, Stmt *stmt, Variable *held, bool still_stores) {
    Workspace *workspace = planner->workspace;
    Stmt *store = make_room(planner, stmt);
    const Expr *value = store->op == OP_NONE ? store->value
                                             : expr_binary(workspace, store->op,
                                                           value_of(planner, held), store->value);
    add_setting(planner, &stmt->body, held,
                fits(value, held->narrow) ? value : expr_cast(workspace, held->narrow, value),
                store->position);
    if (still_stores) {
        store->op = OP_NONE;
        store->value = value_of(planner, held);
        APPEND(workspace, stmt->body, store);
    }
}

/* Whether all the accesses are statements of their own, on one element. */
static bool are_alike(const Events *events) {
    bool alike = true;
    for (int i = 0; i < events->count; i++) {
        const Event *event = events->items[i];
        alike &= (event->kind == EVENT_STORE || is_plain_load(event)) &&
                 same_subscripts(event, events->items[0]);
    }
    return alike;
}

static void hold_element(const Planner *planner, const Events *events, Variable *held,
                         bool still_stores) {
    for (int i = 0; i < events->count; i++) {
        if (events->items[i]->kind == EVENT_STORE) {
            store_through(planner, events->items[i]->stmt, held, still_stores);
        } else {
            events->items[i]->stmt->value = value_of(planner, held);
        }
    }
}

static const Expr *length_of(Planner *planner, Variable *array) {
    if (array->type.rank > 1 || array->kind == VARIABLE_ARGUMENT) {
        return array->type.rank > 1 ? NULL : declared_length(planner, array, 0);
    }
    const Expr *whole = value_of(planner, array);
    return expr_new(planner->workspace, EXPR_LENGTH, scalar_type(LS_INT64), whole->position,
                    (const Expr *[]){whole, NULL});
}

/* The statement that last stored to this element, if it surely did so before the loop; or NULL. */
static Stmt *store_before(const Trace *trace, const TracedLoop *loop, const Variable *array,
                          Polynomial subscript) {
    const Event *entry = &trace->events.items[loop->entry];
    const Event *store = entry;
    while (store > trace->events.items &&
           (store->kind != EVENT_STORE || store->variable != array)) {
        store--;
    }
    bool is_sure = store->kind == EVENT_STORE && store->variable == array &&
                   array->type.rank == 1 && store->stmt->op == OP_NONE &&
                   store->loop == entry->loop && accompanies(store, entry, false) &&
                   poly_equal(store->subscript, subscript);
    return is_sure ? store->stmt : NULL;
}

/* Makes room for the loop, which goes to `moved`, and for what it needs if it runs at all. */
static Block *make_room_around(const Planner *planner, Stmt *loop, Stmt **moved) {
    *moved = make_room(planner, loop);
    const Expr *const *range = (*moved)->values.items;
    if (!expr_is_integer(range[2], 1)) {
        return &loop->body;
    }
    return &add_statement(planner, &loop->body, STMT_IF, loop->position,
                          expr_binary(planner->workspace, OP_LESS, range[0], range[1]))
                ->body;
}

/* Sets `held` to the element's value on entry to the loop. If no `store` gives that, it is loaded,
 * but only if it exists: the loop may never have touched it. */
static void add_first_value(Planner *planner, Block *block, Variable *held, const Expr *place,
                            Stmt *store) {
    Workspace *workspace = planner->workspace;
    const Expr *subscript = place->operands.items[1];
    Position at = place->position;
    if (store != NULL) {
        Variable *stored = element_variable(planner, expr_base(place));
        store_through(planner, store, stored, true);
        add_setting(planner, block, held, value_of(planner, stored), at);
        return;
    }
    const Expr *exists = expr_binary(
        workspace, OP_AND,
        expr_binary(workspace, OP_LESS_EQUAL, expr_integer(workspace, 0, at), subscript),
        expr_binary(workspace, OP_LESS, subscript, length_of(planner, expr_base(place))));
    add_setting(planner, block, held,
                choice(planner, exists, place, number(planner, held->type.element, 0, at)), at);
}

/* A float total would take the whole nest to one thread, where a log keeps the rest parallel. */
static bool is_float_total(const Events *events, const TracedLoop *loop) {
    bool is_total = loop->depth == 1 && type_is_float(events->items[0]->variable->type.element);
    bool has_arithmetic = false;
    for (int i = 0; i < events->count; i++) {
        Operator op = events->items[i]->stmt->op;
        is_total &= events->items[i]->kind == EVENT_STORE;
        has_arithmetic |= op != OP_NONE && operator_class(op) != OPERATOR_SELECTION;
    }
    return is_total && has_arithmetic;
}

bool rewrite_fixed_element(Planner *planner, const Trace *trace, Stmt *loop, Variable *array,
                           bool is_kept) {
    Workspace *workspace = planner->workspace;
    const TracedLoop *traced = traced_loop(trace, loop);
    const Events events = accesses_in(trace, loop, array);
    const Event *access = events.items[0];
    const Expr *place = access->place;
    VariableSet varying = assigned_in(&loop->body);
    set_add(&varying, loop->variable);
    if (!are_alike(&events) || expr_uses(place, &varying) || expr_loads(place->operands.items[1]) ||
        is_float_total(&events, traced)) {
        return false;
    }
    Stmt *store = store_before(trace, traced, array, access->subscript);
    /* A bool that nothing has written must not be loaded. */
    bool may_load =
        array->type.element != LS_BOOL || access->kind == EVENT_LOAD || access->stmt->op != OP_NONE;
    if (store == NULL && (!may_load || length_of(planner, array) == NULL)) {
        return false;
    }
    Position at = events.items[events.count - 1]->stmt->position;
    Variable *held = element_variable(planner, array);
    Variable *first = element_variable(planner, array);
    hold_element(planner, &events, held, false);
    Stmt *moved = NULL;
    Block *block = make_room_around(planner, loop, &moved);
    add_first_value(planner, block, first, place, store);
    add_setting(planner, block, held, value_of(planner, first), at);
    APPEND(workspace, *block, moved);
    if (!is_kept) {
        return true;
    }
    Operator same = type_is_float(array->type.element) ? OP_SAME : OP_EQUAL;
    Stmt *test = add_statement(planner, block, STMT_IF, at,
                               expr_unary(workspace, OP_NOT,
                                          expr_binary(workspace, same, value_of(planner, held),
                                                      value_of(planner, first))));
    add_statement(planner, &test->body, STMT_STORE, at, value_of(planner, held))->place = place;
    return true;
}

/* How much greater the subscript is at the start of the next iteration. */
static Polynomial advance(const Trace *trace, const TracedLoop *loop, Polynomial subscript) {
    Polynomial change = poly_constant(0);
    FOR_ATOMS(id, subscript) {
        Polynomial moved = {.is_unknown = !is_invariant(trace, poly_atom(id), loop)};
        for (int i = 0; i < trace->variable_count && moved.is_unknown; i++) {
            if (poly_equal(*loop->head[i], poly_atom(id))) {
                moved =
                    id == loop->atom ? loop->step : poly_subtract(*loop->tail[i], poly_atom(id));
            }
        }
        Polynomial coefficient = poly_coefficient(subscript, id);
        change.is_unknown |= moved.count > 0 && !is_invariant(trace, coefficient, loop);
        change = poly_add(change, poly_multiply(coefficient, moved));
    }
    return change;
}

static bool always_stores(const Block *block, const Variable *array) {
    bool stores = false;
    for (int i = 0; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        stores |= stmt->kind == STMT_FAIL ||
                  (stmt->kind == STMT_STORE && expr_base(stmt->place) == array) ||
                  (stmt->kind == STMT_IF && always_stores(&stmt->body, array) &&
                   (is_room(stmt) || always_stores(&stmt->otherwise, array)));
    }
    return stores;
}

/* The load of the element that every store of the iteration before went to; or NULL. */
static const Event *find_previous(const Trace *trace, const TracedLoop *loop,
                                  const Events *events) {
    for (int i = 0; i < events->count; i++) {
        const Event *load = events->items[i];
        Polynomial change = advance(trace, loop, load->subscript);
        int distance = 0;
        bool matches = is_plain_load(load) && load->loop == loop && load->is_as_at_head &&
                       poly_is_constant(change, &distance) && distance != 0;
        for (int k = 0; k < events->count && matches; k++) {
            const Event *store = events->items[k];
            matches = store->kind != EVENT_STORE ||
                      (store->stmt->op == OP_NONE &&
                       poly_equal(store->subscript, poly_add(load->subscript, change)));
        }
        if (matches) {
            return load;
        }
    }
    return NULL;
}

bool rewrite_previous_element(Planner *planner, const Trace *trace, Stmt *loop, Variable *array) {
    const TracedLoop *traced = traced_loop(trace, loop);
    const Events events = accesses_in(trace, loop, array);
    const Event *load = find_previous(trace, traced, &events);
    if (load == NULL || !always_stores(&loop->body, array) ||
        find_jump(&loop->body, STMT_CONTINUE) != NULL || length_of(planner, array) == NULL) {
        return false;
    }
    Position at = loop->position;
    Variable *held = element_variable(planner, array);
    Variable *previous = element_variable(planner, array);
    bool reads_first = false;
    for (int i = 0; i < events.count; i++) {
        const Event *event = events.items[i];
        if (event->kind == EVENT_STORE) {
            store_through(planner, event->stmt, held, true);
        } else if (is_plain_load(event) && same_subscripts(event, load)) {
            event->stmt->value = value_of(planner, previous);
            reads_first |= !skips_first(event, traced);
        }
    }
    Stmt *moved = NULL;
    Block *block = make_room_around(planner, loop, &moved);
    if (reads_first) {
        Replacements at_start = no_replacements(planner);
        at_start[moved->variable->id] = moved->values.items[0];
        add_first_value(
            planner, block, held, replace(planner, load->place, at_start),
            store_before(trace, traced, array,
                         poly_substitute(load->subscript, traced->atom, traced->start)));
    } else {
        add_setting(planner, block, held, number(planner, held->type.element, 0, at), at);
    }
    const Block body = moved->body;
    moved->body = (Block){0};
    add_setting(planner, &moved->body, previous, value_of(planner, held), at);
    add_statement(planner, &moved->body, STMT_IF, at, number(planner, LS_BOOL, 1, at))->body = body;
    APPEND(planner->workspace, *block, moved);
    return true;
}

/* Whether the first access is a store that comes before all the others, of which one is a load. */
static bool are_reloads(const Events *events) {
    const Event *first = events->items[0];
    bool applies = are_alike(events) && first->kind == EVENT_STORE && first->stmt->op == OP_NONE;
    bool reloads = false;
    for (int i = 1; i < events->count; i++) {
        applies &=
            accompanies(first, events->items[i], false) && events->items[i]->loop == first->loop;
        reloads |= events->items[i]->kind == EVENT_LOAD;
    }
    return applies && reloads;
}

bool rewrite_reloads(Planner *planner, Stmt *loop) {
    const Trace *trace = trace_definition(planner);
    for (int i = 0; i < trace->variable_count; i++) {
        const Variable *array = planner->definition->variables.items[i];
        const Events events = array->written ? accesses_in(trace, loop, array) : (Events){0};
        if (events.count > 0 && are_reloads(&events)) {
            hold_element(planner, &events, element_variable(planner, array), true);
            return true;
        }
    }
    return false;
}
