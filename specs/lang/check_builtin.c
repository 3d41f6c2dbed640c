/* The built-in functions, casts and draws. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "specs/lang/checker.h"

typedef struct Builtin {
    const char *name;
    const Expr *(*check)(Checker *checker, const Syntax *call, int variant);
    int variant;
} Builtin;

typedef struct DrawSignature {
    const char *name;
    const char *parameters;
    const char *results;
} DrawSignature;

#define DRAW_SIGNATURE(id, name, parameters, results) {#name, parameters, results},
static const DrawSignature draws[] = {LS_DRAWS(DRAW_SIGNATURE)};

static const Expr *check_plain_fold(Checker *checker, const Syntax *call, int kind) {
    return check_fold(checker, (Fold)kind, match_builtin(checker, call, "items")[0], NULL, NULL);
}

static const Expr *check_sorted(Checker *checker, const Syntax *call, int kind) {
    const Syntax **arguments = match_builtin(checker, call, "items, key=0, reverse=0");
    return check_fold(checker, (Fold)kind, arguments[0], arguments[1], arguments[2]);
}

static const Expr *check_extreme(Checker *checker, const Syntax *call, int kind) {
    if (call->parts.count < 2 || call->parts.items[1]->kind == SYNTAX_KEYWORD) {
        const Syntax **arguments = match_builtin(checker, call, "items, key=0, default=0");
        return check_fold(checker, (Fold)kind, arguments[0], arguments[1], arguments[2]);
    }
    const Expr *result = check_scalar(checker, call->parts.items[0]);
    for (int i = 1; i < call->parts.count; i++) {
        const Expr *next = check_scalar(checker, call->parts.items[i]);
        result = check_operation(checker, kind == FOLD_MIN ? OP_MIN : OP_MAX, result, next,
                                 call->position);
    }
    return result;
}

static const Expr *check_abs(Checker *checker, const Syntax *call, int op) {
    const Expr *value = check_scalar(checker, match_builtin(checker, call, "value")[0]);
    return expr_unary(checker->workspace, (Operator)op, to_number(checker, value));
}

static bool is_function(Operator op) {
    return operator_is_maths(op, LS_FLOAT64) && operator_facts(op)->binds == BINDS_CALL;
}

/* Integers become floats, as in Python, but those that would only be rounded stay as they are. */
static const Expr *check_function(Checker *checker, const Syntax *call, Operator op) {
    static const char *const parameters[] = {[1] = "x", "x, y", "x, y, z"};
    int arity = operator_facts(op)->arity;
    const Syntax **arguments =
        match_builtin(checker, call, op == OP_ATAN2 ? "y, x" : parameters[arity]);
    const Expr *operands[4] = {to_number(checker, check_scalar(checker, arguments[0]))};
    for (int i = 1; i < arity; i++) {
        operands[i] = to_number(checker, check_scalar(checker, arguments[i]));
    }
    for (int i = arity - 1; i > 0; i--) {
        unify(checker, &operands[i - 1], &operands[i], call->position);
    }
    if (!type_is_float(operands[0]->type.element)) {
        if (op == OP_FLOOR || op == OP_CEIL || op == OP_TRUNC || op == OP_ROUND) {
            return operands[0];
        }
        operands[0] = convert(checker, operands[0], scalar_type(LS_FLOAT64));
    }
    for (int i = 1; i < arity; i++) {
        unify(checker, &operands[i - 1], &operands[i], call->position);
    }
    return expr_operation(checker->workspace, op, operands);
}

static const Expr *check_same(Checker *checker, const Syntax *call, int op) {
    const Syntax **arguments = match_builtin(checker, call, "a, b");
    const Expr *left = check_scalar(checker, arguments[0]);
    const Expr *right = check_scalar(checker, arguments[1]);
    unify(checker, &left, &right, call->position);
    return expr_binary(checker->workspace,
                       type_is_float(left->type.element) ? (Operator)op : OP_EQUAL, left, right);
}

static const Expr *check_bits(Checker *checker, const Syntax *call, int op) {
    require_host(checker, call->position, "takes `bits`; use `same`");
    const Expr *value = check_scalar(checker, match_builtin(checker, call, "value")[0]);
    return type_is_float(value->type.element) ? expr_unary(checker->workspace, (Operator)op, value)
                                              : expr_cast(checker->workspace, LS_UINT64, value);
}

static const Expr *check_limit(Checker *checker, const Syntax *call, int sign) {
    ls_type type = check_type(checker, match_builtin(checker, call, "T")[0]);
    ls_value value = type_is_float(type) ? value_from_number(type, (float)sign * INFINITY)
                                         : (ls_value){.u = sign > 0 ? type_highest(type)
                                                                    : (uint64_t)type_lowest(type)};
    return expr_constant(checker->workspace, type, value, call->position);
}

