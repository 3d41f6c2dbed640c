/* The operators and the folds, each described once. Of two rows with one spelling, the parser gives
 * the first and the checker picks the second for floats. The order means nothing else. */
#ifndef LOCKSTEP_LANG_OPERATORS_H
#define LOCKSTEP_LANG_OPERATORS_H

#include <stdbool.h>

#include "lockstep/values.h"

typedef enum OperatorClass {
    OPERATOR_ARITHMETIC, /* a bool counts as an int64 */
    OPERATOR_SHIFT,      /* likewise, and the count takes the other operand's type */
    OPERATOR_POWER,      /* likewise, but the exponent is always an int64 */
    OPERATOR_FUNCTION,   /* of specs/maths: floats of one type give another */
    OPERATOR_PREDICATE,  /* likewise, but it gives a bool */
    OPERATOR_BITWISE,
    OPERATOR_SELECTION, /* gives the first operand, unless the second beats it */
    OPERATOR_EQUALITY,  /* these three give a bool */
    OPERATOR_ORDERING,
    OPERATOR_LOGIC,
    OPERATOR_REPRESENTATION /* looks at a float's bits */
} OperatorClass;

typedef enum Operands {
    TAKES_ANY,
    TAKES_INTEGERS, /* and bools */
    TAKES_FLOATS
} Operands;

/* Python's, loosest first. */
typedef enum Precedence {
    BINDS_CHOICE,
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_BIT_OR,
    BINDS_BIT_XOR,
    BINDS_BIT_AND,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN,
    BINDS_POWER,
    BINDS_CALL
} Precedence;

/* ROW(enumerator, spelling, C's operator or the name of a helper, arity, class, takes, binds) */
/* clang-format off */
#define OPERATORS(ROW)                                                                             \
    ROW(OP_NONE,          "",         "",         0, ARITHMETIC,     ANY,      CALL)               \
    ROW(OP_ADD,           "+",        "add",      2, ARITHMETIC,     ANY,      SUM)                \
    ROW(OP_SUBTRACT,      "-",        "sub",      2, ARITHMETIC,     ANY,      SUM)                \
    ROW(OP_MULTIPLY,      "*",        "mul",      2, ARITHMETIC,     ANY,      PRODUCT)            \
    ROW(OP_DIVIDE,        "/",        "div",      2, ARITHMETIC,     FLOATS,   PRODUCT)            \
    ROW(OP_FLOOR_DIVIDE,  "//",       "floordiv", 2, ARITHMETIC,     INTEGERS, PRODUCT)            \
    ROW(OP_MODULO,        "%",        "mod",      2, ARITHMETIC,     INTEGERS, PRODUCT)            \
    ROW(OP_POWER,         "**",       "power",    2, POWER,          ANY,      POWER)              \
    ROW(OP_NEGATE,        "-",        "neg",      1, ARITHMETIC,     ANY,      SIGN)               \
    ROW(OP_ABS,           "abs",      "abs",      1, ARITHMETIC,     ANY,      CALL)               \
    ROW(OP_REAL_MODULO,   "%",        "mod",      2, FUNCTION,       FLOATS,   PRODUCT)            \
    ROW(OP_REAL_POWER,    "**",       "pow",      2, FUNCTION,       FLOATS,   POWER)              \
    ROW(OP_SQRT,          "sqrt",     "sqrt",     1, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_FMA,           "fma",      "fma",      3, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_FLOOR,         "floor",    "floor",    1, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_CEIL,          "ceil",     "ceil",     1, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_TRUNC,         "trunc",    "trunc",    1, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_ROUND,         "round",    "round",    1, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_COPYSIGN,      "copysign", "copysign", 2, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_EXP,           "exp",      "exp",      1, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_EXPM1,         "expm1",    "expm1",    1, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_LOG,           "log",      "log",      1, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_LOG1P,         "log1p",    "log1p",    1, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_SIN,           "sin",      "sin",      1, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_COS,           "cos",      "cos",      1, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_ATAN2,         "atan2",    "atan2",    2, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_SINH,          "sinh",     "sinh",     1, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_COSH,          "cosh",     "cosh",     1, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_TANH,          "tanh",     "tanh",     1, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_ERF,           "erf",      "erf",      1, FUNCTION,       FLOATS,   CALL)               \
    ROW(OP_ISNAN,         "isnan",    "isnan",    1, PREDICATE,      FLOATS,   CALL)               \
    ROW(OP_ISINF,         "isinf",    "isinf",    1, PREDICATE,      FLOATS,   CALL)               \
    ROW(OP_SHIFT_LEFT,    "<<",       "shl",      2, SHIFT,          INTEGERS, SHIFT)              \
    ROW(OP_SHIFT_RIGHT,   ">>",       "shr",      2, SHIFT,          INTEGERS, SHIFT)              \
    ROW(OP_BIT_AND,       "&",        "&",        2, BITWISE,        INTEGERS, BIT_AND)            \
    ROW(OP_BIT_OR,        "|",        "|",        2, BITWISE,        INTEGERS, BIT_OR)             \
    ROW(OP_BIT_XOR,       "^",        "^",        2, BITWISE,        INTEGERS, BIT_XOR)            \
    ROW(OP_INVERT,        "~",        "~",        1, BITWISE,        INTEGERS, SIGN)               \
    ROW(OP_MIN,           "min",      "min",      2, SELECTION,      ANY,      CALL)               \
    ROW(OP_MAX,           "max",      "max",      2, SELECTION,      ANY,      CALL)               \
    ROW(OP_EQUAL,         "==",       "==",       2, EQUALITY,       ANY,      COMPARISON)         \
    ROW(OP_NOT_EQUAL,     "!=",       "!=",       2, EQUALITY,       ANY,      COMPARISON)         \
    ROW(OP_SAME,          "same",     "same",     2, EQUALITY,       FLOATS,   CALL)               \
    ROW(OP_LESS,          "<",        "<",        2, ORDERING,       ANY,      COMPARISON)         \
    ROW(OP_LESS_EQUAL,    "<=",       "<=",       2, ORDERING,       ANY,      COMPARISON)         \
    ROW(OP_GREATER,       ">",        ">",        2, ORDERING,       ANY,      COMPARISON)         \
    ROW(OP_GREATER_EQUAL, ">=",       ">=",       2, ORDERING,       ANY,      COMPARISON)         \
    ROW(OP_NOT,           "not",      "!",        1, LOGIC,          INTEGERS, NOT)                \
    ROW(OP_AND,           "and",      "&&",       2, LOGIC,          INTEGERS, AND)                \
    ROW(OP_OR,            "or",       "||",       2, LOGIC,          INTEGERS, OR)                 \
    ROW(OP_BITS,          "bits",     "bits",     1, REPRESENTATION, FLOATS,   CALL)

