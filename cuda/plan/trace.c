#include "cuda/plan/trace.h"

#include <assert.h>
#include <string.h>

typedef struct Tracer {
    Trace *trace;
    Workspace *workspace;
    const VariableList *variables;
    Values values;
    const TracedLoop *loop;
    const Context *context;
    const Scope *scope;
    Stmt *stmt;
} Tracer;

static Polynomial evaluate(Tracer *tracer, const Expr *expr);
static bool trace_block(Tracer *tracer, const Block *block);

static Polynomial add_atom(const Tracer *tracer, Atom atom) {
    APPEND(tracer->workspace, tracer->trace->atoms, atom);
    return poly_atom(tracer->trace->atoms.count - 1);
}

static const Polynomial *stored(const Tracer *tracer, Polynomial value) {
    Polynomial *held = NEW(tracer->workspace, Polynomial);
    *held = value;
    return held;
}

static void set_value(const Tracer *tracer, const Variable *variable, Polynomial value) {
    tracer->values[variable->id] = stored(tracer, value);
}

static Polynomial anything(const Tracer *tracer) {
    return add_atom(tracer, (Atom){.depth = tracer->loop != NULL ? tracer->loop->depth : 0});
}

static Values copy_values(const Tracer *tracer) {
    size_t count = (size_t)tracer->variables->count;
    return memcpy(workspace_allocate(tracer->workspace, count + 1, sizeof *tracer->values),
                  tracer->values, count * sizeof *tracer->values);
}

static Event *add_event(const Tracer *tracer, EventKind kind, Variable *variable) {
    Event event = {kind,          tracer->stmt,        tracer->loop, tracer->context,
                   tracer->scope, .variable = variable};
    APPEND(tracer->workspace, tracer->trace->events, event);
    return &tracer->trace->events.items[tracer->trace->events.count - 1];
}

static bool is_as_at_head(const Tracer *tracer, const Expr *expr) {
    bool is_same = tracer->loop != NULL && !expr_loads(expr) &&
                   (expr->kind != EXPR_VARIABLE ||
                    tracer->values[expr->variable->id] == tracer->loop->head[expr->variable->id]);
    for (int i = 0; i < expr->operands.count && is_same; i++) {
        is_same = is_as_at_head(tracer, expr->operands.items[i]);
    }
    return is_same;
}

/* `place` is an element, or else a whole array. Returns the subscript. */
static Polynomial trace_access(Tracer *tracer, EventKind kind, const Expr *place) {
    const Polynomial unknown = {.is_unknown = true};
    Event found = {.subscript = unknown, .row = unknown};
    if (place->type.rank == 0) {
        const Expr *array = place->operands.items[0];
        found.subscript = evaluate(tracer, place->operands.items[1]);
        if (array->kind == EXPR_VARIABLE ||
            (array->kind == EXPR_ELEMENT && expr_base(array)->written)) {
            found.place = place;
            found.row = array->kind == EXPR_ELEMENT ? evaluate(tracer, array->operands.items[1])
                                                    : poly_constant(0);
        }
    }
    if (expr_base(place)->written) {
        Event *event = add_event(tracer, kind, expr_base(place));
        event->place = found.place;
        event->subscript = found.place != NULL ? found.subscript : unknown;
        event->row = found.row;
        event->is_as_at_head =
            found.place != NULL && is_as_at_head(tracer, place->operands.items[1]);
    }
    return found.subscript;
}

/* Equal operations on equal operands give one atom. */
static Polynomial operation(const Tracer *tracer, const Expr *expr, Polynomial left,
                            Polynomial right) {
    const Trace *trace = tracer->trace;
    for (int i = 1; i < trace->atoms.count; i++) {
        const Atom *atom = &trace->atoms.items[i];
        if (atom->expr != NULL && atom->expr->kind == expr->kind && atom->expr->op == expr->op &&
            atom->expr->target == expr->target && type_equal(atom->expr->type, expr->type) &&
            poly_equal(atom->operands[0], left) && poly_equal(atom->operands[1], right)) {
            return poly_atom(i);
        }
    }
    int depths[] = {depth_of(trace, left), depth_of(trace, right)};
    ls_type narrow = expr_narrow_type(
        expr->kind == EXPR_CAST && expr->target == LS_INT64 ? expr->operands.items[0] : expr);
    const Polynomial *most = expr->kind == EXPR_LENGTH
                                 ? trace->atoms.items[poly_atom_below(left, INT32_MAX)].most
                                 : NULL;
    if (expr->op == OP_MAX && (left.count == 0 || right.count == 0)) {
        most = stored(tracer, poly_add(left, right));
    }
    return add_atom(tracer, (Atom){.depth = depths[depths[1] > depths[0]],
                                   .most = most,
                                   .expr = expr,
                                   .operands = {left, right},
                                   .is_small = !type_is_float(narrow) && !type_is_signed(narrow) &&
                                               type_size(narrow) <= 2});
}

