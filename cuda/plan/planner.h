/* The passes of the planner, in the order in which they run. */
#ifndef LOCKSTEP_CUDA_PLANNER_H
#define LOCKSTEP_CUDA_PLANNER_H

#include "cuda/plan/plan.h"

/* A variable that one iteration of `loop` assigns and that is read in the next, or after it. */
typedef struct Carried {
    const Stmt *loop;
    VariableSet variables;
} Carried;

typedef struct Planner {
    Workspace *workspace;
    const Function *input_sizes;
    ParallelPlan *plan;
    Stages stages;
    LIST(Carried) carried;
    /* Inner loops that an earlier attempt found it could not run in parallel. */
    LIST(Confined) refused;
} Planner;

/* Where lowering appends steps. */
typedef struct Cursor {
    Planner *planner;
    Steps *steps;
    Space *space;
    bool in_thread;
    const struct Folding *folding; /* what a yield means here */
} Cursor;

/* Gives up on running `space` in parallel. Rejects an outer loop; for an inner one it returns
 * false, which callers pass on so that planning starts again. */
bool refuse(Planner *planner, const Space *space, Position where, const char *why);
_Noreturn void refuse_outer(const Planner *planner, const Stmt *loop, Position where,
                            const char *why);

/* steps.c: making steps, spaces and stages. */
Variable *new_variable(Planner *planner, const char *name, ls_type type);
const Expr *value_of(const Planner *planner, Variable *variable);
Step *add_step(const Cursor *cursor, StepKind kind, Position position, const Expr *value);
Step *add_assignment(const Cursor *cursor, Variable *target, const Expr *value, Position position);
const Expr *add_fetch(const Cursor *cursor, Variable *target, Fetch fetch, Stage *stage);
Cursor cursor_at(const Cursor *cursor, Steps *steps);
Stage *new_stage(Planner *planner, StageKind kind, Space *space, Position position);
Space *new_space(Planner *planner, Space *parent, Step *step, const Stmt *source);
void number_steps(Planner *planner);
/* Numbers the steps again. */
void insert_before(Planner *planner, const Step *step, const Steps *inserted);
void add_assigned(VariableSet *set, const Steps *steps);

/* liveness.c */
void find_carried(Planner *planner, const Function *definition);
/* Why the loop's iterations depend on each other by more than counters, or NULL. */
const char *find_obstacle(const Planner *planner, const Stmt *loop, Position *where);
const VariableSet *carried_by(const Planner *planner, const Stmt *loop);
/* What `target = value` adds to `target` or, if *subtracts, takes from it; or NULL. */
const Expr *increment_of(const Variable *target, const Expr *value, bool *subtracts);

/* lower.c, folds.c and counters.c */
typedef struct Opened {
    Space *space;
    Cursor inside;
    const Expr *start;
    const Expr *stride;
} Opened;
void lower_block(const Cursor *cursor, const Block *block);
Opened open_space(const Cursor *cursor, const Stmt *source, const Stmt *loop);
const Expr *loop_value(const Planner *planner, const Opened *opened, const Expr *rank);
const char *why_refused(const Planner *planner, const Stmt *loop);
const Expr *key_of(const Stmt *yield);
void lower_fold(const Cursor *cursor, const Stmt *fold);
void lower_yield(const Cursor *cursor, const Stmt *yield);
void lower_counters(const Cursor *cursor, Space *space, const Stmt *loop);

/* filters.c: what the filter of a `min` or `max` allows. */
/* Whether it lets no NaN key pass. */
bool drops_nan(const Stmt *fold);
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
bool same_element(const Planner *planner, const Access *a, const Access *b);
/* Adds the variables of `space` that are computed from those in the set, or under their control. */
void add_dependents(const Planner *planner, const Space *space, VariableSet *set);
/* The variables that may differ between two items of `space` in the same list. */
VariableSet varying_in(const Planner *planner, const Space *space);

/* keyed.c */
bool lower_keyed_counters(Planner *planner, Space *nest);

/* memory.c */
bool assign_stores(Planner *planner, Space *nest);
bool verify_order(Planner *planner, const Space *nest);

/* slice.c */
void slice_stage(Planner *planner, Stage *stage);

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

#endif
