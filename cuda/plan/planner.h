/* The passes of the planner, in the order in which they run. */
#ifndef LOCKSTEP_CUDA_PLANNER_H
#define LOCKSTEP_CUDA_PLANNER_H

/* A planner that goes on after a broken invariant writes a wrong kernel, so every build asserts. */
#undef NDEBUG
#include <assert.h>

#include "cuda/plan/plan.h"
#include "lockstep/types.h"

/* Several passes compare every pair of steps or stages. */
enum {
    MOST_STEPS = 4096,
    MOST_STAGES = 512
};

/* A variable that one iteration of `loop` assigns and that is read in the next, or after it. */
typedef struct Carried {
    const Stmt *loop;
    VariableSet variables;
} Carried;

typedef struct Planner {
    Workspace *workspace;
    const Specialization *kernel;
    /* The planner's own copy. Its first statement holds what the lengths and aliases need. */
    Function *definition;
    ExprList lengths[LS_MAX_ARGUMENTS];
    Position start;

    bool is_stale; /* the copy has changed, so this attempt is void */
    ParallelPlan *plan;
    Stages stages;
    LIST(Carried) carried;
    /* Loops that an earlier attempt found it could not run in parallel. */
    LIST(SerialLoop) refused;
} Planner;

/* Where lowering appends steps. */
typedef struct Cursor {
    Planner *planner;
    Steps *steps;
    Space *space;
    bool in_thread;
    const struct YieldTarget *target; /* what a yield means here */
} Cursor;

/* Sends the loop of `space` to one thread. Returns false, which callers pass on so that planning
 * starts again. */
bool refuse(Planner *planner, const Space *space, const char *why, const char *remedy);

/* steps.c: making steps, spaces and stages. */
Variable *add_variable(const Planner *planner, Function *function, const char *name, Type type);
Variable *new_variable(Planner *planner, const char *name, ls_type type);
const Expr *value_of(const Planner *planner, Variable *variable);
Step *add_step(const Cursor *cursor, StepKind kind, Position position, const Expr *value);
Step *add_assignment(const Cursor *cursor, Variable *target, const Expr *value, Position position);
const Expr *add_fetch(const Cursor *cursor, Variable *target, Fetch fetch, Stage *stage);
Cursor cursor_at(const Cursor *cursor, Steps *steps);
Stage *new_stage(Planner *planner, StageKind kind, Space *space, Position position);
Space *new_space(Planner *planner, Space *parent, Step *step, Stmt *source);
void number_steps(Planner *planner);
/* Numbers the steps again. */
void insert_before(Planner *planner, const Step *step, const Steps *inserted);
void add_assigned(VariableSet *set, const Steps *steps);

/* liveness.c */
void find_carried(Planner *planner, const Function *definition);
const VariableSet *carried_by(const Planner *planner, const Stmt *loop);

/* lower.c, folds.c and carries.c */
typedef struct OpenLoop {
    Space *space;
    Cursor inside;
    const Expr *start;
    const Expr *stride;
} OpenLoop;
void lower_block(const Cursor *cursor, const Block *block);
OpenLoop open_space(const Cursor *cursor, Stmt *source, const Stmt *loop);
const Expr *count_trips(const Planner *planner, const Expr *start, const Expr *stop,
                        const Expr *stride);
const Expr *loop_value(const Planner *planner, const OpenLoop *opened, const Expr *rank);
/* Whether the loop or the fold runs in one thread. If it is the outermost that does, notes why. */
bool stays_in_thread(const Cursor *cursor, const Stmt *loop);
/* An array made in a thread's loop needs the heap, which serves one thread. */
void require_one_thread(const Cursor *cursor, Position where);
const Expr *key_of(const Stmt *yield);
void lower_fold(const Cursor *cursor, Stmt *fold);
void lower_yield(const Cursor *cursor, const Stmt *yield);
void lower_carries(const Cursor *cursor, Space *space, const Stmt *loop);
/* On integers. */
bool is_associative(Operator op);

/* bounded.c */
/* Takes a filter such as that of `max(x for x in xs if x > bound)` out of the stage's loop, and
 * returns it; or NULL. If any element passes it, the winner does. */
const Step *take_bound(const Stmt *fold, Stage *stage);

/* accesses.c: the loads and stores of one nest of loops. */
typedef struct Access {
    Step *step;
    const Expr *place; /* an element, or a whole array that a function or a sort reads */
    Variable *array;
} Access;
typedef LIST(Access) Accesses;
Accesses loads_in(const Planner *planner, const Step *outer);
Accesses stores_in(const Planner *planner, const Step *outer);
/* Whether the stage loads from an array that its own nest stores to. */
bool loads_stored(const Planner *planner, const Stage *stage);
bool same_element(const Planner *planner, const Access *a, const Access *b);
/* Adds the variables of `space` that are computed from those in the set, or under their control. */
void add_dependents(const Planner *planner, const Space *space, VariableSet *set);

/* collisions.c */
bool resolve_collisions(Planner *planner);

/* keyed.c: returns whether the array is a keyed counter of the nest. */
bool lower_keyed_counter(Planner *planner, const Space *nest, const Variable *array);

/* lengths.c */
void import_plain_lengths(Planner *planner);
/* NULL if there is none. May make the attempt stale. */
const Expr *declared_length(Planner *planner, const Variable *array, int dimension);

/* guards.c */
/* Whether a declared length covers `element` in every iteration of the outer loop around `step`. */
bool is_covered(const ParallelPlan *plan, const Step *step, const Expr *element);
bool measure_guarded_arrays(Planner *planner);
/* Sends to one thread the loop that makes `stage` try items of `space` which C may not. */
bool refuse_speculation(Planner *planner, const Stage *stage, const Space *space, const char *why,
                        const char *remedy);

/* reach.c */
/* May make the attempt stale. */
bool bound_unreached_loops(Planner *planner);
/* For a loop or a fold that stops at the end of an array; or else NULL. `covered` may be NULL, or
 * gets an element that this keeps inside its array. */
const Expr *most_trips(const Planner *planner, const Stmt *source, const Expr **covered);

/* memory.c */
void assign_stores(Planner *planner, Space *nest);
bool verify_order(Planner *planner, const Space *nest);

/* prune.c */
void prune_stage(Planner *planner, Stage *stage);

/* hazards.c: whether running `stage` past the first failure could leave an array or hang, beyond
 * what `earlier`, which may be NULL, risks already. */
bool adds_risk(const Planner *planner, const Stage *stage, const Stage *earlier);

/* checks.c */
/* A failure whose details need a counter or a fold is found twice. The bare one, which stands
 * second, can run before those and guard them. */
void separate_details(Planner *planner, const Space *nest);
void assign_checks(Planner *planner, const Space *nest);
bool is_harmless(const Planner *planner, const Stage *check);

/* schedule.c and merge.c */
bool schedule_stages(Planner *planner);
void merge_stages(Planner *planner);
/* Whether the stage reads a value of `producer` for each item or list. */
bool reads_each(const ParallelPlan *plan, const Stage *stage, const Stage *producer);

/* primitives.c */
/* Whether it is a check of scalars alone, which needs no launch. */
bool stage_is_on_host(const Stage *stage);
/* Whether the stage can go over flat indexes, as opposed to list by list. */
bool stage_is_flat(const Stage *stage);
void choose_primitives(const ParallelPlan *plan);

/* passes.c */
void share_passes(const Planner *planner);

/* verify.c: each aborts if the pass before it left a plan that is not well formed. */
void verify_steps(const ParallelPlan *plan);
void verify_schedule(const ParallelPlan *plan);

#endif
