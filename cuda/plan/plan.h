/* A definition as a sequence of parallel stages.
 *
 * Each loop that runs in parallel is a *space*, whose *items* are its iterations across all the
 * iterations of the loops around it; the code outside any loop is the root, a space of one item. An
 * item has a rank in its own loop and, once the space is laid out, a flat index among all items.
 *
 * The definition is lowered to *steps* in which nothing is carried from item to item: a counter, a
 * fold or a sort has become a fetch of what some stage left in scratch memory. A *stage* visits the
 * items of one space for one purpose, and runs only the steps that this purpose needs, which it
 * *keeps*. That includes steps of the spaces around it, so stages recompute rather than pass values
 * on. */
#ifndef LOCKSTEP_CUDA_PLAN_H
#define LOCKSTEP_CUDA_PLAN_H

#include "cuda/plan/variables.h"
#include "specs/lang/spec.h"

typedef struct Step Step;
typedef struct Space Space;
typedef struct Stage Stage;
typedef LIST(Step *) Steps;
typedef LIST(Stage *) Stages;

/* The stores of one nest to one array, where they may collide and their order shows. */
typedef struct Log {
    Variable *array;
    LIST(Operator) ops; /* of each store */
    bool is_mixed;      /* no one operation of the primitives covers them all */
    Stage *stage;       /* that reserves it */
} Log;

typedef enum StepKind {
    STEP_ASSIGN,   /* targets = values[0] */
    STEP_CALL,     /* targets = function(values) */
    STEP_STORE,    /* values[0] = values[1], or op=; values[2] is its slot in a log */
    STEP_IF,       /* if values[0]: body, else: otherwise */
    STEP_FOR,      /* in one thread: for targets in range(values): body */
    STEP_WHILE,    /* in one thread: while values[0]: body */
    STEP_BREAK,    /* of a loop in one thread */
    STEP_CONTINUE, /* of such a loop; outside one, it ends the item */
    STEP_RETURN,   /* values */
    STEP_FAIL,     /* text; values: at, attempt */
    STEP_YIELD,    /* to a fold: its operand. To a sort: the element, its key and `reverse` */
    STEP_SPACE,    /* `inner` has values[0] items here, each of which runs `body` */
    STEP_FETCH,    /* targets = what `stage` found */
    /* In a loop that one thread runs. A variable stands for the sort in progress. */
    STEP_TEMP,       /* targets = values[0] zeros */
    STEP_START_SORT, /* targets = `source`, of at most values[0] elements */
    STEP_PUT,        /* values: the element, its key, `reverse` and the sort */
    STEP_END_SORT    /* targets = the array; values: `reverse` and the sort */
} StepKind;

typedef enum Fetch {
    /* These two give an operand, and for some carries whether it replaces the variable. */
    FETCH_PREFIX, /* what earlier items of the same loop did to a carried variable */
    FETCH_TOTAL,  /* what a whole inner loop did to it */
    FETCH_BEFORE, /* what earlier items with the same key added to a keyed counter */
    FETCH_RESULT, /* of a sum, a product, `any` or `all` */
    FETCH_RANK,   /* of the winner of `min` or `max`, or -1 */
    FETCH_KEY,    /* of that winner */
    FETCH_ARRAY   /* a sorted list or a `temp` */
} Fetch;

struct Step {
    StepKind kind;
    Position position;
    VariableList targets;
    ExprList values;
    Operator op;
    const char *text;
    const Function *function;
    const Stmt *source;
    bool is_atomic;
    const Log *log;
    Steps body;
    Steps otherwise;
    Space *inner;
    Fetch fetch;
    Stage *stage; /* that a fetch reads, or that carries out a store, a failure or a yield */
    /* A step that cannot be run twice is run by `saver` alone, and other stages read `saved`. */
    Stage *saver;
    VariableList saved;

    int ordinal; /* its place in program order */
    int last;    /* the highest ordinal inside it */
    Space *space;
    Step *parent;
    Step *thread_loop; /* the outermost loop in one thread that holds it within its space */
};

typedef enum Layout {
    LAYOUT_NONE,     /* items have no flat index */
    LAYOUT_UNIFORM,  /* the host computes one trip count, which holds for every list */
    LAYOUT_MEASURED, /* an outer loop whose trip count is read back from the device */
    LAYOUT_RAGGED    /* a scan of the trip counts */
} Layout;

struct Space {
    int id;
    int depth; /* 0 for the root */
    Space *parent;
    Step *step;
    Stmt *source;        /* the loop, the fold, or what makes an array; NULL for the root */
    const Expr *covered; /* an element that its trip count keeps inside its array */
    bool is_speculative; /* C may stop short of some of its items, although nothing fails */
    Variable *rank;
    Variable *variable;       /* of the loop */
    const Expr *const *range; /* its start, stop and step */
    Stage *sizing;
    Layout layout;
};

