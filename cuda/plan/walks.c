/* Finds the arrays that a loop walks along. */
#include "cuda/plan/loops.h"

enum {
    MOST_HOPS = 3,     /* from a variable to its value */
    MOST_ELEMENTS = 32 /* that are tried for one loop */
};

typedef struct Search {
    const Planner *planner;
    const Stmt *source;
    Block all;
    VariableSet varying;
    Walks walks;
    Walk *walk;              /* the search is for its element, */
    const Variable *counter; /* or else for an assignment to this */
} Search;

typedef enum Outcome {
    NOT_YET,
    SURELY, /* on each path that does not end the loop */
    SKIPPED
} Outcome;

const Stmt *loop_of(const Stmt *source) {
    return source->kind == STMT_FOLD ? source->body.items[0] : source;
}

/* What a call of a function that only returns stands for; or NULL. */
static const Expr *inlined(const Planner *planner, const Expr *call) {
    const Block *body = call->kind == EXPR_CALL ? &call->function->body : NULL;
    if (body == NULL || body->count != 1 || body->items[0]->kind != STMT_RETURN ||
        call->function->callees.count > 0) {
        return NULL;
    }
    Replacements arguments = no_replacements(planner);
    for (int i = 0; i < call->operands.count; i++) {
        arguments[i] = call->operands.items[i];
    }
    return replace(planner, body->items[0]->values.items[0], arguments);
}

/* Whether `expr` surely holds the element. `goes_on` is the truth that it must have for the loop to
 * go on, or -1 for either. */
static bool holds(const Search *search, const Expr *expr, int goes_on) {
    Walk *walk = search->walk;
    if (expr == NULL || expr_equal(expr, walk->element)) {
        return expr != NULL;
    }
    bool is_logic = operator_class(expr->op) == OPERATOR_LOGIC;
    bool needs_all = !is_logic || goes_on == (expr->op == OP_AND);
    int inner = !is_logic || goes_on < 0 ? -1
                : expr->op == OP_NOT     ? !goes_on
                : needs_all              ? goes_on
                                         : -1;
    int count = needs_all && expr->kind != EXPR_CHOICE ? expr->operands.count : 1;
    bool found = false;
    for (int i = 0; i < count && !found; i++) {
        walk->may_leave |= is_logic && i > 0;
        found = holds(search, expr->operands.items[i], inner);
    }
    return found || holds(search, inlined(search->planner, expr), goes_on);
}

static bool leaves(const Stmt *stmt) {
    return stmt->kind == STMT_FAIL || stmt->kind == STMT_BREAK || stmt->kind == STMT_RETURN ||
           notes_of(stmt)->was_break;
}

static bool ends_loop(const Block *block) {
    return block->count > 0 && leaves(block->items[block->count - 1]) &&
           find_jump(&(Block){block->items, block->count - 1}, STMT_CONTINUE) == NULL;
}

static int truth_to_go_on(const Stmt *source, const Stmt *stmt) {
    if (stmt->kind == STMT_YIELD && source->kind == STMT_FOLD &&
        fold_class(source->fold) == FOLD_LOGICAL) {
        return (int)fold_facts(source->fold)->identity;
    }
    return stmt->kind != STMT_IF         ? -1
           : ends_loop(&stmt->body)      ? 0
           : ends_loop(&stmt->otherwise) ? 1
                                         : -1;
}

static bool is_sought(const Search *search, const Stmt *stmt) {
    if (search->counter != NULL) {
        return stmt->variable == search->counter;
    }
    bool found = holds(search, stmt->place, -1) ||
                 (stmt->kind != STMT_FOLD &&
                  holds(search, stmt->value, truth_to_go_on(search->source, stmt)));
    const ExprList *values = &loop_of(stmt)->values;
    for (int i = 0; i < values->count && !found; i++) {
        found = holds(search, values->items[i], -1);
    }
    return found;
}

