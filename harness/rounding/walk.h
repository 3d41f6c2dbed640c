/* The walk over a definition that derives its bounds. This header is private to the folder.
 *
 * A float is an Estimate. Anything else has the definition's own value, or is in doubt because it
 * came of a decision on floats that may go either way. The walk takes neither side of such a
 * branch, and puts in doubt all that either could change. It may read where the definition does
 * not, so a bad subscript too gives only a value in doubt. */
#ifndef LOCKSTEP_ROUNDING_WALK_H
#define LOCKSTEP_ROUNDING_WALK_H

#include "harness/rounding/bounds.h"
#include "harness/rounding/estimate.h"

/* An integer or a bool. */
typedef struct Whole {
    uint64_t bits;
    bool in_doubt;
} Whole;

struct Array {
    ls_type type;
    int64_t length;
    Array *rows;   /* of a table */
    Array *whole;  /* itself, or its table */
    bool in_doubt; /* all of it, since nobody knows where some store went */
    void *data;    /* as on entry; integers are stored to a copy */
    /* The rest is of an array that is written. */
    unsigned char *states; /* of ElementState */
    Enclosure *sets;
    Estimate *estimates; /* only if it is read too */
};

/* Part of an array, or in doubt if that is NULL. */
typedef struct View {
    Array *array;
    int64_t first;
    int64_t length;
} View;

typedef union Slot {
    Whole whole;
    View view;
    Estimate real;
} Slot;

typedef struct Folding Folding;

typedef struct Frame {
    ls_run *run;
    Bounds *bounds;
    const int *reads; /* for each variable of the definition, how many places read it */
    Slot *variables;
    Slot *results;
    Folding *folding;
} Frame;

typedef enum Jump {
    JUMP_NONE,
    JUMP_CONTINUE,
    JUMP_BREAK,
    JUMP_RETURN, /* also `fail`, and the end of an `any` or `all` */
    JUMP_MAY_CONTINUE,
    JUMP_MAY_BREAK,
    JUMP_MAY_RETURN
} Jump;

/* arrays.c */
Array *array_of_argument(const Frame *frame, const Variable *argument, ls_array contents);
View array_new(const Frame *frame, ls_type type, int64_t length, bool keeps_estimates);
void array_load(View view, Whole index, ls_type type, Slot *result);
/* A float is of the type `from`, and is rounded here. */
void array_store(View view, int64_t index, ls_type from, Slot *value);
void array_doubt(View view, Whole index);

/* expressions.c */
Whole walk_whole(Frame *frame, const Expr *expr);
View walk_view(Frame *frame, const Expr *expr);
void walk_value(Frame *frame, const Expr *expr, Slot *result);
/* a = a op b, for an operator that gives the type of its operands. */
void operate(Operator op, ls_type type, Slot *a, Slot *b);

/* doubts.c */
void doubt_value(Type type, Slot *slot);
Jump doubt_statement(Frame *frame, const Stmt *stmt);
Jump doubt_block(Frame *frame, const Block *block);

/* folds.c */
void walk_fold(Frame *frame, const Stmt *fold);
Jump walk_yield(Frame *frame, const Stmt *yield);
void doubt_fold(Folding *folding);

/* statements.c */
Jump walk_block(Frame *frame, const Block *block);
void walk_call(Frame *caller, const Function *function, const ExprList *arguments, Slot *results);

static inline bool is_real(Type type) {
    return type.rank == 0 && (type.element == LS_FLOAT32 || type.element == LS_FLOAT64);
}

#endif
