/* Folds and sorts to steps: a stage and a fetch, or a plain loop where they run in one thread. */
#include "cuda/plan/rewrite.h"
#include "specs/lang/types.h"

typedef enum YieldMode {
    YIELD_TO_STAGE,
    YIELD_IN_THREAD,
    YIELD_WINNER /* the element is known to have won, and is the result */
} YieldMode;

typedef struct YieldTarget {
    YieldMode mode;
    const Stmt *fold;
    Stage *stage;
    const Expr *reverse;
    Variable *found;
    Variable *best;
    Variable *sort;
    Variable *tree;
} YieldTarget;

const Expr *key_of(const Stmt *yield) {
    return yield->key != NULL ? yield->key : yield->value;
}

ls_type key_type(const Expr *key) {
    return type_is_float(key->type.element) ? key->type.element : expr_narrow_type(key);
}

/* `function` is one of primitives/tree.h. */
static void call_on_tree(const Cursor *cursor, Variable *target, const Function *function,
                         const Expr *tree, const Expr *term, Position at) {
    Expr *call = expr_new(cursor->planner->workspace, EXPR_CALL, target->type, at,
                          (const Expr *[]){tree, term, NULL});
    call->function = function;
    add_assignment(cursor, target, call, at);
}

static void challenge_best(const Cursor *cursor, const Stmt *yield) {
    const YieldTarget *target = cursor->target;
    Planner *planner = cursor->planner;
    Workspace *workspace = planner->workspace;
    Position at = yield->position;
    Variable *key = new_variable(planner, "key", target->best->type.element);
    add_assignment(cursor, key, key_of(yield), at);
    const Expr *wins = expr_binary(
        workspace, OP_OR, expr_unary(workspace, OP_NOT, value_of(planner, target->found)),
        expr_binary(workspace, fold_facts(target->fold->fold)->op, value_of(planner, key),
                    value_of(planner, target->best)));
    Cursor won = cursor_at(cursor, &add_step(cursor, STEP_IF, at, wins)->body);
    add_assignment(&won, target->found, number(cursor->planner, LS_BOOL, true, at), at);
    add_assignment(&won, target->best, value_of(planner, key), at);
    add_assignment(&won, target->fold->variable, yield->value, at);
}

static void yield_in_thread(const Cursor *cursor, const Stmt *yield) {
    Workspace *workspace = cursor->planner->workspace;
    Variable *result = cursor->target->fold->variable;
    const FoldFacts *facts = fold_facts(cursor->target->fold->fold);
    Position at = yield->position;
    switch (facts->fold_class) {
    case FOLD_TREE: {
        static const Function tree_add = {.name = "tree_add", .id = -1};
        Variable *tree = cursor->target->tree;
        call_on_tree(cursor, tree, &tree_add, value_of(cursor->planner, tree), yield->value, at);
        break;
    }
    case FOLD_ARITHMETIC:
        add_assignment(
            cursor, result,
            expr_binary(workspace, facts->op, value_of(cursor->planner, result), yield->value), at);
        break;
    case FOLD_LOGICAL: {
        const Expr *decides =
            facts->identity ? expr_unary(workspace, OP_NOT, yield->value) : yield->value;
        Cursor decided = cursor_at(cursor, &add_step(cursor, STEP_IF, at, decides)->body);
        add_assignment(&decided, result, number(cursor->planner, LS_BOOL, !facts->identity, at),
                       at);
        add_step(&decided, STEP_BREAK, at, NULL);
        break;
    }
    case FOLD_EXTREME:
        challenge_best(cursor, yield);
        break;
    case FOLD_GATHERING: {
        Step *put = add_step(cursor, STEP_PUT, at, yield->value);
        APPEND(workspace, put->values, key_of(yield));
        APPEND(workspace, put->values, cursor->target->reverse);
        APPEND(workspace, put->values, value_of(cursor->planner, cursor->target->sort));
        APPEND(workspace, put->targets, cursor->target->sort);
        break;
    }
    }
}

