/* Statements to steps. Each loop becomes a space unless something keeps it in one thread. */
#include "cuda/plan/rewrite.h"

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

const Expr *count_trips(const Planner *planner, const Expr *start, const Expr *stop,
                        const Expr *stride) {
    Expr *call = expr_new(planner->workspace, EXPR_CALL, scalar_type(LS_INT64), stop->position,
                          (const Expr *[]){start, stop, stride, NULL});
    call->function = &trip_count;
    return call;
}

const Expr *loop_value(const Planner *planner, const OpenLoop *opened, const Expr *rank) {
    Workspace *workspace = planner->workspace;
    const Expr *offset = expr_is_integer(opened->stride, 1)
                             ? rank
                             : expr_binary(workspace, OP_MULTIPLY, rank, opened->stride);
    return expr_is_integer(opened->start, 0)
               ? offset
               : expr_binary(workspace, OP_ADD, opened->start, offset);
}

OpenLoop open_space(const Cursor *cursor, Stmt *source, const Stmt *loop) {
    Planner *planner = cursor->planner;
    const Expr *const *range = loop->values.items;
    OpenLoop opened = {.start = hold(cursor, "start", range[0])};
    opened.stride = hold(cursor, "stride", range[2]);
    Step *step = add_step(cursor, STEP_SPACE, loop->position,
                          count_trips(planner, range[0], range[1], range[2]));
    opened.space = new_space(planner, cursor->space, step, source);
    opened.space->variable = loop->variable;
    opened.space->is_speculative |=
        notes_of(source)->is_speculative ||
        (source->kind == STMT_FOLD && fold_class(source->fold) == FOLD_LOGICAL);
    opened.space->range = range;
    const Expr *most = most_trips(planner, source, &opened.space->covered);
    if (most != NULL) {
        step->values.items[0] =
            expr_binary(planner->workspace, OP_MIN, step->values.items[0], most);
    }
    opened.inside = (Cursor){planner, &step->body, opened.space, false, NULL};
    add_assignment(&opened.inside, loop->variable,
                   loop_value(planner, &opened, value_of(planner, opened.space->rank)),
                   loop->position);
    return opened;
}

/* By its position, which its copies and the folds that it may become all share. */
static SerialLoop reason_for(const Planner *planner, const Stmt *loop) {
    if (loop->text != NULL) {
        return (SerialLoop){.why = loop->text};
    }
    for (int i = 0; i < planner->refused.count; i++) {
        Position at = planner->refused.items[i].loop->position;
        if (at.line == loop->position.line && at.column == loop->position.column) {
            return planner->refused.items[i];
        }
    }
    if (loop->kind == STMT_WHILE) {
        return (SerialLoop){.why = "the number of iterations of a `while` is not known beforehand",
                            .remedy = "write it as a `for` over a range"};
    }
    const Stmt *jump = loop->kind == STMT_FOR ? find_jump(&loop->body, STMT_BREAK) : NULL;
    if (jump == NULL) {
        return (SerialLoop){0};
    }
    return (SerialLoop){
        .why = workspace_format(planner->workspace, "it has a `break` at line %d",
                                jump->position.line),
        .remedy = "give it a real bound and a constant step, and read no array that it stores to",
        .loop = jump};
}

bool stays_in_thread(const Cursor *cursor, const Stmt *loop) {
    if (cursor->in_thread || notes_of(loop)->is_fallback) {
        return true;
    }
    SerialLoop reason = reason_for(cursor->planner, loop);
    if (reason.why != NULL) {
        reason.loop = loop;
        reason.around = cursor->space;
        APPEND(cursor->planner->workspace, cursor->planner->plan->serial, reason);
    }
    return reason.why != NULL;
}

void require_one_thread(const Cursor *cursor, Position where) {
    Planner *planner = cursor->planner;
    if (cursor->space->depth > 0 && !planner->is_stale) {
        refuse(planner, outermost(cursor->space),
               workspace_format(
                   planner->workspace,
                   "the array at line %d is made in an inner loop that runs in one thread",
                   where.line),
               "make that array before the inner loop");
    }
}

