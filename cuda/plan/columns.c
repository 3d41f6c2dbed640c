/* Rows that update one element for each column, as in
 *
 *     for b in range(bags):
 *         for r in range(offsets[b], offsets[b + 1]):
 *             for c in range(width):
 *                 total[b * width + c] += x[r * width + c]
 *
 * meet only down a column. With the inner loops exchanged, a thread takes a column's rows in order,
 * and nothing need be sorted. That is slow for many rows, so the nest becomes two: the exchanged
 * one for the outer iterations that have few, and the one that was written for the others. */
#include "cuda/plan/trace.h"
#include "lockstep/tiles.h"

typedef struct Nest {
    Stmt *outer, *rows, *columns;
    Block leading;        /* the assignments before the rows that their range may need */
    Block heading;        /* those that each row begins with */
    VariableSet changing; /* from row to row */
    bool is_ragged;
} Nest;

/* The statements of a block, with those of each room in its place. */
static void add_unroomed(const Planner *planner, Block *all, const Block *block) {
    for (int i = 0; i < block->count; i++) {
        if (is_room(block->items[i])) {
            add_unroomed(planner, all, &block->items[i]->body);
        } else {
            APPEND(planner->workspace, *all, block->items[i]);
        }
    }
}

static Block unroomed(const Planner *planner, const Block *block) {
    Block all = {0};
    add_unroomed(planner, &all, block);
    return all;
}

static bool range_uses(const Stmt *loop, const VariableSet *set) {
    VariableSet used = {0};
    set_add_statement(&used, loop);
    return sets_meet(&used, set);
}

/* Whether it runs in parallel, one by one upwards, and passes no variable on. */
static bool is_plain_loop(const Planner *planner, const Stmt *loop) {
    bool is_parallel = false;
    for (int i = 1; i < planner->plan->spaces.count; i++) {
        is_parallel |= planner->plan->spaces.items[i]->source == loop;
    }
    return is_parallel && loop->kind == STMT_FOR && expr_is_integer(loop->values.items[2], 1) &&
           !sets_meet(carried_by(planner, loop), carried_by(planner, loop));
}

/* False if the nest has a jump, a failure, or a store whose collisions have a remedy already. */
static bool find_stored(const Planner *planner, const Stmt *outer, VariableSet *stored) {
    const Block all = flatten(planner, &outer->body);
    bool is_simple = true;
    for (int i = 0; i < all.count; i++) {
        const Stmt *stmt = all.items[i];
        is_simple &= stmt->kind != STMT_BREAK && stmt->kind != STMT_CONTINUE &&
                     stmt->kind != STMT_FAIL && stmt->kind != STMT_RETURN &&
                     !notes_of(stmt)->is_atomic && notes_of(stmt)->log == NULL;
        if (stmt->kind == STMT_STORE) {
            set_add(stored, expr_base(stmt->place));
        }
    }
    return is_simple;
}

/* Whether the rows' range can be worked out as the outer loop's iteration begins. */
static bool find_leading(const Planner *planner, Nest *nest, const VariableSet *stored) {
    const Block body = unroomed(planner, &nest->outer->body);
    VariableSet late = *stored;
    for (int i = 0; i < body.count; i++) {
        Stmt *stmt = body.items[i];
        if (stmt == nest->rows) {
            return !range_uses(stmt, &late);
        }
        if (stmt->kind == STMT_ASSIGN && !expr_uses(stmt->value, &late)) {
            APPEND(planner->workspace, nest->leading, stmt);
        } else {
            const VariableSet assigned = assigned_in(&(Block){&stmt, 1});
            set_merge(&late, &assigned);
        }
    }
    return false;
}

static bool find_columns(const Planner *planner, Nest *nest, const VariableSet *stored) {
    nest->heading = unroomed(planner, &nest->rows->body);
    if (nest->heading.count == 0) {
        return false;
    }
    nest->columns = nest->heading.items[--nest->heading.count];
    if (!is_plain_loop(planner, nest->columns)) {
        return false;
    }
    VariableSet changing = assigned_in(&nest->rows->body);
    set_add(&changing, nest->rows->variable);
    set_merge(&changing, stored);
    const Expr *const *range = nest->columns->values.items;
    bool fits = !range_uses(nest->rows, &changing) && !expr_uses(range[0], &changing) &&
                !expr_uses(range[1], stored);
    for (int i = 0; i < nest->heading.count && fits; i++) {
        const Stmt *stmt = nest->heading.items[i];
        fits = stmt->kind == STMT_ASSIGN && !expr_uses(stmt->value, stored);
    }
    const Block inside = flatten(planner, &nest->columns->body);
    for (int i = 0; i < inside.count; i++) {
        fits &= inside.items[i]->kind != STMT_NEW && inside.items[i]->kind != STMT_FOLD &&
                inside.items[i]->kind != STMT_FOR && inside.items[i]->kind != STMT_WHILE;
    }
    nest->changing = changing;
    nest->is_ragged = expr_uses(range[1], &changing);
    return fits;
}

