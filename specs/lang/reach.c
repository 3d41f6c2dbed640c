/* Each variable gets one interval, which holds all that is ever assigned to it. The code is walked
 * until none of them grows, and a walk enters only what the intervals so far allow. */
#include "specs/lang/reach.h"

#include "specs/lang/intervals.h"

enum {
    GROWTHS_BEFORE_GIVING_UP = 4 /* a counter would grow for ever */
};

typedef struct Slot {
    Interval values;
    int growths;
} Slot;

typedef struct Frame {
    const Function *function;
    Slot *variables;
    Slot *results;
    bool is_called;
} Frame;

typedef struct Walk {
    Workspace *workspace;
    Reach reach;
    LIST(Frame *) frames;
    const Frame *frame;
    bool has_grown;
} Walk;

Condition *reach_condition(const Reach *reach, const Expr *expr) {
    for (int i = 0; i < reach->conditions.count; i++)
        if (reach->conditions.items[i].expr == expr)
            return &reach->conditions.items[i];
    return NULL;
}

static bool same_line(Position a, Position b) {
    return a.source == b.source && a.line == b.line;
}

static bool same_place(Position a, Position b) {
    return same_line(a, b) && a.column == b.column;
}

bool reach_has_line(const Reach *reach, Position position) {
    bool found = false;
    for (int i = 0; i < reach->lines.count && !found; i++)
        found = same_line(reach->lines.items[i], position);
    return found;
}

bool reach_has_loop(const Reach *reach, Position position) {
    bool found = false;
    for (int i = 0; i < reach->loops.count && !found; i++)
        found = same_place(reach->loops.items[i], position);
    return found;
}

static void list_conditions(Walk *walk, const Expr *expr, bool is_tested) {
    if (!expr)
        return;
    bool joins = expr->op == OP_AND || expr->op == OP_OR || expr->op == OP_NOT;
    bool compares = operator_compares(expr->op);
    if ((compares || (is_tested && !joins && expr->kind != EXPR_CONSTANT)) &&
        !reach_condition(&walk->reach, expr)) {
        Condition condition = {.expr = expr};
        for (int i = 0; i < walk->reach.conditions.count; i++)
            condition.ordinal +=
                same_place(walk->reach.conditions.items[i].expr->position, expr->position);
        APPEND(walk->workspace, walk->reach.conditions, condition);
    }
    for (int i = 0; i < expr->operands.count; i++)
        list_conditions(walk, expr->operands.items[i],
                        joins || (expr->kind == EXPR_CHOICE && i == 0));
}

static void list_block(Walk *walk, const Block *block) {
    for (int i = 0; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        list_conditions(walk, stmt->value, stmt->kind == STMT_IF || stmt->kind == STMT_WHILE);
        list_conditions(walk, stmt->place, false);
        list_conditions(walk, stmt->key, false);
        for (int k = 0; k < stmt->values.count; k++)
            list_conditions(walk, stmt->values.items[k], false);
        list_block(walk, &stmt->body);
        list_block(walk, &stmt->otherwise);
    }
}

static Slot *empty_slots(Walk *walk, int count) {
    Slot *slots = workspace_allocate(walk->workspace, (size_t)count + 1, sizeof *slots);
    for (int i = 0; i < count; i++)
        slots[i].values = NO_VALUES;
    return slots;
}

static Frame *frame_of(Walk *walk, const Function *function) {
    for (int i = 0; i < walk->frames.count; i++)
        if (walk->frames.items[i]->function == function)
            return walk->frames.items[i];
    Frame *frame = NEW(walk->workspace, Frame);
    *frame = (Frame){function, empty_slots(walk, function->variables.count),
                     empty_slots(walk, function->results.count), false};
    APPEND(walk->workspace, walk->frames, frame);
    list_block(walk, &function->body);
    for (int i = 0; i < function->callees.count; i++)
        frame_of(walk, function->callees.items[i]);
    return frame;
}

static void admit(Walk *walk, Slot *slot, Type type, Interval values) {
    Interval joined = interval_join(slot->values, values);
    if (type.rank > 0 || joined.low > joined.high ||
        (joined.low == slot->values.low && joined.high == slot->values.high))
        return;
    slot->values =
        ++slot->growths > GROWTHS_BEFORE_GIVING_UP ? interval_of_type(type.element) : joined;
    walk->has_grown = true;
}

static void assign(Walk *walk, const Variable *variable, Interval values) {
    admit(walk, &walk->frame->variables[variable->id], variable->type, values);
}

static Interval evaluate(Walk *walk, const Expr *expr);

static const Slot *call(Walk *walk, const Function *function, ExprList arguments) {
    Frame *frame = frame_of(walk, function);
    walk->has_grown |= !frame->is_called;
    frame->is_called = true;
    for (int i = 0; i < arguments.count; i++)
        admit(walk, &frame->variables[i], function->variables.items[i]->type,
              evaluate(walk, arguments.items[i]));
    return frame->results;
}

