#include "cuda/plan/variables.h"

enum {
    WORDS = MOST_VARIABLES / 64
};

static uint64_t bit_of(const Variable *variable) {
    return UINT64_C(1) << (variable->id % 64);
}

bool set_has(const VariableSet *set, const Variable *variable) {
    return (set->words[variable->id / 64] & bit_of(variable)) != 0;
}

void set_add(VariableSet *set, const Variable *variable) {
    set->words[variable->id / 64] |= bit_of(variable);
}

void set_remove(VariableSet *set, const Variable *variable) {
    set->words[variable->id / 64] &= ~bit_of(variable);
}

bool set_merge(VariableSet *set, const VariableSet *other) {
    bool grew = false;
    for (int i = 0; i < WORDS; i++) {
        grew |= (other->words[i] & ~set->words[i]) != 0;
        set->words[i] |= other->words[i];
    }
    return grew;
}

bool sets_meet(const VariableSet *a, const VariableSet *b) {
    for (int i = 0; i < WORDS; i++) {
        if ((a->words[i] & b->words[i]) != 0) {
            return true;
        }
    }
    return false;
}

static void add_use(const Expr *expr, void *set) {
    if (expr->kind == EXPR_VARIABLE) {
        set_add(set, expr->variable);
    }
}

void set_add_uses(VariableSet *set, const Expr *expr) {
    expr_walk(expr, add_use, set);
}

bool expr_uses(const Expr *expr, const VariableSet *set) {
    VariableSet uses = {0};
    set_add_uses(&uses, expr);
    return sets_meet(&uses, set);
}

bool expr_loads(const Expr *expr) {
    bool loads = expr->kind == EXPR_ELEMENT;
    for (int i = 0; i < expr->operands.count && !loads; i++) {
        const Expr *operand = expr->operands.items[i];
        loads = expr_loads(operand) || (expr->kind == EXPR_CALL && operand->type.rank > 0);
    }
    return loads;
}

bool expr_reads_written(const Expr *expr) {
    bool reads = expr->kind == EXPR_VARIABLE && expr->variable->written;
    for (int i = 0; i < expr->operands.count && !reads; i++) {
        reads = expr_reads_written(expr->operands.items[i]);
    }
    return reads;
}

void set_add_statement(VariableSet *set, const Stmt *stmt) {
    stmt_walk_exprs(stmt, add_use, set);
}
