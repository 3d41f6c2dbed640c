/* Iterations that C may never reach must not take a vast time, or for ever. So each loop that they
 * run is short, or is stopped at the end of an array that it walks along: C cannot go on past that
 * either. Failing both, the plan gives up trying them. */
#include "cuda/plan/loops.h"

static const Expr *integer_at(const Planner *planner, int64_t value, const Stmt *stmt) {
    return expr_integer(planner->workspace, value, stmt->position);
}

/* Of the array that is walked; NULL if it is not at hand. */
static const Expr *length_of(const Planner *planner, const Walk *walk) {
    const Expr *array = walk->element->operands.items[0];
    if (array->kind != EXPR_VARIABLE || array->variable->kind == VARIABLE_ARGUMENT) {
        return known_length(planner->plan, array);
    }
    return array->variable->unmeasured
               ? NULL
               : expr_new(planner->workspace, EXPR_LENGTH, scalar_type(LS_INT64), array->position,
                          (const Expr *[]){array, NULL});
}

static bool is_on_argument(const Walk *walk) {
    return expr_base(walk->element)->kind == VARIABLE_ARGUMENT;
}

const Expr *most_trips(const Planner *planner, const Stmt *source, const Expr **covered) {
    Workspace *workspace = planner->workspace;
    const Walks walks = notes_of(source)->stops_at_end ? find_walks(planner, source) : (Walks){0};
    const Stmt *loop = loop_of(source);
    const Expr *zero = integer_at(planner, 0, loop);
    const Expr *one = integer_at(planner, 1, loop);
    for (const Walk *walk = walks.items; walk != NULL && walk < walks.items + walks.count; walk++) {
        const Expr *length = length_of(planner, walk);
        if (length == NULL) {
            continue;
        }
        if (!walk->is_plain || !is_on_argument(walk) || covered == NULL) {
            return expr_binary(
                workspace, OP_MULTIPLY, integer_at(planner, 2, loop),
                expr_binary(workspace, OP_ADD, count_trips(planner, zero, length, one), one));
        }
        Replacements at_start = no_replacements(planner);
        at_start[loop->variable->id] = loop->values.items[0];
        const Expr *first = replace(planner, walk->element->operands.items[1], at_start);
        const Expr *room = choice(planner, expr_binary(workspace, OP_LESS, first, zero), zero,
                                  count_trips(planner, first, length, one));
        *covered = walk->may_leave ? NULL : walk->element;
        return walk->may_leave ? expr_binary(workspace, OP_ADD, room, one) : room;
    }
    return NULL;
}

typedef struct Search {
    Planner *planner;
    Block code;
    VariableSet functions; /* by id, those that have been looked at */
    const Stmt *vast;      /* a loop or an array that nothing bounds */
} Search;

/* A short loop is stopped too, if that saves its loads their guards. */
static void bound(Search *search, const Stmt *source, const Space *space) {
    Planner *planner = search->planner;
    bool is_bounded = is_short(planner, &search->code, source);
    const Walks walks = source->kind == STMT_NEW ? (Walks){0} : find_walks(planner, source);
    for (const Walk *walk = walks.items; walk != NULL && walk < walks.items + walks.count; walk++) {
        if (space != NULL && is_covered(planner->plan, space->step->body.items[0], walk->element)) {
            return;
        }
        bool saves_guard = space != NULL && walk->is_plain && !walk->is_store && !walk->may_leave &&
                           is_on_argument(walk);
        if (is_bounded && !saves_guard) {
            continue;
        }
        if (is_on_argument(walk)) {
            declared_length(planner, expr_base(walk->element), 0);
        }
        if (length_of(planner, walk) != NULL) {
            planner->is_stale |= !notes_of(source)->stops_at_end;
            notes_of(source)->stops_at_end = true;
            return;
        }
    }
    search->vast = is_bounded || search->vast != NULL ? search->vast : source;
}

