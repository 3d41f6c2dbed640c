/* Stores that may collide, to an array that the nest reads only to update it.
 *
 * Where their order cannot show they are atomic. Otherwise each goes to a slot of a log, which a
 * counter numbers in program order, and the log is sorted by element and applied after the nest. */
#include "cuda/plan/trace.h"

/* If `value` is `loaded OP operand`, gives the operand and sets `op`. Otherwise NULL. */
static const Expr *operand_of(const Planner *planner, const Expr *value, const Variable *loaded,
                              Operator *op) {
    if (value->kind != EXPR_BINARY || value->type.element != loaded->type.element) {
        return NULL;
    }
    const Expr *const *operands = value->operands.items;
    *op = value->op;
    if (*op == OP_AND || *op == OP_OR) {
        *op = expr_loads(operands[1]) ? OP_NONE : *op == OP_AND ? OP_BIT_AND : OP_BIT_OR;
    }
    bool is_float = type_is_float(value->type.element);
    bool commutes = *op == OP_ADD || *op == OP_MULTIPLY || (!is_float && is_associative(*op));
    if (*op == OP_NONE || operator_compares(*op)) {
        return NULL;
    }
    if (is_variable(operands[0], loaded) || (commutes && is_variable(operands[1], loaded))) {
        return operands[is_variable(operands[0], loaded)];
    }
    if (is_float || (*op != OP_ADD && *op != OP_SUBTRACT)) {
        return NULL;
    }
    const Expr *first = operand_of(planner, operands[0], loaded, op);
    if (first == NULL || (*op != OP_ADD && *op != OP_SUBTRACT)) {
        return NULL;
    }
    first = *op == OP_ADD ? first : expr_unary(planner->workspace, OP_NEGATE, first);
    *op = OP_ADD;
    return expr_binary(planner->workspace, value->op, first, operands[1]);
}

/* The `if` that holds nothing but this store, and has no `else`; or NULL. */
static Stmt *test_around(const Block *all, const Stmt *store) {
    for (int i = 0; i < all->count; i++) {
        Stmt *stmt = all->items[i];
        if (stmt->kind == STMT_IF && stmt->body.count == 1 && stmt->body.items[0] == store &&
            stmt->otherwise.count == 0) {
            return stmt;
        }
    }
    return NULL;
}

/* Whether the variable that `load` sets still holds that when `store` comes. */
static bool lasts_until(const Event *load, const Event *store) {
    bool lasts = load->loop == store->loop && accompanies(load, store, false);
    for (const Event *between = load; between < store; between++) {
        lasts &= between->stmt == load->stmt || between->variable != load->stmt->variable;
        lasts &= between->kind != EVENT_STORE || between->variable != store->variable;
    }
    return lasts;
}

static bool make_update(const Planner *planner, const Block *all, const Event *load,
                        const Event *store) {
    Stmt *stmt = store->stmt;
    const Variable *loaded = load->stmt->variable;
    const Expr *value = stmt->value;
    if (value->kind == EXPR_CAST && value->target == store->variable->type.element &&
        type_equal(value->type, value->operands.items[0]->type)) {
        value = value->operands.items[0];
    }
    Operator op = OP_NONE;
    const Expr *operand = operand_of(planner, value, loaded, &op);
    Stmt *test = test_around(all, stmt);
    if (operand == NULL && test != NULL) {
        op = extreme_of(test->value, value_of(planner, load->stmt->variable), value);
        operand = op != OP_NONE ? value : NULL;
        if (operand != NULL) {
            /* Every iteration now stores, which is more than `distinct` promised. */
            test->value = number(planner, LS_BOOL, 1, test->position);
            stmt->distinct = false;
        }
    }
    if (operand != NULL) {
        stmt->op = op;
        stmt->value = operand;
    }
    return operand != NULL;
}

bool rewrite_updates(Planner *planner, const Trace *trace, Stmt *loop, const Variable *array) {
    const Events events = accesses_in(trace, loop, array);
    const Block all = flatten(planner, &planner->definition->body);
    bool changed = false;
    for (int i = 0; i < events.count; i++) {
        const Event *store = events.items[i];
        for (int k = 0; k < i && store->kind == EVENT_STORE && store->stmt->op == OP_NONE; k++) {
            const Event *load = events.items[k];
            changed |= is_plain_load(load) && same_subscripts(load, store) &&
                       lasts_until(load, store) && make_update(planner, &all, load, store);
        }
    }
    VariableSet used = {0};
    for (int i = 0; i < all.count; i++) {
        set_add_statement(&used, all.items[i]);
    }
    for (int i = 0; i < events.count; i++) {
        if (is_plain_load(events.items[i]) && !set_has(&used, events.items[i]->stmt->variable)) {
            make_room(planner, events.items[i]->stmt);
            changed = true;
        }
    }
    return changed;
}

/* Whether joining two operands first gives the element the same bits, or the primitive keeps their
 * order. */
static bool has_primitive(const Stmt *store, ls_type element) {
    return store->op == OP_NONE ||
           (is_associative(store->op) &&
            (operator_class(store->op) != OPERATOR_SELECTION || fits(store->value, element)));
}

static void add_log(Planner *planner, Stmt *nest, const Block *stores, Log *log) {
    Workspace *workspace = planner->workspace;
    Position at = nest->position;
    Variable *slot = own_variable(planner, "slot", LS_INT64);
    const Expr *count = value_of(planner, slot);
    slot->hidden = true;
    for (int i = 0; i < stores->count; i++) {
        Stmt *room = stores->items[i];
        Stmt *store = make_room(planner, room);
        store->key = count;
        notes_of(store)->log = log;
        APPEND(workspace, room->body, store);
        add_setting(planner, &room->body, slot,
                    expr_binary(workspace, OP_ADD, count, expr_integer(workspace, 1, at)),
                    store->position);
    }
    Stmt *moved = make_room(planner, nest);
    add_setting(planner, &nest->body, slot, expr_integer(workspace, 0, at), at);
    APPEND(workspace, nest->body, moved);
    notes_of(add_statement(planner, &nest->body, STMT_NEW, at, count))->log = log;
}

bool rewrite_collisions(Planner *planner, const Trace *trace, Stmt *nest, Variable *array) {
    Workspace *workspace = planner->workspace;
    const Events events = accesses_in(trace, nest, array);
    ls_type element = array->type.element;
    Block stores = {0};
    for (int i = 0; i < events.count; i++) {
        const Event *event = events.items[i];
        if (event->kind == EVENT_LOAD ||
            (event->stmt->op != OP_NONE &&
             !type_equal(event->stmt->value->type, scalar_type(element)))) {
            return false;
        }
        APPEND(workspace, stores, event->stmt);
    }
    Log *log = NEW(workspace, Log);
    log->array = array;
    for (int i = 0; i < stores.count; i++) {
        Stmt *store = stores.items[i];
        if (store->op == OP_SUBTRACT) {
            store->op = OP_ADD;
            store->value = expr_unary(workspace, OP_NEGATE, store->value);
        } else if (store->op == OP_NONE) {
            store->value = expr_cast(workspace, element, store->value);
        }
        APPEND(workspace, log->ops, store->op);
        log->is_mixed |= store->op != stores.items[0]->op || !has_primitive(store, element);
    }
    Operator op = log->ops.items[0];
    if (log->is_mixed || op == OP_NONE || op == OP_MULTIPLY || !type_is_integer(element) ||
        type_size(element) < 4) {
        add_log(planner, nest, &stores, log);
        return true;
    }
    for (int i = 0; i < stores.count; i++) {
        notes_of(stores.items[i])->is_atomic = true;
    }
    return true;
}
