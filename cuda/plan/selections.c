/* Loops that keep the best of what they have seen.
 *
 *     for j in range(a, b):
 *         if valid[j] and (at < 0 or x[j] > best):
 *             best, at = x[j], j
 *
 * `valid[j]` is the filter, `at < 0` the sentinel and `x[j]` the key. Only two iterations can leave
 * a mark: the first to pass the filter, and the one with the best key that is not a NaN. So folds
 * find those, and the `if` runs for them alone. */
#include "cuda/plan/rewrite.h"

#include <assert.h>

enum {
    HEAVIEST_PART = 200
};

/* All its expressions are over the loop's variable, what the loop carries and what it leaves alone.
 */
typedef struct Selection {
    Planner *planner;
    const Stmt *loop;
    const VariableSet *carried;
    Replacements values; /* of the variables that the iteration has assigned */
    const Stmt *take;    /* the `if` */
    const Expr *condition;
    const Expr *filter; /* may be NULL */
    const Expr *key;
    Operator op;
    bool last_tie_wins;
    bool has_sentinel;
    bool needs_positive; /* the sentinel is a negative position */
    bool is_lazy;        /* C evaluates the filter only for a key that wins */
} Selection;

Operator extreme_of(const Expr *condition, const Expr *holder, const Expr *challenger) {
    Operator op = condition->op;
    if (operator_class(op) != OPERATOR_ORDERING ||
        (type_is_float(holder->type.element) && op != OP_LESS && op != OP_GREATER)) {
        return OP_NONE;
    }
    for (int side = 0; side < 2; side++) {
        if (expr_equal(condition->operands.items[side], challenger) &&
            expr_equal(condition->operands.items[1 - side], holder)) {
            return (op == OP_GREATER || op == OP_GREATER_EQUAL) == (side == 0) ? OP_MAX : OP_MIN;
        }
    }
    return OP_NONE;
}

static bool add_filter(Selection *found, const Expr *condition) {
    found->filter = found->filter == NULL
                        ? condition
                        : expr_binary(found->planner->workspace, OP_AND, found->filter, condition);
    return found->filter->weight <= HEAVIEST_PART;
}

static bool learn(const Selection *found, const Stmt *stmt) {
    if (stmt->kind != STMT_ASSIGN || stmt->value->type.rank > 0) {
        return false;
    }
    const Expr *value = replace(found->planner, stmt->value, found->values);
    found->values[stmt->variable->id] = value;
    return value->weight <= HEAVIEST_PART && !expr_uses(value, found->carried);
}

/* Goes through assignments and filters to the `if` that reads what the loop carries. */
static bool find_take(Selection *found, const Block *block) {
    for (int i = 0; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        if (stmt->kind != STMT_IF) {
            if (!learn(found, stmt) || set_has(found->carried, stmt->variable)) {
                return false;
            }
            continue;
        }
        const Expr *condition = replace(found->planner, stmt->value, found->values);
        bool skips = stmt->body.count == 1 && stmt->body.items[0]->kind == STMT_CONTINUE;
        if (stmt->otherwise.count > 0 || condition->weight > HEAVIEST_PART ||
            (!skips && i + 1 < block->count)) {
            return false;
        }
        if (expr_uses(condition, found->carried)) {
            found->take = stmt;
            found->condition = condition;
            return !skips;
        }
        if (!add_filter(found, skips ? expr_unary(found->planner->workspace, OP_NOT, condition)
                                     : condition)) {
            return false;
        }
        if (!skips) {
            return find_take(found, &stmt->body);
        }
    }
    return false;
}

/* Whether the test is false once any iteration has been taken. */
static bool is_sentinel(Selection *found, const Expr *test) {
    const Expr *after = replace(found->planner, test, found->values);
    const Expr *const *operands = after->operands.items;
    const Variable *position = found->loop->variable;
    found->has_sentinel = true;
    if (!expr_uses(test, found->carried)) {
        return after->op == OP_EQUAL && is_variable(operands[0], position) &&
               !expr_uses(found->loop->values.items[0], found->carried) &&
               expr_equal(operands[1], found->loop->values.items[0]);
    }
    VariableSet varying = {0};
    set_add(&varying, position);
    if (expr_uses(test, &varying)) {
        return false;
    }
    if (after->op == OP_NOT || after->kind == EXPR_CONSTANT) {
        return after->op == OP_NOT ? expr_is_integer(operands[0], 1) : expr_is_integer(after, 0);
    }
    found->needs_positive = true;
    return (after->op == OP_LESS || after->op == OP_EQUAL) && is_variable(operands[0], position) &&
           operands[1]->kind == EXPR_CONSTANT && operands[1]->value.i < (after->op == OP_LESS);
}