static const Expr *check_cast(Checker *checker, const Syntax *call, int target) {
    ls_type type = (ls_type)target;
    const Expr *value = check_scalar(checker, match_builtin(checker, call, "value")[0]);
    if (value->literal != NULL && !type_is_half(type)) { /* a half would be rounded twice */
        value = adapt(checker, value, scalar_type(type));
    }
    return with_weakness(checker, expr_cast(checker->workspace, type, value), false);
}

/* Python's float, which gives way to a float32 as a literal does. */
static const Expr *check_float(Checker *checker, const Syntax *call, int target) {
    const Syntax *value = match_builtin(checker, call, "value")[0];
    if (value->kind != SYNTAX_STRING) {
        return with_weakness(checker, check_cast(checker, call, target), true);
    }
    char *end = NULL;
    if (isfinite(strtod(value->text, &end)) || *end != '\0' ||
        strpbrk(value->text, "(0123456789") != NULL) {
        REJECT(checker, value, "`float` takes a number, or \"inf\", \"-inf\" or \"nan\"");
    }
    return literal_float(checker,
                         strpbrk(value->text, "aA") != NULL ? "nan"
                         : strchr(value->text, '-') != NULL ? "-inf"
                                                            : "inf",
                         call->position);
}

static const Expr *check_len(Checker *checker, const Syntax *call, int unused) {
    (void)unused;
    return measure(checker, check_array(checker, match_builtin(checker, call, "array")[0]));
}

static const Expr *check_temp(Checker *checker, const Syntax *call, int rank) {
    const Syntax **arguments = match_builtin(checker, call, "T, length");
    Type type = {check_type(checker, arguments[0]), rank};
    return new_array(checker, type, check_integer(checker, arguments[1]));
}

static const Expr *check_old_call(Checker *checker, const Syntax *call, int unused) {
    (void)unused;
    return check_old(checker, match_builtin(checker, call, "argument")[0]);
}

static const Expr *reject_misplaced(Checker *checker, const Syntax *call, int place) {
    static const char *const places[] = {
        "a statement of its own", "after the `in` of a loop, or in a fold",
        "around the range or the test of a loop", "around the whole subscript of a store",
        "after the `in` of a loop with two variables"};
    REJECT(checker, call, "`%s` belongs %s%s", call->text, place == 0 ? "in " : "", places[place]);
}

static const Builtin builtins[] = {{"sum", check_plain_fold, FOLD_SUM},
                                   {"prod", check_plain_fold, FOLD_PROD},
                                   {"any", check_plain_fold, FOLD_ANY},
                                   {"all", check_plain_fold, FOLD_ALL},
                                   {"min", check_extreme, FOLD_MIN},
                                   {"max", check_extreme, FOLD_MAX},
                                   {"sorted", check_sorted, FOLD_SORTED},
                                   {"abs", check_abs, OP_ABS},
                                   {"same", check_same, OP_SAME},
                                   {"bits", check_bits, OP_BITS},
                                   {"lowest", check_limit, -1},
                                   {"highest", check_limit, 1},
                                   {"len", check_len, 0},
                                   {"temp", check_temp, 1},
                                   {"old", check_old_call, 0},
                                   {"fail", reject_misplaced, 0},
                                   {"range", reject_misplaced, 1},
                                   {"serial", reject_misplaced, 2}};

/* A spec's own function may take one of these names, as it may that of a draw or of a maths
 * function. */
static const Builtin unreserved[] = {{"int", check_cast, LS_INT64},
                                     {"float", check_float, LS_FLOAT64},
                                     {"tree_sum", check_plain_fold, FOLD_TREE_SUM},
                                     {"distinct", reject_misplaced, 3},
                                     {"enumerate", reject_misplaced, 4}};

enum {
    BUILTIN_COUNT = sizeof builtins / sizeof *builtins,
    UNRESERVED_COUNT = sizeof unreserved / sizeof *unreserved
};

static const Builtin *builtin_at(int index) {
    return index < BUILTIN_COUNT ? &builtins[index] : &unreserved[index - BUILTIN_COUNT];
}

bool is_builtin(const char *name) {
    ls_type type = LS_INT64;
    bool found = type_from_name(name, &type);
    for (int i = 0; i < BUILTIN_COUNT; i++) {
        found |= strcmp(builtins[i].name, name) == 0;
    }
    return found;
}

void list_builtins(Workspace *workspace, const char ***names, int *count) {
    LIST(const char *) list = {*names, *count};
    for (int i = 0; i < BUILTIN_COUNT + UNRESERVED_COUNT; i++) {
        APPEND(workspace, list, builtin_at(i)->name);
    }
    for (int op = 0; op < OPERATOR_COUNT; op++) {
        if (is_function((Operator)op)) {
            APPEND(workspace, list, operator_facts((Operator)op)->spelling);
        }
    }
    for (int i = 0; i < LS_DRAW_COUNT; i++) {
        APPEND(workspace, list, draws[i].name);
    }
    *names = list.items;
    *count = list.count;
}