/* Whether each column has one element of the array, which is the same in every row. */
static bool goes_by_column(const Trace *trace, const Nest *nest, const Variable *array) {
    const Events events = accesses_in(trace, nest->rows, array);
    const TracedLoop *rows = traced_loop(trace, nest->rows);
    const int column = traced_loop(trace, nest->columns)->atom;
    bool holds = true;
    for (int i = 0; i < events.count; i++) {
        holds &= same_subscripts(events.items[i], events.items[0]);
    }
    const Polynomial subscript = events.items[0]->subscript;
    int stride = 0;
    return holds && poly_is_constant(poly_coefficient(subscript, column), &stride) && stride != 0 &&
           is_invariant(trace, poly_substitute(subscript, column, poly_constant(0)), rows);
}

/* Whether every iteration touches the element, which can thus be no other thread's. */
static bool is_always_touched(const Trace *trace, const Nest *nest, const Variable *array) {
    const Event *first = accesses_in(trace, nest->rows, array).items[0];
    const Event *entry = &trace->events.items[traced_loop(trace, nest->columns)->entry];
    return first->scope->outer == entry->scope;
}

static bool is_wanted_later(const Trace *trace, const Nest *nest, const Variable *array) {
    const TracedLoop *rows = traced_loop(trace, nest->rows);
    bool found = array->kind == VARIABLE_ARGUMENT;
    for (int i = rows->entry; i < trace->events.count; i++) {
        found |=
            trace->events.items[i].variable == array && !happens_in(&trace->events.items[i], rows);
    }
    return found;
}

/* Whether its elements say where something is stored. A column's stores are then neighbours. */
static bool holds_cursors(const Trace *trace, const Nest *nest, const Variable *array) {
    const TracedLoop *rows = traced_loop(trace, nest->rows);
    bool found = false;
    for (int i = rows->entry; i < trace->events.count; i++) {
        const Event *event = &trace->events.items[i];
        FOR_ATOMS(id, event->subscript) {
            const Expr *load = trace->atoms.items[id].expr;
            found |= event->kind == EVENT_STORE && happens_in(event, rows) && load != NULL &&
                     load->kind == EXPR_ELEMENT && expr_base(load) == array;
        }
    }
    return found;
}

static void add_copies(const Planner *planner, Block *to, const Block *from) {
    const Block copies = copy_block(planner, from, true, NULL);
    for (int i = 0; i < copies.count; i++) {
        APPEND(planner->workspace, *to, copies.items[i]);
    }
}

/* A copy of the loop that has nothing in it but copies of `start`. */
static Stmt *add_loop(const Planner *planner, Block *block, const Stmt *loop, const Block *start) {
    Stmt *copy = copy_statement(planner, loop, true, NULL);
    copy->body = (Block){0};
    add_copies(planner, &copy->body, start);
    APPEND(planner->workspace, *block, copy);
    return copy;
}

static Block *add_test(const Planner *planner, Block *block, Operator op, const Expr *left,
                       const Expr *right) {
    return &add_statement(planner, block, STMT_IF, left->position,
                          expr_binary(planner->workspace, op, left, right))
                ->body;
}

/* Another outer loop, over the iterations whose number of rows compares so with a few. Returns
 * where its statements go. */
static Block *add_part(const Planner *planner, Block *block, const Nest *nest, Operator op,
                       Promises promises) {
    const Expr *const *range = nest->rows->values.items;
    Stmt *outer = add_loop(planner, block, nest->outer, &nest->leading);
    notes_of(outer)->is_apart = true;
    notes_of(outer)->promises = promises;
    const int few = nest->is_ragged ? LS_FEW_RAGGED_ROWS : LS_FEW_ROWS;
    return add_test(planner, &outer->body, op,
                    expr_binary(planner->workspace, OP_SUBTRACT, range[1], range[0]),
                    expr_integer(planner->workspace, few, outer->position));
}

/* Shares the inner loop's statements out. A column works out once what is the same in every row. */
static void divide_body(const Planner *planner, const Nest *nest, Block *once, Block *each) {
    const Block all = flatten(planner, &nest->rows->body);
    const Block body = unroomed(planner, &nest->columns->body);
    VariableSet changing = nest->changing;
    set_remove(&changing, nest->columns->variable);
    for (int i = 0; i < body.count; i++) {
        Stmt *stmt = body.items[i];
        bool is_fixed = stmt->kind == STMT_ASSIGN && !expr_uses(stmt->value, &changing);
        for (int k = 0; k < all.count && is_fixed; k++) {
            const VariableSet assigned = assigned_in(&(Block){&all.items[k], 1});
            is_fixed = all.items[k] == stmt || all.items[k]->body.count > 0 ||
                       all.items[k]->otherwise.count > 0 || !set_has(&assigned, stmt->variable);
        }
        if (is_fixed) {
            set_remove(&changing, stmt->variable);
        }
        APPEND(planner->workspace, *(is_fixed ? once : each), stmt);
    }
}

