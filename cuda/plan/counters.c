/* Counters. An item starts from the counter's value on entry to the loop plus what earlier items
 * added, and the loop as a whole becomes one `+=` in the enclosing space, which may then treat the
 * variable as a counter in its turn. */
#include "cuda/plan/planner.h"

static const Expr *added_by(const Planner *planner, const Step *step, const Variable *counter) {
    if (step->kind != STEP_ASSIGN || step->targets.items[0] != counter) {
        return NULL;
    }
    bool subtracts = false;
    const Expr *amount = increment_of(counter, step->values.items[0], &subtracts);
    return subtracts ? expr_unary(planner->workspace, OP_NEGATE, amount) : amount;
}

/* Whether the step, or any part of it in the same space, counts or may end the item. */
static bool disturbs(const Step *step, const Variable *counter, bool in_thread, bool *skips) {
    *skips |= step->kind == STEP_CONTINUE && !in_thread;
    bool counts = step->kind == STEP_ASSIGN && step->targets.items[0] == counter;
    in_thread |= step->kind == STEP_FOR || step->kind == STEP_WHILE;
    for (int i = 0; i < step->body.count && step->kind != STEP_SPACE; i++) {
        counts |= disturbs(step->body.items[i], counter, in_thread, skips);
    }
    for (int i = 0; i < step->otherwise.count; i++) {
        counts |= disturbs(step->otherwise.items[i], counter, in_thread, skips);
    }
    return counts;
}

/* What every item adds, if that is the same for all of them; otherwise NULL. */
static const Expr *steady_amount(const Planner *planner, const Steps *body, const Variable *counter,
                                 const VariableSet *assigned) {
    const Expr *sum = NULL;
    bool skips = false;
    for (int i = 0; i < body->count; i++) {
        if (!disturbs(body->items[i], counter, false, &skips)) {
            continue;
        }
        const Expr *amount = added_by(planner, body->items[i], counter);
        if (amount == NULL || skips || expr_loads(amount) || expr_uses(amount, assigned)) {
            return NULL;
        }
        sum = sum == NULL ? amount : expr_binary(planner->workspace, OP_ADD, sum, amount);
    }
    return sum;
}

/* Repeats each change of `counter` on `added`, which starts every item at 0. */
static void mirror(const Cursor *cursor, Steps *steps, const Variable *counter, Variable *added) {
    const Planner *planner = cursor->planner;
    const Steps original = *steps;
    const Cursor here = cursor_at(cursor, steps);
    *steps = (Steps){0};
    for (int i = 0; i < original.count; i++) {
        Step *step = original.items[i];
        const Expr *amount = added_by(planner, step, counter);
        if (amount != NULL) {
            add_assignment(
                &here, added,
                expr_binary(planner->workspace, OP_ADD, value_of(planner, added), amount),
                step->position);
        } else if (step->kind != STEP_SPACE) {
            mirror(cursor, &step->body, counter, added);
            mirror(cursor, &step->otherwise, counter, added);
        }
        APPEND(planner->workspace, *steps, step);
    }
}

static const Expr *times(const Planner *planner, const Expr *count, const Expr *amount) {
    count = expr_cast(planner->workspace, amount->type.element, count);
    return expr_is_integer(amount, 1) ? count
                                      : expr_binary(planner->workspace, OP_MULTIPLY, count, amount);
}

static void add_to(const Cursor *cursor, Variable *counter, const Expr *amount, Position position) {
    const Planner *planner = cursor->planner;
    add_assignment(cursor, counter,
                   expr_binary(planner->workspace, OP_ADD, value_of(planner, counter), amount),
                   position);
}

void lower_counters(const Cursor *cursor, Space *space, const Stmt *loop) {
    Planner *planner = cursor->planner;
    const VariableSet *carried = carried_by(planner, loop);
    Steps *body = &space->step->body;
    VariableSet assigned = {0};
    add_assigned(&assigned, body);
    Position at = loop->position;

    const Expr *trips = space->step->values.items[0];
    if (expr_uses(trips, carried)) {
        Variable *held = new_variable(planner, "trips", LS_INT64);
        add_assignment(cursor, held, trips, at);
        trips = value_of(planner, held);
    }

    Steps prologue = {0};
    const Cursor start = {planner, &prologue, space, false, NULL};
    for (int i = 0, count = planner->plan->function->variables.count; i < count; i++) {
        Variable *counter = planner->plan->function->variables.items[i];
        if (!set_has(carried, counter)) {
            continue;
        }
        const Expr *amount = steady_amount(planner, body, counter, &assigned);
        if (amount != NULL) {
            add_to(&start, counter, times(planner, value_of(planner, space->rank), amount), at);
            add_to(cursor, counter, times(planner, trips, amount), at);
            continue;
        }
        ls_type type = counter->type.element;
        Variable *added = new_variable(planner, "added", type);
        Stage *stage = new_stage(planner, STAGE_COUNT, space, at);
        stage->subject = counter;
        APPEND(planner->workspace, stage->outputs, added);
        mirror(&start, body, counter, added);
        add_assignment(&start, added, expr_constant(planner->workspace, type, (ls_value){0}, at),
                       at);
        add_to(&start, counter,
               add_fetch(&start, new_variable(planner, "before", type), FETCH_PREFIX, stage), at);
        add_to(cursor, counter,
               add_fetch(cursor, new_variable(planner, "total", type), FETCH_TOTAL, stage), at);
    }
    for (int i = 0; i < body->count; i++) {
        APPEND(planner->workspace, prologue, body->items[i]);
    }
    *body = prologue;
}
