/* Shortcuts in an innermost loop with a step of 1. Each is something that C's compilers do not do
 * for themselves, or not all of them. */
#include "reference/translator.h"

enum {
    LARGEST_GROUP = 8,
    COUNTED_IN_A_BYTE = 224, /* whole vectors, of 16 or 32 */
    MOST_UNROLLED_NODES = 32 /* beyond that, the loop's own cost is lost in its body's */
};

typedef struct Survey {
    const Variable *counter;
    bool nests; /* it loops or allocates */
    bool breaks;
    bool reads_wide; /* an element of more than a byte, or through a function */
    int nodes;
    const Expr *factor; /* an argument by which the counter is multiplied */
    const Expr *flag;   /* the first bool argument that it reads */
} Survey;

static bool is_variable(const Expr *expr, const Variable *variable) {
    return expr->kind == EXPR_VARIABLE && expr->variable == variable;
}

/* Whether it is `counter` or `counter + 1`. */
static bool counts(const Expr *expr, const Variable *counter) {
    return is_variable(expr, counter) || (expr->kind == EXPR_BINARY && expr->op == OP_ADD &&
                                          is_variable(expr->operands.items[0], counter) &&
                                          expr_is_integer(expr->operands.items[1], 1));
}

/* Which operand of `counter * argument` is the argument, or -1. */
static int side_of_factor(const Expr *expr, const Variable *counter) {
    for (int side = 0; side < 2 && expr->kind == EXPR_BINARY && expr->op == OP_MULTIPLY; side++) {
        const Expr *factor = expr->operands.items[side];
        if (factor->kind == EXPR_VARIABLE && factor->variable->kind == VARIABLE_ARGUMENT &&
            counts(expr->operands.items[1 - side], counter)) {
            return side;
        }
    }
    return -1;
}

static void survey_expr(const Expr *expr, void *data) {
    Survey *survey = data;
    int side = side_of_factor(expr, survey->counter);
    survey->factor = side >= 0 ? expr->operands.items[side] : survey->factor;
    survey->nests |= expr->kind == EXPR_CALL && expr->function->loops;
    survey->reads_wide |= expr->kind == EXPR_CALL ||
                          (expr->kind == EXPR_ELEMENT && type_size(expr_narrow_type(expr)) > 1);
    if (survey->flag == NULL && expr->kind == EXPR_VARIABLE &&
        expr->variable->kind == VARIABLE_ARGUMENT && type_equal(expr->type, scalar_type(LS_BOOL))) {
        survey->flag = expr;
    }
    survey->nodes++;
}

static void survey_block(const Block *block, Survey *survey) {
    for (int i = 0; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        survey->nests |= stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE ||
                         stmt->kind == STMT_NEW ||
                         (stmt->kind == STMT_CALL && stmt->function->loops);
        survey->breaks |= stmt->kind == STMT_BREAK;
        stmt_walk_exprs(stmt, survey_expr, survey);
        survey_block(&stmt->body, survey);
        survey_block(&stmt->otherwise, survey);
    }
}

const char *shortcut_product(Translator *translator, const Expr *expr, const char *const *texts) {
    const Innermost *innermost = &translator->innermost;
    int side = innermost->factor == NULL ? -1 : side_of_factor(expr, innermost->loop->variable);
    if (side < 0 || !expr_equal(expr->operands.items[side], innermost->factor)) {
        return NULL;
    }
    return expr->operands.items[1 - side]->kind == EXPR_VARIABLE
               ? "ls_product"
               : TEXT(translator, "ls_add_int64(ls_product, %s)", texts[side]);
}

bool outlasts_iterations(const Translator *translator, const Expr *expr) {
    const Stmt *loop = translator->innermost.loop;
    const Variable *variable = expr->variable;
    if (loop == NULL) {
        return false;
    }
    if (expr->kind == EXPR_VARIABLE) {
        return variable->ascends ? variable != loop->variable
                                 : variable->kind == VARIABLE_ARGUMENT && !variable->written;
    }
    bool holds = true;
    for (int i = 0; i < expr->operands.count; i++) {
        holds = holds && outlasts_iterations(translator, expr->operands.items[i]);
    }
    return holds;
}

/* Whether `expr` is evaluated whenever `whole` is. */
static bool is_certain_part(const Expr *expr, const Expr *whole) {
    bool stops_early = whole->kind == EXPR_CHOICE || whole->op == OP_AND || whole->op == OP_OR;
    bool found = expr_equal(expr, whole);
    for (int i = 0; i < (stops_early ? 1 : whole->operands.count); i++) {
        found = found || is_certain_part(expr, whole->operands.items[i]);
    }
    return found;
}

