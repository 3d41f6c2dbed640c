/* Copying and making the statements of the planner's own tree. */
#include "cuda/plan/rewrite.h"

Notes *notes_of(const Stmt *stmt) {
    return (Notes *)stmt;
}

Variable *own_variable(Planner *planner, const char *name, ls_type type) {
    return add_variable(planner, planner->definition, name, scalar_type(type));
}

Replacements no_replacements(const Planner *planner) {
    return workspace_allocate(planner->workspace, MOST_VARIABLES, sizeof(const Expr *));
}

const Expr *replace(const Planner *planner, const Expr *expr, Replacements replacements) {
    if (expr == NULL || replacements == NULL) {
        return expr;
    }
    Expr *copy = NEW(planner->workspace, Expr);
    if (expr->kind == EXPR_VARIABLE && replacements[expr->variable->id] != NULL) {
        *copy = *replacements[expr->variable->id];
        copy->position = expr->position;
        return copy;
    }
    *copy = *expr;
    copy->operands = (ExprList){0};
    copy->weight = 1;
    for (int i = 0; i < expr->operands.count; i++) {
        const Expr *operand = replace(planner, expr->operands.items[i], replacements);
        APPEND(planner->workspace, copy->operands, operand);
        copy->weight += operand->weight;
    }
    return copy;
}

static Variable *renamed(Variable *variable, Replacements replacements) {
    bool stays = variable == NULL || replacements == NULL || replacements[variable->id] == NULL;
    return stays ? variable : replacements[variable->id]->variable;
}

Stmt *copy_statement(const Planner *planner, const Stmt *stmt, bool is_own,
                     Replacements replacements) {
    Notes *notes = NEW(planner->workspace, Notes);
    *notes = is_own ? *notes_of(stmt) : (Notes){.stmt = *stmt};
    Stmt *copy = &notes->stmt;
    copy->variable = renamed(stmt->variable, replacements);
    copy->value = replace(planner, stmt->value, replacements);
    copy->place = replace(planner, stmt->place, replacements);
    copy->key = replace(planner, stmt->key, replacements);
    copy->values = (ExprList){0};
    for (int i = 0; i < stmt->values.count; i++) {
        APPEND(planner->workspace, copy->values,
               replace(planner, stmt->values.items[i], replacements));
    }
    copy->results = (VariableList){0};
    for (int i = 0; i < stmt->results.count; i++) {
        APPEND(planner->workspace, copy->results, renamed(stmt->results.items[i], replacements));
    }
    copy->body = copy_block(planner, &stmt->body, is_own, replacements);
    copy->otherwise = copy_block(planner, &stmt->otherwise, is_own, replacements);
    return copy;
}

Block copy_block(const Planner *planner, const Block *block, bool is_own,
                 Replacements replacements) {
    Block copy = {0};
    for (int i = 0; i < block->count; i++) {
        APPEND(planner->workspace, copy,
               copy_statement(planner, block->items[i], is_own, replacements));
    }
    return copy;
}

Stmt *add_statement(const Planner *planner, Block *block, StmtKind kind, Position position,
                    const Expr *value) {
    Stmt *stmt = &NEW(planner->workspace, Notes)->stmt;
    *stmt = (Stmt){.kind = kind, .position = position, .value = value};
    APPEND(planner->workspace, *block, stmt);
    return stmt;
}

void add_setting(const Planner *planner, Block *block, Variable *variable, const Expr *value,
                 Position position) {
    add_statement(planner, block, STMT_ASSIGN, position, value)->variable = variable;
}

Stmt *make_room(const Planner *planner, Stmt *stmt) {
    Notes *moved = NEW(planner->workspace, Notes);
    *moved = *notes_of(stmt);
    Position at = stmt->position;
    *notes_of(stmt) = (Notes){
        .stmt = {.kind = STMT_IF, .position = at, .value = number(planner, LS_BOOL, 1, at)}};
    return &moved->stmt;
}

bool is_room(const Stmt *stmt) {
    return stmt->kind == STMT_IF && expr_is_integer(stmt->value, 1);
}

static void add_all(const Planner *planner, Block *all, const Block *block) {
    for (int i = 0; i < block->count; i++) {
        APPEND(planner->workspace, *all, block->items[i]);
        add_all(planner, all, &block->items[i]->body);
        add_all(planner, all, &block->items[i]->otherwise);
    }
}

Block flatten(const Planner *planner, const Block *block) {
    Block all = {0};
    add_all(planner, &all, block);
    return all;
}

static void add_targets(VariableSet *set, const Block *block) {
    for (int i = 0; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        if (stmt->variable != NULL) {
            set_add(set, stmt->variable);
        }
        for (int r = 0; r < stmt->results.count; r++) {
            set_add(set, stmt->results.items[r]);
        }
        add_targets(set, &stmt->body);
        add_targets(set, &stmt->otherwise);
    }
}

VariableSet assigned_in(const Block *block) {
    VariableSet set = {0};
    add_targets(&set, block);
    return set;
}

Stmt *find_jump(const Block *body, StmtKind kind) {
    Stmt *found = NULL;
    for (int i = 0; i < body->count && found == NULL; i++) {
        Stmt *stmt = body->items[i];
        if (stmt->kind == kind) {
            return stmt;
        }
        if (stmt->kind == STMT_IF) {
            found = find_jump(&stmt->body, kind);
            found = found != NULL ? found : find_jump(&stmt->otherwise, kind);
        }
    }
    return found;
}

const Expr *number(const Planner *planner, ls_type type, long double value, Position position) {
    return expr_constant(planner->workspace, type,
                         value_from_number(type_facts(type)->widened, value), position);
}

const Expr *choice(const Planner *planner, const Expr *condition, const Expr *yes, const Expr *no) {
    return expr_new(planner->workspace, EXPR_CHOICE, yes->type, condition->position,
                    (const Expr *[]){condition, yes, no, NULL});
}

bool is_variable(const Expr *expr, const Variable *variable) {
    return expr->kind == EXPR_VARIABLE && expr->variable == variable;
}

bool fits(const Expr *value, ls_type type) {
    const Expr *const *operands = value->operands.items;
    if (value->type.element != type_facts(type)->widened || value->type.element == type) {
        return value->type.element == type;
    }
    if (type_is_half(type)) {
        return expr_narrow_type(value) == type;
    }
    if (value->kind == EXPR_CONSTANT) {
        return type_lowest(type) <= value->value.i && value->value.i <= (int64_t)type_highest(type);
    }
    if (value->kind == EXPR_CHOICE ||
        (value->kind == EXPR_BINARY && operator_class(value->op) == OPERATOR_SELECTION)) {
        int last = value->operands.count - 1;
        return fits(operands[last - 1], type) && fits(operands[last], type);
    }
    ls_type narrow = expr_narrow_type(value);
    return type_lowest(type) <= type_lowest(narrow) && type_highest(narrow) <= type_highest(type);
}
