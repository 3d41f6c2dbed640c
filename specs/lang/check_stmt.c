/* Statements, and following which variables are assigned on every path. */
#include <string.h>

#include "specs/lang/checker.h"

static bool is_call_to(const Syntax *syntax, const char *name) {
    return syntax->kind == SYNTAX_CALL && strcmp(syntax->text, name) == 0;
}

static bool is_unnamed(const Expr *value) {
    return value->kind == EXPR_VARIABLE && value->variable->hidden;
}

static void assign_argument(Checker *checker, const Syntax *target, Variable *variable,
                            const Expr *value, bool is_fresh) {
    Workspace *workspace = checker->workspace;
    const ls_argument *argument = &checker->signature->arguments[variable->argument];
    if (checker->context != CONTEXT_GIVEN) {
        REJECT(checker, target, "`%s` is an argument, so it cannot be assigned%s", target->text,
               argument->rank > 0 ? "; store to its elements" : "; use a new variable");
    }
    if (argument->role == LS_OUT || argument->role == LS_SCRATCH) {
        REJECT(checker, target, "`%s` is an output, which `given` does not set", target->text);
    }
    if (argument->rank == 0) {
        value = expr_cast(workspace, argument->type, to_storable(checker, value, argument->type));
    } else if (value->type.rank != argument->rank) {
        REJECT(checker, target, "`%s` is %s, but this value is %s", target->text,
               type_describe(workspace, variable->type), type_describe(workspace, value->type));
    } else if (!is_fresh || !type_equal(value->type, variable->type) || argument->rank > 1) {
        value = copy_array(checker, hold(checker, target->text, value), argument->type);
    }
    append_assignment(checker, variable, value);
}

static Binding *declare(Checker *checker, const Syntax *target, const Expr *value) {
    /* A result that the checker has just computed into a variable of its own takes the name. */
    Variable *variable =
        is_unnamed(value) ? value->variable
                          : hidden_variable(checker, target->text, value->type, target->position);
    variable->name = target->text;
    variable->narrow = variable->type.element;
    if (!is_unnamed(value) || variable != value->variable) {
        append_assignment(checker, variable, value);
    }
    variable->hidden = false;
    return scope_add(checker, target->text, variable);
}

static void assign_name(Checker *checker, const Syntax *target, const Expr *value, bool is_fresh) {
    Workspace *workspace = checker->workspace;
    Binding *binding = scope_find(checker, target->text);
    if (binding != NULL &&
        (binding->variable == NULL || (binding->is_loop_variable && binding->assigned))) {
        REJECT(checker, target, "`%s` is a %s, so it cannot be assigned", target->text,
               binding->variable == NULL ? "type" : "loop variable");
    }
    if (binding == NULL || binding->is_loop_variable) {
        binding = declare(checker, target, value);
    } else if (binding->variable->kind == VARIABLE_ARGUMENT) {
        assign_argument(checker, target, binding->variable, value, is_fresh);
    } else {
        Type type = binding->variable->type;
        value = adapt(checker, value, type);
        if (!type_equal(value->type, type)) {
            REJECT(checker, target, "`%s` is %s from its first assignment, but this value is %s",
                   target->text, type_describe(workspace, type),
                   type_describe(workspace, value->type));
        }
        if (type.rank > 0) {
            require_host(checker, target->position, "assigns an array variable a second time");
        }
        append_assignment(checker, binding->variable, value);
    }
    scope_mark_assigned(checker, binding);
}

static void check_storable(Checker *checker, const Syntax *target, const Expr *place) {
    Variable *base = expr_base(place);
    if (place->type.rank > 0) {
        REJECT(checker, target, "a row cannot be replaced; store to its elements");
    }
    if (checker->context == CONTEXT_GIVEN) {
        return;
    }
    if (checker->context == CONTEXT_DEFINITION && (!base->written || base->borrowed)) {
        REJECT(checker, target, "`%s` is only read; a definition stores to outputs and to `temp`s",
               base->name);
    }
    if (checker->context != CONTEXT_DEFINITION &&
        (base->kind != VARIABLE_LOCAL || base->borrowed)) {
        REJECT(checker, target, "`%s` was not made here, so it cannot be changed", base->name);
    }
    if (checker->context == CONTEXT_DEFINITION && place->operands.items[0]->kind == EXPR_SLICE) {
        REJECT(checker, target, "store to the array itself, not to a slice of it");
    }
    base->written = true;
}