/* Whether it compares a key with what that key becomes when it is taken. */
static bool is_contest(Selection *found, const Expr *test) {
    if (test->op == OP_OR) {
        return is_sentinel(found, test->operands.items[0]) &&
               is_contest(found, test->operands.items[1]);
    }
    if (operator_class(test->op) != OPERATOR_ORDERING || found->key != NULL) {
        return false;
    }
    int side = expr_uses(test->operands.items[0], found->carried);
    const Expr *best = test->operands.items[1 - side];
    VariableSet varying = {0};
    set_add(&varying, found->loop->variable);
    found->key = test->operands.items[side];
    found->op =
        (test->op == OP_GREATER || test->op == OP_GREATER_EQUAL) == (side == 0) ? OP_MAX : OP_MIN;
    found->last_tie_wins = test->op == OP_GREATER_EQUAL || test->op == OP_LESS_EQUAL;
    return !expr_uses(best, &varying) &&
           expr_equal(replace(found->planner, best, found->values), found->key);
}

static bool split_condition(Selection *found, const Expr *condition) {
    if (!expr_uses(condition, found->carried)) {
        found->is_lazy |= found->key != NULL;
        return add_filter(found, condition);
    }
    if (condition->op == OP_AND) {
        return split_condition(found, condition->operands.items[0]) &&
               split_condition(found, condition->operands.items[1]);
    }
    return is_contest(found, condition);
}

static bool find_selection(Selection *found) {
    bool matches =
        expr_is_integer(found->loop->values.items[2], 1) && find_take(found, &found->loop->body);
    for (int i = 0; matches && i < found->take->body.count; i++) {
        matches = learn(found, found->take->body.items[i]);
    }
    return matches && split_condition(found, found->condition);
}

/* `position`, of the loop's variable, is what each iteration stands for. Gives NONE if none passes.
 */
static const Expr *add_fold(const Selection *found, Block *block, const Expr *position,
                            const Expr *filter, const Expr *key) {
    Planner *planner = found->planner;
    Position at = found->loop->position;
    Replacements moved = no_replacements(planner);
    moved[found->loop->variable->id] = position;
    Stmt *fold = add_statement(planner, block, STMT_FOLD, at,
                               expr_integer(planner->workspace, INT64_MAX, at));
    fold->fold = key != NULL && found->op == OP_MAX ? FOLD_MAX : FOLD_MIN;
    fold->variable = own_variable(planner, "winner", LS_INT64);
    notes_of(fold)->is_speculative = found->is_lazy || (found->has_sentinel && key != NULL);
    Stmt *clause = add_statement(planner, &fold->body, STMT_FOR, at, NULL);
    clause->variable = found->loop->variable;
    clause->values = found->loop->values;
    if (filter != NULL) {
        clause =
            add_statement(planner, &clause->body, STMT_IF, at, replace(planner, filter, moved));
    }
    add_statement(planner, &clause->body, STMT_YIELD, at, value_of(planner, found->loop->variable))
        ->key = replace(planner, key, moved);
    return value_of(planner, fold->variable);
}

static void add_replay(const Selection *found, Block *block, const Expr *winner,
                       const Expr *position) {
    Planner *planner = found->planner;
    Workspace *workspace = planner->workspace;
    Variable *variable = found->loop->variable;
    Position at = found->take->position;
    block = &add_statement(planner, block, STMT_IF, at,
                           expr_binary(workspace, OP_NOT_EQUAL, winner,
                                       expr_integer(workspace, INT64_MAX, at)))
                 ->body;
    Replacements moved = no_replacements(planner);
    moved[variable->id] = winner;
    add_setting(planner, block, variable, replace(planner, position, moved), at);
    const Expr *wins = found->condition;
    if (expr_reads_written(wins)) {
        Variable *held = own_variable(planner, "wins", LS_BOOL);
        add_setting(planner, block, held, wins, at);
        wins = value_of(planner, held);
    }
    block = &add_statement(planner, block, STMT_IF, at, wins)->body;
    for (int i = 0; i < found->take->body.count; i++) {
        const Stmt *stmt = found->take->body.items[i];
        add_setting(planner, block, stmt->variable, found->values[stmt->variable->id],
                    stmt->position);
    }
}