static const Expr *check_draw_argument(Checker *checker, const Syntax *argument, bool is_array) {
    const Expr *value = is_array ? check_array(checker, argument) : check_scalar(checker, argument);
    if (type_is_float(value->type.element) || value->type.rank > 1) {
        REJECT(checker, argument, "expected %s, but this is %s",
               is_array ? "an array of integers" : "an integer",
               type_describe(checker->workspace, value->type));
    }
    if (value->type.element == LS_INT64) {
        return value;
    }
    return is_array ? copy_array(checker, hold(checker, "bounds", value), LS_INT64)
                    : expr_cast(checker->workspace, LS_INT64, to_number(checker, value));
}

static const Syntax *draw_parameters(Workspace *workspace, const DrawSignature *signature) {
    char *text = workspace_format(workspace, "%s", signature->parameters);
    for (char *mark = text; (mark = strpbrk(mark, "[].")) != NULL;) {
        *mark = ' ';
    }
    return parse_parameters(workspace, signature->name, text);
}

static ls_type check_drawn_type(Checker *checker, const Syntax *argument, ls_draw which) {
    ls_type type = check_type(checker, argument);
    if ((which == LS_DRAW_FLOAT || which == LS_DRAW_FLOATS) && !type_is_float(type)) {
        REJECT(checker, argument, "`%s` is for floats, not %s", draws[which].name, type_name(type));
    }
    if (which == LS_DRAW_BITMAP && !type_is_integer(type)) {
        REJECT(checker, argument, "the words of a bitmap are integers, not %s", type_name(type));
    }
    return type;
}

static bool is_marked(Workspace *workspace, ls_draw which, const char *name, const char *mark) {
    return strstr(draws[which].parameters, workspace_format(workspace, "%s%s", name, mark)) != NULL;
}

static ExprList check_draw(Checker *checker, const Syntax *call, ls_draw which) {
    Workspace *workspace = checker->workspace;
    if (checker->section != SECTION_GIVEN && checker->section != SECTION_FUNCTION) {
        REJECT(checker, call, "`%s` belongs in `given`", call->text);
    }
    checker->function->draws = true;
    const Syntax *def = draw_parameters(workspace, &draws[which]);
    const Syntax **arguments = match_arguments(checker, call, def);
    Stmt *stmt = stmt_new(workspace, STMT_DRAW, call->position);
    stmt->draw = which;
    stmt->drawn_type = LS_INT64;
    for (int i = 0; i < def->parts.count - 1; i++) {
        const Syntax *parameter = def->parts.items[i];
        const Syntax *argument = arguments[i] != NULL ? arguments[i] : parameter->parts.items[0];
        if (strcmp(parameter->text, "T") == 0) {
            stmt->drawn_type = check_drawn_type(checker, argument, which);
            continue;
        }
        bool is_array = is_marked(workspace, which, parameter->text, "[]");
        const Expr *value =
            is_marked(workspace, which, parameter->text, ".")
                ? convert(checker, check_scalar(checker, argument), scalar_type(LS_FLOAT64))
                : check_draw_argument(checker, argument, is_array);
        APPEND(workspace, stmt->values, value);
    }
    APPEND(workspace, *checker->block, stmt);

    ExprList results = {0};
    for (const char *at = draws[which].results; *at != '\0'; at += strspn(at, "[], ")) {
        size_t length = strcspn(at, "[,");
        ls_type element = stmt->drawn_type;
        (void)type_from_name(workspace_copy(workspace, at, length), &element);
        at += length;
        Type type = *at == '[' ? (Type){element, 1} : scalar_type(element);
        Variable *result = hidden_variable(checker, "drawn", type, call->position);
        APPEND(workspace, stmt->results, result);
        APPEND(workspace, results, expr_variable(workspace, result, call->position));
    }
    return results;
}

ExprList check_builtin(Checker *checker, const Syntax *call) {
    ExprList results = {0};
    const Expr *result = NULL;
    ls_type type = LS_INT64;
    if (names_type(checker, &(Syntax){.kind = SYNTAX_NAME, .text = call->text}, &type)) {
        result = check_cast(checker, call, (int)type);
    }
    if (is_function(operator_find(call->text, BINDS_CALL))) {
        result = check_function(checker, call, operator_find(call->text, BINDS_CALL));
    }
    for (int i = 0; i < BUILTIN_COUNT + UNRESERVED_COUNT && result == NULL; i++) {
        if (strcmp(builtin_at(i)->name, call->text) == 0) {
            result = builtin_at(i)->check(checker, call, builtin_at(i)->variant);
        }
    }
    for (int i = 0; i < LS_DRAW_COUNT && result == NULL; i++) {
        if (strcmp(draws[i].name, call->text) == 0) {
            return check_draw(checker, call, (ls_draw)i);
        }
    }
    if (result != NULL) {
        APPEND(checker->workspace, results, result);
    }
    return results;
}