static void store(Checker *checker, const Syntax *target, Operator op, const Expr *value) {
    const Expr *place = check_place(checker, target);
    ls_type element = expr_narrow_type(place);
    check_storable(checker, target, place);
    if (op != OP_NONE) {
        const Expr *result = check_operation(checker, op, place, value, target->position);
        if (!type_equal(result->type, place->type)) {
            REJECT(checker, target, "`%s=` gives %s, but the elements are %s",
                   operator_spelling(op), type_name(result->type.element), type_name(element));
        }
        value = result->operands.items[1];
    }
    value = to_storable(checker, value, element);
    Stmt *stmt = append(checker, STMT_STORE, target->position);
    stmt->place = place;
    stmt->op = op;
    stmt->value = value;
}

static void assign(Checker *checker, const Syntax *target, Operator op, const Expr *value,
                   bool is_fresh) {
    if (target->kind == SYNTAX_INDEX) {
        store(checker, target, op, value);
        return;
    }
    if (target->kind != SYNTAX_NAME) {
        REJECT(checker, target, "only a variable or an element can be assigned");
    }
    if (op != OP_NONE) {
        value = check_operation(checker, op, check_expr(checker, target), value, target->position);
    }
    int first = checker->block->count;
    assign_name(checker, target, value, is_fresh);
    for (int i = first; i < checker->block->count; i++) {
        checker->block->items[i]->position = target->position;
    }
}

static ExprList check_values(Checker *checker, const Syntax *syntax) {
    if (syntax->kind == SYNTAX_CALL) {
        return check_call(checker, syntax);
    }
    ExprList values = {0};
    for (int i = 0; i < (syntax->kind == SYNTAX_TUPLE ? syntax->parts.count : 1); i++) {
        const Expr *value =
            check_expr(checker, syntax->kind == SYNTAX_TUPLE ? syntax->parts.items[i] : syntax);
        APPEND(checker->workspace, values, value);
    }
    return values;
}

static void check_assignment(Checker *checker, const Syntax *syntax) {
    const Syntax *target = syntax->parts.items[0];
    const Syntax *source = syntax->parts.items[1];
    ExprList values = check_values(checker, source);
    int targets = target->kind == SYNTAX_TUPLE ? target->parts.count : 1;
    if (targets != values.count || targets == 0 || (targets > 1 && syntax->op != OP_NONE)) {
        REJECT(checker, syntax, "cannot assign %d value%s to %d", values.count,
               values.count == 1 ? "" : "s", targets);
    }
    /* What was only just made has no other name, so an argument needs no copy of it. */
    const Block *block = checker->block;
    StmtKind last = block->count > 0 ? block->items[block->count - 1]->kind : STMT_ASSIGN;
    bool is_fresh = source->kind != SYNTAX_TUPLE && is_unnamed(values.items[0]) &&
                    (last == STMT_DRAW || last == STMT_NEW || last == STMT_FOLD);
    for (int i = 0; i < targets && targets > 1; i++) {
        values.items[i] = hold(checker, "next", values.items[i]);
    }
    for (int i = 0; i < targets; i++) {
        assign(checker, target->kind == SYNTAX_TUPLE ? target->parts.items[i] : target, syntax->op,
               values.items[i], is_fresh);
    }
}

static void check_into(Checker *checker, Block *block, const Syntax *syntax) {
    Block *outer = checker->block;
    checker->block = block;
    check_block(checker, syntax);
    checker->block = outer;
}

