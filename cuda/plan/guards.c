/* Loads in iterations that C may never reach: those after a failure, a `break`, or the element that
 * decides an `any` or an `all`.
 *
 * Each is tested against its array's length, unless it is known to be safe. C never leaves an
 * array, so an item that would is one that C does not reach. It is *lost*: it loads zeros, its
 * loops end, and what it gives is never used. */
#include "cuda/plan/rewrite.h"

bool step_is_guarded(const Stage *stage, const Step *step) {
    return step->space->depth > 0 && (stage->is_speculative || step->space->is_speculative);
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

const Expr *known_length(const ParallelPlan *plan, const Expr *array) {
    const Variable *base = expr_base(array);
    int dimension = base->type.rank - array->type.rank;
    bool is_declared = base->kind == VARIABLE_ARGUMENT && array->kind != EXPR_SLICE &&
                       dimension < plan->lengths[base->argument].count;
    return is_declared ? plan->lengths[base->argument].items[dimension] : NULL;
}

bool is_covered(const ParallelPlan *plan, const Step *step, const Expr *element) {
    const Space *nest = outermost(step->space);
    const Expr *const *range = nest->range;
    const Expr *array = element->operands.items[0];
    const Expr *subscript = element->operands.items[1];
    const Expr *length = array->kind == EXPR_VARIABLE ? known_length(plan, array) : NULL;
    int64_t shift = split_constant(&subscript);
    if (range == NULL || length == NULL || subscript->kind != EXPR_VARIABLE ||
        subscript->variable != nest->variable || range[0]->kind != EXPR_CONSTANT ||
        range[0]->value.i < -shift || !expr_is_integer(range[2], 1)) {
        return false;
    }
    const Expr *stop = range[1];
    int64_t room = split_constant(&length) - split_constant(&stop);
    return shift <= room && expr_equal(length, stop);
}

/* `requires` has variables of its own for the arguments. */
static bool is_argument(const Expr *expr, const Expr *array) {
    return expr->kind == EXPR_VARIABLE && expr->variable->kind == VARIABLE_ARGUMENT &&
           array->kind == EXPR_VARIABLE && array->variable->kind == VARIABLE_ARGUMENT &&
           expr->variable->argument == array->variable->argument;
}

static bool is_length_of(const Expr *expr, const Expr *array) {
    return expr->kind == EXPR_LENGTH && is_argument(expr->operands.items[0], array);
}

/* Whether the fold is `all(0 <= k < len(array) for k in index)`. */
static bool vouches(const Stmt *fold, const Expr *array, const Expr *index) {
    const Stmt *loop = fold->body.items[0];
    if (fold->fold != FOLD_ALL || loop->body.count != 2 ||
        loop->body.items[0]->kind != STMT_ASSIGN || loop->body.items[1]->kind != STMT_YIELD ||
        !expr_is_integer(loop->values.items[0], 0) || !is_length_of(loop->values.items[1], index) ||
        !expr_is_integer(loop->values.items[2], 1)) {
        return false;
    }
    const Stmt *item = loop->body.items[0];
    const Expr *test = loop->body.items[1]->value;
    if (item->value->kind != EXPR_ELEMENT || !is_argument(item->value->operands.items[0], index) ||
        item->value->operands.items[1]->variable != loop->variable || test->op != OP_AND) {
        return false;
    }
    const Expr *low = test->operands.items[0];
    const Expr *high = test->operands.items[1];
    return low->op == OP_LESS_EQUAL && expr_is_integer(low->operands.items[0], 0) &&
           low->operands.items[1]->variable == item->variable && high->op == OP_LESS &&
           high->operands.items[0]->variable == item->variable &&
           is_length_of(high->operands.items[1], array);
}

bool is_safe_load(const ParallelPlan *plan, const Step *step, const Expr *element) {
    const Expr *subscript = element->operands.items[1];
    const Block *required = &plan->kernel->requires_block->body;
    bool is_safe = is_covered(plan, step, element) ||
                   (step->space->covered != NULL && expr_equal(step->space->covered, element));
    if (subscript->kind != EXPR_ELEMENT || expr_reads_written(subscript) ||
        !is_covered(plan, step, subscript)) {
        return is_safe;
    }
    for (int i = 1; i < required->count; i++) {
        const Stmt *fold = required->items[i - 1];
        is_safe |= required->items[i]->kind == STMT_ASSERT && fold->kind == STMT_FOLD &&
                   required->items[i]->value->variable == fold->variable &&
                   vouches(fold, element->operands.items[0], subscript->operands.items[0]);
    }
    return is_safe;
}

typedef struct Search {
    Planner *planner;
    const Step *step;
    const Variable *unmeasured; /* an argument whose length a guard needs, and nothing gives */
} Search;

/* `rows` asks for the length of a table's rows too. */
static void need_length(Search *search, const Expr *array, int rows) {
    const Steps *steps = &search->planner->plan->steps;
    const Variable *base = expr_base(array);
    rows += base->type.rank - array->type.rank;
    search->planner->plan->has_guards = true;
    if (base->kind == VARIABLE_ARGUMENT && declared_length(search->planner, base, rows) == NULL) {
        search->unmeasured = base;
    }
    for (int i = 0; i < steps->count && base->unmeasured; i++) {
        const Step *step = steps->items[i];
        if (step->kind == STEP_ASSIGN && step->targets.items[0] == base) {
            need_length(search, step->values.items[0], rows);
        }
    }
}

static void note_access(const Expr *expr, void *data) {
    Search *search = data;
    if (expr->kind == EXPR_SLICE ||
        (expr->kind == EXPR_ELEMENT && !is_safe_load(search->planner->plan, search->step, expr))) {
        need_length(search, expr->operands.items[0], 0);
    }
    for (int i = 0; i < expr->operands.count && expr->kind == EXPR_CALL; i++) {
        if (expr->operands.items[i]->type.rank > 0) {
            need_length(search, expr->operands.items[i], 0);
        }
    }
}

bool refuse_speculation(Planner *planner, const Stage *stage, const Space *space, const char *why,
                        const char *remedy) {
    space = space->is_speculative ? space : stage->space;
    while (space->parent->is_speculative) {
        space = space->parent;
    }
    return refuse(planner, stage->precedes_check ? outermost(space) : space, why, remedy);
}

static bool refuse_unmeasured(Planner *planner, const Stage *stage, const Search *search) {
    const char *name = search->unmeasured->name;
    return refuse_speculation(
        planner, stage, search->step->space,
        workspace_format(planner->workspace,
                         "line %d would load from `%s`, whose length is not known, in "
                         "iterations after the last that C reaches",
                         search->step->position.line, name),
        workspace_format(planner->workspace, "declare the length of `%s`", name));
}

bool measure_guarded_arrays(Planner *planner) {
    const ParallelPlan *plan = planner->plan;
    for (int k = 0; k < plan->schedule.count; k++) {
        const Stage *stage = plan->schedule.items[k];
        for (int i = 0; i < plan->steps.count; i++) {
            Search search = {planner, .step = plan->steps.items[i]};
            const ExprList *values = &search.step->values;
            if (!stage->kept.steps[i] || !step_is_guarded(stage, search.step)) {
                continue;
            }
            for (int v = 0; v < values->count; v++) {
                expr_walk(values->items[v], note_access, &search);
                if (search.step->kind == STEP_CALL && values->items[v]->type.rank > 0) {
                    need_length(&search, values->items[v], 0);
                }
            }
            if (search.unmeasured != NULL) {
                return refuse_unmeasured(planner, stage, &search);
            }
        }
    }
    return true;
}
