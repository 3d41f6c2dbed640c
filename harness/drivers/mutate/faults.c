/* No two faults here make the same program, so none is counted twice. */
#include "harness/drivers/mutate/faults.h"

#include "lockstep/error.h"
#include "specs/lang/types.h"

enum {
    NAMED_SLOTS = 3
};

static ExprList copy_list(Workspace *workspace, ExprList list) {
    ExprList copy = {0};
    for (int i = 0; i < list.count; i++)
        APPEND(workspace, copy, list.items[i]);
    return copy;
}

Expr *copy_expr(Workspace *workspace, const Expr *expr) {
    Expr *copy = NEW(workspace, Expr);
    *copy = *expr;
    copy->operands = copy_list(workspace, expr->operands);
    return copy;
}

Stmt *copy_statement_head(Workspace *workspace, const Stmt *stmt) {
    Stmt *copy = NEW(workspace, Stmt);
    *copy = *stmt;
    copy->values = copy_list(workspace, stmt->values);
    return copy;
}

int slot_count(const Stmt *stmt) {
    return NAMED_SLOTS + stmt->values.count;
}

const Expr **slot_at(Stmt *stmt, int index) {
    const Expr **named[NAMED_SLOTS] = {&stmt->place, &stmt->value, &stmt->key};
    return index < NAMED_SLOTS ? named[index] : &stmt->values.items[index - NAMED_SLOTS];
}

static const Expr *truth(Workspace *workspace, const Expr *beside, bool value) {
    return expr_constant(workspace, LS_BOOL, (ls_value){.i = value}, beside->position);
}

/* `value` plus `step`, which is 1 or -1. A bool is flipped by 1, and has no other neighbour. */
static const Expr *nudged(Workspace *workspace, const Expr *value, int step) {
    ls_type type = value->type.element;
    if (value->kind != EXPR_CONSTANT)
        return expr_binary(workspace, step > 0 ? OP_ADD : OP_SUBTRACT, value,
                           expr_integer(workspace, 1, value->position));
    ls_value number = value->value;
    if (type == LS_BOOL)
        return step > 0 ? truth(workspace, value, !number.i) : NULL;
    if (type_is_float(type))
        number = value_from_number(type, value_to_double(type, number) + step);
    else
        number.u += (uint64_t)step;
    return expr_constant(workspace, type, number, value->position);
}

static const char *nudge_kind(Workspace *workspace, int place, int step) {
    return workspace_format(workspace, "%d%+d", place, step);
}

static Operator slip_of(Operator op) {
#define SLIP(from, to)                                                                             \
    case from:                                                                                     \
        return to;
    switch (op) {
        SLIP(OP_LESS, OP_LESS_EQUAL)
        SLIP(OP_LESS_EQUAL, OP_LESS)
        SLIP(OP_GREATER, OP_GREATER_EQUAL)
        SLIP(OP_GREATER_EQUAL, OP_GREATER)
        SLIP(OP_EQUAL, OP_NOT_EQUAL)
        SLIP(OP_NOT_EQUAL, OP_EQUAL)
        SLIP(OP_ADD, OP_SUBTRACT)
    case OP_MULTIPLY:
        SLIP(OP_SUBTRACT, OP_ADD)
        SLIP(OP_DIVIDE, OP_MULTIPLY)
        SLIP(OP_FLOOR_DIVIDE, OP_MODULO)
        SLIP(OP_MODULO, OP_FLOOR_DIVIDE)
        SLIP(OP_SHIFT_LEFT, OP_SHIFT_RIGHT)
        SLIP(OP_SHIFT_RIGHT, OP_SHIFT_LEFT)
        SLIP(OP_MIN, OP_MAX)
        SLIP(OP_MAX, OP_MIN)
        SLIP(OP_BIT_AND, OP_BIT_OR)
        SLIP(OP_BIT_OR, OP_BIT_AND)
        SLIP(OP_BIT_XOR, OP_BIT_OR)
        SLIP(OP_AND, OP_OR)
        SLIP(OP_OR, OP_AND)
        SLIP(OP_REAL_MODULO, OP_DIVIDE)
    case OP_REAL_POWER:
        SLIP(OP_COPYSIGN, OP_MULTIPLY)
        SLIP(OP_ATAN2, OP_DIVIDE)
        SLIP(OP_FLOOR, OP_TRUNC)
    case OP_CEIL:
    case OP_TRUNC:
        SLIP(OP_ROUND, OP_FLOOR)
        SLIP(OP_EXP, OP_EXPM1)
        SLIP(OP_EXPM1, OP_EXP)
        SLIP(OP_LOG, OP_LOG1P)
        SLIP(OP_LOG1P, OP_LOG)
        SLIP(OP_SIN, OP_COS)
        SLIP(OP_COS, OP_SIN)
        SLIP(OP_SINH, OP_COSH)
        SLIP(OP_COSH, OP_SINH)
        SLIP(OP_TANH, OP_ERF)
        SLIP(OP_ERF, OP_TANH)
        SLIP(OP_ISNAN, OP_ISINF)
        SLIP(OP_ISINF, OP_ISNAN)
    case OP_NONE:
    case OP_SQRT:
    case OP_FMA:
    case OP_POWER:
    case OP_NEGATE:
    case OP_ABS:
    case OP_INVERT:
    case OP_NOT:
    case OP_SAME:
    case OP_BITS:
        break;
    }
    return OP_NONE;
}

/* Between integers, `x < 1` is what the slip `x <= 0` already makes of `x < 0`. */
static bool repeats_slip(const Expr *expr, int index, int step) {
    if (operator_class(expr->op) != OPERATOR_ORDERING)
        return false;
    bool slips_up = expr->op == OP_LESS || expr->op == OP_GREATER_EQUAL;
    return (step > 0) == (slips_up == (index == 1));
}