static Outcome follow(const Search *search, const Block *block) {
    for (int i = 0; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        if (leaves(stmt)) {
            search->walk->may_leave = true;
            return SURELY;
        }
        if (stmt->kind == STMT_CONTINUE) {
            return SKIPPED;
        }
        if (is_sought(search, stmt)) {
            return SURELY;
        }
        if (stmt->kind != STMT_IF) {
            search->walk->may_leave |= stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE;
            continue;
        }
        Outcome yes = follow(search, &stmt->body);
        Outcome no = is_room(stmt) ? yes : follow(search, &stmt->otherwise);
        if (yes == SKIPPED || no == SKIPPED || (yes == SURELY && no == SURELY)) {
            return yes == no ? yes : SKIPPED;
        }
    }
    return NOT_YET;
}

static bool assigns(const Stmt *stmt, const Variable *variable) {
    bool found = stmt->variable == variable;
    for (int i = 0; i < stmt->results.count; i++) {
        found |= stmt->results.items[i] == variable;
    }
    return found;
}

/* The sign of a modest constant, or of a choice between such; or else 0. */
static int sign_of(const Expr *expr) {
    if (expr->kind == EXPR_CHOICE) {
        int sign = sign_of(expr->operands.items[1]);
        return sign == sign_of(expr->operands.items[2]) ? sign : 0;
    }
    bool is_modest = expr->kind == EXPR_CONSTANT && expr->type.element == LS_INT64 &&
                     expr->value.i >= -MODEST && expr->value.i <= MODEST;
    return is_modest ? (expr->value.i > 0) - (expr->value.i < 0) : 0;
}

static Motion motion_by(const Stmt *stmt, const Variable *variable) {
    const Expr *value = stmt->value;
    if (stmt->kind != STMT_ASSIGN || value->kind != EXPR_BINARY ||
        !is_variable(value->operands.items[0], variable)) {
        return MOTION_UNKNOWN;
    }
    const Expr *amount = value->operands.items[1];
    int sign = sign_of(amount);
    if (value->op == OP_SHIFT_RIGHT || value->op == OP_FLOOR_DIVIDE) {
        amount = amount->kind == EXPR_CAST && type_size(amount->target) == sizeof(int64_t)
                     ? amount->operands.items[0]
                     : amount;
        int64_t least = value->op == OP_SHIFT_RIGHT ? 1 : 2;
        return amount->kind == EXPR_CONSTANT && amount->value.i >= least && amount->value.i < 64
                   ? MOTION_SHRINKS
                   : MOTION_UNKNOWN;
    }
    return sign == 0 || (value->op != OP_ADD && value->op != OP_SUBTRACT) ? MOTION_UNKNOWN
           : (sign > 0) == (value->op == OP_ADD)                          ? MOTION_RISES
                                                                          : MOTION_FALLS;
}

Motion motion_of(const Planner *planner, const Stmt *loop, const Variable *variable) {
    const Block all = flatten(planner, &loop->body);
    Motion motion = MOTION_UNKNOWN;
    for (int i = 0; i < all.count; i++) {
        if (!assigns(all.items[i], variable)) {
            continue;
        }
        Motion own = motion_by(all.items[i], variable);
        if (own == MOTION_UNKNOWN || (motion != MOTION_UNKNOWN && own != motion)) {
            return MOTION_UNKNOWN;
        }
        motion = own;
    }
    const Search search = {planner, loop, .walk = &(Walk){0}, .counter = variable};
    return follow(&search, &loop->body) == SURELY ? motion : MOTION_UNKNOWN;
}

/* What every iteration sets the variable to, once and before any use; or NULL. */
static const Expr *value_in_loop(const Search *search, const Variable *variable) {
    const Stmt *setting = NULL;
    VariableSet used = {0};
    for (int i = 0; i < search->all.count; i++) {
        const Stmt *stmt = search->all.items[i];
        set_add_statement(&used, stmt);
        if (assigns(stmt, variable)) {
            if (setting != NULL || stmt->kind != STMT_ASSIGN || set_has(&used, variable)) {
                return NULL;
            }
            setting = stmt;
        }
    }
    const Block *body = &loop_of(search->source)->body;
    for (int i = 0; i < body->count && setting != NULL; i++) {
        if (body->items[i] == setting) {
            return setting->value;
        }
    }
    return NULL;
}

