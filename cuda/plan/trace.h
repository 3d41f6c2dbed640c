/* What one statement of a definition does to the arrays that it writes, found by running it once
 * on polynomials. Where paths meet, and at each end of a loop, what may differ becomes a new atom.
 */
#ifndef LOCKSTEP_CUDA_PLAN_TRACE_H
#define LOCKSTEP_CUDA_PLAN_TRACE_H

#include "cuda/plan/polynomials.h"
#include "cuda/plan/rewrite.h"

typedef const Polynomial **Values; /* by a variable's id */

typedef struct TracedLoop {
    const Stmt *stmt;
    const struct TracedLoop *parent;
    int depth; /* from 1 */
    int atom;  /* of its variable; 0 for a `while` */
    int entry; /* the number of the event that opens it */
    Polynomial start, stop, step;
    Values head, tail; /* at the start and the end of its body */
} TracedLoop;

typedef struct Atom {
    int depth;              /* of the innermost loop whose iterations may change it */
    const TracedLoop *loop; /* whose variable it is */
    /* The operation that gave it, if it has two operands. The first of a load stands for the
     * array's contents. */
    const Expr *expr;
    Polynomial operands[2];
    const Polynomial
        *most;     /* of an array, its length or a `max` with 0: a limit, unless it is empty or 0 */
    bool is_slice; /* whose length is exactly `most` */
    bool is_small; /* known to lie between 0 and 2^16 */
} Atom;

/* A link in the chain of what is known at a statement. */
typedef struct Context {
    const struct Context *outer;
    Polynomial nonnegative;
} Context;

/* A link in the chain of the blocks around it. */
typedef struct Scope {
    const struct Scope *outer;
} Scope;

typedef enum EventKind {
    EVENT_LOOP,
    EVENT_LOAD,
    EVENT_STORE, /* an update too, such as += */
    EVENT_ASSIGN,
    EVENT_JUMP,
    EVENT_FAIL
} EventKind;

/* Events lie in one array, in program order. */
typedef struct Event {
    EventKind kind;
    Stmt *stmt;
    const TracedLoop *loop;
    const Context *context;
    const Scope *scope;
    Variable *variable; /* or the array */
    const Expr *place;  /* NULL if a function or a sort reads the whole array */
    Polynomial subscript, row;
    bool is_as_at_head;       /* its subscript has the same value at the start of the loop's body */
    Polynomial before, after; /* of an assignment */
} Event;

typedef LIST(const Event *) Events;

struct Trace {
    const Planner *planner;
    int variable_count;
    LIST(Atom) atoms;
    LIST(Event) events;
    LIST(const TracedLoop *) loops;
};

const Trace *trace_definition(const Planner *planner);

/* events.c */
/* Of the innermost loop whose iterations may change it. */
int depth_of(const Trace *trace, Polynomial p);
const TracedLoop *traced_loop(const Trace *trace, const Stmt *loop);
bool happens_in(const Event *event, const TracedLoop *loop);
/* The loads and stores of an array within a loop. */
Events accesses_in(const Trace *trace, const Stmt *loop, const Variable *array);
/* Whether it is a statement that only loads one element into a variable. */
bool is_plain_load(const Event *event);
/* Whether p >= 0 is a constant or follows from one condition. */
bool is_assumed(const Context *context, Polynomial p);
/* Whether the event cannot happen in the loop's first iteration. */
bool skips_first(const Event *event, const TracedLoop *loop);
bool is_invariant(const Trace *trace, Polynomial p, const TracedLoop *loop);
/* Whether an iteration that makes `event` is sure to make `partner` too, or else, if `may_fail`, to
 * fail. */
bool accompanies(const Event *partner, const Event *event, bool may_fail);
bool same_subscripts(const Event *a, const Event *b);

/* windows.c */
/* Unless the plan has it already. */
void make_promise(const Planner *planner, Promise promise);
/* Whether no two iterations of the loop can make `store` and `other` on one element. May add a
 * promise to the plan. */
bool are_disjoint(const Trace *trace, const TracedLoop *loop, const Event *store,
                  const Event *other);

#endif
