/* Expressions: names, operators, and the forms that evaluate only some of their operands. */
#include <string.h>

#include "specs/lang/checker.h"

/* The middle of a chained comparison is repeated up to this size, and held above it. */
enum {
    HEAVIEST_REPEATED = 12
};

static const Expr *truth_constant(Checker *checker, bool value, Position position) {
    return expr_constant(checker->workspace, LS_BOOL, (ls_value){.i = value}, position);
}

static const Expr *check_name(Checker *checker, const Syntax *syntax) {
    const char *name = syntax->text;
    const Binding *binding = scope_find(checker, name);
    ls_type type = LS_INT64;
    if (names_type(checker, syntax, &type)) {
        REJECT(checker, syntax, "`%s` is a type, not a value", name);
    }
    if (binding != NULL && binding->assigned) {
        return expr_variable(checker->workspace, binding->variable, syntax->position);
    }
    if (binding != NULL && binding->is_loop_variable) {
        REJECT(checker, syntax, "`%s` has no value outside its loop", name);
    }
    if (binding != NULL && binding->variable->kind == VARIABLE_ARGUMENT) {
        ls_role role = checker->signature->arguments[binding->variable->argument].role;
        if (role == LS_OUT || role == LS_SCRATCH) {
            REJECT(checker, syntax, "`%s` is an output; only `definition` and `ensures` see it",
                   name);
        }
    }
    if (binding != NULL) {
        REJECT(checker, syntax, "`%s` is not assigned on every path to here", name);
    }
    if (strcmp(name, "True") == 0 || strcmp(name, "False") == 0) {
        return truth_constant(checker, name[0] == 'T', syntax->position);
    }
    if (strcmp(name, "inf") == 0 || strcmp(name, "nan") == 0) {
        return literal_float(checker, name, syntax->position);
    }
    if (strcmp(name, "pi") == 0) {
        return literal_float(checker, "3.14159265358979323846", syntax->position);
    }
    if (strcmp(name, "NONE") == 0) {
        return expr_integer(checker->workspace, LOCKSTEP_NONE, syntax->position);
    }
    reject_unknown_name(checker, syntax);
}

static const Expr *check_unary(Checker *checker, const Syntax *syntax) {
    const Syntax *part = syntax->parts.items[0];
    if (syntax->op == OP_NEGATE && part->kind == SYNTAX_NUMBER) {
        return check_number(checker, part, true);
    }
    if (syntax->op == OP_NOT) {
        const Expr *operand = check_condition(checker, part);
        return operand->kind == EXPR_CONSTANT
                   ? truth_constant(checker, operand->value.i == 0, syntax->position)
                   : expr_unary(checker->workspace, OP_NOT, operand);
    }
    const Expr *operand = to_number(checker, check_scalar(checker, part));
    if (operator_facts(syntax->op)->takes == TAKES_INTEGERS &&
        type_is_float(operand->type.element)) {
        REJECT(checker, syntax, "`%s` is for integers", operator_facts(syntax->op)->spelling);
    }
    if (operand->literal != NULL && strcmp(operand->literal, "inf") == 0) {
        return literal_float(checker, "-inf", syntax->position);
    }
    return expr_unary(checker->workspace, syntax->op, operand);
}

/* An operand that is evaluated only sometimes, with the statements that it needs first. */
typedef struct Deferred {
    Block block;
    Block *outer;
    const Expr *value;
} Deferred;

static void defer(Checker *checker, Deferred *deferred) {
    *deferred = (Deferred){.outer = checker->block};
    checker->block = &deferred->block;
}

static void resume(Checker *checker, Deferred *deferred, const Expr *value) {
    deferred->value = value;
    checker->block = deferred->outer;
}

static Block finish_into(Checker *checker, Deferred *deferred, Variable *result) {
    checker->block = &deferred->block;
    append_assignment(checker, result, deferred->value);
    checker->block = deferred->outer;
    return deferred->block;
}

