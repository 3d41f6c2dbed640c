/* Rewriting a loop that cannot run in parallel as it was written.
 *
 * The planner works on its own copy of the definition. A rewrite changes that copy in place, keeps
 * its meaning and returns true; or else it changes nothing. None is tried until a loop needs it,
 * and all are undone in a statement when one of its loops goes to one thread after all. */
#ifndef LOCKSTEP_CUDA_PLAN_REWRITE_H
#define LOCKSTEP_CUDA_PLAN_REWRITE_H

#include "cuda/plan/planner.h"

/* Every statement of the copy is the start of one of these. */
typedef struct Notes {
    Stmt stmt;
    bool is_speculative;  /* a loop or a fold that also runs iterations which C may not */
    bool is_fallback;     /* a loop of the planner's own that runs in one thread, with no warning */
    Variable *aliased;    /* of a STMT_NEW: the input that it copies, if that is an output too */
    bool stops_at_end;    /* a loop or a fold, at that of an array which it walks along */
    bool was_break;       /* it stands for one, so C goes no further in this loop */
    bool is_atomic;       /* a store */
    bool keeps_its_place; /* a loop that is not to be exchanged with the one inside it */
    bool is_exchanged;    /* a loop that was inside the one that is now inside it */
    bool is_apart;        /* a loop whose iterations were shown not to collide, given `promises` */
    Promises promises;
    Log *log; /* of a store, whose `key` is then its slot; of a STMT_NEW, which applies the log */
} Notes;

/* By a variable's id: what stands for it, or NULL. */
typedef const Expr **Replacements;

/* statements.c */
Notes *notes_of(const Stmt *stmt);
Variable *own_variable(Planner *planner, const char *name, ls_type type);
Replacements no_replacements(const Planner *planner);
const Expr *replace(const Planner *planner, const Expr *expr, Replacements replacements);
/* `is_own` says that the statements have notes. `replacements` may be NULL. */
Stmt *copy_statement(const Planner *planner, const Stmt *stmt, bool is_own,
                     Replacements replacements);
Block copy_block(const Planner *planner, const Block *block, bool is_own,
                 Replacements replacements);
Stmt *add_statement(const Planner *planner, Block *block, StmtKind kind, Position position,
                    const Expr *value);
void add_setting(const Planner *planner, Block *block, Variable *variable, const Expr *value,
                 Position position);
/* Turns the statement into an empty `if True`, for what takes its place. Returns what it was. */
Stmt *make_room(const Planner *planner, Stmt *stmt);
bool is_room(const Stmt *stmt);
/* The statements of a block and of all blocks within it, in program order. */
Block flatten(const Planner *planner, const Block *block);
VariableSet assigned_in(const Block *block);
/* The first `break` or `continue` that belongs to the loop with this body, or NULL. */
Stmt *find_jump(const Block *body, StmtKind kind);
const Expr *number(const Planner *planner, ls_type type, long double value, Position position);
const Expr *choice(const Planner *planner, const Expr *condition, const Expr *yes, const Expr *no);
bool is_variable(const Expr *expr, const Variable *variable);
/* Whether storing the value in an element of this type would leave it as it is. */
bool fits(const Expr *value, ls_type type);

/* breaks.c */
bool rewrite_break(Planner *planner, Stmt *loop);

/* selections.c */
/* The loop that keeps a best value, and whatever goes with it, becomes a fold. */
bool rewrite_selection(Planner *planner, Stmt *loop);
/* `if x > best: best = x` becomes `best = max(best, x)`. */
bool rewrite_extremes(Planner *planner, Stmt *loop);
/* The `min` or `max` that `challenger if condition else holder` is, or OP_NONE. */
Operator extreme_of(const Expr *condition, const Expr *holder, const Expr *challenger);

/* elements.c */
typedef struct Trace Trace;

/* The one element that the loop touches becomes a variable, which is stored if `is_kept`. */
bool rewrite_fixed_element(Planner *planner, const Trace *trace, Stmt *loop, Variable *array,
                           bool is_kept);
/* So does the element that the iteration before stored. */
bool rewrite_previous_element(Planner *planner, const Trace *trace, Stmt *loop, Variable *array);
/* An iteration remembers the one element of an array that it stores, and does not load it again. */
bool rewrite_reloads(Planner *planner, Stmt *loop);

/* columns.c */
/* A loop over rows changes places with the loop inside it, if that keeps `arrays` from colliding.
 * No other loop around or in it may collide, given the promises. */
bool rewrite_columns(Planner *planner, const Trace *trace, const Space *rows,
                     const VariableList *arrays, Promises promises);

/* updates.c */
/* `a[k] = a[k] + v` becomes `a[k] += v`. */
bool rewrite_updates(Planner *planner, const Trace *trace, Stmt *loop, const Variable *array);
/* Stores to an array that the nest does not read become atomic, or go to a log. */
bool rewrite_collisions(Planner *planner, const Trace *trace, Stmt *nest, Variable *array);

#endif