static void check_if(Checker *checker, const Syntax *syntax) {
    const Expr *condition = check_condition(checker, syntax->parts.items[0]);
    if (condition->kind == EXPR_CONSTANT) { /* a test of types: the other branch need not fit */
        check_block(checker, syntax->parts.items[condition->value.i != 0 ? 1 : 2]);
        return;
    }
    Stmt *stmt = append(checker, STMT_IF, syntax->position);
    stmt->value = condition;
    int before = checker->trail.count;
    check_into(checker, &stmt->body, syntax->parts.items[1]);
    bool first_leaves = checker->unreachable;
    LIST(Binding *) first = {0};
    for (int i = before; i < checker->trail.count; i++) {
        APPEND(checker->workspace, first, checker->trail.items[i]);
    }
    scope_rewind(checker, before);
    checker->unreachable = false;
    check_into(checker, &stmt->otherwise, syntax->parts.items[2]);
    if (first_leaves) {
        return;
    }
    int kept = 0;
    for (int i = 0; i < first.count; i++) {
        if (first.items[i]->assigned || checker->unreachable) {
            first.items[kept++] = first.items[i];
        }
    }
    scope_rewind(checker, before);
    for (int i = 0; i < kept; i++) {
        scope_mark_assigned(checker, first.items[i]);
    }
    checker->unreachable = false;
}

/* Takes `serial(..., "why")` off a loop's header. */
static const char *unwrap_serial(Checker *checker, const Syntax **header) {
    if (!is_call_to(*header, "serial")) {
        return NULL;
    }
    const Syntax **arguments = match_builtin(checker, *header, "loop, why");
    if (arguments[1]->kind != SYNTAX_STRING || arguments[1]->text[0] == '\0') {
        REJECT(checker, arguments[1], "say in a string why this loop is serial");
    }
    *header = arguments[0];
    return arguments[1]->text;
}

static Stmt *open_for(Checker *checker, const Syntax *syntax, const Syntax *header) {
    const Binding *existing = scope_find(checker, syntax->text);
    if (existing != NULL && (existing->assigned || existing->variable->kind == VARIABLE_ARGUMENT)) {
        REJECT(checker, syntax, "`%s` is already in use; give this loop another variable",
               syntax->text);
    }
    Variable *item = NULL;
    Stmt *loop = open_loop(checker, header, syntax->text, NULL, &item);
    Binding *binding = scope_add(checker, syntax->text, item);
    binding->is_loop_variable = true;
    scope_mark_assigned(checker, binding);
    return loop;
}

static Stmt *open_while(Checker *checker, const Syntax *header) {
    Workspace *workspace = checker->workspace;
    Stmt *loop = append(checker, STMT_WHILE, header->position);
    checker->function->loops = true;
    checker->loop_depth++;
    checker->block = &loop->body;
    loop->value = check_condition(checker, header);
    if (loop->body.count > 0) { /* the test needs statements, which must run each time round */
        Stmt *test = append(checker, STMT_IF, header->position);
        test->value = expr_unary(workspace, OP_NOT, loop->value);
        APPEND(workspace, test->body, stmt_new(workspace, STMT_BREAK, header->position));
        loop->value = expr_constant(workspace, LS_BOOL, (ls_value){.i = 1}, header->position);
    }
    return loop;
}

static void check_loop(Checker *checker, const Syntax *syntax) {
    const Syntax *header = syntax->parts.items[0];
    const char *why_serial = unwrap_serial(checker, &header);
    Checker outside = *checker;
    Stmt *loop = syntax->kind == SYNTAX_FOR ? open_for(checker, syntax, header)
                                            : open_while(checker, header);
    bool endless =
        loop->kind == STMT_WHILE && loop->body.count == 0 && expr_is_integer(loop->value, 1);
    loop->position = syntax->position;
    loop->text = why_serial;
    checker->loop_breaks = false;
    check_block(checker, syntax->parts.items[1]);
    scope_rewind(checker, outside.trail.count);
    checker->unreachable = endless && !checker->loop_breaks;
    checker->loop_breaks = outside.loop_breaks;
    checker->loop_depth = outside.loop_depth;
    checker->block = outside.block;
}