static const Expr *short_circuit(Checker *checker, Operator op, const Expr *left, Deferred *right) {
    Workspace *workspace = checker->workspace;
    if (right->block.count == 0) {
        return left->kind == EXPR_CONSTANT && (left->value.i != 0) == (op == OP_AND)
                   ? right->value
                   : expr_binary(workspace, op, left, right->value);
    }
    Variable *result = hidden_variable(checker, "holds", left->type, left->position);
    const Expr *value = expr_variable(workspace, result, left->position);
    append_assignment(checker, result, left);
    Stmt *test = append(checker, STMT_IF, left->position);
    test->value = op == OP_AND ? value : expr_unary(workspace, OP_NOT, value);
    test->body = finish_into(checker, right, result);
    return value;
}

static const Expr *check_boolean(Checker *checker, const Syntax *syntax) {
    const Expr *value = check_scalar(checker, syntax);
    if (value->type.element != LS_BOOL) {
        REJECT(checker, syntax,
               "outside a condition `and` and `or` take bools; compare this with 0");
    }
    return value;
}

static const Expr *check_logic(Checker *checker, const Syntax *syntax,
                               const Expr *(*check_operand)(Checker *, const Syntax *)) {
    const Expr *left = check_operand(checker, syntax->parts.items[0]);
    if (left->kind == EXPR_CONSTANT && (left->value.i != 0) == (syntax->op == OP_OR)) {
        return left;
    }
    Deferred right;
    defer(checker, &right);
    resume(checker, &right, check_operand(checker, syntax->parts.items[1]));
    return short_circuit(checker, syntax->op, left, &right);
}

/* Compares `*left` with the right side of `pair`, which then becomes `*left`. */
static const Expr *check_pair(Checker *checker, const Syntax *pair, const Expr **left, bool last) {
    const Expr *first = *left;
    *left = check_expr(checker, pair->parts.items[1]);
    if (!last && (*left)->weight > HEAVIEST_REPEATED) {
        *left = hold(checker, "middle", *left);
    }
    if (first->type.rank == 1 && (*left)->type.rank == 1 &&
        operator_class(pair->op) == OPERATOR_EQUALITY) {
        require_host(checker, pair->position, "compares whole arrays; use `all`");
        const Expr *equal = arrays_equal(checker, first, *left);
        return pair->op == OP_EQUAL ? equal : expr_unary(checker->workspace, OP_NOT, equal);
    }
    return check_operation(checker, pair->op, first, *left, pair->position);
}

static const Expr *check_comparison(Checker *checker, const Syntax *syntax) {
    const Syntax *pair = syntax->parts.items[0];
    int count = syntax->parts.count;
    ls_type type = LS_INT64;
    if (count == 1 && operator_class(pair->op) == OPERATOR_EQUALITY &&
        names_type(checker, pair->parts.items[0], &type)) {
        bool same = type == check_type(checker, pair->parts.items[1]);
        return truth_constant(checker, same == (pair->op == OP_EQUAL), syntax->position);
    }
    const Expr *left = check_expr(checker, pair->parts.items[0]);
    const Expr *result = check_pair(checker, pair, &left, count == 1);
    for (int i = 1; i < count; i++) {
        Deferred next;
        defer(checker, &next);
        resume(checker, &next, check_pair(checker, syntax->parts.items[i], &left, i == count - 1));
        result = short_circuit(checker, OP_AND, result, &next);
    }
    return result;
}