static Polynomial arithmetic(const Expr *expr, Polynomial left, Polynomial right) {
    if (expr->type.element == LS_INT64) {
        if (expr->op == OP_ADD || expr->op == OP_SUBTRACT) {
            return (expr->op == OP_ADD ? poly_add : poly_subtract)(left, right);
        }
        if (expr->op == OP_MULTIPLY || expr->op == OP_NEGATE) {
            return poly_multiply(left, expr->op == OP_NEGATE ? poly_constant(-1) : right);
        }
    }
    return (Polynomial){.is_unknown = true};
}

static Polynomial evaluate(Tracer *tracer, const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE) {
        return *tracer->values[expr->variable->id];
    }
    if (expr->kind == EXPR_CONSTANT) {
        Polynomial value =
            poly_constant(expr->type.element == LS_INT64 ? expr->value.i : INT64_MAX);
        return value.is_unknown ? add_atom(tracer, (Atom){0}) : value;
    }
    if (expr->kind == EXPR_ELEMENT && expr->type.rank == 0) {
        Polynomial subscript = trace_access(tracer, EVENT_LOAD, expr);
        return operation(tracer, expr, evaluate(tracer, expr->operands.items[0]), subscript);
    }
    Polynomial operands[2] = {0};
    Atom other = {.is_small = expr->kind == EXPR_CHOICE && fits(expr, LS_UINT16)};
    for (int i = 0; i < expr->operands.count; i++) {
        const Expr *operand = expr->operands.items[i];
        operands[i % 2] = evaluate(tracer, operand);
        int depth = depth_of(tracer->trace, operands[i % 2]);
        other.depth = depth > other.depth ? depth : other.depth;
        if (expr->kind == EXPR_CALL && operand->type.rank > 0) {
            trace_access(tracer, EVENT_LOAD, operand);
        }
    }
    if (expr->kind == EXPR_SLICE) {
        other.is_slice = true;
        other.most =
            stored(tracer, poly_subtract(operands[0], operands[1])); /* the third less the second */
    }
    if (expr->operands.count > 2 || expr->kind == EXPR_CALL) {
        return add_atom(tracer, other);
    }
    Polynomial result = arithmetic(expr, operands[0], operands[1]);
    return result.is_unknown ? operation(tracer, expr, operands[0], operands[1]) : result;
}

static void assume(Tracer *tracer, Polynomial nonnegative) {
    Context *context = NEW(tracer->workspace, Context);
    *context = (Context){tracer->context, nonnegative};
    tracer->context = context;
}

static void open_scope(Tracer *tracer) {
    Scope *scope = NEW(tracer->workspace, Scope);
    scope->outer = tracer->scope;
    tracer->scope = scope;
}

static void assume_condition(Tracer *tracer, const Expr *condition, bool holds) {
    assert(condition != NULL);
    const Expr *const *operands = condition->operands.items;
    Operator op = condition->op;
    if (op == OP_NOT || op == (holds ? OP_AND : OP_OR)) {
        for (int i = 0; i < condition->operands.count; i++) {
            assume_condition(tracer, operands[i], holds != (op == OP_NOT));
        }
    } else if (op == (holds ? OP_NOT_EQUAL : OP_EQUAL) && tracer->loop != NULL &&
               poly_equal(tracer->loop->step, poly_constant(1))) {
        Polynomial passed = poly_subtract(poly_atom(tracer->loop->atom), tracer->loop->start);
        if (poly_equal(passed, poly_subtract(evaluate(tracer, operands[0]),
                                             evaluate(tracer, operands[1])))) {
            assume(tracer, poly_subtract(passed, poly_constant(1)));
        }
    } else if (operator_class(op) == OPERATOR_ORDERING && operands[0]->type.element == LS_INT64) {
        bool rises = (op == OP_LESS || op == OP_LESS_EQUAL) == holds;
        bool is_strict = (op == OP_LESS || op == OP_GREATER) == holds;
        Polynomial greater = evaluate(tracer, operands[rises]);
        assume(tracer, poly_subtract(poly_subtract(greater, evaluate(tracer, operands[!rises])),
                                     poly_constant(is_strict)));
    }
}

static void assign(const Tracer *tracer, Variable *variable, Polynomial value) {
    Event *event = add_event(tracer, EVENT_ASSIGN, variable);
    event->before = *tracer->values[variable->id];
    event->after = value;
    set_value(tracer, variable, value);
}

static void forget_changes(const Tracer *tracer, const Block *body) {
    VariableSet changed = assigned_in(body);
    const Block all = flatten(tracer->trace->planner, body);
    for (int i = 0; i < all.count; i++) {
        if (all.items[i]->kind == STMT_STORE) {
            set_add(&changed, expr_base(all.items[i]->place));
        }
    }
    for (int i = 0; i < tracer->variables->count; i++) {
        if (set_has(&changed, tracer->variables->items[i])) {
            set_value(tracer, tracer->variables->items[i], anything(tracer));
        }
    }
}