/* `and`, `or` and a choice, which evaluate only some of their operands. */
static Interval evaluate_lazily(Walk *walk, const Expr *expr) {
    const Expr *const *operands = expr->operands.items;
    Interval first = evaluate(walk, operands[0]);
    Interval result = NO_VALUES;
    for (int truth = 0; truth < 2; truth++) {
        if (!interval_has(first, truth))
            continue;
        const Expr *next = expr->kind == EXPR_CHOICE       ? operands[2 - truth]
                           : truth == (expr->op == OP_AND) ? operands[1]
                                                           : NULL;
        result = interval_join(result, next ? evaluate(walk, next) : (Interval){truth, truth});
    }
    return result;
}

static Interval compute(Walk *walk, const Expr *expr) {
    if (expr->kind == EXPR_CONSTANT)
        return interval_of_constant(expr);
    if (expr->kind == EXPR_VARIABLE)
        return walk->frame->variables[expr->variable->id].values;
    if (expr->kind == EXPR_CALL)
        return call(walk, expr->function, expr->operands)[0].values;
    if (expr->kind == EXPR_CHOICE || expr->op == OP_AND || expr->op == OP_OR)
        return evaluate_lazily(walk, expr);
    Interval operands[3] = {NO_VALUES, NO_VALUES, NO_VALUES};
    for (int i = 0; i < expr->operands.count; i++)
        operands[i] = evaluate(walk, expr->operands.items[i]);
    return expr->kind == EXPR_CAST || expr->op != OP_NONE
               ? interval_of_operation(expr, operands[0], operands[1])
               : interval_of_type(expr_narrow_type(expr));
}

static Interval evaluate(Walk *walk, const Expr *expr) {
    if (!expr)
        return NO_VALUES;
    Interval values = compute(walk, expr);
    Condition *condition = reach_condition(&walk->reach, expr);
    for (int truth = 0; condition && truth < 2; truth++)
        condition->can_be[truth] |= interval_has(values, truth);
    return values;
}

static bool walk_block(Walk *walk, const Block *block);

static void walk_loop(Walk *walk, const Stmt *loop) {
    if (!reach_has_loop(&walk->reach, loop->position))
        APPEND(walk->workspace, walk->reach.loops, loop->position);
    walk_block(walk, &loop->body);
}

/* Returns whether what follows can be reached. */
static bool walk_statement(Walk *walk, const Stmt *stmt) {
    if (stmt->kind == STMT_CALL) {
        const Slot *results = call(walk, stmt->function, stmt->values);
        for (int i = 0; i < stmt->results.count; i++)
            assign(walk, stmt->results.items[i], results[i].values);
        return true;
    }
    Interval value = evaluate(walk, stmt->value);
    evaluate(walk, stmt->place);
    evaluate(walk, stmt->key);
    for (int i = 0; i < stmt->values.count; i++) {
        Interval values = evaluate(walk, stmt->values.items[i]);
        if (stmt->kind == STMT_RETURN)
            admit(walk, &walk->frame->results[i], stmt->values.items[i]->type, values);
    }
    walk->reach.stores |= stmt->kind == STMT_STORE;
    walk->reach.fails |= stmt->kind == STMT_FAIL;
    switch (stmt->kind) {
    case STMT_ASSIGN:
        assign(walk, stmt->variable, value);
        return true;
    case STMT_IF: {
        bool goes_on = interval_has(value, true) && walk_block(walk, &stmt->body);
        return (interval_has(value, false) && walk_block(walk, &stmt->otherwise)) || goes_on;
    }
    case STMT_WHILE:
        if (interval_has(value, true))
            walk_loop(walk, stmt);
        return true;
    case STMT_FOR:
        assign(walk, stmt->variable, interval_of_type(LS_INT64));
        walk_loop(walk, stmt);
        return true;
    case STMT_FOLD:
        assign(walk, stmt->variable, interval_of_type(stmt->variable->type.element));
        return walk_block(walk, &stmt->body);
    default:
        return stmt->kind != STMT_BREAK && stmt->kind != STMT_CONTINUE && stmt->kind != STMT_FAIL &&
               stmt->kind != STMT_RETURN;
    }
}

static bool walk_block(Walk *walk, const Block *block) {
    for (int i = 0; i < block->count; i++) {
        if (!reach_has_line(&walk->reach, block->items[i]->position))
            APPEND(walk->workspace, walk->reach.lines, block->items[i]->position);
        if (!walk_statement(walk, block->items[i]))
            return false;
    }
    return true;
}

Reach find_reach(Workspace *workspace, const Specialization *kernel) {
    Walk walk = {.workspace = workspace};
    Frame *definition = frame_of(&walk, kernel->definition);
    definition->is_called = true;
    for (int i = 0; i < kernel->definition->parameter_count; i++)
        definition->variables[i].values = interval_of_type(kernel->arguments[i].type);
    do {
        walk.has_grown = false;
        for (int i = 0; i < walk.frames.count; i++) {
            walk.frame = walk.frames.items[i];
            if (walk.frame->is_called)
                walk_block(&walk, &walk.frame->function->body);
        }
    } while (walk.has_grown);
    return walk.reach;
}
