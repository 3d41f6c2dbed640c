/* Specs excuse mutants by these spellings, so a change here is a change of the spec format. */
#include "harness/drivers/mutate/spelling.h"

#include <inttypes.h>

#include "lockstep/error.h"
#include "specs/lang/types.h"

#define SPELL(...) workspace_format(workspace, __VA_ARGS__)

static Precedence binding_of(const Expr *expr) {
    return expr->kind == EXPR_CHOICE ? BINDS_CHOICE : operator_facts(expr->op)->binds;
}

/* The checker adds these casts unasked. */
static const Expr *as_written(const Expr *expr) {
    while (expr->kind == EXPR_CAST && (expr->target == LS_BOOL || expr->target == LS_INT64))
        expr = expr->operands.items[0];
    return expr;
}

static const char *operand(Workspace *workspace, const Expr *expr, int index, int weakest) {
    const Expr *part = as_written(expr->operands.items[index]);
    const char *text = spell_expr(workspace, part);
    return (int)binding_of(part) < weakest ? SPELL("(%s)", text) : text;
}

static const char *spell_list(Workspace *workspace, ExprList list) {
    const char *text = "";
    for (int i = 0; i < list.count; i++)
        text = SPELL("%s%s%s", text, i > 0 ? ", " : "", spell_expr(workspace, list.items[i]));
    return text;
}

static const char *spell_constant(Workspace *workspace, const Expr *constant) {
    ls_value value = constant->value;
    switch (constant->type.element) {
    case LS_BOOL:
        return value.i ? "True" : "False";
    case LS_UINT64:
        return SPELL("%" PRIu64, value.u);
    case LS_INT64:
        return value.i == LOCKSTEP_NONE ? "NONE" : SPELL("%" PRId64, value.i);
    default:
        return SPELL("%g", value_to_double(constant->type.element, value));
    }
}

static const char *spell_operation(Workspace *workspace, const Expr *expr) {
    int binding = (int)binding_of(expr);
    const char *word = operator_facts(expr->op)->spelling;
    if (binding == BINDS_CALL)
        return SPELL("%s(%s)", word, spell_list(workspace, expr->operands));
    if (expr->kind == EXPR_UNARY)
        return SPELL("%s%s%s", word, expr->op == OP_NOT ? " " : "",
                     operand(workspace, expr, 0, binding));
    return SPELL("%s %s %s",
                 operand(workspace, expr, 0,
                         binding + (binding == BINDS_COMPARISON || binding == BINDS_POWER)),
                 word, operand(workspace, expr, 1, binding + 1));
}

const char *spell_expr(Workspace *workspace, const Expr *expr) {
    expr = as_written(expr);
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return spell_constant(workspace, expr);
    case EXPR_VARIABLE:
        return expr->variable->name;
    case EXPR_ELEMENT:
        return SPELL("%s[%s]", operand(workspace, expr, 0, 0), operand(workspace, expr, 1, 0));
    case EXPR_SLICE:
        return SPELL("%s[%s:%s]", operand(workspace, expr, 0, 0), operand(workspace, expr, 1, 0),
                     operand(workspace, expr, 2, 0));
    case EXPR_CHOICE:
        return SPELL("%s if %s else %s", operand(workspace, expr, 1, BINDS_OR),
                     operand(workspace, expr, 0, BINDS_OR), operand(workspace, expr, 2, 0));
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_TERNARY:
        return spell_operation(workspace, expr);
    default: /* a cast's type is left out, since it differs between specializations */
        return SPELL("%s(%s)",
                     expr->kind == EXPR_CALL   ? expr->function->name
                     : expr->kind == EXPR_CAST ? "cast"
                                               : "len",
                     spell_list(workspace, expr->operands));
    }
}

static const char *spell_range(Workspace *workspace, ExprList range) {
    if (expr_is_integer(range.items[2], 1))
        range.count--;
    if (range.count == 2 && expr_is_integer(range.items[0], 0))
        range = (ExprList){range.items + 1, 1};
    return SPELL("range(%s)", spell_list(workspace, range));
}

static const char *spell_failure(Workspace *workspace, const Stmt *stmt) {
    const char *text = "fail(...";
    for (int i = 0; i < 2; i++)
        if (!expr_is_integer(stmt->values.items[i], LOCKSTEP_NONE))
            text = SPELL("%s, %s=%s", text, i == 0 ? "at" : "attempt",
                         spell_expr(workspace, stmt->values.items[i]));
    return SPELL("%s)", text);
}

const char *spell_statement(Workspace *workspace, const Stmt *stmt) {
    const char *value = stmt->value ? spell_expr(workspace, stmt->value) : NULL;
    switch (stmt->kind) {
    case STMT_ASSIGN:
        return SPELL("%s = %s", stmt->variable->name, value);
    case STMT_STORE:
        return SPELL("%s %s= %s", spell_expr(workspace, stmt->place),
                     operator_facts(stmt->op)->spelling, value);
    case STMT_IF:
    case STMT_WHILE:
        return SPELL("%s %s", stmt->kind == STMT_IF ? "if" : "while", value);
    case STMT_FOR:
        return spell_range(workspace, stmt->values);
    case STMT_BREAK:
    case STMT_CONTINUE:
        return stmt->kind == STMT_BREAK ? "break" : "continue";
    case STMT_FAIL:
        return spell_failure(workspace, stmt);
    case STMT_RETURN:
        return SPELL("return %s", spell_list(workspace, stmt->values));
    case STMT_CALL:
        return SPELL("%s(%s)", stmt->function->name, spell_list(workspace, stmt->values));
    case STMT_FOLD:
        return !value ? SPELL("%s(...)", fold_name(stmt->fold))
                      : SPELL("%s(..., %s=%s)", fold_name(stmt->fold),
                              stmt->fold == FOLD_SORTED ? "reverse" : "default", value);
    default:
        return value;
    }
}