static void trace_loop(Tracer *tracer, const Stmt *stmt) {
    TracedLoop *loop = NEW(tracer->workspace, TracedLoop);
    *loop = (TracedLoop){stmt, tracer->loop,
                         .depth = tracer->loop != NULL ? tracer->loop->depth + 1 : 1};
    APPEND(tracer->workspace, tracer->trace->loops, loop);
    Tracer inside = *tracer;
    inside.loop = loop;
    open_scope(&inside);
    loop->entry = tracer->trace->events.count;
    add_event(tracer, EVENT_LOOP, NULL);
    if (stmt->kind == STMT_FOR) {
        loop->start = evaluate(tracer, stmt->values.items[0]);
        loop->stop = evaluate(tracer, stmt->values.items[1]);
        loop->step = evaluate(tracer, stmt->values.items[2]);
        set_value(tracer, stmt->variable,
                  add_atom(tracer, (Atom){.depth = loop->depth, .loop = loop}));
        loop->atom = tracer->trace->atoms.count - 1;
        int step = 0;
        if (poly_is_constant(loop->step, &step) && step > 0) {
            assume(&inside,
                   poly_subtract(poly_subtract(loop->stop, loop->start), poly_constant(1)));
        }
    }
    forget_changes(&inside, &stmt->body);
    loop->head = copy_values(&inside);
    trace_block(&inside, &stmt->body);
    loop->tail = copy_values(&inside);
    forget_changes(tracer, &stmt->body);
}

/* These three return whether the next statement may be reached. */
static bool trace_if(Tracer *tracer, const Stmt *stmt) {
    Tracer sides[] = {*tracer, *tracer};
    sides[1].values = copy_values(tracer);
    bool goes_on[2];
    for (int i = 0; i < 2; i++) {
        open_scope(&sides[i]);
        assume_condition(&sides[i], stmt->value, i == 0);
    }
    goes_on[0] = trace_block(&sides[0], &stmt->body);
    goes_on[1] = trace_block(&sides[1], &stmt->otherwise);
    if (goes_on[0] != goes_on[1]) {
        tracer->context = sides[goes_on[1]].context;
    }
    for (int i = 0; i < tracer->variables->count && goes_on[1]; i++) {
        if (!goes_on[0]) {
            tracer->values[i] = sides[1].values[i];
        } else if (tracer->values[i] != sides[1].values[i] &&
                   !poly_equal(*tracer->values[i], *sides[1].values[i])) {
            set_value(tracer, tracer->variables->items[i], anything(tracer));
        }
    }
    return goes_on[0] || goes_on[1];
}

static bool trace_statement(Tracer *tracer, Stmt *stmt) {
    tracer->stmt = stmt;
    if (stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE) {
        trace_loop(tracer, stmt);
        return true;
    }
    Polynomial value = stmt->value != NULL ? evaluate(tracer, stmt->value) : poly_constant(0);
    for (int i = 0; i <= stmt->values.count; i++) {
        const Expr *operand = i < stmt->values.count ? stmt->values.items[i] : stmt->key;
        if (operand != NULL) {
            evaluate(tracer, operand);
        }
        if (operand != NULL && operand->type.rank > 0) {
            trace_access(tracer, EVENT_LOAD, operand);
        }
    }
    if (stmt->kind == STMT_IF) {
        return is_room(stmt) ? trace_block(tracer, &stmt->body) : trace_if(tracer, stmt);
    }
    if (stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE || stmt->kind == STMT_FAIL) {
        add_event(tracer, stmt->kind == STMT_FAIL ? EVENT_FAIL : EVENT_JUMP, NULL);
        return false;
    }
    if (stmt->kind == STMT_STORE) {
        trace_access(tracer, EVENT_STORE, stmt->place);
        set_value(tracer, expr_base(stmt->place), anything(tracer));
    }
    trace_block(tracer, &stmt->body);
    tracer->stmt = stmt;
    if (stmt->variable != NULL) {
        assign(tracer, stmt->variable, stmt->kind == STMT_ASSIGN ? value : anything(tracer));
    }
    if (stmt->kind == STMT_FOLD && stmt->fold == FOLD_SORTED) {
        const TracedLoop *loop = traced_loop(tracer->trace, stmt->body.items[0]);
        tracer->trace->atoms.items[tracer->trace->atoms.count - 1].most =
            poly_equal(loop->step, poly_constant(1))
                ? stored(tracer, poly_subtract(loop->stop, loop->start))
                : NULL;
    }
    for (int i = 0; i < stmt->results.count; i++) {
        assign(tracer, stmt->results.items[i], anything(tracer));
    }
    return true;
}

static bool trace_block(Tracer *tracer, const Block *block) {
    bool goes_on = true;
    for (int i = 0; i < block->count; i++) {
        goes_on &= trace_statement(tracer, block->items[i]);
    }
    return goes_on;
}

const Trace *trace_definition(const Planner *planner) {
    Trace *trace = NEW(planner->workspace, Trace);
    trace->planner = planner;
    const VariableList *variables = &planner->definition->variables;
    trace->variable_count = variables->count;
    Tracer tracer = {trace, planner->workspace, variables,
                     .values = workspace_allocate(planner->workspace, (size_t)variables->count + 1,
                                                  sizeof *tracer.values)};
    anything(&tracer); /* no atom is 0 */
    for (int i = 0; i < variables->count; i++) {
        set_value(&tracer, variables->items[i], anything(&tracer));
    }
    trace_block(&tracer, &planner->definition->body);
    return trace;
}
