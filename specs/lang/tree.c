#include "specs/lang/tree.h"

#include <assert.h>

#include "specs/lang/types.h"

/* Keeps every pass that recurses over an expression well inside the stack. */
enum {
    HEAVIEST_EXPRESSION = 1000
};

Type scalar_type(ls_type element) {
    return (Type){type_facts(element)->widened, 0};
}

bool type_equal(Type a, Type b) {
    return a.element == b.element && a.rank == b.rank;
}

const char *type_describe(Workspace *workspace, Type type) {
    static const char *const shapes[] = {"", "an array of ", "a table of "};
    return workspace_format(workspace, "%s%s", shapes[type.rank], type_name(type.element));
}

Variable *variable_new(Workspace *workspace, Function *function, const char *name, Type type) {
    Variable *variable = NEW(workspace, Variable);
    *variable = (Variable){.name = name, .type = type, .id = function->variables.count};
    variable->narrow = type.element;
    APPEND(workspace, function->variables, variable);
    return variable;
}

Stmt *stmt_new(Workspace *workspace, StmtKind kind, Position position) {
    Stmt *stmt = NEW(workspace, Stmt);
    stmt->kind = kind;
    stmt->position = position;
    return stmt;
}

Expr *expr_new(Workspace *workspace, ExprKind kind, Type type, Position position,
               const Expr *const *operands) {
    Expr *expr = NEW(workspace, Expr);
    *expr = (Expr){.kind = kind, .type = type, .position = position, .weight = 1};
    for (; operands != NULL && *operands != NULL; operands++) {
        APPEND(workspace, expr->operands, *operands);
        expr->weight += (*operands)->weight;
    }
    if (expr->weight > HEAVIEST_EXPRESSION) {
        reject(workspace, position, "this expression has more than %d parts; split it",
               HEAVIEST_EXPRESSION);
    }
    return expr;
}

const Expr *expr_constant(Workspace *workspace, ls_type type, ls_value value, Position position) {
    Expr *expr = expr_new(workspace, EXPR_CONSTANT, scalar_type(type), position, NULL);
    expr->value = value;
    return expr;
}

const Expr *expr_integer(Workspace *workspace, int64_t value, Position position) {
    return expr_constant(workspace, LS_INT64, (ls_value){.i = value}, position);
}

const Expr *expr_variable(Workspace *workspace, Variable *variable, Position position) {
    Expr *expr = expr_new(workspace, EXPR_VARIABLE, variable->type, position, NULL);
    expr->variable = variable;
    expr->weak = variable->weak;
    return expr;
}

const Expr *expr_element(Workspace *workspace, const Expr *array, const Expr *subscript) {
    ls_type element = array->type.element;
    Type type = array->type.rank == 2 ? (Type){element, 1} : scalar_type(element);
    return expr_new(workspace, EXPR_ELEMENT, type, array->position,
                    (const Expr *[]){array, subscript, NULL});
}

const Expr *expr_cast(Workspace *workspace, ls_type target, const Expr *operand) {
    if (operand->literal == NULL &&
        (operand->type.element == target || expr_narrow_type(operand) == target)) {
        return operand;
    }
    Expr *expr = expr_new(workspace, EXPR_CAST, scalar_type(target), operand->position,
                          (const Expr *[]){operand, NULL});
    expr->target = target;
    return expr;
}

static Type result_type(Operator op, Type operands) {
    switch (operator_class(op)) {
    case OPERATOR_EQUALITY:
    case OPERATOR_ORDERING:
    case OPERATOR_LOGIC:
    case OPERATOR_PREDICATE:
        return scalar_type(LS_BOOL);
    case OPERATOR_REPRESENTATION:
        return scalar_type(LS_UINT64);
    case OPERATOR_ARITHMETIC:
    case OPERATOR_SHIFT:
    case OPERATOR_POWER:
    case OPERATOR_FUNCTION:
    case OPERATOR_BITWISE:
    case OPERATOR_SELECTION:
        break;
    }
    return operands;
}

const Expr *expr_unary(Workspace *workspace, Operator op, const Expr *operand) {
    return expr_binary(workspace, op, operand, NULL);
}

const Expr *expr_binary(Workspace *workspace, Operator op, const Expr *left, const Expr *right) {
    return expr_operation(workspace, op, (const Expr *[]){left, right, NULL});
}

const Expr *expr_operation(Workspace *workspace, Operator op, const Expr *const *operands) {
    static const ExprKind kinds[] = {[1] = EXPR_UNARY, EXPR_BINARY, EXPR_TERNARY};
    int arity = operator_facts(op)->arity;
    Expr *expr = expr_new(workspace, kinds[arity], result_type(op, operands[0]->type),
                          operands[0]->position, operands);
    assert(expr->operands.count == arity);
    expr->op = op;
    expr->weak = type_is_float(expr->type.element);
    for (int i = 0; i < (op == OP_POWER ? 1 : arity); i++) {
        expr->weak &= expr->operands.items[i]->weak;
    }
    return expr;
}

bool expr_is_integer(const Expr *expr, int64_t value) {
    return expr->kind == EXPR_CONSTANT && !type_is_float(expr->type.element) &&
           expr->value.i == value;
}

bool expr_equal(const Expr *a, const Expr *b) {
    if (a->kind != b->kind || !type_equal(a->type, b->type) || a->op != b->op ||
        a->variable != b->variable || a->target != b->target || a->function != b->function ||
        a->value.u != b->value.u || a->operands.count != b->operands.count) {
        return false;
    }
    for (int i = 0; i < a->operands.count; i++) {
        if (!expr_equal(a->operands.items[i], b->operands.items[i])) {
            return false;
        }
    }
    return true;
}

Variable *expr_base(const Expr *expr) {
    while (expr->kind == EXPR_ELEMENT || expr->kind == EXPR_SLICE) {
        expr = expr->operands.items[0];
    }
    return expr->variable;
}

ls_type expr_narrow_type(const Expr *expr) {
    if (expr->kind == EXPR_ELEMENT) {
        return expr->operands.items[0]->type.element;
    }
    if (expr->kind == EXPR_VARIABLE) {
        return expr->variable->narrow;
    }
    return expr->kind == EXPR_CAST ? expr->target : expr->type.element;
}

void expr_walk(const Expr *expr, void (*visit)(const Expr *, void *), void *data) {
    if (expr != NULL) {
        visit(expr, data);
        for (int i = 0; i < expr->operands.count; i++) {
            expr_walk(expr->operands.items[i], visit, data);
        }
    }
}

void stmt_walk_exprs(const Stmt *stmt, void (*visit)(const Expr *, void *), void *data) {
    expr_walk(stmt->value, visit, data);
    expr_walk(stmt->place, visit, data);
    expr_walk(stmt->key, visit, data);
    for (int i = 0; i < stmt->values.count; i++) {
        expr_walk(stmt->values.items[i], visit, data);
    }
}

/* A clause of a generator is always the last statement of the clause before it. */
const Stmt *fold_yield(const Stmt *fold) {
    const Stmt *stmt = fold;
    while (stmt->kind != STMT_YIELD) {
        stmt = stmt->body.items[stmt->body.count - 1];
    }
    return stmt;
}