typedef enum StageKind {
    STAGE_SIZE,    /* lays a space out */
    STAGE_TEMP,    /* allocates an array with an element for each item */
    STAGE_UNALIAS, /* copies an input that is also an output */
    STAGE_LOG,     /* reserves a log with a slot for each item */
    STAGE_APPLY,   /* applies it to its array */
    STAGE_COUNT,   /* sums outputs[0] over the items */
    STAGE_CARRY,   /* joins it by `op`; outputs[1], if there is one, says that it replaces what came
                      before */
    STAGE_FOLD,    /* folds what they yield */
    STAGE_SORT,    /* sorts it */
    STAGE_KEYED,   /* sums outputs[1] over the items that share outputs[0] */
    STAGE_COMMIT,  /* adds those sums to the array */
    STAGE_SAVE,    /* runs a step and saves its results */
    STAGE_CHECK,   /* finds the first failure */
    STAGE_STORE
} StageKind;

/* ROW(enumerator, whether it goes list by list, how `explain` says it) */
#define PRIMITIVES(ROW)                                                                            \
    ROW(PRIMITIVE_SIZE_ON_HOST, false, "on the host")                                              \
    ROW(PRIMITIVE_READ_SIZE, false, "one thread; waits for the size")                              \
    ROW(PRIMITIVE_SCAN_SIZES, true, "scan; waits for the size")                                    \
    ROW(PRIMITIVE_FILL, false, "fill")                                                             \
    ROW(PRIMITIVE_UNALIAS, false, "map, if the pointers are equal")                                \
    ROW(PRIMITIVE_RESERVE_LOG, false, "on the host")                                               \
    ROW(PRIMITIVE_APPLY_LAST, false, "sort unless keys are few, map; waits if stores are many")    \
    ROW(PRIMITIVE_APPLY_FOLD, false, "sort unless keys are few, fold; waits if stores are many")   \
    ROW(PRIMITIVE_CARRY, false, "scan")                                                            \
    ROW(PRIMITIVE_CARRY_LISTS, true, "expand, per-list scan")                                      \
    ROW(PRIMITIVE_ONE_THREAD, false, "one thread")                                                 \
    ROW(PRIMITIVE_MAP, false, "map")                                                               \
    ROW(PRIMITIVE_EXPAND, true, "expand")                                                          \
    ROW(PRIMITIVE_REDUCE, false, "reduce")                                                         \
    ROW(PRIMITIVE_REDUCE_LISTS, true, "per-list reduce")                                           \
    ROW(PRIMITIVE_SCAN, false, "scan")                                                             \
    ROW(PRIMITIVE_SCAN_LISTS, true, "expand, scan")                                                \
    ROW(PRIMITIVE_OF_READER, true, "by the stores that read it")                                   \
    ROW(PRIMITIVE_SORT, true, "expand, per-list sort")                                             \
    ROW(PRIMITIVE_SORT_FILTERED, true, "waits for the size; expand, per-list sort")                \
    ROW(PRIMITIVE_SORT_EXPAND, true,                                                               \
        "per-list sort; waits to learn of long lists, and at each step of sorting them")           \
    ROW(PRIMITIVE_KEYED, false, "map, count by key; waits for the range of the keys")              \
    ROW(PRIMITIVE_KEYED_LISTS, true, "expand, count by key; waits for the range of the keys")      \
    ROW(PRIMITIVE_COMMIT, false, "map")                                                            \
    ROW(PRIMITIVE_CHECK_ON_HOST, false, "on the host")                                             \
    ROW(PRIMITIVE_CHECK_ONCE, false, "one thread; waits for an error")                             \
    ROW(PRIMITIVE_CHECK_LOOP, false, "reduce; waits for an error")                                 \
    ROW(PRIMITIVE_CHECK_LISTS, true, "per-list reduce; waits for an error")                        \
    ROW(PRIMITIVE_GATE, false, "scan that stops at a failure; waits for an error")                 \
    ROW(PRIMITIVE_GATED_SCAN, false, "in the same pass")                                           \
    ROW(PRIMITIVE_GATED_MAP, false, "in the same pass")                                            \
    ROW(PRIMITIVE_OF_PRODUCER, false, "in the same pass")

#define ENUMERATOR(id, ...) id,
typedef enum Primitive {
    PRIMITIVES(ENUMERATOR)
} Primitive;
#undef ENUMERATOR

