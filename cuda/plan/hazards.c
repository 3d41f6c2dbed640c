/* Whether a stage could do harm in an iteration that the sequential loop would never reach. */
#include "cuda/plan/planner.h"

typedef struct RiskSearch {
    const Planner *planner;
    const Stage *earlier;
    Access load;
    bool found;
} RiskSearch;

static void note_same_load(const Expr *expr, void *data) {
    RiskSearch *other = data;
    other->found |= expr_equal(expr, other->load.place);
}

static bool is_made_anyway(const RiskSearch *search) {
    const Steps *steps = &search->planner->plan->steps;
    for (int i = 0; i < steps->count && search->earlier != NULL; i++) {
        Step *step = steps->items[i];
        RiskSearch other = {.load = search->load};
        for (int k = 0; k < step->values.count && search->earlier->kept.steps[i]; k++) {
            expr_walk(step->values.items[k], note_same_load, &other);
        }
        if (other.found && same_element(search->planner, &search->load,
                                        &(Access){.step = step, .place = other.load.place})) {
            return true;
        }
    }
    return false;
}

static void note_risk(const Expr *expr, void *data) {
    RiskSearch *search = data;
    search->load.place = expr;
    if (expr->kind == EXPR_CALL) {
        search->found |= expr->function->loops;
        for (int i = 0; i < expr->operands.count; i++) {
            search->found |= expr->operands.items[i]->type.rank > 0;
        }
    } else if (expr->kind == EXPR_ELEMENT) {
        search->found |=
            !is_covered(search->planner->plan, search->load.step, expr) && !is_made_anyway(search);
    }
}

bool adds_risk(const Planner *planner, const Stage *stage, const Stage *earlier) {
    const Step *loop = outermost(stage->space)->step;
    RiskSearch search = {.planner = planner, .earlier = earlier};
    for (int i = loop->ordinal + 1; i <= loop->last && !search.found; i++) {
        Step *step = planner->plan->steps.items[i];
        if (!stage->kept.steps[i] || (earlier != NULL && earlier->kept.steps[i])) {
            continue;
        }
        search.load.step = step;
        search.found = step->kind == STEP_FOR || step->kind == STEP_WHILE ||
                       (step->kind == STEP_CALL && step->function->loops);
        for (int k = 0; k < step->values.count; k++) {
            const Expr *value = step->values.items[k];
            search.found |= step->kind == STEP_CALL && value->type.rank > 0;
            /* The details of a failure are computed only for the first. */
            expr_walk(step->kind == STEP_FAIL ? NULL : value, note_risk, &search);
        }
    }
    return search.found;
}