/* Returns the loop that goes down a column. */
static Stmt *add_exchanged(Planner *planner, Block *block, const Nest *nest) {
    const Expr *const *rows = nest->rows->values.items;
    const Expr *const *range = nest->columns->values.items;
    const Expr *stop = range[1];
    Position at = nest->columns->position;
    block = add_test(planner, block, OP_LESS, rows[0], rows[1]);
    if (nest->is_ragged) {
        Variable *widest = own_variable(planner, "widest", LS_INT64);
        stop = value_of(planner, widest);
        add_setting(planner, block, widest, range[0], at);
        add_setting(planner, &add_loop(planner, block, nest->rows, &nest->heading)->body, widest,
                    expr_binary(planner->workspace, OP_MAX, stop, range[1]), at);
    }
    Block once = {0};
    Block each = {0};
    divide_body(planner, nest, &once, &each);
    Stmt *columns = add_loop(planner, block, nest->columns, &once);
    columns->values.items[1] = stop;
    notes_of(columns)->is_apart = notes_of(columns)->is_exchanged = true;
    Stmt *down = add_loop(planner, &columns->body, nest->rows, &nest->heading);
    block = nest->is_ragged ? add_test(planner, &down->body, OP_LESS,
                                       value_of(planner, columns->variable), range[1])
                            : &down->body;
    add_copies(planner, block, &each);
    return down;
}

/* Returns the loop that goes down a column. */
static Stmt *split(Planner *planner, const Nest *nest, Promises promises) {
    const Block body = unroomed(planner, &nest->outer->body);
    Block parts = {0};
    Stmt *down = NULL;
    notes_of(nest->rows)->keeps_its_place = true;
    Block *few = add_part(planner, &parts, nest, OP_LESS_EQUAL, promises);
    for (int i = 0; i < body.count; i++) {
        if (body.items[i] == nest->rows) {
            down = add_exchanged(planner, few, nest);
        } else {
            add_copies(planner, few, &(Block){&body.items[i], 1});
        }
    }
    add_copies(planner, add_part(planner, &parts, nest, OP_GREATER, promises), &body);
    make_room(planner, nest->outer);
    nest->outer->body = parts;
    return down;
}

/* The statement, or the loop that has been moved into its room. */
static Stmt *first_loop(const Planner *planner, Stmt *stmt) {
    const Block all = flatten(planner, &(Block){&stmt, 1});
    int i = 0;
    while (all.items[i]->kind != STMT_FOR) {
        i++;
    }
    return all.items[i];
}

/* A second nest must not take the definition past a limit. Any step may become a stage. */
static bool has_room(const ParallelPlan *plan) {
    return plan->steps.count < MOST_STAGES / 2 &&
           plan->function->variables.count < MOST_VARIABLES / 2;
}

bool rewrite_columns(Planner *planner, const Trace *trace, const Space *rows,
                     const VariableList *arrays, Promises promises) {
    Nest nest = {.outer = rows->parent->source, .rows = rows->source};
    VariableSet stored = {0};
    if (!has_room(planner->plan) || notes_of(nest.rows)->keeps_its_place ||
        notes_of(nest.outer)->is_apart || !is_plain_loop(planner, nest.outer) ||
        !is_plain_loop(planner, nest.rows) || !find_stored(planner, nest.outer, &stored) ||
        !find_leading(planner, &nest, &stored) || !find_columns(planner, &nest, &stored)) {
        return false;
    }
    VariableSet changed = assigned_in(&nest.outer->body);
    set_merge(&changed, &stored);
    bool fits = !range_uses(nest.outer, &changed);
    for (int i = 0; i < arrays->count && fits; i++) {
        fits = goes_by_column(trace, &nest, arrays->items[i]);
    }
    if (!fits) {
        return false;
    }
    Stmt *down = split(planner, &nest, promises);
    bool runs_in_parallel = true;
    for (int i = 0; i < arrays->count; i++) {
        Variable *array = arrays->items[i];
        bool is_held = is_always_touched(trace, &nest, array) &&
                       rewrite_fixed_element(planner, trace_definition(planner), down, array,
                                             is_wanted_later(trace, &nest, array));
        down = first_loop(planner, down);
        runs_in_parallel &= is_held && holds_cursors(trace, &nest, array);
    }
    notes_of(down)->is_fallback = !runs_in_parallel;
    return true;
}
