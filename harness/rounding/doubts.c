/* Code that may or may not run, or run any number of times. First each variable that it assigns is
 * put in doubt. A subscript that is then still known names the one element that a store can reach,
 * and any other puts the whole array in doubt. */
#include "harness/rounding/walk.h"

void doubt_value(Type type, Slot *slot) {
    if (type.rank > 0)
        slot->view = (View){0};
    else if (is_real(type))
        estimate_set(&slot->real, ANY_FLOAT);
    else
        slot->whole = (Whole){0, true};
}

static void doubt_variables(Frame *frame, const Stmt *stmt) {
    if (stmt->variable)
        doubt_value(stmt->variable->type, &frame->variables[stmt->variable->id]);
    for (int i = 0; i < stmt->results.count; i++)
        doubt_value(stmt->results.items[i]->type, &frame->variables[stmt->results.items[i]->id]);
    for (int i = 0; i < stmt->body.count; i++)
        doubt_variables(frame, stmt->body.items[i]);
    for (int i = 0; i < stmt->otherwise.count; i++)
        doubt_variables(frame, stmt->otherwise.items[i]);
}

static void doubt_store(Frame *frame, const Expr *place) {
    View view = walk_view(frame, place->operands.items[0]);
    View base = frame->variables[expr_base(place)->id].view;
    if (view.array)
        array_doubt(view, walk_whole(frame, place->operands.items[1]));
    else if (base.array)
        array_doubt(base, (Whole){0, true});
}

/* The jump that leaves the most behind. */
static Jump further(Jump a, Jump b) {
    return a > b ? a : b;
}

static Jump doubt_effects(Frame *frame, const Stmt *stmt) {
    if (stmt->kind == STMT_FOLD) /* it changes nothing but variables */
        return JUMP_NONE;
    Jump jump = stmt->kind == STMT_CONTINUE ? JUMP_MAY_CONTINUE
                : stmt->kind == STMT_BREAK  ? JUMP_MAY_BREAK
                : stmt->kind == STMT_RETURN ? JUMP_MAY_RETURN
                                            : JUMP_NONE;
    if (stmt->kind == STMT_STORE)
        doubt_store(frame, stmt->place);
    if (stmt->kind == STMT_YIELD)
        doubt_fold(frame->folding);
    /* The walk goes on, since the outputs matter only if the call succeeds. */
    frame->bounds->failure_is_in_doubt |= stmt->kind == STMT_FAIL;
    for (int i = 0; i < stmt->body.count; i++)
        jump = further(jump, doubt_effects(frame, stmt->body.items[i]));
    for (int i = 0; i < stmt->otherwise.count; i++)
        jump = further(jump, doubt_effects(frame, stmt->otherwise.items[i]));
    bool is_loop = stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE;
    return is_loop && jump != JUMP_MAY_RETURN ? JUMP_NONE : jump;
}

Jump doubt_statement(Frame *frame, const Stmt *stmt) {
    doubt_variables(frame, stmt);
    return doubt_effects(frame, stmt);
}

Jump doubt_block(Frame *frame, const Block *block) {
    return doubt_statement(frame, &(Stmt){STMT_IF, .body = *block});
}