/* Whether `value` reads only elements that the test or the loop's bounds have read already. */
static bool reads_nothing_new(const Translator *translator, const Expr *value, const Expr *test) {
    const Expr *const *bounds = translator->innermost.loop->values.items;
    if (value->kind == EXPR_ELEMENT) {
        return is_certain_part(value, test) ||
               (outlasts_iterations(translator, value) &&
                (is_certain_part(value, bounds[0]) || is_certain_part(value, bounds[1])));
    }
    bool is_safe = value->kind != EXPR_CALL && value->type.rank == 0;
    for (int i = 0; i < value->operands.count; i++) {
        is_safe = is_safe && reads_nothing_new(translator, value->operands.items[i], test);
    }
    return is_safe;
}

void put_spare(Translator *translator, const Variable *array) {
    const char *type = type_c_name(array->type.element), *name = translator->names[array->id];
    PUT(translator, "%s ls_unwanted_%s;", type, name);
    PUT(translator, "%s *const ls_spare_or_%s[2] = {&ls_unwanted_%s, %s};", type, name, name, name);
}

/* `if test: xs[n] = value; n += 1`. A value that is not wanted is stored too, but in a spare. */
bool shortcut_append(Translator *translator, const Stmt *filter) {
    if (translator->innermost.loop == NULL || filter->otherwise.count > 0 ||
        filter->body.count != 2 || !tests_changing_data(translator, filter->value)) {
        return false;
    }
    const Stmt *store = filter->body.items[0], *step = filter->body.items[1];
    if (store->kind != STMT_STORE || store->op != OP_NONE || step->kind != STMT_ASSIGN) {
        return false;
    }
    const Expr *array = store->place->operands.items[0], *slot = store->place->operands.items[1];
    if (array->kind != EXPR_VARIABLE || array->variable->kind != VARIABLE_ARGUMENT ||
        array->type.rank != 1 || !is_variable(slot, step->variable) ||
        step->value->kind != EXPR_BINARY || !counts(step->value, step->variable) ||
        !reads_nothing_new(translator, store->value, filter->value)) {
        return false;
    }
    const char *count = translate_expr(translator, slot);
    translator->uses[array->variable->id] |= USES_SPARE;
    PUT(translator, "{");
    PUT(translator, "bool ls_keeps = %s;", translate_bare(translator, filter->value));
    PUT(translator, "ls_spare_or_%s[ls_keeps][ls_pick(ls_keeps, %s, 0)] = %s;",
        translate_expr(translator, array), count,
        narrowed(translator, array->type.element, translate_expr(translator, store->value)));
    PUT(translator, "%s = ls_add_int64(%s, ls_keeps);", count, count);
    PUT(translator, "}");
    return true;
}

/* The 8 of `range(8 * n)`, or 0. It divides the bound even if the product wraps. */
static int group_size(const Stmt *loop) {
    const Expr *stop = loop->values.items[1];
    if (!expr_is_integer(loop->values.items[0], 0) || stop->kind != EXPR_BINARY ||
        stop->op != OP_MULTIPLY) {
        return 0;
    }
    for (int size = 2; size <= LARGEST_GROUP; size *= 2) {
        if (expr_is_integer(stop->operands.items[0], size) ||
            expr_is_integer(stop->operands.items[1], size)) {
            return size;
        }
    }
    return 0;
}

/* Once a compiler has unrolled the group, `p % 8` is a constant and `p // 8` is found once. It sees
 * that only if they are written with `|`, but it makes better addresses of `+`. */
const char *spelt_for_division(const Translator *translator, const Expr *expr, const char *text) {
    const Innermost *innermost = &translator->innermost;
    return innermost->is_grouped && is_variable(expr, innermost->loop->variable)
               ? "(ls_group | ls_member)"
               : text;
}

static void put_in_groups(Translator *translator, const Stmt *loop, int size) {
    const char *name = translator->names[loop->variable->id];
    PUT(translator, "for (int64_t ls_group = 0, ls_end = %s; ls_group < ls_end; ls_group += %d) {",
        translate_bare(translator, loop->values.items[1]), size);
    PUT(translator, "for (int ls_member = 0; ls_member < %d; ls_member++) {", size);
    PUT(translator, "LS_MAYBE_UNUSED int64_t %s = ls_group + ls_member;", name);
    translator->innermost.is_grouped = true;
    translate_block(translator, &loop->body);
    PUT(translator, "}");
    PUT(translator, "}");
}