static void add_replacement(Workspace *workspace, ExprFaults *faults, const char *kind,
                            const Expr *expr, int index, const Expr *operand) {
    if (!operand)
        return;
    Expr *copy = copy_expr(workspace, expr);
    copy->operands.items[index] = operand;
    APPEND(workspace, *faults, ((ExprFault){kind, copy}));
}

/* A clamp, a sign, a negation, a function, a narrowing cast, or one side of `and` or `or`. */
static bool may_be_forgotten(const Expr *expr) {
    if (expr->kind == EXPR_CAST)
        return type_is_integer(expr->target) && type_size(expr->target) < sizeof(int64_t) &&
               expr->operands.items[0]->type.element == LS_INT64 &&
               (expr->operands.items[0]->op != OP_NONE);
    return (expr->kind == EXPR_UNARY && operator_class(expr->op) != OPERATOR_PREDICATE) ||
           expr->op == OP_FMA || expr->op == OP_AND || expr->op == OP_OR || expr->op == OP_MIN ||
           expr->op == OP_MAX;
}

ExprFaults faults_of_expr(Workspace *workspace, const Expr *expr) {
    ExprFaults faults = {0};
    if (slip_of(expr->op) != OP_NONE) {
        Expr *slip = copy_expr(workspace, expr);
        slip->op = slip_of(expr->op);
        APPEND(workspace, faults, ((ExprFault){"operator", slip}));
    }
    for (int i = 0; i < expr->operands.count; i++) {
        const Expr *operand = expr->operands.items[i];
        if (may_be_forgotten(expr))
            APPEND(workspace, faults,
                   ((ExprFault){i == 0   ? "first"
                                : i == 1 ? "second"
                                         : "third",
                                operand}));
        bool is_bound = expr->kind == EXPR_SLICE && i > 0;
        for (int step = 1; step >= -1 && (is_bound || operand->kind == EXPR_CONSTANT); step -= 2)
            if (!repeats_slip(expr, i, step))
                add_replacement(workspace, &faults, nudge_kind(workspace, i, step), expr, i,
                                nudged(workspace, operand, step));
    }
    for (int value = 0; value < 2 && expr->kind == EXPR_CHOICE; value++)
        add_replacement(workspace, &faults, value ? "always" : "never", expr, 0,
                        truth(workspace, expr, value));
    return faults;
}

static void add_in_slot(Workspace *workspace, StmtFaults *faults, const char *kind,
                        const Stmt *stmt, const Expr *const *slot, const Expr *value) {
    Stmt *copy = copy_statement_head(workspace, stmt);
    for (int i = 0; value && i < slot_count(stmt); i++) {
        if (slot_at((Stmt *)stmt, i) == slot) {
            *slot_at(copy, i) = value;
            APPEND(workspace, *faults, ((StmtFault){kind, copy}));
        }
    }
}

/* A range's bounds and a failure's details can be off by one, and any constant that was written. */
static bool may_nudge(const Stmt *stmt, int index, const Expr *value, int step) {
    if (!value || stmt->kind == STMT_WHILE || stmt->kind == STMT_NEW)
        return false;
    if (stmt->kind == STMT_FOR) /* a start below 0 is no fault that anyone makes */
        return index < NAMED_SLOTS + 2 ? step > 0 || !expr_is_integer(value, 0)
                                       : step > 0 && !stmt->variable->ascends;
    if (stmt->kind == STMT_FAIL)
        return step > 0 && !expr_is_integer(value, LOCKSTEP_NONE);
    return value->kind == EXPR_CONSTANT;
}

static Fold opposite_of(Fold fold) {
    switch (fold) {
    case FOLD_SUM:
        SLIP(FOLD_TREE_SUM, FOLD_PROD)
        SLIP(FOLD_PROD, FOLD_SUM)
        SLIP(FOLD_ANY, FOLD_ALL)
        SLIP(FOLD_ALL, FOLD_ANY)
        SLIP(FOLD_MIN, FOLD_MAX)
        SLIP(FOLD_MAX, FOLD_MIN)
    case FOLD_SORTED:
    case FOLD_LIST:
        break;
    }
    return fold;
}

StmtFaults faults_of_statement(Workspace *workspace, const Stmt *stmt, bool may_drop) {
    StmtFaults faults = {0};
    for (int i = 0; i < slot_count(stmt); i++) {
        const Expr *const *slot = slot_at((Stmt *)stmt, i);
        for (int step = 1; step >= -1; step -= 2)
            if (may_nudge(stmt, i, *slot, step))
                add_in_slot(workspace, &faults, nudge_kind(workspace, i, step), stmt, slot,
                            nudged(workspace, *slot, step));
    }
    for (int value = 0; value < 2 && stmt->kind == STMT_IF; value++)
        add_in_slot(workspace, &faults, value ? "always" : "never", stmt, &stmt->value,
                    truth(workspace, stmt->value, value));
    Stmt *slip = copy_statement_head(workspace, stmt);
    slip->op = stmt->kind == STMT_STORE ? slip_of(stmt->op) : stmt->op;
    slip->fold = stmt->kind == STMT_FOLD ? opposite_of(stmt->fold) : stmt->fold;
    if (slip->op != stmt->op || slip->fold != stmt->fold)
        APPEND(workspace, faults, ((StmtFault){"operator", slip}));
    if (may_drop)
        APPEND(workspace, faults, ((StmtFault){"dropped", NULL}));
    return faults;
}
