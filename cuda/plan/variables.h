/* Sets of a definition's variables. */
#ifndef LOCKSTEP_CUDA_PLAN_VARIABLES_H
#define LOCKSTEP_CUDA_PLAN_VARIABLES_H

#include "specs/lang/tree.h"

enum {
    MOST_VARIABLES = 2048
};

typedef struct VariableSet {
    uint64_t words[MOST_VARIABLES / 64];
} VariableSet;

bool set_has(const VariableSet *set, const Variable *variable);
void set_add(VariableSet *set, const Variable *variable);
void set_remove(VariableSet *set, const Variable *variable);
/* Returns whether `set` grew. */
bool set_merge(VariableSet *set, const VariableSet *other);
bool sets_meet(const VariableSet *a, const VariableSet *b);
/* Adds the variables that `expr`, which may be NULL, reads. */
void set_add_uses(VariableSet *set, const Expr *expr);
bool expr_uses(const Expr *expr, const VariableSet *set);
/* Whether evaluating `expr` may read an array, itself or in a function. */
bool expr_loads(const Expr *expr);
/* Whether it names an array that the kernel writes. */
bool expr_reads_written(const Expr *expr);
/* Adds the variables that the statement's own expressions read. */
void set_add_statement(VariableSet *set, const Stmt *stmt);

#endif