static Step *step_from(const Cursor *cursor, StepKind kind, const Stmt *stmt) {
    Workspace *workspace = cursor->planner->workspace;
    Step *step = add_step(cursor, kind, stmt->position, stmt->place);
    if (stmt->value != NULL) {
        APPEND(workspace, step->values, stmt->value);
    }
    for (int i = 0; i < stmt->values.count; i++) {
        APPEND(workspace, step->values, stmt->values.items[i]);
    }
    if (stmt->key != NULL) {
        APPEND(workspace, step->values, stmt->key);
    }
    if (stmt->variable != NULL) {
        APPEND(workspace, step->targets, stmt->variable);
    }
    for (int i = 0; i < stmt->results.count; i++) {
        APPEND(workspace, step->targets, stmt->results.items[i]);
    }
    step->source = stmt;
    step->is_atomic = notes_of(stmt)->is_atomic;
    step->log = notes_of(stmt)->log;
    step->op = stmt->op;
    step->text = stmt->text;
    step->function = stmt->function;
    return step;
}

static void lower_in_thread(const Cursor *cursor, const Stmt *loop) {
    Planner *planner = cursor->planner;
    Workspace *workspace = planner->workspace;
    Position at = loop->position;
    const Expr *most = most_trips(planner, loop, NULL);
    const Expr *left = most != NULL ? hold(cursor, "left", most) : NULL;
    Step *step = step_from(cursor, loop->kind == STMT_FOR ? STEP_FOR : STEP_WHILE, loop);
    Cursor inside = cursor_at(cursor, &step->body);
    inside.in_thread = true;
    if (left != NULL) {
        const Expr *none = expr_binary(workspace, OP_EQUAL, left, expr_integer(workspace, 0, at));
        Cursor spent = cursor_at(&inside, &add_step(&inside, STEP_IF, at, none)->body);
        add_step(&spent, STEP_BREAK, at, NULL);
        add_assignment(&inside, left->variable,
                       expr_binary(workspace, OP_SUBTRACT, left, expr_integer(workspace, 1, at)),
                       at);
    }
    lower_block(&inside, &loop->body);
}

static void lower_loop(const Cursor *cursor, Stmt *loop) {
    Planner *planner = cursor->planner;
    const Stmt *cause =
        cursor->in_thread || planner->is_stale ? NULL : reason_for(planner, loop).loop;
    if (cause != NULL && cause->kind == STMT_BREAK && rewrite_break(planner, loop)) {
        planner->is_stale = true;
        return;
    }
    if (stays_in_thread(cursor, loop)) {
        lower_in_thread(cursor, loop);
        return;
    }
    OpenLoop opened = open_space(cursor, loop, loop);
    lower_block(&opened.inside, &loop->body);
    lower_carries(cursor, opened.space, loop);
}

/* An array is sized like a loop over its elements. */
static void lower_array(const Cursor *cursor, Stmt *stmt) {
    Planner *planner = cursor->planner;
    Workspace *workspace = planner->workspace;
    const Notes *notes = notes_of(stmt);
    Position at = stmt->position;
    if (cursor->in_thread) {
        require_one_thread(cursor, at);
        step_from(cursor, STEP_TEMP, stmt);
        return;
    }
    Step *step = add_step(cursor, STEP_SPACE, at,
                          count_trips(planner, expr_integer(workspace, 0, at), stmt->value,
                                      expr_integer(workspace, 1, at)));
    Space *space = new_space(planner, cursor->space, step, stmt);
    if (notes->aliased != NULL) {
        new_stage(planner, STAGE_UNALIAS, space, at)->subject = notes->aliased;
    } else if (notes->log != NULL) {
        Stage *reserve = notes->log->stage = new_stage(planner, STAGE_LOG, space, at);
        Stage *apply = new_stage(planner, STAGE_APPLY, space, at);
        apply->input = reserve;
        apply->log = reserve->log = notes->log;
        apply->subject = reserve->subject = notes->log->array;
    } else {
        Stage *stage = new_stage(planner, STAGE_TEMP, space, at);
        stage->subject = stmt->variable;
        add_fetch(cursor, stmt->variable, FETCH_ARRAY, stage);
    }
}

static void lower_statement(const Cursor *cursor, Stmt *stmt) {
    static const StepKind same_kinds[] = {
        [STMT_ASSIGN] = STEP_ASSIGN, [STMT_STORE] = STEP_STORE,       [STMT_IF] = STEP_IF,
        [STMT_BREAK] = STEP_BREAK,   [STMT_CONTINUE] = STEP_CONTINUE, [STMT_FAIL] = STEP_FAIL,
        [STMT_RETURN] = STEP_RETURN, [STMT_CALL] = STEP_CALL};
    if (is_room(stmt)) {
        lower_block(cursor, &stmt->body);
        return;
    }
    switch (stmt->kind) {
    case STMT_FOR:
    case STMT_WHILE:
        lower_loop(cursor, stmt);
        return;
    case STMT_NEW:
        lower_array(cursor, stmt);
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
    Step *step = step_from(cursor, same_kinds[stmt->kind], stmt);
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