static const Expr *check_choice(Checker *checker, const Syntax *syntax) {
    const Expr *condition = check_condition(checker, syntax->parts.items[0]);
    if (condition->kind == EXPR_CONSTANT) {
        return check_expr(checker, syntax->parts.items[condition->value.i != 0 ? 1 : 2]);
    }
    Deferred sides[2];
    for (int i = 0; i < 2; i++) {
        defer(checker, &sides[i]);
        resume(checker, &sides[i], check_expr(checker, syntax->parts.items[i + 1]));
    }
    unify(checker, &sides[0].value, &sides[1].value, syntax->position);
    Type type = sides[0].value->type;
    bool weak = sides[0].value->weak && sides[1].value->weak;
    if (type.rank > 0) {
        require_host(checker, syntax->position, "chooses between arrays");
    } else if (sides[0].block.count == 0 && sides[1].block.count == 0) {
        Expr *choice = expr_new(checker->workspace, EXPR_CHOICE, type, syntax->position,
                                (const Expr *[]){condition, sides[0].value, sides[1].value, NULL});
        choice->weak = weak;
        return choice;
    }
    Variable *result = hidden_variable(checker, "chosen", type, syntax->position);
    result->weak = weak;
    Stmt *test = append(checker, STMT_IF, syntax->position);
    test->value = condition;
    test->body = finish_into(checker, &sides[0], result);
    test->otherwise = finish_into(checker, &sides[1], result);
    return expr_variable(checker->workspace, result, syntax->position);
}

static bool is_logic(const Syntax *syntax) {
    return syntax->kind == SYNTAX_BINARY && operator_class(syntax->op) == OPERATOR_LOGIC;
}

const Expr *check_expr(Checker *checker, const Syntax *syntax) {
    count_work(checker, syntax->position);
    switch (syntax->kind) {
    case SYNTAX_NAME:
        return check_name(checker, syntax);
    case SYNTAX_NUMBER:
        return check_number(checker, syntax, false);
    case SYNTAX_UNARY:
        return check_unary(checker, syntax);
    case SYNTAX_BINARY: {
        if (is_logic(syntax)) {
            return check_logic(checker, syntax, check_boolean);
        }
        const Expr *left = check_expr(checker, syntax->parts.items[0]);
        const Expr *right = check_expr(checker, syntax->parts.items[1]);
        return check_operation(checker, syntax->op, left, right, syntax->position);
    }
    case SYNTAX_COMPARE:
        return check_comparison(checker, syntax);
    case SYNTAX_CHOICE:
        return check_choice(checker, syntax);
    case SYNTAX_CALL: {
        ExprList results = check_call(checker, syntax);
        if (results.count != 1) {
            REJECT(checker, syntax, "`%s` gives %d values; assign them to as many variables",
                   syntax->text, results.count);
        }
        return results.items[0];
    }
    case SYNTAX_INDEX:
        return load(checker, check_place(checker, syntax));
    case SYNTAX_SLICE:
        return check_slice(checker, syntax);
    case SYNTAX_LIST:
        return check_list(checker, syntax);
    case SYNTAX_GENERATOR:
        REJECT(checker, syntax, "a generator belongs inside a fold, such as `sum(...)`");
    case SYNTAX_STRING:
        REJECT(checker, syntax, "a string can only be the message of `fail` or `serial`");
    case SYNTAX_LAMBDA:
        REJECT(checker, syntax, "a lambda can only be the `key=` of `min`, `max` or `sorted`");
    default:
        REJECT(checker, syntax, "expected one value here");
    }
}

const Expr *check_scalar(Checker *checker, const Syntax *syntax) {
    const Expr *value = check_expr(checker, syntax);
    if (value->type.rank > 0) {
        REJECT(checker, syntax, "expected a single value, but this is %s",
               type_describe(checker->workspace, value->type));
    }
    return value;
}

const Expr *check_integer(Checker *checker, const Syntax *syntax) {
    const Expr *value = to_number(checker, check_scalar(checker, syntax));
    if (type_is_float(value->type.element)) {
        REJECT(checker, syntax, "expected an int64, but this is %s; cast it",
               type_name(value->type.element));
    }
    return value->type.element == LS_INT64 ? value : expr_cast(checker->workspace, LS_INT64, value);
}

const Expr *check_condition(Checker *checker, const Syntax *syntax) {
    return is_logic(syntax) ? check_logic(checker, syntax, check_condition)
                            : to_truth(checker, check_scalar(checker, syntax));
}
