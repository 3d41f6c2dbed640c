/* What can be told from a loop's text about how long it runs. */
#ifndef LOCKSTEP_CUDA_PLAN_LOOPS_H
#define LOCKSTEP_CUDA_PLAN_LOOPS_H

#include "cuda/plan/rewrite.h"

/* A number is *modest* if it is at most a small multiple of this, or of some array's length. */
enum {
    MODEST = 1 << 20
};

/* An element that every iteration touches unless it is the last, and that moves on each time. */
typedef struct Walk {
    const Expr *element;
    bool is_store;
    bool is_plain;  /* `a[j]` or `a[first + j]`, with a step of 1 and no load in `first` */
    bool may_leave; /* the last iteration may end the loop without it */
} Walk;
typedef LIST(Walk) Walks;

typedef enum Motion {
    MOTION_UNKNOWN,
    MOTION_RISES, /* by modest steps */
    MOTION_FALLS,
    MOTION_SHRINKS /* to half or less */
} Motion;

/* walks.c */
/* Of a `for`, a `while` or a fold, with the loads first. */
Walks find_walks(const Planner *planner, const Stmt *source);
/* What each iteration but the last does to the variable. */
Motion motion_of(const Planner *planner, const Stmt *loop, const Variable *variable);
/* The loop itself, or that of a fold. */
const Stmt *loop_of(const Stmt *source);

/* magnitudes.c */
/* Whether the trips of a loop or a fold in `code`, or the length of a new array, are modest
 * whatever the arrays hold. `code` is flat. */
bool is_short(const Planner *planner, const Block *code, const Stmt *source);

#endif
