/* Whether a stage could do harm in an iteration that the sequential loop would never reach. */
#include "cuda/plan/planner.h"

/* Across the blocks of a spec, each of which has its own variables for the arguments. */
static bool same_over_arguments(const Expr *a, const Expr *b) {
    if (a->kind == EXPR_VARIABLE && b->kind == EXPR_VARIABLE) {
        return a->variable->kind == VARIABLE_ARGUMENT && b->variable->kind == VARIABLE_ARGUMENT &&
               a->variable->argument == b->variable->argument;
    }
    bool same = a->kind == b->kind && a->kind != EXPR_CALL && a->op == b->op &&
                a->target == b->target && a->value.u == b->value.u &&
                a->operands.count == b->operands.count;
    for (int i = 0; i < a->operands.count && same; i++) {
        same = same_over_arguments(a->operands.items[i], b->operands.items[i]);
    }
    return same;
}

/* Strips a small constant that is added or subtracted, and returns it. */
static int64_t split_constant(const Expr **expr) {
    const Expr *whole = *expr;
    if (whole->kind != EXPR_BINARY || (whole->op != OP_ADD && whole->op != OP_SUBTRACT)) {
        return 0;
    }
    const Expr *right = whole->operands.items[1];
    if (right->kind != EXPR_CONSTANT || right->value.i < 0 || right->value.i > INT16_MAX) {
        return 0;
    }
    *expr = whole->operands.items[0];
    return whole->op == OP_ADD ? right->value.i : -right->value.i;
}

static const Expr *declared_length(const Planner *planner, const Expr *array) {
    const Block *sizes = &planner->input_sizes->body;
    for (int i = 0; i < sizes->count && array->kind == EXPR_VARIABLE; i++) {
        const Stmt *size = sizes->items[i];
        if (size->kind == STMT_SIZE && array->variable->kind == VARIABLE_ARGUMENT &&
            size->variable->argument == array->variable->argument) {
            return size->values.items[0];
        }
    }
    return NULL;
}

/* Whether an input's declared length covers `element` for every iteration of the outer loop. */
static bool is_covered(const Planner *planner, const Space *nest, const Expr *element) {
    const Expr *const *range = nest->step->values.items[0]->operands.items;
    const Expr *subscript = element->operands.items[1];
    const Expr *length = declared_length(planner, element->operands.items[0]);
    const Expr *stop = range[1];
    int64_t shift = split_constant(&subscript);
    if (length == NULL || subscript->kind != EXPR_VARIABLE ||
        subscript->variable != nest->variable || range[0]->kind != EXPR_CONSTANT ||
        range[0]->value.i < -shift || !expr_is_integer(range[2], 1)) {
        return false;
    }
    int64_t room = split_constant(&length) - split_constant(&stop);
    return shift <= room && same_over_arguments(length, stop);
}

typedef struct Inspection {
    const Planner *planner;
    const Stage *earlier;
    Access load;
    bool found;
} Inspection;

static void note_same_load(const Expr *expr, void *data) {
    Inspection *other = data;
    other->found |= expr_equal(expr, other->load.place);
}

static bool is_made_anyway(const Inspection *inspection) {
    const Steps *steps = &inspection->planner->plan->steps;
    for (int i = 0; i < steps->count && inspection->earlier != NULL; i++) {
        Step *step = steps->items[i];
        Inspection other = {.load = inspection->load};
        for (int k = 0; k < step->values.count && inspection->earlier->slice.kept[i]; k++) {
            expr_walk(step->values.items[k], note_same_load, &other);
        }
        if (other.found && same_element(inspection->planner, &inspection->load,
                                        &(Access){.step = step, .place = other.load.place})) {
            return true;
        }
    }
    return false;
}

static void note_risk(const Expr *expr, void *data) {
    Inspection *inspection = data;
    inspection->load.place = expr;
    if (expr->kind == EXPR_CALL) {
        inspection->found |= expr->function->loops;
        for (int i = 0; i < expr->operands.count; i++) {
            inspection->found |= expr->operands.items[i]->type.rank > 0;
        }
    } else if (expr->kind == EXPR_ELEMENT) {
        inspection->found |=
            !is_covered(inspection->planner, outermost(inspection->load.step->space), expr) &&
            !is_made_anyway(inspection);
    }
}

bool adds_risk(const Planner *planner, const Stage *stage, const Stage *earlier) {
    const Step *loop = outermost(stage->space)->step;
    Inspection inspection = {.planner = planner, .earlier = earlier};
    for (int i = loop->ordinal + 1; i <= loop->last && !inspection.found; i++) {
        Step *step = planner->plan->steps.items[i];
        if (!stage->slice.kept[i] || (earlier != NULL && earlier->slice.kept[i])) {
            continue;
        }
        inspection.load.step = step;
        inspection.found = step->kind == STEP_FOR || step->kind == STEP_WHILE ||
                           (step->kind == STEP_CALL && step->function->loops);
        for (int k = 0; k < step->values.count; k++) {
            const Expr *value = step->values.items[k];
            inspection.found |= step->kind == STEP_CALL && value->type.rank > 0;
            /* The details of a failure are computed only for the first. */
            expr_walk(step->kind == STEP_FAIL ? NULL : value, note_risk, &inspection);
        }
    }
    return inspection.found;
}