void lower_yield(const Cursor *cursor, const Stmt *yield) {
    const YieldTarget *target = cursor->target;
    Workspace *workspace = cursor->planner->workspace;
    if (target->mode == YIELD_IN_THREAD) {
        yield_in_thread(cursor, yield);
        return;
    }
    if (target->mode == YIELD_WINNER) {
        add_assignment(cursor, target->fold->variable, yield->value, yield->position);
        return;
    }
    Stage *stage = target->stage;
    bool sorts = stage->kind == STAGE_SORT;
    Step *step =
        add_step(cursor, STEP_YIELD, yield->position, sorts ? yield->value : key_of(yield));
    step->stage = stage;
    if (sorts) {
        APPEND(workspace, step->values, key_of(yield));
        APPEND(workspace, step->values, target->reverse);
    }
    if (stage->input != NULL) {
        add_assignment(cursor, stage->input->outputs.items[0],
                       expr_integer(workspace, 1, yield->position), yield->position);
    }
}

/* Outside any loop, one of a single iteration keeps the steps together in one stage. */
static void sort_in_thread(const Cursor *cursor, const Stmt *fold) {
    Planner *planner = cursor->planner;
    Workspace *workspace = planner->workspace;
    const Expr *const *range = fold->body.items[0]->values.items;
    Position at = fold->position;
    require_one_thread(cursor, at);
    Cursor inside = *cursor;
    if (!cursor->in_thread) {
        inside.steps = &add_step(cursor, STEP_WHILE, at, number(planner, LS_BOOL, true, at))->body;
    }
    Variable *reverse = new_variable(planner, "reverse", LS_BOOL);
    YieldTarget target = {YIELD_IN_THREAD, fold, .reverse = value_of(planner, reverse),
                          .sort = new_variable(planner, "sort", LS_INT64)};
    inside.in_thread = true;
    inside.target = &target;
    add_assignment(&inside, reverse, fold->value, at);
    Step *start =
        add_step(&inside, STEP_START_SORT, at, count_trips(planner, range[0], range[1], range[2]));
    start->source = fold;
    APPEND(workspace, start->targets, target.sort);
    lower_block(&inside, &fold->body);
    Step *end = add_step(&inside, STEP_END_SORT, at, target.reverse);
    APPEND(workspace, end->values, value_of(planner, target.sort));
    APPEND(workspace, end->targets, fold->variable);
    if (!cursor->in_thread) {
        add_step(&inside, STEP_BREAK, at, NULL);
    }
}

/* A loop that runs once makes it all one step, so that the tree is never saved or passed on. */
static void tree_in_thread(const Cursor *cursor, const Stmt *fold) {
    static const Function empty = {.name = "empty_tree", .id = -1};
    static const Function total = {.name = "tree_total", .id = -1};
    Planner *planner = cursor->planner;
    Position at = fold->position;
    Variable *tree = new_variable(planner, "tree", fold->variable->type.element);
    tree->is_tree = true;
    Cursor inside = cursor_at(
        cursor, &add_step(cursor, STEP_WHILE, at, number(planner, LS_BOOL, true, at))->body);
    inside.in_thread = true;
    inside.target = &(YieldTarget){YIELD_IN_THREAD, fold, .tree = tree};
    call_on_tree(&inside, tree, &empty, NULL, NULL, at);
    lower_block(&inside, &fold->body);
    call_on_tree(&inside, fold->variable, &total, value_of(planner, tree), NULL, at);
    add_step(&inside, STEP_BREAK, at, NULL);
}

