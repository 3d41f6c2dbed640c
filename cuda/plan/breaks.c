/* A loop with a `break` becomes two with none. The first finds the iteration that breaks, by trying
 * them all without their effects, and the second runs up to it. */
#include <string.h>

#include "cuda/plan/rewrite.h"

typedef struct Search {
    Planner *planner;
    Variable *limit;
    const Expr *nearer; /* the limit, if this iteration is the last */
} Search;

static void remove_effects(const Search *search, const Block *block, bool is_inner) {
    const Planner *planner = search->planner;
    for (int i = 0; i < block->count; i++) {
        Stmt *stmt = block->items[i];
        bool ends = !is_inner && (stmt->kind == STMT_BREAK || stmt->kind == STMT_FAIL);
        if (ends || stmt->kind == STMT_STORE || stmt->kind == STMT_FAIL) {
            make_room(planner, stmt);
        }
        if (ends) {
            notes_of(stmt)->was_break = true;
            add_setting(planner, &stmt->body, search->limit, search->nearer, stmt->position);
            add_statement(planner, &stmt->body, STMT_CONTINUE, stmt->position, NULL);
        }
        remove_effects(search, &stmt->body, is_inner || stmt->kind != STMT_IF);
        remove_effects(search, &stmt->otherwise, is_inner);
    }
}

static bool reads_what_it_stores(const Planner *planner, const Stmt *loop) {
    const Block all = flatten(planner, &loop->body);
    VariableSet stored = {0};
    VariableSet read = {0};
    for (int i = 0; i < all.count; i++) {
        if (all.items[i]->kind == STMT_STORE) {
            set_add(&stored, expr_base(all.items[i]->place));
        } else {
            set_add_statement(&read, all.items[i]);
        }
    }
    return sets_meet(&stored, &read);
}

bool rewrite_break(Planner *planner, Stmt *loop) {
    Workspace *workspace = planner->workspace;
    const Expr *step = loop->values.items[2];
    const Expr *stop = loop->values.items[1];
    /* A vast constant is no bound at all: the `break` is what ends the loop. */
    bool is_endless =
        stop->kind == EXPR_CONSTANT && (stop->value.i > INT32_MAX || stop->value.i < INT32_MIN);
    if (step->kind != EXPR_CONSTANT || is_endless || reads_what_it_stores(planner, loop)) {
        return false;
    }
    const VariableSet assigned = assigned_in(&loop->body);
    const VariableSet *carried = carried_by(planner, loop);
    Position at = loop->position;
    Stmt *run = make_room(planner, loop);
    Replacements copies = no_replacements(planner);
    for (int i = 0, count = planner->definition->variables.count; i < count; i++) {
        Variable *variable = planner->definition->variables.items[i];
        if (set_has(&assigned, variable) && variable->type.rank == 0) {
            Variable *copy = own_variable(planner, variable->name, variable->type.element);
            copy->narrow = variable->narrow;
            copies[i] = value_of(planner, copy);
        }
        if (set_has(carried, variable)) {
            add_setting(planner, &loop->body, copies[i]->variable, value_of(planner, variable), at);
        }
    }
    Stmt *trial = copy_statement(planner, run, true, copies);
    notes_of(trial)->is_speculative = true;
    memcpy(trial->values.items, run->values.items, 3 * sizeof *run->values.items);

    Operator nearest = step->value.i > 0 ? OP_MIN : OP_MAX;
    Search search = {planner, .limit = own_variable(planner, "limit", LS_INT64)};
    const Expr *limit = value_of(planner, search.limit);
    const Expr *next = expr_binary(workspace, OP_ADD, value_of(planner, run->variable),
                                   expr_integer(workspace, step->value.i > 0 ? 1 : -1, at));
    search.nearer = expr_binary(workspace, nearest, limit, next);
    add_setting(planner, &loop->body, search.limit, run->values.items[1], at);
    remove_effects(&search, &trial->body, false);
    APPEND(workspace, loop->body, trial);

    run->values.items[1] = expr_binary(workspace, nearest, run->values.items[1], limit);
    for (Stmt *jump; (jump = find_jump(&run->body, STMT_BREAK)) != NULL;) {
        jump->kind = STMT_CONTINUE;
        notes_of(jump)->was_break = true;
    }
    APPEND(workspace, loop->body, run);
    return true;
}
