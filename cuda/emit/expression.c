/* Expressions as C++, on lockstep/scalar.cuh. */
#include <inttypes.h>
#include <string.h>

#include "cuda/emit/inputs.h"

void begin_plan(Emitter *emitter, const ParallelPlan *plan) {
    static const char *const members[] = {"State", "open", "item", "trace", "ls"};
    emitter->plan = plan;
    emitter->stage = NULL;
    emitter->step = NULL;
    emitter->guards = false;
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

bool takes_arrays(const Function *function) {
    bool takes = false;
    for (int i = 0; i < function->parameter_count; i++) {
        takes |= function->variables.items[i]->type.rank > 0;
    }
    return takes;
}

const char *cxx_call_start(const Emitter *emitter, const Function *function) {
    if (function->id < 0) {
        return TEXT(emitter, "ls::%s(", function->name);
    }
    bool is_guarded = emitter->guards && takes_arrays(function);
    return TEXT(emitter, "ls_%d_%d_%s(%s", emitter->spec_number, function->id, function->name,
                is_guarded ? "ls_lost, " : "");
}

const char *cxx_site(const Emitter *emitter, const Expr *place, Position position) {
    return TEXT(emitter, "{%s, %d}", c_string(emitter->workspace, expr_base(place)->name),
                position.line);
}

const char *cxx_op(const Emitter *emitter, Operator op, ls_type type) {
    static const char *const names[] = {
        [OP_NONE] = "Last",    [OP_ADD] = "Sum",       [OP_MULTIPLY] = "Product",
        [OP_MIN] = "Min",      [OP_MAX] = "Max",       [OP_BIT_AND] = "BitAnd",
        [OP_BIT_OR] = "BitOr", [OP_BIT_XOR] = "BitXor"};
    /* Bools travel as integers, whose least and greatest would both come back as true. */
    if (type == LS_BOOL && operator_class(op) == OPERATOR_SELECTION) {
        op = op == OP_MAX ? OP_BIT_OR : OP_BIT_AND;
    }
    return TEXT(emitter, "ls::%s<%s>", names[op],
                type_c_name(type == LS_BOOL ? LS_INT64 : type_facts(type)->widened));
}

static bool needs_guard(const Emitter *emitter, const Expr *element) {
    return emitter->guards &&
           (emitter->stage == NULL || !is_safe_load(emitter->plan, emitter->step, element));
}

/* An element or a row's pointer. */
static const char *access(const Emitter *emitter, const Expr *element, const char *how) {
    const Expr *array = element->operands.items[0];
    const char *subscript = cxx_bare(emitter, element->operands.items[1]);
    const char *site = cxx_site(emitter, array, element->position);
    return needs_guard(emitter, element) ? TEXT(emitter, "ls::%s_inside(%s, %s, ls_lost, %s)", how,
                                                cxx_bare(emitter, array), subscript, site)
                                         : TEXT(emitter, "ls::%s(%s, %s, %s)", how,
                                                cxx_pointer(emitter, array), subscript, site);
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
    return access(emitter, array, "input");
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
    int slot = needs_guard(emitter, expr) ? -1 : remembered_slot(emitter, expr);
    const char *text =
        slot < 0 ? access(emitter, expr, expr_base(array)->written ? "load" : "input")
                 : TEXT(emitter, "ls::input_through<%d, %s>(ls_state.ls_memory, %s, %s, %s)", slot,
                        emitter->stage->kind == STAGE_STORE ? "false" : "true",
                        cxx_pointer(emitter, array), cxx_bare(emitter, expr->operands.items[1]),
                        cxx_site(emitter, array, expr->position));
    return array->type.element == expr->type.element
               ? text
               : TEXT(emitter, "%s(%s)", type_c_name(expr->type.element), text);
}

static const char *cast(const Emitter *emitter, const Expr *expr) {
    const Expr *operand = expr->operands.items[0];
    if (expr->target == LS_BOOL) {
        return TEXT(emitter, "(%s != 0)", cxx_expr(emitter, operand));
    }
    const char *text = cxx_bare(emitter, operand);
    if (type_is_half(expr->target)) {
        return c_half_cast(emitter->workspace, expr, text);
    }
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
    if (operator_is_maths(op, type)) {
        return c_helper_call(workspace, op, type, (const char *[]){left, right});
    }
    if (operator_has_helper(op)) {
        return TEXT(emitter, "ls::%s(%s%s%s)", operator_facts(op)->in_c,
                    c_unbracketed(workspace, left), right != NULL ? ", " : "",
                    right != NULL ? c_unbracketed(workspace, right) : "");
    }
    /* C++ would make an int of two bools. */
    const char *keep = type == LS_BOOL && operator_class(op) == OPERATOR_BITWISE ? "bool" : "";
    return right == NULL
               ? TEXT(emitter, "(%s%s)", operator_facts(op)->in_c, left)
               : TEXT(emitter, "%s(%s %s %s)", keep, left, operator_facts(op)->in_c, right);
}

/* A scalar argument has its declared type in the frame. */
static const char *variable(const Emitter *emitter, const Variable *read) {
    const char *name = name_of(emitter, read);
    if (read->kind == VARIABLE_ARGUMENT && read->type.element == LS_BOOL) {
        return TEXT(emitter, "ls::truth(%s)", name);
    }
    bool is_narrow = read->kind == VARIABLE_ARGUMENT && read->narrow != read->type.element;
    return is_narrow ? TEXT(emitter, "%s(%s)", type_c_name(read->type.element), name) : name;
}

/* Templates deduce their type from literals too, so an int64 is not written as an int. */
static const char *constant(const Emitter *emitter, const Expr *expr) {
    int64_t value = expr->value.i;
    if (expr->type.element != LS_INT64 || value == INT64_MIN || value == INT64_MAX) {
        return c_constant(emitter->workspace, expr);
    }
    return TEXT(emitter, value < 0 ? "(%" PRId64 "L)" : "%" PRId64 "L", value);
}

/* An argument or a row. Only guards ask for its length. */
static const char *raw_view(const Emitter *emitter, const Expr *array) {
    const char *pointer = cxx_pointer(emitter, array);
    const Expr *length = emitter->plan->has_guards ? known_length(emitter->plan, array) : NULL;
    if (length == NULL) {
        return TEXT(emitter, "ls::whole(%s)", pointer);
    }
    Emitter plain = *emitter;
    plain.guards = false;
    return TEXT(emitter, "ls::measured(%s, %s)", pointer, cxx_bare(&plain, length));
}

static const char *slice(const Emitter *emitter, const Expr *expr) {
    const Expr *const *operands = expr->operands.items;
    const char *bounds =
        TEXT(emitter, "%s, %s", cxx_bare(emitter, operands[1]), cxx_bare(emitter, operands[2]));
    return emitter->guards
               ? TEXT(emitter, "ls::slice_inside(%s, %s, ls_lost)", cxx_bare(emitter, operands[0]),
                      bounds)
               : TEXT(emitter, "ls::slice(%s, %s, %s)", cxx_pointer(emitter, operands[0]), bounds,
                      cxx_site(emitter, expr, expr->position));
}

/* If it is a floor division or a remainder by a constant power of two, that power; otherwise -1.
 * Compilers do not see that rounding down needs no correction then. */
static int dividing_shift(const Expr *expr) {
    if (expr->kind != EXPR_BINARY || expr->type.element != LS_INT64 ||
        (expr->op != OP_FLOOR_DIVIDE && expr->op != OP_MODULO)) {
        return -1;
    }
    for (int shift = 0; shift < 63; shift++) {
        if (expr_is_integer(expr->operands.items[1], INT64_C(1) << shift)) {
            return shift;
        }
    }
    return -1;
}

bool is_float_arithmetic(const Expr *expr) {
    return (expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY) &&
           type_is_float(expr->type.element) &&
           (expr->op == OP_ADD || expr->op == OP_SUBTRACT || expr->op == OP_MULTIPLY ||
            expr->op == OP_DIVIDE || expr->op == OP_EXP);
}

const char *cxx_unsettled(const Emitter *emitter, const Expr *expr) {
    if (!is_float_arithmetic(expr)) {
        return cxx_expr(emitter, expr);
    }
    const char *left = cxx_unsettled(emitter, expr->operands.items[0]);
    if (expr->op == OP_EXP) {
        return probed(emitter->spec, expr,
                      TEXT(emitter, "ls_unsettled_exp_%s(%s)", type_name(expr->type.element),
                           c_unbracketed(emitter->workspace, left)));
    }
    return probed(emitter->spec, expr,
                  TEXT(emitter, "(%s %s %s)", left, operator_facts(expr->op)->spelling,
                       cxx_unsettled(emitter, expr->operands.items[1])));
}

static const char *unprobed(const Emitter *emitter, const Expr *expr) {
    const Expr *const *operands = expr->operands.items;
    if (expr->type.rank > 0 && is_raw(expr)) {
        return raw_view(emitter, expr);
    }
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return constant(emitter, expr);
    case EXPR_VARIABLE:
        return variable(emitter, expr->variable);
    case EXPR_ELEMENT:
        return load(emitter, expr);
    case EXPR_SLICE:
        return slice(emitter, expr);
    case EXPR_LENGTH:
        return TEXT(emitter, "%s.length", cxx_expr(emitter, operands[0]));
    case EXPR_CAST:
        return cast(emitter, expr);
    case EXPR_CALL:
        return TEXT(emitter, "%s%s)", cxx_call_start(emitter, expr->function),
                    cxx_list(emitter, &expr->operands));
    case EXPR_CHOICE:
        return TEXT(emitter, "(%s ? %s : %s)", cxx_expr(emitter, operands[0]),
                    cxx_expr(emitter, operands[1]), cxx_expr(emitter, operands[2]));
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_TERNARY:
        break;
    }
    const char *texts[3] = {0};
    for (int i = 0; i < expr->operands.count; i++) {
        texts[i] = is_float_arithmetic(expr) ? cxx_unsettled(emitter, operands[i])
                                             : cxx_expr(emitter, operands[i]);
    }
    if (expr->kind == EXPR_TERNARY) {
        return c_helper_call(emitter->workspace, expr->op, expr->type.element, texts);
    }
    int shift = dividing_shift(expr);
    if (shift >= 0) {
        return expr->op == OP_MODULO ? TEXT(emitter, "(%s & (%s - 1))", texts[0], texts[1])
                                     : TEXT(emitter, "(%s >> %d)", texts[0], shift);
    }
    return cxx_operation(emitter, expr->op, operands[0]->type.element, texts[0], texts[1]);
}

const char *cxx_expr(const Emitter *emitter, const Expr *expr) {
    return probed(emitter->spec, expr, unprobed(emitter, expr));
}

const char *cxx_bare(const Emitter *emitter, const Expr *expr) {
    return c_unbracketed(emitter->workspace, cxx_expr(emitter, expr));
}