typedef struct Kept {
    bool *steps;         /* by ordinal */
    VariableSet outside; /* variables that the steps of enclosing spaces use */
    VariableSet inside;  /* those that an item's own steps use */
    VariableSet state;   /* those that pass from the former to the latter */
    int last;            /* the highest ordinal kept */
    bool uses_flat;      /* an item needs its flat index */
    bool on_device;      /* it reads memory or a rank, so the host cannot run it */
    bool reads_written;  /* it loads from an array that the kernel writes */
    bool uses_heap;      /* its one thread makes arrays */
} Kept;

typedef enum StageState {
    STAGE_UNUSED,
    STAGE_WANTED,
    STAGE_SCHEDULING,
    STAGE_SCHEDULED
} StageState;

struct Stage {
    StageKind kind;
    Primitive primitive;
    Space *space;
    Position position;
    int number; /* its place in the schedule, from 1 */
    StageState state;
    Kept kept;
    Stages needs;
    VariableList outputs; /* read when an item ends */
    Variable *subject;    /* the counter or the array that it is about */
    Step *site; /* of a check: its first `fail`, or the loop in one thread around that. Of a carry:
                   where it is set */
    Stage *input; /* a filtered sort's count of what it keeps; a commit's keyed sums */

    const Log *log;
    Operator op;
    Fold fold;
    ls_type operand; /* the narrowest type of what a fold folds, or of a sort's key */
    bool filtered;

    bool is_bounded;        /* its filter is tested on the winner alone */
    bool is_key_alone;      /* nothing reads where its winner is */
    const Expr *descending; /* of a sort by bytes */

    bool scanned;        /* items read the count, so it is a scan and not a reduction */
    bool harmless;       /* a check that is safe in every iteration, whatever fails before it */
    bool is_cut;         /* a failure may be known, and nothing after it may run */
    bool precedes_check; /* or is one, so a failure may come before any of its items */
    bool is_speculative; /* for that or another reason, it may load what C does not */
    bool ends_checks;    /* the call returns here if a failure is known */
    Stage *producer;     /* of a store stage that runs in this other stage's pass */
    Stage *consumer;     /* the stores in its sink */
    Stage *expansion;    /* an inner loop's stores, which run in the pass of this scan or sort */
    Stage *gate;         /* a check that runs in this stage's pass */
    Stage *follower; /* the next fold or store, which takes each list straight after this fold */
    bool follows;    /* it is such a stage */
    Stage *counter;  /* of an inner loop's stores: the count that they work out as they go */
    bool is_running; /* it is such a count, and itself gives only each list's total */

    bool saves_results; /* a later stage reads its results from scratch memory */
};

/* A loop that stays in one thread. */
typedef struct SerialLoop {
    const Stmt *loop;
    const char *why;
    const char *remedy; /* NULL if the spec marks it serial */
    const Space *around;
} SerialLoop;

typedef struct ParallelPlan {
    Function *function; /* the definition, with the planner's variables added */
    const Specialization *kernel;
    const ExprList *lengths; /* the declared ones, by argument, where they are at hand */
    Space *root;
    LIST(Space *) spaces;
    Steps steps; /* by ordinal */
    Stages schedule;
    LIST(SerialLoop) serial;
    Promises promises;
    bool has_guards;
} ParallelPlan;

/* Called, in steps, for the length of range(start, stop, step). */
extern const Function trip_count;

/* The type in which a key is compared: its narrowest, but a half's is float32. */
ls_type key_type(const Expr *key);

/* Rejects only a definition that is too large. */
const ParallelPlan *plan_definition(Workspace *workspace, const Specialization *kernel);
/* A shared function as steps for one thread. Only `function` and `root` are set. */
const ParallelPlan *plan_function(Workspace *workspace, const Function *function);

/* The outer loop that `space` lies in. */
const Space *outermost(const Space *space);
bool step_contains(const Step *outer, const Step *inner);
/* Whether `step` is in the `else` of its parent. */
bool step_is_otherwise(const Step *step);
/* Whether the stage reads the step's results from scratch memory instead of running it. */
bool stage_restores(const Stage *stage, const Step *step);
/* Whether the stage runs the step in iterations that C may never reach. */
bool step_is_guarded(const Stage *stage, const Step *step);
/* Whether such a step can load this element unguarded. */
bool is_safe_load(const ParallelPlan *plan, const Step *step, const Expr *element);
/* Of an argument or one of its rows; or NULL. */
const Expr *known_length(const ParallelPlan *plan, const Expr *array);
/* Whether it folds floats from left to right. */
bool keeps_order(const Stage *stage);
bool primitive_takes_lists(Primitive primitive);
/* Whether it runs steps, as opposed to moving memory alone. */
bool stage_has_steps(const Stage *stage);
/* Whether the stage delivers one value for each item of the enclosing space. */
bool stage_reduces(const Stage *stage);

#endif