bool rewrite_selection(Planner *planner, Stmt *loop) {
    Workspace *workspace = planner->workspace;
    Selection found = {planner, loop, carried_by(planner, loop),
                       .values = no_replacements(planner)};
    if (!find_selection(&found)) {
        return false;
    }
    Position at = loop->position;
    Stmt *original = make_room(planner, loop);
    found.loop = original;
    const VariableSet assigned = assigned_in(&original->body);
    Block *block = &loop->body;
    const Expr **range = original->values.items;
    for (int i = 0; i < 2; i++) {
        if (expr_uses(range[i], &assigned)) {
            Variable *held = own_variable(planner, "bound", LS_INT64);
            add_setting(planner, block, held, range[i], at);
            range[i] = value_of(planner, held);
        }
    }
    if (found.needs_positive && (range[0]->kind != EXPR_CONSTANT || range[0]->value.i < 0)) {
        Stmt *test = add_statement(
            planner, block, STMT_IF, at,
            expr_binary(workspace, OP_LESS, range[0], expr_integer(workspace, 0, at)));
        notes_of(original)->is_fallback = true;
        APPEND(workspace, test->body, original);
        block = &test->otherwise;
    }

    const Expr *forward = value_of(planner, original->variable);
    const Expr *last =
        expr_binary(workspace, OP_SUBTRACT, range[1], expr_integer(workspace, 1, at));
    const Expr *position = found.last_tie_wins
                               ? expr_binary(workspace, OP_ADD, range[0],
                                             expr_binary(workspace, OP_SUBTRACT, last, forward))
                               : forward;
    const Expr *first = choice(planner, expr_binary(workspace, OP_LESS, range[0], range[1]),
                               range[0], expr_integer(workspace, INT64_MAX, at));
    if (found.has_sentinel && found.filter != NULL) {
        first = add_fold(&found, block, forward, found.filter, NULL);
    }
    assert(found.key != NULL);
    if (type_is_float(found.key->type.element)) {
        add_filter(&found, expr_binary(workspace, OP_EQUAL, found.key, found.key));
    }
    const Expr *best = add_fold(&found, block, position, found.filter, found.key);
    if (found.has_sentinel) {
        add_replay(&found, block, first, forward);
    }
    add_replay(&found, block, best, position);
    return true;
}

static bool rewrite_choice(const Planner *planner, Stmt *stmt) {
    const Expr *holder = value_of(planner, stmt->variable);
    const Expr *const *operands = stmt->value->operands.items;
    bool keeps_first = expr_equal(operands[1], holder) && !type_is_float(holder->type.element);
    Operator op = keeps_first || expr_equal(operands[2], holder)
                      ? extreme_of(operands[0], operands[2], operands[1])
                      : OP_NONE;
    if (op != OP_NONE) {
        stmt->value = expr_binary(planner->workspace, op, holder, operands[keeps_first ? 2 : 1]);
    }
    return op != OP_NONE;
}

/* The assignment leaves the `if`, so what stood before it there must neither feed it nor see it. */
static bool rewrite_test(Planner *planner, Stmt *stmt) {
    const Expr *filter = stmt->value->op == OP_AND ? stmt->value->operands.items[0] : NULL;
    const Expr *contest = filter != NULL ? stmt->value->operands.items[1] : stmt->value;
    VariableSet used = {0};
    VariableSet assigned = {0};
    for (int i = 0; i < stmt->body.count; i++) {
        Stmt *inner = stmt->body.items[i];
        if (inner->kind != STMT_ASSIGN && inner->kind != STMT_STORE) {
            break;
        }
        const Expr *holder = inner->variable != NULL ? value_of(planner, inner->variable) : NULL;
        Operator op = holder != NULL ? extreme_of(contest, holder, inner->value) : OP_NONE;
        if (op != OP_NONE && !expr_uses(holder, &used) && !expr_uses(contest, &assigned)) {
            Position at = stmt->position;
            Stmt *test = make_room(planner, stmt);
            Variable *wins = own_variable(planner, "wins", LS_BOOL);
            add_setting(planner, &stmt->body, wins, test->value, at);
            Block *block = filter != NULL
                               ? &add_statement(planner, &stmt->body, STMT_IF, at, filter)->body
                               : &stmt->body;
            add_setting(planner, block, inner->variable,
                        expr_binary(planner->workspace, op, holder, inner->value), inner->position);
            make_room(planner, inner);
            test->value = value_of(planner, wins);
            APPEND(planner->workspace, stmt->body, test);
            return true;
        }
        set_add_statement(&used, inner);
        set_add_uses(&assigned, holder);
    }
    return false;
}

bool rewrite_extremes(Planner *planner, Stmt *loop) {
    const Block all = flatten(planner, &loop->body);
    bool changed = false;
    for (int i = 0; i < all.count; i++) {
        Stmt *stmt = all.items[i];
        if (stmt->kind == STMT_ASSIGN && stmt->value->kind == EXPR_CHOICE) {
            changed |= rewrite_choice(planner, stmt);
        } else if (stmt->kind == STMT_IF) {
            changed |= rewrite_test(planner, stmt);
        }
    }
    return changed;
}