static void check_fail(Checker *checker, const Syntax *call) {
    if (!is_call_to(call, "fail")) {
        (void)check_call(checker, call);
        REJECT(checker, call, "the result of `%s` is not used", call->text);
    }
    if (checker->context != CONTEXT_DEFINITION) {
        REJECT(checker, call, "`fail` belongs in `definition`; use `assert` here");
    }
    const Syntax **arguments = match_builtin(checker, call, "message, at=0, attempt=0");
    if (arguments[0]->kind != SYNTAX_STRING) {
        REJECT(checker, arguments[0], "the message is a string in quotes");
    }
    ExprList values = {0};
    for (int i = 1; i <= 2; i++) {
        const Expr *value = arguments[i] != NULL
                                ? check_integer(checker, arguments[i])
                                : expr_integer(checker->workspace, LOCKSTEP_NONE, call->position);
        APPEND(checker->workspace, values, value);
    }
    Stmt *stmt = append(checker, STMT_FAIL, call->position);
    stmt->text = arguments[0]->text;
    stmt->values = values;
    checker->unreachable = true;
}

static void check_return(Checker *checker, const Syntax *syntax) {
    Function *function = checker->function;
    if (checker->context != CONTEXT_FUNCTION) {
        REJECT(checker, syntax, "`return` belongs in a function");
    }
    ExprList values = check_values(checker, syntax->parts.items[0]);
    bool is_first = function->results.count == 0;
    if (values.count == 0 || (!is_first && values.count != function->results.count)) {
        REJECT(checker, syntax, "every `return` must give the same number of values, at least one");
    }
    for (int i = 0; i < values.count; i++) {
        if (is_first) {
            APPEND(checker->workspace, function->results, values.items[i]->type);
        }
        Type type = function->results.items[i];
        values.items[i] = adapt(checker, values.items[i], type);
        if (!type_equal(values.items[i]->type, type)) {
            REJECT(checker, values.items[i], "an earlier `return` gave %s, but this is %s",
                   type_describe(checker->workspace, type),
                   type_describe(checker->workspace, values.items[i]->type));
        }
        if (type.rank > 0) {
            require_host(checker, syntax->position, "returns an array");
        }
    }
    append(checker, STMT_RETURN, syntax->position)->values = values;
    checker->unreachable = true;
}

static void check_assert(Checker *checker, const Syntax *syntax) {
    require_host(checker, syntax->position, "holds an `assert`; use `fail`, or `requires`");
    const Expr *condition = check_condition(checker, syntax->parts.items[0]);
    Stmt *stmt = append(checker, STMT_ASSERT, syntax->position);
    stmt->value = condition;
    stmt->text = syntax->text;
}

static void check_jump(Checker *checker, const Syntax *syntax) {
    bool breaks = syntax->kind == SYNTAX_BREAK;
    if (checker->loop_depth == 0) {
        REJECT(checker, syntax, "`%s` belongs in a loop", breaks ? "break" : "continue");
    }
    append(checker, breaks ? STMT_BREAK : STMT_CONTINUE, syntax->position);
    checker->loop_breaks |= breaks;
    checker->unreachable = true;
}

void check_block(Checker *checker, const Syntax *block) {
    /* What follows a jump is dropped: a test of types may be what made the jump certain. */
    for (int i = 0; block != NULL && i < block->parts.count && !checker->unreachable; i++) {
        const Syntax *syntax = block->parts.items[i];
        switch (syntax->kind) {
        case SYNTAX_ASSIGN:
            check_assignment(checker, syntax);
            break;
        case SYNTAX_IF:
            check_if(checker, syntax);
            break;
        case SYNTAX_FOR:
        case SYNTAX_WHILE:
            check_loop(checker, syntax);
            break;
        case SYNTAX_BREAK:
        case SYNTAX_CONTINUE:
            check_jump(checker, syntax);
            break;
        case SYNTAX_CALL:
            check_fail(checker, syntax);
            break;
        case SYNTAX_RETURN:
            check_return(checker, syntax);
            break;
        case SYNTAX_ASSERT:
            check_assert(checker, syntax);
            break;
        case SYNTAX_DEF:
            REJECT(checker, syntax, "`def` belongs at the top of `functions`");
        default:
            break;
        }
    }
}