static bool is_steady(const Search *search, const Expr *expr) {
    return !expr_uses(expr, &search->varying) && !expr_reads_written(expr);
}

/* Whether at most two iterations give it any one value. */
static bool moves(const Search *search, const Expr *expr, int hops) {
    const Stmt *loop = loop_of(search->source);
    if (expr->kind == EXPR_VARIABLE) {
        const VariableSet assigned = assigned_in(&loop->body);
        if (!set_has(&assigned, expr->variable) || expr->variable == loop->variable) {
            return !set_has(&assigned, expr->variable) && expr->variable == loop->variable;
        }
        const Expr *value = hops < MOST_HOPS ? value_in_loop(search, expr->variable) : NULL;
        Motion motion = motion_of(search->planner, loop, expr->variable);
        return motion == MOTION_RISES || motion == MOTION_FALLS ||
               (value != NULL && moves(search, value, hops + 1));
    }
    bool is_sum = expr->op == OP_ADD || expr->op == OP_SUBTRACT;
    for (int side = 0; side < 2 && (is_sum || expr->op == OP_MULTIPLY); side++) {
        const Expr *other = expr->operands.items[1 - side];
        if (is_sum ? is_steady(search, other) : sign_of(other) != 0 && hops < MOST_HOPS) {
            return moves(search, expr->operands.items[side], hops + !is_sum);
        }
    }
    return false;
}

static bool is_plain(const Stmt *loop, const Expr *subscript) {
    if (loop->kind != STMT_FOR || !expr_is_integer(loop->values.items[2], 1)) {
        return false;
    }
    bool plain = is_variable(subscript, loop->variable);
    for (int side = 0; side < 2 && subscript->op == OP_ADD; side++) {
        plain |= is_variable(subscript->operands.items[side], loop->variable) &&
                 !expr_loads(subscript->operands.items[1 - side]);
    }
    return plain;
}

static void try_element(const Expr *expr, void *data) {
    Search *search = data;
    const Stmt *loop = loop_of(search->source);
    expr_walk(inlined(search->planner, expr), try_element, search);
    if (expr->kind != EXPR_ELEMENT || search->walks.count >= MOST_ELEMENTS ||
        expr_uses(expr->operands.items[0], &search->varying) ||
        !moves(search, expr->operands.items[1], 0)) {
        return;
    }
    Walk *walk = search->walk;
    *walk = (Walk){expr, walk->is_store, .is_plain = is_plain(loop, expr->operands.items[1])};
    if ((loop->kind == STMT_WHILE && holds(search, loop->value, 1)) ||
        follow(search, &loop->body) == SURELY) {
        APPEND(search->planner->workspace, search->walks, *walk);
    }
}

Walks find_walks(const Planner *planner, const Stmt *source) {
    const Stmt *loop = loop_of(source);
    Walk walk = {0};
    Search search = {planner, source, flatten(planner, &loop->body), assigned_in(&loop->body),
                     .walk = &walk};
    if (loop->kind == STMT_FOR) {
        set_add(&search.varying, loop->variable);
    }
    expr_walk(loop->value, try_element, &search);
    for (int i = 0; i < search.all.count; i++) {
        Stmt loads = *search.all.items[i];
        loads.place = loads.place != NULL ? loads.place->operands.items[1] : NULL;
        stmt_walk_exprs(&loads, try_element, &search);
    }
    walk.is_store = true;
    for (int i = 0; i < search.all.count; i++) {
        if (search.all.items[i]->place != NULL) {
            try_element(search.all.items[i]->place, &search);
        }
    }
    return search.walks;
}
