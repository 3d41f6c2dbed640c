#include <stdlib.h>

#include "harness/rounding/walk.h"
#include "specs/lang/types.h"

void walk_call(Frame *caller, const Function *function, const ExprList *arguments, Slot *results) {
    Slot variables[function->variables.count + 1];
    for (int i = 0; i < arguments->count; i++)
        walk_value(caller, arguments->items[i], &variables[i]);
    Frame frame = {caller->run, caller->bounds, NULL, variables, results, NULL};
    if (walk_block(&frame, &function->body) != JUMP_RETURN)
        for (int i = 0; i < function->results.count; i++)
            doubt_value(function->results.items[i], &results[i]);
}

static void walk_call_statement(Frame *frame, const Stmt *stmt) {
    Slot results[stmt->results.count + 1];
    walk_call(frame, stmt->function, &stmt->values, results);
    for (int i = 0; i < stmt->results.count; i++)
        frame->variables[stmt->results.items[i]->id] = results[i];
}

static Jump walk_store(Frame *frame, const Stmt *stmt) {
    View view = walk_view(frame, stmt->place->operands.items[0]);
    Whole index = walk_whole(frame, stmt->place->operands.items[1]);
    if (index.in_doubt || index.bits >= (uint64_t)view.length)
        return doubt_statement(frame, stmt);
    const Expr *source = stmt->value;
    /* A cast to the element's own type is the store's rounding. */
    if (stmt->op == OP_NONE && source->kind == EXPR_CAST && source->target == view.array->type &&
        is_real(source->type) && is_real(source->operands.items[0]->type))
        source = source->operands.items[0];
    Slot value;
    Slot element;
    walk_value(frame, source, &value);
    if (stmt->op != OP_NONE) {
        array_load(view, index, stmt->place->type.element, &element);
        operate(stmt->op, stmt->place->type.element, &element, &value);
    }
    array_store(view, (int64_t)index.bits, source->type.element,
                stmt->op != OP_NONE ? &element : &value);
    return JUMP_NONE;
}

static Jump iterate(Frame *frame, const Stmt *loop) {
    if (--frame->run->steps_left < 0)
        frame->run->stop(frame->run, LS_STOP_STEPS, NULL, 0, 0);
    Jump jump = walk_block(frame, &loop->body);
    if (jump == JUMP_MAY_CONTINUE)
        jump = doubt_block(frame, &loop->body);
    return jump == JUMP_CONTINUE || jump == JUMP_MAY_CONTINUE ? JUMP_NONE : jump;
}

static Jump walk_while(Frame *frame, const Stmt *loop) {
    for (;;) {
        Whole goes_on = walk_whole(frame, loop->value);
        Jump jump = goes_on.in_doubt ? JUMP_MAY_BREAK
                    : goes_on.bits   ? iterate(frame, loop)
                                     : JUMP_BREAK;
        if (jump != JUMP_NONE)
            return jump;
    }
}

static Jump walk_for(Frame *frame, const Stmt *loop) {
    int64_t range[3];
    for (int i = 0; i < 3; i++) {
        Whole limit = walk_whole(frame, loop->values.items[i]);
        if (limit.in_doubt)
            return JUMP_MAY_BREAK;
        range[i] = (int64_t)limit.bits;
    }
    for (int64_t at = range[0]; range[2] > 0 ? at < range[1] : range[2] < 0 && at > range[1];) {
        frame->variables[loop->variable->id].whole = (Whole){(uint64_t)at, false};
        Jump jump = iterate(frame, loop);
        if (jump != JUMP_NONE || __builtin_add_overflow(at, range[2], &at))
            return jump;
    }
    return JUMP_NONE;
}

