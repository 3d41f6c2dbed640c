/* A definition as a sequence of parallel stages.
 *
 * Each loop that runs in parallel is a *space*, whose *items* are its iterations across all the
 * iterations of the loops around it; the code outside any loop is the root, a space of one item. An
 * item has a rank in its own loop and, once the space is laid out, a flat index among all items.
 *
 * The definition is lowered to *steps* in which nothing is carried from item to item: a counter, a
 * fold or a sort has become a fetch of what some stage left in scratch memory. A *stage* visits the
 * items of one space for one purpose, and runs only the steps that this purpose needs, its *slice*.
 * That includes steps of the spaces around it, so stages recompute rather than pass values on. */
#ifndef LOCKSTEP_CUDA_PLAN_H
#define LOCKSTEP_CUDA_PLAN_H

#include "cuda/plan/variables.h"
#include "specs/lang/spec.h"

typedef struct Step Step;
typedef struct Space Space;
typedef struct Stage Stage;
typedef LIST(Step *) Steps;
typedef LIST(Stage *) Stages;

typedef enum StepKind {
    STEP_ASSIGN,   /* targets = values[0] */
    STEP_CALL,     /* targets = function(values) */
    STEP_STORE,    /* values[0] = values[1], or op= */
    STEP_IF,       /* if values[0]: body, else: otherwise */
    STEP_FOR,      /* in one thread: for targets in range(values): body */
    STEP_WHILE,    /* in one thread: while values[0]: body */
    STEP_BREAK,    /* of a loop in one thread */
    STEP_CONTINUE, /* of such a loop; outside one, it ends the item */
    STEP_RETURN,   /* values */
    STEP_FAIL,     /* text; values: at, attempt */
    STEP_YIELD,    /* to a fold: its operand. To a sort: the element, its key and `reverse` */
    STEP_SPACE,    /* `inner` has values[0] items here, each of which runs `body` */
    STEP_FETCH     /* targets = what `stage` found */
} StepKind;

typedef enum Fetch {
    FETCH_PREFIX, /* what earlier items of the same loop added to a counter */
    FETCH_TOTAL,  /* what a whole inner loop added to it */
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
    const Stmt *source; /* the loop, fold or `temp`; NULL for the root */
    Variable *rank;
    Variable *variable; /* of the loop */
    Stage *sizing;
    Layout layout;
};

typedef enum StageKind {
    STAGE_SIZE,   /* lays a space out */
    STAGE_TEMP,   /* allocates an array with an element for each item */
    STAGE_COUNT,  /* sums outputs[0] over the items */
    STAGE_FOLD,   /* folds what they yield */
    STAGE_SORT,   /* sorts it */
    STAGE_KEYED,  /* sums outputs[1] over the items that share outputs[0] */
    STAGE_COMMIT, /* adds those sums to the array */
    STAGE_SAVE,   /* runs a step and saves its results */
    STAGE_CHECK,  /* finds the first failure */
    STAGE_STORE
} StageKind;

typedef struct Slice {
    bool *kept;          /* by ordinal */
    VariableSet outside; /* variables that the steps of enclosing spaces use */
    VariableSet inside;  /* those that an item's own steps use */
    VariableSet state;   /* those that pass from the former to the latter */
    int last;            /* the highest ordinal kept */
    bool uses_flat;      /* an item needs its flat index */
    bool on_device;      /* it reads memory or a rank, so the host cannot run it */
    bool reads_written;  /* it loads from an array that the kernel writes */
} Slice;

typedef enum Progress {
    STAGE_UNUSED,
    STAGE_WANTED,
    STAGE_SCHEDULING,
    STAGE_SCHEDULED
} Progress;

struct Stage {
    StageKind kind;
    Space *space;
    Position position;
    int number; /* its place in the schedule, from 1 */
    Progress progress;
    Slice slice;
    Stages needs;
    VariableList outputs; /* read when an item ends */
    Variable *subject;    /* the counter or the array that it is about */
    Step *site;           /* of a check: its first `fail`, or the loop in one thread around that */
    Stage *helper;        /* a filtered sort's count of what it keeps; a commit's keyed sums */

    Fold fold;
    ls_type operand; /* the narrowest type of what a fold folds, or of a sort's key */
    bool filtered;
    bool drops_nan;         /* its filter lets no NaN key pass */
    bool is_bounded;        /* its filter is tested on the winner alone */
    const Expr *descending; /* of a sort by bytes */

    bool scanned;     /* items read the count, so it is a scan and not a reduction */
    bool harmless;    /* a check that is safe in every iteration, whatever fails before it */
    bool is_cut;      /* a failure may be known, and nothing after it may run */
    bool ends_checks; /* the call returns here if a failure is known */
    Stage *producer;  /* of a store stage that runs in this other stage's pass */
    Stage *consumer;  /* the stores in its sink */
    Stage *expansion; /* an inner loop's stores, which run in the pass of this scan or sort */
    Stage *gate;      /* a check that runs in this stage's pass */
    bool is_gate;
    bool keeps; /* a later stage reads its results from scratch memory */
};

/* A loop that stays in one thread. */
typedef struct Confined {
    const Stmt *loop;
    const char *why;
    const Space *around;
} Confined;

typedef struct ParallelPlan {
    Function *function; /* the definition, with the planner's variables added */
    Space *root;
    LIST(Space *) spaces;
    Steps steps; /* by ordinal */
    Stages schedule;
    LIST(Confined) confined;
} ParallelPlan;

/* Called, in steps, for the length of range(start, stop, step). */
extern const Function trip_count;

/* Rejects a definition that cannot run in parallel. */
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
/* Whether it is a check of scalars alone, which needs no launch. */
bool stage_is_on_host(const Stage *stage);
/* Whether the stage goes over flat indexes, as opposed to list by list. */
bool stage_is_flat(const Stage *stage);
/* Whether the stage delivers one value for each item of the enclosing space. */
bool stage_reduces(const Stage *stage);
/* Whether it is a sort that gives each list straight to the stores, and keeps nothing. */
bool stage_hands_over_lists(const Stage *stage);

#endif
