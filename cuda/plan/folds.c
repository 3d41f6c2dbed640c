/* Folds and sorts to steps: a stage and a fetch, or a plain loop where they run in one thread. */
#include "cuda/plan/planner.h"
#include "specs/lang/types.h"

typedef enum Meaning {
    YIELD_TO_STAGE,
    YIELD_IN_THREAD,
    YIELD_WINNER /* the element is known to have won, and is the result */
} Meaning;

typedef struct Folding {
    Meaning meaning;
    const Stmt *fold;
    Stage *stage;
    const Expr *reverse;
    Variable *found;
    Variable *best;
} Folding;

const Expr *key_of(const Stmt *yield) {
    return yield->key != NULL ? yield->key : yield->value;
}

static const Expr *constant(const Cursor *cursor, ls_type type, int number, Position position) {
    ls_value value = {.i = number};
    if (type_is_float(type)) {
        value = (ls_value){0};
        if (type == LS_FLOAT32) {
            value.f32 = (float)number;
        } else {
            value.f64 = number;
        }
    }
    return expr_constant(cursor->planner->workspace, type, value, position);
}

static void yield_in_thread(const Cursor *cursor, const Stmt *yield) {
    const Folding *folding = cursor->folding;
    Planner *planner = cursor->planner;
    Workspace *workspace = planner->workspace;
    Variable *result = folding->fold->variable;
    Fold kind = folding->fold->fold;
    Position at = yield->position;
    if (kind <= FOLD_PROD) {
        add_assignment(cursor, result,
                       expr_binary(workspace, kind == FOLD_SUM ? OP_ADD : OP_MULTIPLY,
                                   value_of(planner, result), yield->value),
                       at);
        return;
    }
    if (kind <= FOLD_ALL) {
        const Expr *decides =
            kind == FOLD_ANY ? yield->value : expr_unary(workspace, OP_NOT, yield->value);
        Cursor decided = cursor_at(cursor, &add_step(cursor, STEP_IF, at, decides)->body);
        add_assignment(&decided, result, constant(cursor, LS_BOOL, kind == FOLD_ANY, at), at);
        add_step(&decided, STEP_BREAK, at, NULL);
        return;
    }
    Variable *key = new_variable(planner, "key", folding->best->type.element);
    add_assignment(cursor, key, key_of(yield), at);
    const Expr *wins = expr_binary(
        workspace, OP_OR, expr_unary(workspace, OP_NOT, value_of(planner, folding->found)),
        expr_binary(workspace, kind == FOLD_MIN ? OP_LESS : OP_GREATER, value_of(planner, key),
                    value_of(planner, folding->best)));
    Cursor won = cursor_at(cursor, &add_step(cursor, STEP_IF, at, wins)->body);
    add_assignment(&won, folding->found, constant(cursor, LS_BOOL, true, at), at);
    add_assignment(&won, folding->best, value_of(planner, key), at);
    add_assignment(&won, result, yield->value, at);
}

void lower_yield(const Cursor *cursor, const Stmt *yield) {
    const Folding *folding = cursor->folding;
    Workspace *workspace = cursor->planner->workspace;
    if (folding->meaning == YIELD_IN_THREAD) {
        yield_in_thread(cursor, yield);
        return;
    }
    if (folding->meaning == YIELD_WINNER) {
        add_assignment(cursor, folding->fold->variable, yield->value, yield->position);
        return;
    }
    Stage *stage = folding->stage;
    bool sorts = stage->kind == STAGE_SORT;
    Step *step =
        add_step(cursor, STEP_YIELD, yield->position, sorts ? yield->value : key_of(yield));
    step->stage = stage;
    if (sorts) {
        APPEND(workspace, step->values, key_of(yield));
        APPEND(workspace, step->values, folding->reverse);
    }
    if (stage->helper != NULL) {
        add_assignment(cursor, stage->helper->outputs.items[0],
                       expr_integer(workspace, 1, yield->position), yield->position);
    }
}

static void fold_in_thread(const Cursor *cursor, const Stmt *fold) {
    Planner *planner = cursor->planner;
    Folding folding = {.meaning = YIELD_IN_THREAD, .fold = fold};
    Position at = fold->position;
    if (fold->fold == FOLD_SORTED) {
        reject(planner->workspace, at, "`sorted` cannot stand in a loop that runs in one thread");
    }
    if (fold->fold <= FOLD_ALL) {
        bool from_one = fold->fold == FOLD_PROD || fold->fold == FOLD_ALL;
        add_assignment(cursor, fold->variable,
                       constant(cursor, fold->variable->type.element, from_one, at), at);
    } else {
        ls_type key = key_of(fold_yield(fold))->type.element;
        folding.found = new_variable(planner, "found", LS_BOOL);
        folding.best = new_variable(planner, "best", key);
        add_assignment(cursor, folding.found, constant(cursor, LS_BOOL, false, at), at);
        add_assignment(cursor, folding.best, constant(cursor, key, 0, at), at);
        add_assignment(cursor, fold->variable, fold->value, at);
    }
    Cursor inside = *cursor;
    inside.in_thread = true;
    inside.folding = &folding;
    lower_block(&inside, &fold->body);
}