/* A function is run whole, so the guard of a load ends any loop that walks. */
static void bound_function(Search *search, const Function *function) {
    const Variable key = {.id = function->id};
    if (!function->loops || (key.id < MOST_VARIABLES && set_has(&search->functions, &key))) {
        return;
    }
    if (key.id < MOST_VARIABLES) {
        set_add(&search->functions, &key);
    }
    const Planner *planner = search->planner;
    const Block body = copy_block(planner, &function->body, false, NULL);
    const Block code = flatten(planner, &body);
    for (int i = 0; i < code.count && search->vast == NULL; i++) {
        const Stmt *stmt = code.items[i];
        bool is_clause = i > 0 && code.items[i - 1]->kind == STMT_FOLD;
        bool loops = stmt->kind == STMT_FOLD || stmt->kind == STMT_WHILE ||
                     (stmt->kind == STMT_FOR && !is_clause);
        if (loops && !is_short(planner, &code, stmt) && find_walks(planner, stmt).count == 0) {
            search->vast = stmt;
        }
    }
    for (int i = 0; i < function->callees.count; i++) {
        bound_function(search, function->callees.items[i]);
    }
}

static void bound_call(const Expr *expr, void *search) {
    if (expr->kind == EXPR_CALL) {
        bound_function(search, expr->function);
    }
}

static void bound_step(Search *search, const Step *step) {
    if ((step->kind == STEP_FOR || step->kind == STEP_WHILE) && step->source != NULL) {
        bound(search, step->source, NULL);
    } else if (step->kind == STEP_CALL) {
        bound_function(search, step->function);
    }
    for (int i = 0; i < step->values.count; i++) {
        expr_walk(step->values.items[i], bound_call, search);
    }
}

/* The fold that an argmax loop became has all its iterations in C too. */
static bool may_overrun(const Stage *stage, const Space *space) {
    const Stmt *source = space->source;
    return stage->precedes_check || space->parent->is_speculative ||
           (space->is_speculative &&
            (source->kind != STMT_FOLD || fold_class(source->fold) == FOLD_LOGICAL));
}

static bool refuse_vast(Planner *planner, const Stage *stage, const Space *space,
                        const Stmt *vast) {
    bool is_array = vast->kind == STMT_NEW;
    return refuse_speculation(
        planner, stage, space,
        workspace_format(planner->workspace,
                         "the %s at line %d may be %s in iterations after the last that C reaches",
                         is_array ? "array" : "loop", vast->position.line,
                         vast->kind == STMT_WHILE ? "endless" : "vast"),
        vast->kind == STMT_WHILE
            ? "write that loop as a `for` with a `break`, over a constant range or an array's "
              "length"
            : "limit that size to a constant or an array's length, with `min`");
}

bool bound_unreached_loops(Planner *planner) {
    const ParallelPlan *plan = planner->plan;
    Search search = {planner, .code = flatten(planner, &planner->definition->body)};
    bool *seen = workspace_allocate(planner->workspace, (size_t)plan->steps.count, sizeof(bool));
    for (int k = 0; k < plan->schedule.count; k++) {
        const Stage *stage = plan->schedule.items[k];
        for (const Space *space = stage->space; space->depth > 0; space = space->parent) {
            if (may_overrun(stage, space) && !seen[space->step->ordinal]) {
                seen[space->step->ordinal] = true;
                bound(&search, space->source, space);
            }
            if (search.vast != NULL) {
                return refuse_vast(planner, stage, space, search.vast);
            }
        }
        for (int i = 0; i < plan->steps.count; i++) {
            const Step *step = plan->steps.items[i];
            if (stage->kept.steps[i] && step_is_guarded(stage, step) &&
                !stage_restores(stage, step)) {
                bound_step(&search, step);
            }
            if (search.vast != NULL) {
                return refuse_vast(planner, stage, step->space, search.vast);
            }
        }
    }
    return !planner->is_stale;
}