/* ROW(enumerator, name, class, operator, the result for no elements) */
#define FOLDS(ROW)                                                                                 \
    ROW(FOLD_SUM,    "sum",    ARITHMETIC, OP_ADD,      0)                                         \
    ROW(FOLD_TREE_SUM, "tree_sum", TREE,   OP_ADD,      0)                                         \
    ROW(FOLD_PROD,   "prod",   ARITHMETIC, OP_MULTIPLY, 1)                                         \
    ROW(FOLD_ANY,    "any",    LOGICAL,    OP_OR,       0)                                         \
    ROW(FOLD_ALL,    "all",    LOGICAL,    OP_AND,      1)                                         \
    ROW(FOLD_MIN,    "min",    EXTREME,    OP_LESS,     0)                                         \
    ROW(FOLD_MAX,    "max",    EXTREME,    OP_GREATER,  0)                                         \
    ROW(FOLD_SORTED, "sorted", GATHERING,  OP_NONE,     0)                                         \
    ROW(FOLD_LIST,   "list",   GATHERING,  OP_NONE,     0)
/* clang-format on */

#define ENUMERATOR(id, ...) id,
typedef enum Operator {
    OPERATORS(ENUMERATOR)
} Operator;

#define PLUS_ONE(...) +1 /* NOLINT(bugprone-macro-parentheses) */
enum {
    OPERATOR_COUNT = 0 OPERATORS(PLUS_ONE)
};
#undef PLUS_ONE

typedef enum Fold {
    FOLDS(ENUMERATOR)
} Fold;
#undef ENUMERATOR

typedef struct OperatorFacts {
    const char *spelling;
    const char *in_c;
    int arity;
    OperatorClass operator_class;
    Operands takes;
    Precedence binds;
} OperatorFacts;

typedef enum FoldClass {
    FOLD_ARITHMETIC, /* joins numbers with its operator, from its identity */
    FOLD_TREE,       /* adds floats in pairs, then the pairs in pairs; it has no filter */
    FOLD_LOGICAL,    /* joins bools from its identity, and may stop early */
    FOLD_EXTREME,    /* keeps the first element that its operator finds no other to beat */
    FOLD_GATHERING   /* gives an array */
} FoldClass;

typedef struct FoldFacts {
    const char *name;
    FoldClass fold_class;
    Operator op;
    int identity;
} FoldFacts;

const OperatorFacts *operator_facts(Operator op);
OperatorClass operator_class(Operator op);
/* Whether `in_c` names a helper of the back end, since C's own operator means something else. */
bool operator_has_helper(Operator op);
/* Whether, on this type, `in_c` names a function of specs/maths. */
bool operator_is_maths(Operator op, ls_type type);
bool operator_compares(Operator op); /* equality or ordering */
/* The first operator that is spelt so and binds so, or OP_NONE. */
Operator operator_find(const char *spelling, Precedence binds);

const FoldFacts *fold_facts(Fold fold);
FoldClass fold_class(Fold fold);
const char *fold_name(Fold fold);

#endif
