/* Statements to steps. Each loop becomes a space unless something keeps it in one thread. */
#include "cuda/plan/planner.h"

/* The same value, in a variable if a later step might get another from the expression. */
static const Expr *hold(const Cursor *cursor, const char *name, const Expr *value) {
    if (value->kind == EXPR_CONSTANT ||
        (value->kind == EXPR_VARIABLE && value->variable->kind == VARIABLE_ARGUMENT)) {
        return value;
    }
    Variable *held = new_variable(cursor->planner, name, value->type.element);
    add_assignment(cursor, held, value, value->position);
    return value_of(cursor->planner, held);
}

static const Expr *count_trips(const Planner *planner, const Expr *start, const Expr *stop,
                               const Expr *stride) {
    Expr *call = expr_new(planner->workspace, EXPR_CALL, scalar_type(LS_INT64), stop->position,
                          (const Expr *[]){start, stop, stride, NULL});
    call->function = &trip_count;
    return call;
}

const Expr *loop_value(const Planner *planner, const Opened *opened, const Expr *rank) {
    Workspace *workspace = planner->workspace;
    const Expr *offset = expr_is_integer(opened->stride, 1)
                             ? rank
                             : expr_binary(workspace, OP_MULTIPLY, rank, opened->stride);
    return expr_is_integer(opened->start, 0)
               ? offset
               : expr_binary(workspace, OP_ADD, opened->start, offset);
}

Opened open_space(const Cursor *cursor, const Stmt *source, const Stmt *loop) {
    Planner *planner = cursor->planner;
    const Expr *const *range = loop->values.items;
    Opened opened = {.start = hold(cursor, "start", range[0])};
    opened.stride = hold(cursor, "stride", range[2]);
    Step *step = add_step(cursor, STEP_SPACE, loop->position,
                          count_trips(planner, range[0], range[1], range[2]));
    opened.space = new_space(planner, cursor->space, step, source);
    opened.space->variable = loop->variable;
    opened.inside = (Cursor){planner, &step->body, opened.space, false, NULL};
    add_assignment(&opened.inside, loop->variable,
                   loop_value(planner, &opened, value_of(planner, opened.space->rank)),
                   loop->position);
    return opened;
}

const char *why_refused(const Planner *planner, const Stmt *loop) {
    for (int i = 0; i < planner->refused.count; i++) {
        if (planner->refused.items[i].loop == loop) {
            return planner->refused.items[i].why;
        }
    }
    return NULL;
}

static const char *why_confined(const Cursor *cursor, const Stmt *loop) {
    const Planner *planner = cursor->planner;
    const char *why = loop->text != NULL ? loop->text : why_refused(planner, loop);
    if (why != NULL) {
        return why;
    }
    Position where;
    why = find_obstacle(planner, loop, &where);
    if (why != NULL && cursor->space->depth == 0) {
        refuse_outer(planner, loop, where, why);
    }
    return why;
}

static Step *copy_statement(const Cursor *cursor, StepKind kind, const Stmt *stmt) {
    Workspace *workspace = cursor->planner->workspace;
    Step *step = add_step(cursor, kind, stmt->position, stmt->place);
    if (stmt->value != NULL) {
        APPEND(workspace, step->values, stmt->value);
    }
    for (int i = 0; i < stmt->values.count; i++) {
        APPEND(workspace, step->values, stmt->values.items[i]);
    }
    if (stmt->variable != NULL) {
        APPEND(workspace, step->targets, stmt->variable);
    }
    for (int i = 0; i < stmt->results.count; i++) {
        APPEND(workspace, step->targets, stmt->results.items[i]);
    }
    step->op = stmt->op;
    step->text = stmt->text;
    step->function = stmt->function;
    return step;
}

static void lower_loop(const Cursor *cursor, const Stmt *loop) {
    Planner *planner = cursor->planner;
    const char *why = cursor->in_thread ? NULL : why_confined(cursor, loop);
    if (why != NULL) {
        APPEND(planner->workspace, planner->plan->confined, ((Confined){loop, why, cursor->space}));
    }
    if (why != NULL || cursor->in_thread) {
        Step *step = copy_statement(cursor, loop->kind == STMT_FOR ? STEP_FOR : STEP_WHILE, loop);
        Cursor inside = cursor_at(cursor, &step->body);
        inside.in_thread = true;
        lower_block(&inside, &loop->body);
        return;
    }
    Opened opened = open_space(cursor, loop, loop);
    lower_block(&opened.inside, &loop->body);
    lower_counters(cursor, opened.space, loop);
}

/* An array is sized like a loop over its elements. */
static void lower_temp(const Cursor *cursor, const Stmt *stmt) {
    Planner *planner = cursor->planner;
    Workspace *workspace = planner->workspace;
    if (cursor->in_thread || cursor->space->depth > 0) {
        reject(workspace, stmt->position,
               "`temp` cannot stand inside a loop; make one array before it, and use a part of "
               "that in each iteration");
    }
    Step *step = add_step(cursor, STEP_SPACE, stmt->position,
                          count_trips(planner, expr_integer(workspace, 0, stmt->position),
                                      stmt->value, expr_integer(workspace, 1, stmt->position)));
    Space *space = new_space(planner, cursor->space, step, stmt);
    Stage *stage = new_stage(planner, STAGE_TEMP, space, stmt->position);
    stage->subject = stmt->variable;
    add_fetch(cursor, stmt->variable, FETCH_ARRAY, stage);
}

static void lower_statement(const Cursor *cursor, const Stmt *stmt) {
    static const StepKind same_kinds[] = {
        [STMT_ASSIGN] = STEP_ASSIGN, [STMT_STORE] = STEP_STORE,       [STMT_IF] = STEP_IF,
        [STMT_BREAK] = STEP_BREAK,   [STMT_CONTINUE] = STEP_CONTINUE, [STMT_FAIL] = STEP_FAIL,
        [STMT_RETURN] = STEP_RETURN, [STMT_CALL] = STEP_CALL};
    switch (stmt->kind) {
    case STMT_FOR:
    case STMT_WHILE:
        lower_loop(cursor, stmt);
        return;
    case STMT_NEW:
        lower_temp(cursor, stmt);
        return;
    case STMT_FOLD:
        lower_fold(cursor, stmt);
        return;
    case STMT_YIELD:
        lower_yield(cursor, stmt);
        return;
    default:
        break;
    }
    Step *step = copy_statement(cursor, same_kinds[stmt->kind], stmt);
    Cursor body = cursor_at(cursor, &step->body);
    Cursor otherwise = cursor_at(cursor, &step->otherwise);
    lower_block(&body, &stmt->body);
    lower_block(&otherwise, &stmt->otherwise);
}

void lower_block(const Cursor *cursor, const Block *block) {
    for (int i = 0; i < block->count; i++) {
        lower_statement(cursor, block->items[i]);
    }
}