/* The variable that a bounded fold yields stands for the winner, and meets the filter. */
static void test_winner(const Cursor *cursor, const Stmt *fold, const Step *filter, Stage *stage) {
    const Expr *winner = add_fetch(cursor, fold_yield(fold)->value->variable, FETCH_KEY, stage);
    Step *test = add_step(cursor, STEP_IF, filter->position, filter->values.items[0]);
    Cursor passes = cursor_at(cursor, &test->body);
    add_assignment(&passes, fold->variable, winner, fold->position);
    Cursor fails = cursor_at(cursor, &test->otherwise);
    add_assignment(&fails, fold->variable, fold->value, fold->position);
}

/* A stage finds only the winner's rank and key. Any other element is computed again. */
static void fetch_winner(const Cursor *cursor, const Stmt *fold, const Opened *opened,
                         Stage *stage) {
    Planner *planner = cursor->planner;
    Workspace *workspace = planner->workspace;
    const Stmt *loop = fold->body.items[0];
    const Stmt *yield = fold_yield(fold);
    Position at = fold->position;
    const Step *bound = take_bound(fold, stage);
    const Expr *rank =
        add_fetch(cursor, new_variable(planner, "winner", LS_INT64), FETCH_RANK, stage);
    Step *choice = add_step(cursor, STEP_IF, at,
                            expr_binary(workspace, OP_LESS, rank, expr_integer(workspace, 0, at)));
    Cursor empty = cursor_at(cursor, &choice->body);
    add_assignment(&empty, fold->variable, fold->value, at);

    Cursor found = cursor_at(cursor, &choice->otherwise);
    if (bound != NULL) {
        test_winner(&found, fold, bound, stage);
    } else if (yield->key == NULL) {
        add_fetch(&found, fold->variable, FETCH_KEY, stage);
    } else if (yield->value->kind == EXPR_VARIABLE && yield->value->variable == loop->variable) {
        add_assignment(&found, fold->variable, loop_value(planner, opened, rank), at);
    } else {
        found.in_thread = true;
        found.folding = &(Folding){.meaning = YIELD_WINNER, .fold = fold};
        add_assignment(&found, loop->variable, loop_value(planner, opened, rank), at);
        lower_block(&found, &loop->body);
    }
}

static void note_device_value(const Expr *expr, void *found) {
    if (expr->kind == EXPR_VARIABLE &&
        (expr->variable->kind != VARIABLE_ARGUMENT || expr->type.rank > 0)) {
        *(bool *)found = true;
    }
}

static void prepare_sort(const Cursor *cursor, const Stmt *fold, const Opened *opened,
                         Stage *stage) {
    Planner *planner = cursor->planner;
    if (key_of(fold_yield(fold))->type.rank > 0) {
        bool is_on_device = false;
        expr_walk(fold->value, note_device_value, &is_on_device);
        if (is_on_device) {
            reject(planner->workspace, fold->value->position,
                   "where the key is a slice, `reverse` may use only scalar arguments");
        }
        stage->descending = fold->value;
    }
    if (stage->filtered) {
        Variable *kept = new_variable(planner, "kept", LS_INT64);
        add_assignment(&opened->inside, kept, constant(cursor, LS_INT64, 0, fold->position),
                       fold->position);
        stage->helper = new_stage(planner, STAGE_COUNT, opened->space, fold->position);
        stage->helper->subject = kept;
        stage->helper->scanned = true;
        APPEND(planner->workspace, stage->helper->outputs, kept);
    }
}

void lower_fold(const Cursor *cursor, const Stmt *fold) {
    Planner *planner = cursor->planner;
    const char *why = cursor->in_thread ? NULL : why_refused(planner, fold);
    if (why != NULL) {
        APPEND(planner->workspace, planner->plan->confined, ((Confined){fold, why, cursor->space}));
    }
    if (why != NULL || cursor->in_thread) {
        fold_in_thread(cursor, fold);
        return;
    }
    const Stmt *loop = fold->body.items[0];
    const Stmt *yield = fold_yield(fold);
    bool sorts = fold->fold == FOLD_SORTED;
    Folding folding = {.meaning = YIELD_TO_STAGE, .fold = fold, .reverse = fold->value};
    if (sorts && expr_loads(fold->value)) {
        Variable *reverse = new_variable(planner, "reverse", LS_BOOL);
        add_assignment(cursor, reverse, fold->value, fold->position);
        folding.reverse = value_of(planner, reverse);
    }

    Opened opened = open_space(cursor, fold, loop);
    Stage *stage =
        new_stage(planner, sorts ? STAGE_SORT : STAGE_FOLD, opened.space, fold->position);
    stage->subject = fold->variable;
    stage->fold = fold->fold;
    stage->operand = expr_narrow_type(key_of(yield));
    stage->filtered = loop->body.items[loop->body.count - 1] != yield;
    stage->drops_nan = drops_nan(fold);
    if (sorts) {
        prepare_sort(cursor, fold, &opened, stage);
    }
    folding.stage = stage;
    opened.inside.folding = &folding;
    lower_block(&opened.inside, &loop->body);

    if (fold->fold == FOLD_MIN || fold->fold == FOLD_MAX) {
        fetch_winner(cursor, fold, &opened, stage);
    } else {
        add_fetch(cursor, fold->variable, sorts ? FETCH_ARRAY : FETCH_RESULT, stage);
    }
}
