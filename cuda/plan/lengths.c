/* The declared lengths of the arguments, as expressions of the definition that are cheap to repeat.
 * One that needs a loop gets statements before the definition's own, and only when it is asked for.
 */
#include "cuda/plan/rewrite.h"

static const Expr *without_loops(Planner *planner, const Expr *expr);

static Block *prologue(const Planner *planner) {
    return &planner->definition->body.items[0]->body;
}

/* Its loops must all be folds that need no guards, and so no lengths, of their own. */
static bool can_import(const Planner *planner, const Function *function) {
    if (function == NULL || function->variables.count > MOST_VARIABLES) {
        return false;
    }
    const Block all = flatten(planner, &function->body);
    bool can = true;
    for (int i = 0; i < all.count - 1; i++) {
        const Stmt *stmt = all.items[i];
        can &= stmt->kind == STMT_FOLD  ? fold_class(stmt->fold) != FOLD_LOGICAL
               : stmt->kind == STMT_FOR ? i > 0 && all.items[i - 1]->kind == STMT_FOLD
                                        : stmt->kind != STMT_WHILE && stmt->kind != STMT_RETURN;
    }
    return can;
}

/* Runs the function in the prologue, and gives the values of its last statement. `call` is NULL if
 * its parameters are the kernel's. */
static ExprList import(Planner *planner, const Function *function, const Expr *call) {
    Function *definition = planner->definition;
    Replacements own = no_replacements(planner);
    for (int i = 0; i < function->variables.count; i++) {
        const Variable *foreign = function->variables.items[i];
        if (foreign->kind == VARIABLE_ARGUMENT) {
            own[i] = value_of(planner, definition->variables.items[foreign->argument]);
            continue;
        }
        Variable *variable = add_variable(planner, definition, foreign->name, foreign->type);
        int id = variable->id;
        *variable = *foreign;
        variable->id = id;
        variable->kind = VARIABLE_LOCAL;
        own[i] = value_of(planner, variable);
        if (call != NULL && i < function->parameter_count) {
            add_setting(planner, prologue(planner), variable,
                        without_loops(planner, call->operands.items[i]), call->position);
        }
    }
    for (int i = 0; i < function->callees.count; i++) {
        APPEND(planner->workspace, definition->callees, function->callees.items[i]);
    }
    const Block body = copy_block(planner, &function->body, false, own);
    for (int i = 0; i < body.count - 1; i++) {
        Stmt *stmt = body.items[i];
        stmt->value = stmt->kind == STMT_ASSIGN ? without_loops(planner, stmt->value) : stmt->value;
        APPEND(planner->workspace, *prologue(planner), stmt);
    }
    const ExprList values = body.items[body.count - 1]->values;
    for (int i = 0; i < values.count; i++) {
        values.items[i] = without_loops(planner, values.items[i]);
    }
    return values;
}

static void note_loop(const Expr *expr, void *found) {
    *(bool *)found |= expr->kind == EXPR_CALL && expr->function->loops;
}

/* Brings in the folds of the functions that it calls. Failing that, one thread computes it once. */
static const Expr *without_loops(Planner *planner, const Expr *expr) {
    bool loops = false;
    expr_walk(expr, note_loop, &loops);
    if (!loops) {
        return expr;
    }
    if (expr->kind == EXPR_CALL && !expr_reads_written(expr) &&
        can_import(planner, expr->function)) {
        return import(planner, expr->function, expr).items[0];
    }
    if (expr->kind != EXPR_CALL && expr->kind != EXPR_CHOICE &&
        operator_class(expr->op) != OPERATOR_LOGIC) {
        const Expr *operands[4] = {0};
        for (int i = 0; i < expr->operands.count; i++) {
            operands[i] = without_loops(planner, expr->operands.items[i]);
        }
        Expr *copy = NEW(planner->workspace, Expr);
        *copy = *expr;
        copy->operands =
            expr_new(planner->workspace, expr->kind, expr->type, expr->position, operands)
                ->operands;
        return copy;
    }
    Position at = expr->position;
    Variable *held = own_variable(planner, "length", expr->type.element);
    Stmt *once =
        add_statement(planner, prologue(planner), STMT_WHILE, at, number(planner, LS_BOOL, 1, at));
    notes_of(once)->is_fallback = true;
    add_setting(planner, &once->body, held, expr, at);
    add_statement(planner, &once->body, STMT_BREAK, at, NULL);
    return value_of(planner, held);
}

const Expr *declared_length(Planner *planner, const Variable *array, int dimension) {
    ExprList *lengths = &planner->lengths[array->argument];
    const Function *size = planner->kernel->sizes[array->argument];
    if (lengths->count == 0 && can_import(planner, size)) {
        int before = prologue(planner)->count;
        *lengths = import(planner, size, NULL);
        planner->is_stale |= prologue(planner)->count > before;
    }
    return dimension < lengths->count ? lengths->items[dimension] : NULL;
}

void import_plain_lengths(Planner *planner) {
    const Function *definition = planner->definition;
    uint32_t aliased = 0;
    for (int i = 0; i < definition->parameter_count; i++) {
        aliased |= planner->kernel->arguments[i].aliases;
    }
    for (int i = 0; i < definition->parameter_count; i++) {
        const Function *size = planner->kernel->sizes[i];
        bool is_aliased = (aliased >> i & 1) != 0;
        if (is_aliased || (size != NULL && size->body.count == 1 && size->callees.count == 0)) {
            planner->lengths[i] = import(planner, size, NULL);
        }
        if (is_aliased) {
            const Expr *length = planner->lengths[i].items[0];
            notes_of(add_statement(planner, prologue(planner), STMT_NEW, length->position, length))
                ->aliased = definition->variables.items[i];
        }
    }
}
