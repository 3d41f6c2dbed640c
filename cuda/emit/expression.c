/* Expressions as C++, on lockstep/scalar.cuh. */
#include <inttypes.h>
#include <string.h>

#include "cuda/emit/emitter.h"

void begin_plan(Emitter *emitter, const ParallelPlan *plan) {
    static const char *const members[] = {"State", "open", "item", "trace", "ls"};
    emitter->plan = plan;
    emitter->stage = NULL;
    emitter->names = c_variable_names(emitter->workspace, plan->function);
    for (int i = 0; i < plan->function->variables.count; i++) {
        for (size_t k = 0; k < sizeof members / sizeof *members; k++) {
            if (strcmp(emitter->names[i], members[k]) == 0) {
                emitter->names[i] = TEXT(emitter, "ls_own_%s", members[k]);
            }
        }
    }
    for (int i = 1; i < plan->spaces.count; i++) {
        const Space *space = plan->spaces.items[i];
        emitter->names[space->rank->id] = TEXT(emitter, "ls_rank_%d", space->depth);
    }
}

const char *name_of(const Emitter *emitter, const Variable *variable) {
    return emitter->names[variable->id];
}

const char *cxx_type(const Emitter *emitter, Type type, bool is_written) {
    const char *element = type_c_name(type.element);
    if (type.rank == 0) {
        return element;
    }
    return TEXT(emitter, "ls::View<%s%s%s>", is_written ? "" : "const ", element,
                type.rank == 2 ? " *const" : "");
}

const char *cxx_function_name(const Emitter *emitter, const Function *function) {
    if (function == &trip_count) {
        return "ls::trips";
    }
    return TEXT(emitter, "ls_%d_%d_%s", emitter->spec_number, function->id, function->name);
}

static bool is_raw(const Expr *array) {
    return array->kind == EXPR_ELEMENT ||
           (array->kind == EXPR_VARIABLE && array->variable->kind == VARIABLE_ARGUMENT);
}

const char *cxx_pointer(const Emitter *emitter, const Expr *array) {
    if (!is_raw(array)) {
        return TEXT(emitter, "%s.data", cxx_expr(emitter, array));
    }
    if (array->kind == EXPR_VARIABLE) {
        return name_of(emitter, array->variable);
    }
    return TEXT(emitter, "%s[%s]", cxx_pointer(emitter, array->operands.items[0]),
                cxx_bare(emitter, array->operands.items[1]));
}

const char *cxx_list(const Emitter *emitter, const ExprList *values) {
    const char *list = "";
    for (int i = 0; i < values->count; i++) {
        list =
            TEXT(emitter, "%s%s%s", list, i > 0 ? ", " : "", cxx_bare(emitter, values->items[i]));
    }
    return list;
}

static const char *load(const Emitter *emitter, const Expr *expr) {
    const Expr *array = expr->operands.items[0];
    const Variable *base = expr_base(array);
    const char *text =
        TEXT(emitter, "ls::%s(%s, %s)", base != NULL && base->written ? "load" : "input",
             cxx_pointer(emitter, array), cxx_bare(emitter, expr->operands.items[1]));
    return array->type.element == expr->type.element ? text : TEXT(emitter, "int64_t(%s)", text);
}

static const char *cast(const Emitter *emitter, const Expr *expr) {
    const Expr *operand = expr->operands.items[0];
    if (expr->target == LS_BOOL) {
        return TEXT(emitter, "(%s != 0)", cxx_expr(emitter, operand));
    }
    const char *text = cxx_bare(emitter, operand);
    const char *target = type_c_name(expr->target);
    if (type_is_float(operand->type.element)) {
        if (type_is_float(expr->target)) {
            return TEXT(emitter, "ls::settled(%s(%s))", target, text);
        }
        text = TEXT(emitter, "ls::truncated<%s>(%s)", type_c_name(expr->type.element), text);
    }
    text = TEXT(emitter, "%s(%s)", target, text);
    return expr->target == expr->type.element ? text : TEXT(emitter, "int64_t(%s)", text);
}

const char *cxx_operation(const Emitter *emitter, Operator op, ls_type type, const char *left,
                          const char *right) {
    Workspace *workspace = emitter->workspace;
    if (operator_helper(op)[0] != '\0') {
        return TEXT(emitter, "ls::%s(%s%s%s)", operator_helper(op), c_unbracketed(workspace, left),
                    right != NULL ? ", " : "",
                    right != NULL ? c_unbracketed(workspace, right) : "");
    }
    /* C++ would make an int of two bools. */
    const char *keep = type == LS_BOOL && op >= OP_BIT_AND && op <= OP_BIT_XOR ? "bool" : "";
    return right == NULL ? TEXT(emitter, "(%s%s)", operator_spelling(op), left)
                         : TEXT(emitter, "%s(%s %s %s)", keep, left, operator_spelling(op), right);
}

/* A scalar argument has its declared type in the frame. */
static const char *variable(const Emitter *emitter, const Variable *read) {
    const char *name = name_of(emitter, read);
    bool is_narrow = read->kind == VARIABLE_ARGUMENT && read->narrow != read->type.element;
    return is_narrow ? TEXT(emitter, "int64_t(%s)", name) : name;
}

/* Templates deduce their type from literals too, so an int64 is not written as an int. */
static const char *constant(const Emitter *emitter, const Expr *expr) {
    int64_t value = expr->value.i;
    if (expr->type.element != LS_INT64 || value == INT64_MIN || value == INT64_MAX) {
        return c_constant(emitter->workspace, expr);
    }
    return TEXT(emitter, value < 0 ? "(%" PRId64 "L)" : "%" PRId64 "L", value);
}

static const char *unprobed(const Emitter *emitter, const Expr *expr) {
    const Expr *const *operands = expr->operands.items;
    if (expr->type.rank > 0 && is_raw(expr)) {
        return TEXT(emitter, "ls::whole(%s)", cxx_pointer(emitter, expr));
    }
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return constant(emitter, expr);
    case EXPR_VARIABLE:
        return variable(emitter, expr->variable);
    case EXPR_ELEMENT:
        return load(emitter, expr);
    case EXPR_SLICE:
        return TEXT(emitter, "ls::slice(%s, %s, %s)", cxx_pointer(emitter, operands[0]),
                    cxx_bare(emitter, operands[1]), cxx_bare(emitter, operands[2]));
    case EXPR_LENGTH:
        return TEXT(emitter, "%s.length", cxx_expr(emitter, operands[0]));
    case EXPR_CAST:
        return cast(emitter, expr);
    case EXPR_CALL:
        return TEXT(emitter, "%s(%s)", cxx_function_name(emitter, expr->function),
                    cxx_list(emitter, &expr->operands));
    case EXPR_CHOICE:
        return TEXT(emitter, "(%s ? %s : %s)", cxx_expr(emitter, operands[0]),
                    cxx_expr(emitter, operands[1]), cxx_expr(emitter, operands[2]));
    default:
        return cxx_operation(emitter, expr->op, operands[0]->type.element,
                             cxx_expr(emitter, operands[0]),
                             expr->kind == EXPR_BINARY ? cxx_expr(emitter, operands[1]) : NULL);
    }
}

const char *cxx_expr(const Emitter *emitter, const Expr *expr) {
    return probed(emitter->spec, expr, unprobed(emitter, expr));
}

const char *cxx_bare(const Emitter *emitter, const Expr *expr) {
    return c_unbracketed(emitter->workspace, cxx_expr(emitter, expr));
}
