#include "specs/lang/operators.h"

#include <ctype.h>
#include <string.h>

#include "lockstep/types.h"

#define OPERATOR_ROW(id, spelling, in_c, arity, operator_class, takes, binds)                      \
    {spelling, in_c, arity, OPERATOR_##operator_class, TAKES_##takes, BINDS_##binds},
static const OperatorFacts operators[] = {OPERATORS(OPERATOR_ROW)};

#define FOLD_ROW(id, name, fold_class, op, identity) {name, FOLD_##fold_class, op, identity},
static const FoldFacts folds[] = {FOLDS(FOLD_ROW)};

const OperatorFacts *operator_facts(Operator op) {
    return &operators[op];
}

OperatorClass operator_class(Operator op) {
    return operators[op].operator_class;
}

bool operator_has_helper(Operator op) {
    return isalpha((unsigned char)operators[op].in_c[0]);
}

bool operator_is_maths(Operator op, ls_type type) {
    return operator_class(op) == OPERATOR_FUNCTION || operator_class(op) == OPERATOR_PREDICATE ||
           (operator_class(op) == OPERATOR_POWER && type_is_float(type));
}

bool operator_compares(Operator op) {
    return operator_class(op) == OPERATOR_EQUALITY || operator_class(op) == OPERATOR_ORDERING;
}

Operator operator_find(const char *spelling, Precedence binds) {
    for (size_t op = 0; op < sizeof operators / sizeof *operators; op++) {
        if (operators[op].binds == binds && strcmp(operators[op].spelling, spelling) == 0) {
            return (Operator)op;
        }
    }
    return OP_NONE;
}

const FoldFacts *fold_facts(Fold fold) {
    return &folds[fold];
}

FoldClass fold_class(Fold fold) {
    return folds[fold].fold_class;
}

const char *fold_name(Fold fold) {
    return folds[fold].name;
}