/* SSE2 has no multiplication of 64 bits, so a loop is vectorized only if it adds instead. */
static void put_with_product(Translator *translator, const Stmt *loop, const Expr *factor) {
    const char *name = translator->names[loop->variable->id];
    const char *step = translate_bare(translator, factor);
    PUT(translator, "for (int64_t %s = %s, ls_end = %s, ls_product = ls_mul_int64(%s, %s);", name,
        translate_bare(translator, loop->values.items[0]),
        translate_bare(translator, loop->values.items[1]), name, step);
    PUT(translator, "     %s < ls_end; %s++, ls_product = ls_add_int64(ls_product, %s)) {", name,
        name, step);
    translator->innermost.factor = factor;
    translate_block(translator, &loop->body);
    PUT(translator, "}");
}

static void note_irregular(const Expr *expr, void *found) {
    *(bool *)found |= expr->kind == EXPR_VARIABLE && expr->variable->kind != VARIABLE_ARGUMENT;
}

/* Whether it is as long each time. If not, unrolling adds a branch that is hard to predict. */
static bool is_regular(const Stmt *loop) {
    bool found = false;
    stmt_walk_exprs(loop, note_irregular, &found);
    return !found;
}

bool shortcut_loop(Translator *translator, const Stmt *loop) {
    if (!takes_shortcuts(translator) || loop->kind != STMT_FOR || !loop->variable->ascends) {
        return false;
    }
    Survey survey = {.counter = loop->variable};
    survey_block(&loop->body, &survey);
    const Stmt *fold = translator->fold;
    if (survey.nests || (fold != NULL && fold_class(fold->fold) == FOLD_TREE)) { /* which loops */
        return false;
    }
    int size = survey.breaks ? 0 : group_size(loop);
    translator->innermost.loop = loop;
    if (size == 0 && is_regular(loop) && survey.nodes <= MOST_UNROLLED_NODES) {
        PUT(translator, "LS_UNROLL");
    }
    if (size > 0 && survey.flag != NULL) { /* in each copy, the compiler knows the flag */
        PUT(translator, "if (%s) {", translate_bare(translator, survey.flag));
        put_in_groups(translator, loop, size);
        PUT(translator, "} else {");
        put_in_groups(translator, loop, size);
        PUT(translator, "}");
    } else if (size > 0) {
        put_in_groups(translator, loop, size);
    } else if (survey.factor != NULL) {
        put_with_product(translator, loop, survey.factor);
    } else {
        put_for_heading(translator, loop);
        translate_block(translator, &loop->body);
        PUT(translator, "}");
    }
    translator->innermost = (Innermost){0};
    return true;
}

/* `sum(test for ...)` over bytes is counted in a byte at a time, so that a vector holds 16 counts
 * and not 2. */
bool shortcut_count(Translator *translator, const Stmt *fold) {
    const Stmt *loop = fold->body.items[0];
    const Expr *term = fold_yield(fold)->value;
    Survey survey = {.counter = loop->variable};
    survey_block(&loop->body, &survey);
    Block before = {loop->body.items, loop->body.count - 1};
    if (fold->body.count != 1 || !loop->variable->ascends || !is_regular(loop) || survey.nests ||
        survey.reads_wide || before.items[before.count]->kind != STMT_YIELD ||
        term->kind != EXPR_CAST || term->operands.items[0]->type.element != LS_BOOL) {
        return false;
    }
    const char *name = translator->names[loop->variable->id];
    PUT(translator, "for (int64_t %s = %s, ls_end = %s; %s < ls_end;) {", name,
        translate_bare(translator, loop->values.items[0]),
        translate_bare(translator, loop->values.items[1]), name);
    PUT(translator, "int64_t ls_stop = %s + ls_min_int64(ls_range_length(%s, ls_end, 1), %d);",
        name, name, COUNTED_IN_A_BYTE);
    PUT(translator, "uint8_t ls_tally = 0;");
    PUT(translator, "for (; %s < ls_stop; %s++) {", name, name);
    translate_block(translator, &before);
    PUT(translator, "ls_tally = (uint8_t)(ls_tally + %s);", translate_expr(translator, term));
    PUT(translator, "}");
    PUT(translator, "ls_total_%d += ls_tally;", translator->fold_label);
    PUT(translator, "}");
    return true;
}
