#include "cuda/emit/held.h"

enum {
    /* Such an item is compiled several times over, and a larger one keeps the device busy alone. */
    MOST_WEIGHT = 160,
    MOST_STORES = 6,
    MOST_UPDATES = 3 /* each may take shared memory */
};

typedef struct Survey {
    int weight;
    int stores, updates, records;
    bool loads, loads_written;
    bool has_maths;
    bool is_unfit;
} Survey;

static void survey_expr(const Expr *expr, void *data);

static void survey_block(const Block *block, Survey *survey) {
    for (int i = 0; i < block->count && survey->weight <= MOST_WEIGHT; i++) {
        const Stmt *stmt = block->items[i];
        stmt_walk_exprs(stmt, survey_expr, survey);
        survey_block(&stmt->body, survey);
        survey_block(&stmt->otherwise, survey);
        if (stmt->kind == STMT_CALL) {
            survey_block(&stmt->function->body, survey);
        }
    }
}

static void survey_call(const Function *function, Survey *survey) {
    survey->is_unfit |= function->loops;
    survey_block(&function->body, survey);
}

static void survey_expr(const Expr *expr, void *data) {
    Survey *survey = data;
    survey->weight++;
    survey->loads |= expr->kind == EXPR_ELEMENT;
    if (expr->kind == EXPR_CALL) {
        survey_call(expr->function, survey);
    } else if (expr->kind == EXPR_VARIABLE) {
        /* The load might have to see one of the stores. */
        survey->is_unfit |= expr->variable->written && survey->stores > 0;
        survey->loads_written |= expr->variable->written;
    } else if (expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY ||
               expr->kind == EXPR_TERNARY) {
        survey->has_maths |= operator_is_maths(expr->op, expr->operands.items[0]->type.element);
    }
}

static void survey_store(const Step *step, Survey *survey) {
    const Expr *place = step->values.items[0];
    if (step->op != OP_NONE && !step->is_atomic && step->log == NULL) {
        expr_walk(place, survey_expr, survey);
    }
    for (; place->kind != EXPR_VARIABLE; place = place->operands.items[0]) {
        for (int i = 1; i < place->operands.count; i++) {
            expr_walk(place->operands.items[i], survey_expr, survey);
        }
    }
    expr_walk(step->values.items[1], survey_expr, survey);
    survey->stores++;
    survey->updates += step->is_atomic;
    survey->records += step->log != NULL;
}

/* Adds the stage's steps from the ordinal `first` on. */
static Survey survey_from(const Emitter *emitter, int first) {
    Survey survey = {0};
    for (int i = first; i < emitter->plan->steps.count; i++) {
        const Step *step = emitter->plan->steps.items[i];
        StepKind kind = step->kind;
        if (!emitter->stage->kept.steps[i]) {
            continue;
        }
        survey.is_unfit |= step->saved.count > 0 || step->thread_loop != NULL;
        if (kind == STEP_STORE) {
            survey_store(step, &survey);
            continue;
        }
        for (int k = 0; k < step->values.count; k++) {
            expr_walk(step->values.items[k], survey_expr, &survey);
        }
        if (kind == STEP_CALL) {
            survey_call(step->function, &survey);
        } else if (kind == STEP_FETCH) {
            survey.loads |= step->stage != emitter->stage->producer;
        } else {
            survey.is_unfit |= kind != STEP_ASSIGN && kind != STEP_IF && kind != STEP_CONTINUE &&
                               kind != STEP_SPACE;
        }
    }
    return survey;
}

bool holds_stores(const Emitter *emitter) {
    const Stage *stage = emitter->stage;
    if (stage == NULL || stage->space->depth == 0 ||
        (stage->kind != STAGE_STORE && stage->kind != STAGE_KEYED)) {
        return false;
    }
    const Survey survey = survey_from(emitter, 1);
    /* A team holds even heavy items, to share their work with its folds. It works some of them out
     * twice, while another thread may be storing. */
    bool pays = stage->follows ? !survey.loads_written && survey.updates + survey.records == 0
                               : !survey.has_maths && survey.weight <= MOST_WEIGHT;
    return !survey.is_unfit && pays && survey.stores <= MOST_STORES &&
           survey.updates <= MOST_UPDATES && (survey.stores > 0) == (stage->kind == STAGE_STORE);
}

static bool is_own_store(const Emitter *emitter, const Step *step) {
    return step->kind == STEP_STORE && emitter->stage->kept.steps[step->ordinal];
}

/* Whether the two lie in the branches of one `if`. */
static bool are_exclusive(const Step *earlier, const Step *later) {
    while (!step_contains(later->parent, earlier)) {
        later = later->parent;
    }
    while (earlier->parent != later->parent) {
        earlier = earlier->parent;
    }
    return step_is_otherwise(earlier) != step_is_otherwise(later);
}

static bool are_alike(const Step *a, const Step *b) {
    return expr_base(a->values.items[0]) == expr_base(b->values.items[0]) && !a->is_atomic &&
           !b->is_atomic && a->log == b->log;
}

/* A store shares the member of the store to its array just before it, if no item makes both. One
 * instruction then fills whole sectors of memory. */
static const Step *owner_of(const Emitter *emitter, const Step *store) {
    const Step *owner = NULL;
    for (int i = store->ordinal - 1; i > 0; i--) {
        const Step *earlier = emitter->plan->steps.items[i];
        if (!is_own_store(emitter, earlier) || !are_alike(earlier, store)) {
            continue;
        }
        owner = owner != NULL ? owner : owner_of(emitter, earlier);
        if (!are_exclusive(earlier, store)) {
            return store;
        }
        if (earlier == owner) {
            return owner;
        }
    }
    return store;
}

const char *held_name(const Emitter *emitter, const Step *store) {
    return TEXT(emitter, "ls_held_%d", owner_of(emitter, store)->ordinal);
}

void put_stores_type(Emitter *emitter) {
    const Stage *stage = emitter->stage;
    if (stage->kind == STAGE_KEYED) {
        PUT(emitter, "using ls_Stores = ls::Keyed::Record;");
        return;
    }
    const char *visits = "";
    int bytes = 0;
    PUT(emitter, "struct ls_Stores {");
    for (int i = 1; i < emitter->plan->steps.count; i++) {
        const Step *step = emitter->plan->steps.items[i];
        if (!is_own_store(emitter, step) || owner_of(emitter, step) != step) {
            continue;
        }
        const Expr *place = step->values.items[0];
        ls_type element = expr_base(place)->type.element;
        const char *name = held_name(emitter, step);
        if (step->is_atomic) {
            PUT(emitter, "ls::HeldUpdate<%s, %s> %s;",
                cxx_op(emitter, step->op, place->type.element), type_c_name(element), name);
        } else if (step->log != NULL) {
            PUT(emitter, "ls::HeldRecord<%s, %s> %s;", type_c_name(element),
                fold_type(emitter, step->log->stage), name);
            bytes++; /* its key */
        } else {
            PUT(emitter, "ls::Held<%s> %s;", type_c_name(element), name);
        }
        visits = TEXT(emitter, "%s ls_visit(%s);", visits, name);
        bytes += (int)type_size(element);
    }
    const Survey survey = survey_from(emitter, stage->space->step->ordinal + 1);
    PUT(emitter, "static constexpr ls::Holding holding = {%d, %s, %s};", bytes,
        survey.loads ? "true" : "false", survey.updates > 0 ? "true" : "false");
    PUT(emitter, "template <class ls_Visit> LS_FN void each(ls_Visit ls_visit) const {%s }",
        visits);
    PUT(emitter, "};");
}
