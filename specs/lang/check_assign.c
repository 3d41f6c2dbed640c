/* Assignments to variables, arguments and elements. */
#include "specs/lang/checker.h"

static bool is_target(const Syntax *target, const char *name) {
    bool found = name == NULL ? target->kind == SYNTAX_INDEX
                              : target->kind == SYNTAX_NAME && strcmp(target->text, name) == 0;
    for (int i = 0; target->kind == SYNTAX_TUPLE && i < target->parts.count; i++) {
        found |= is_target(target->parts.items[i], name);
    }
    return found;
}

bool assigns(const Syntax *syntax, const char *name) {
    if (syntax == NULL || syntax->kind == SYNTAX_ASSIGN) {
        return syntax != NULL && is_target(syntax->parts.items[0], name);
    }
    bool found = false;
    for (int i = 0; i < syntax->parts.count && !found; i++) {
        found = assigns(syntax->parts.items[i], name);
    }
    return found;
}

static bool is_unnamed(const Expr *value) {
    return value->kind == EXPR_VARIABLE && value->variable->hidden;
}

static void assign_argument(Checker *checker, const Syntax *target, Variable *variable,
                            const Expr *value, bool is_fresh) {
    Workspace *workspace = checker->workspace;
    const ls_argument *argument = &checker->signature->arguments[variable->argument];
    if (checker->section != SECTION_GIVEN) {
        REJECT(checker, target, "`%s` is an argument, so it cannot be assigned%s", target->text,
               argument->rank > 0 ? "; store to its elements" : "; use a new variable");
    }
    if (is_output(argument)) {
        REJECT(checker, target, "`%s` is an output, which `given` does not set", target->text);
    }
    if (argument->rank == 0) {
        const Expr *wide = to_storable(checker, value, argument->type);
        value = expr_cast(workspace, argument->type, wide);
        append_assignment(checker, variable, value);
        checker->block->items[checker->block->count - 1]->wraps =
            value != wide && type_facts(argument->type)->widened != argument->type;
        return;
    }
    if (value->type.rank != argument->rank) {
        REJECT(checker, target, "`%s` is %s, but this value is %s", target->text,
               type_describe(workspace, variable->type), type_describe(workspace, value->type));
    } else if (!is_fresh || !type_equal(value->type, variable->type) || argument->rank > 1) {
        value = hold(checker, target->text, value);
        if (checker->never_stores && type_equal(value->type, (Type){argument->type, 1})) {
            assign_copy_unless_vast(checker, variable, value);
            return;
        }
        value = copy_array(checker, value, argument->type);
    }
    append_assignment(checker, variable, value);
}

static Binding *declare(Checker *checker, const Syntax *target, const Expr *value) {
    bool is_open = is_literal(value) || value->weak;
    bool is_negative = value->kind != EXPR_CONSTANT || value->value.i < 0;
    value = is_open ? first_value(checker, target, value) : value;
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
    variable->weak = value->weak;
    Binding *binding = scope_add(checker, target->text, variable);
    binding->origin = is_open ? target : NULL;
    binding->starts_negative = is_negative;
    return binding;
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
        value = retype(checker, binding->variable, value)
                    ? expr_cast(workspace, type.element, value)
                    : convert(checker, value, type);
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
    if (checker->section == SECTION_GIVEN) {
        return;
    }
    if (checker->section == SECTION_DEFINITION && (!base->written || base->borrowed)) {
        REJECT(checker, target, "`%s` is only read; a definition stores to outputs and to `temp`s",
               base->name);
    }
    if (checker->section != SECTION_DEFINITION &&
        (base->kind != VARIABLE_LOCAL || base->borrowed)) {
        REJECT(checker, target, "`%s` was not made here, so it cannot be changed", base->name);
    }
    if (checker->section == SECTION_DEFINITION && place->operands.items[0]->kind == EXPR_SLICE) {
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
                   operator_facts(op)->spelling, type_name(result->type.element),
                   type_name(element));
        }
        op = result->op;
        value = result->operands.items[1];
    }
    if (op == OP_POWER) { /* its exponent is no value of the element's type */
        value = expr_binary(checker->workspace, op, load(checker, place), value);
        op = OP_NONE;
    }
    value = to_storable(checker, value, element);
    Stmt *stmt = append(checker, STMT_STORE, target->position);
    stmt->place = place;
    stmt->op = op;
    stmt->distinct = calls_builtin(checker, target->parts.items[1], "distinct");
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

ExprList check_values(Checker *checker, const Syntax *syntax) {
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

void check_assignment(Checker *checker, const Syntax *syntax) {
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
