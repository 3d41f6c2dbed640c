/* The typed tree: what the checker makes of a code block, for one specialization.
 *
 * It is smaller than the language. Expressions are pure and hold no loops: whatever loops,
 * allocates or draws has become a statement that sets a variable. Every `for` runs over a range,
 * the operands of an operator but OP_POWER have one type, and every condition is a bool. In a
 * definition, each read of an array that is also written stands in a statement of its own. */
#ifndef LOCKSTEP_LANG_TREE_H
#define LOCKSTEP_LANG_TREE_H

#include "base/workspace.h"
#include "lockstep/draws.h"
#include "lockstep/values.h"
#include "specs/lang/operators.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Function Function;

/* A scalar's element is widened: bool, int64, uint64, float32 or float64. */
typedef struct Type {
    ls_type element;
    int rank; /* 0: scalar; 1: array; 2: table */
} Type;

typedef enum VariableKind {
    VARIABLE_LOCAL,
    VARIABLE_PARAMETER, /* of a shared function */
    VARIABLE_ARGUMENT,  /* of the kernel */
    VARIABLE_OLD        /* an argument as it was on entry, in `ensures` */
} VariableKind;

typedef struct Variable {
    const char *name; /* not unique */
    Type type;
    VariableKind kind;
    int id;          /* its place in its function's `variables` */
    int argument;    /* its place among the kernel's arguments, for those and their old values */
    bool written;    /* an array that may be stored to */
    bool hidden;     /* made by the compiler */
    bool weak;       /* see Expr */
    bool ascends;    /* the variable of a loop with a step of 1, so below INT64_MAX */
    ls_type narrow;  /* the narrowest type that is known to hold a scalar */
    bool borrowed;   /* an array that may be part of one that the code did not make */
    bool unmeasured; /* an array of a definition whose length is not known */
    bool is_tree;    /* of a plan: a tree_sum so far, of floats of its type */
} Variable;

typedef enum ExprKind {
    EXPR_CONSTANT, /* value */
    EXPR_VARIABLE, /* variable */
    EXPR_ELEMENT,  /* operands: array, subscript. An element of a table is a row */
    EXPR_SLICE,    /* operands: array, from, to */
    EXPR_LENGTH,   /* operands: array */
    EXPR_UNARY,    /* op; operands: one */
    EXPR_BINARY,   /* op; operands: two. OP_AND and OP_OR stop early */
    EXPR_TERNARY,  /* op; operands: three */
    EXPR_CHOICE,   /* operands: condition, if true, if false */
    EXPR_CAST,     /* operands: one, converted to `target` and then widened */
    EXPR_CALL      /* function, which has one result and does not draw; operands: its arguments */
} ExprKind;

typedef LIST(const Expr *) ExprList;
typedef LIST(Variable *) VariableList;
typedef LIST(Stmt *) Block;

struct Expr {
    ExprKind kind;
    Type type;
    Position position;
    Operator op;
    ExprList operands;
    ls_value value;
    const char *literal; /* the spelling of a number that may still take another type */
    bool weak;           /* a float64 that no typed float went into, so it gives way to a float32 */
    bool is_rounded;     /* a float constant whose type cannot hold the number that was written */
    Variable *variable;
    ls_type target;
    const Function *function;
    int weight; /* how many nodes it has */
};

typedef enum StmtKind {
    STMT_ASSIGN,   /* variable = value */
    STMT_STORE,    /* place = value, or place op= value; `place` is an EXPR_ELEMENT */
    STMT_IF,       /* if value: body, else: otherwise */
    STMT_FOR,      /* for variable in range(values): body. The three values are read once */
    STMT_WHILE,    /* while value: body */
    STMT_BREAK,    /* of the innermost for or while */
    STMT_CONTINUE, /* likewise */
    STMT_FAIL,     /* text; values: at, attempt */
    STMT_ASSERT,   /* value; text */
    STMT_RETURN,   /* values */
    STMT_CALL,     /* results = function(values) */
    STMT_DRAW,     /* results = draw(drawn_type, values) */
    STMT_NEW,      /* variable = an array of `value` zeros or empty rows; none if negative */
    /* variable = fold of what `body` yields. The body is one STMT_FOR that holds one STMT_YIELD.
     * value: the default of min and max, or NULL; the `reverse` of sorted. */
    STMT_FOLD,
    STMT_YIELD, /* value; key, or NULL if the value is its own key */
    STMT_SIZE   /* the argument `variable` has the declared lengths `values`, outermost first */
} StmtKind;

struct Stmt {
    StmtKind kind;
    Position position;
    Variable *variable;
    VariableList results;
    const Expr *value;
    const Expr *place;
    const Expr *key;
    ExprList values;
    Operator op;
    /* Of a store: in one run of the outermost loop, no other iteration stores to its element. */
    bool distinct;
    bool wraps; /* `given` assigns a scalar argument, through a cast that the spec did not write */
    Block body;
    Block otherwise;
    const char *text; /* of a loop: why it is marked serial, or NULL */
    const Function *function;
    ls_draw draw;
    ls_type drawn_type;
    Fold fold;
};

/* A block of a spec, whose first variables are the kernel's arguments, or a shared function for one
 * set of types, whose first variables are its parameters. */
struct Function {
    const char *name;
    int id; /* of a shared function: unique within its spec */
    int parameter_count;
    VariableList variables;
    LIST(Type) results;
    Block body;
    LIST(const Function *) callees;
    /* These include what it calls. */
    bool draws;
    bool loops;
    bool measures;           /* it takes the length of an array */
    const char *host_reason; /* what it does that a definition must not, or NULL */
};

Type scalar_type(ls_type element);
bool type_equal(Type a, Type b);
const char *type_describe(Workspace *workspace, Type type);

Variable *variable_new(Workspace *workspace, Function *function, const char *name, Type type);
Stmt *stmt_new(Workspace *workspace, StmtKind kind, Position position);
/* `operands` ends in NULL. */
Expr *expr_new(Workspace *workspace, ExprKind kind, Type type, Position position,
               const Expr *const *operands);
const Expr *expr_constant(Workspace *workspace, ls_type type, ls_value value, Position position);
const Expr *expr_integer(Workspace *workspace, int64_t value, Position position);
const Expr *expr_variable(Workspace *workspace, Variable *variable, Position position);
const Expr *expr_element(Workspace *workspace, const Expr *array, const Expr *subscript);
const Expr *expr_cast(Workspace *workspace, ls_type target, const Expr *operand);
const Expr *expr_unary(Workspace *workspace, Operator op, const Expr *operand);
const Expr *expr_binary(Workspace *workspace, Operator op, const Expr *left, const Expr *right);
/* An operator of any arity. `operands` ends in NULL. */
const Expr *expr_operation(Workspace *workspace, Operator op, const Expr *const *operands);

bool expr_is_integer(const Expr *expr, int64_t value);
bool expr_equal(const Expr *a, const Expr *b);
/* The variable of which an array, a row, a slice or an element is a part. */
Variable *expr_base(const Expr *expr);
/* The narrowest type that is known to hold a scalar: a loaded int8 is an int8. */
ls_type expr_narrow_type(const Expr *expr);
/* Calls `visit` on every node of `expr`, which may be NULL. */
void expr_walk(const Expr *expr, void (*visit)(const Expr *, void *), void *data);
/* The same for the statement's own expressions, not those of its blocks. */
void stmt_walk_exprs(const Stmt *stmt, void (*visit)(const Expr *, void *), void *data);
/* The yield of a fold. */
const Stmt *fold_yield(const Stmt *fold);

#endif