static void fold_in_thread(const Cursor *cursor, const Stmt *fold) {
    Planner *planner = cursor->planner;
    YieldTarget target = {.mode = YIELD_IN_THREAD, .fold = fold};
    Position at = fold->position;
    if (fold_class(fold->fold) != FOLD_EXTREME) {
        add_assignment(cursor, fold->variable,
                       number(cursor->planner, fold->variable->type.element,
                              fold_facts(fold->fold)->identity, at),
                       at);
    } else {
        ls_type key = key_of(fold_yield(fold))->type.element;
        target.found = new_variable(planner, "found", LS_BOOL);
        target.best = new_variable(planner, "best", key);
        add_assignment(cursor, target.found, number(cursor->planner, LS_BOOL, false, at), at);
        add_assignment(cursor, target.best, number(cursor->planner, key, 0, at), at);
        add_assignment(cursor, fold->variable, fold->value, at);
    }
    Cursor inside = *cursor;
    inside.in_thread = true;
    inside.target = &target;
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
static void fetch_winner(const Cursor *cursor, const Stmt *fold, const OpenLoop *opened,
                         Stage *stage) {
    Planner *planner = cursor->planner;
    Workspace *workspace = planner->workspace;
    const Stmt *loop = fold->body.items[0];
    const Stmt *yield = fold_yield(fold);
    Position at = fold->position;
    const Step *bound = take_bound(fold, stage);
    if (bound != NULL) { /* which the key of an empty list does not pass */
        test_winner(cursor, fold, bound, stage);
        return;
    }
    const Expr *rank =
        add_fetch(cursor, new_variable(planner, "winner", LS_INT64), FETCH_RANK, stage);
    Step *choice = add_step(cursor, STEP_IF, at,
                            expr_binary(workspace, OP_LESS, rank, expr_integer(workspace, 0, at)));
    Cursor empty = cursor_at(cursor, &choice->body);
    add_assignment(&empty, fold->variable, fold->value, at);

    Cursor found = cursor_at(cursor, &choice->otherwise);
    if (yield->key == NULL) {
        stage->is_key_alone = true;
        add_fetch(&found, fold->variable, FETCH_KEY, stage);
    } else if (yield->value->kind == EXPR_VARIABLE && yield->value->variable == loop->variable) {
        add_assignment(&found, fold->variable, loop_value(planner, opened, rank), at);
    } else {
        found.in_thread = true;
        found.target = &(YieldTarget){.mode = YIELD_WINNER, .fold = fold};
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

/* The host must know the direction of a sort by bytes, so there is one sort for each. */
static bool split_directions(const Cursor *cursor, const Stmt *fold) {
    bool is_on_device = false;
    expr_walk(fold->value, note_device_value, &is_on_device);
    if (!is_on_device || key_of(fold_yield(fold))->type.rank == 0) {
        return false;
    }
    Step *test = add_step(cursor, STEP_IF, fold->position, fold->value);
    for (int reverse = 0; reverse < 2; reverse++) {
        Stmt *copy = copy_statement(cursor->planner, fold, true, NULL);
        copy->value = number(cursor->planner, LS_BOOL, reverse, fold->position);
        copy->body = fold->body;
        Cursor side = cursor_at(cursor, reverse ? &test->body : &test->otherwise);
        lower_fold(&side, copy);
    }
    return true;
}

static void prepare_sort(const Cursor *cursor, const Stmt *fold, const OpenLoop *opened,
                         Stage *stage) {
    Planner *planner = cursor->planner;
    if (key_of(fold_yield(fold))->type.rank > 0) {
        stage->descending = fold->value;
    }
    if (stage->filtered) {
        Variable *kept = new_variable(planner, "kept", LS_INT64);
        add_assignment(&opened->inside, kept, number(cursor->planner, LS_INT64, 0, fold->position),
                       fold->position);
        stage->input = new_stage(planner, STAGE_COUNT, opened->space, fold->position);
        stage->input->subject = kept;
        stage->input->scanned = true;
        APPEND(planner->workspace, stage->input->outputs, kept);
    }
}

void lower_fold(const Cursor *cursor, Stmt *fold) {
    Planner *planner = cursor->planner;
    if (stays_in_thread(cursor, fold)) {
        (fold->fold == FOLD_SORTED     ? sort_in_thread
         : fold->fold == FOLD_TREE_SUM ? tree_in_thread
                                       : fold_in_thread)(cursor, fold);
        return;
    }
    if (split_directions(cursor, fold)) {
        return;
    }
    const Stmt *loop = fold->body.items[0];
    const Stmt *yield = fold_yield(fold);
    bool sorts = fold->fold == FOLD_SORTED;
    YieldTarget target = {.mode = YIELD_TO_STAGE, .fold = fold, .reverse = fold->value};
    if (sorts && expr_loads(fold->value)) {
        Variable *reverse = new_variable(planner, "reverse", LS_BOOL);
        add_assignment(cursor, reverse, fold->value, fold->position);
        target.reverse = value_of(planner, reverse);
    }

    OpenLoop opened = open_space(cursor, fold, loop);
    Stage *stage =
        new_stage(planner, sorts ? STAGE_SORT : STAGE_FOLD, opened.space, fold->position);

    stage->subject = fold->variable;
    stage->fold = fold->fold;
    stage->operand = key_type(key_of(yield));
    stage->filtered = loop->body.items[loop->body.count - 1] != yield;

    if (sorts) {
        prepare_sort(cursor, fold, &opened, stage);
    }
    target.stage = stage;
    opened.inside.target = &target;
    lower_block(&opened.inside, &loop->body);

    if (fold_class(fold->fold) == FOLD_EXTREME) {
        fetch_winner(cursor, fold, &opened, stage);
    } else {
        add_fetch(cursor, fold->variable, sorts ? FETCH_ARRAY : FETCH_RESULT, stage);
    }
}