static Jump walk_statement(Frame *frame, const Stmt *stmt) {
    Slot value;
    switch (stmt->kind) {
    case STMT_ASSIGN:
        walk_value(frame, stmt->value, &value);
        frame->variables[stmt->variable->id] = value;
        return JUMP_NONE;
    case STMT_STORE:
        return walk_store(frame, stmt);
    case STMT_IF:
        value.whole = walk_whole(frame, stmt->value);
        return value.whole.in_doubt
                   ? doubt_statement(frame, stmt)
                   : walk_block(frame, value.whole.bits ? &stmt->body : &stmt->otherwise);
    case STMT_FOR:
    case STMT_WHILE: {
        Jump jump = (stmt->kind == STMT_FOR ? walk_for : walk_while)(frame, stmt);
        return jump == JUMP_MAY_BREAK ? doubt_statement(frame, stmt)
               : jump == JUMP_BREAK   ? JUMP_NONE
                                      : jump;
    }
    case STMT_BREAK:
        return JUMP_BREAK;
    case STMT_CONTINUE:
        return JUMP_CONTINUE;
    case STMT_FAIL:
        for (int i = 0; i < stmt->values.count; i++)
            frame->bounds->failure_is_in_doubt |= walk_whole(frame, stmt->values.items[i]).in_doubt;
        return JUMP_RETURN;
    case STMT_RETURN:
        for (int i = 0; i < stmt->values.count; i++)
            walk_value(frame, stmt->values.items[i], &frame->results[i]);
        return JUMP_RETURN;
    case STMT_CALL:
        walk_call_statement(frame, stmt);
        return JUMP_NONE;
    case STMT_NEW:
        value.whole = walk_whole(frame, stmt->value);
        frame->variables[stmt->variable->id].view =
            value.whole.in_doubt
                ? (View){0}
                : array_new(frame, stmt->variable->type.element, (int64_t)value.whole.bits, true);
        return JUMP_NONE;
    case STMT_FOLD:
        walk_fold(frame, stmt);
        return JUMP_NONE;
    case STMT_YIELD:
        return walk_yield(frame, stmt);
    case STMT_ASSERT: /* a definition has none of these */
    case STMT_DRAW:
    case STMT_SIZE:
        break;
    }
    abort();
}

Jump walk_block(Frame *frame, const Block *block) {
    for (int i = 0; i < block->count; i++) {
        Jump jump = walk_statement(frame, block->items[i]);
        if (jump != JUMP_NONE)
            return jump;
    }
    return JUMP_NONE;
}

static void count_read(const Expr *expr, void *reads) {
    if (expr->kind == EXPR_VARIABLE)
        ((int *)reads)[expr->variable->id]++;
}

static void count_reads(const Block *block, int *reads) {
    for (int i = 0; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        stmt_walk_exprs(stmt, count_read, reads);
        if (stmt->kind == STMT_STORE && stmt->op == OP_NONE)
            reads[expr_base(stmt->place)->id]--;
        count_reads(&stmt->body, reads);
        count_reads(&stmt->otherwise, reads);
    }
}

void bounds_derive(Bounds *bounds, const Function *definition, ls_run *run, const ls_value *args) {
    int *reads = run->allocate(run, definition->variables.count, sizeof *reads);
    Slot *variables = run->allocate(run, definition->variables.count, sizeof *variables);
    Frame frame = {run, bounds, reads, .variables = variables};
    count_reads(&definition->body, reads);
    bounds->failure_is_in_doubt = false;
    for (int i = 0; i < definition->parameter_count; i++) {
        const Variable *argument = definition->variables.items[i];
        if (argument->type.rank > 0) {
            bounds->arguments[i] = array_of_argument(&frame, argument, args[i].array);
            variables[i].view = (View){bounds->arguments[i], 0, args[i].array.length};
        } else if (is_real(argument->type)) {
            estimate_set(&variables[i].real,
                         enclosure_of(value_to_double(argument->type.element, args[i])));
        } else {
            variables[i].whole = (Whole){args[i].u, false};
        }
    }
    walk_block(&frame, &definition->body);
}
