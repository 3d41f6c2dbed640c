/* What the files of the CUDA emitter share.
 *
 * A specialization becomes a namespace that holds a frame and one list functor for each stage, and
 * an entry point that runs them. The frame has the arguments and all that stages leave for each
 * other; functors derive from it, so steps name both directly. The emitter's own names start with
 * `ls_`, which no variable of a spec keeps. */
#ifndef LOCKSTEP_CUDA_EMITTER_H
#define LOCKSTEP_CUDA_EMITTER_H

#include "cuda/plan/plan.h"
#include "specs/lang/probes.h"
#include "specs/lang/types.h"

typedef struct Emitter {
    Writer writer;
    Workspace *workspace;
    int spec_number;
    const Spec *spec;
    const Specialization *kernel;
    const ParallelPlan *plan;
    const char **names; /* of the plan's variables, by id */
    const Stage *stage; /* NULL in a shared function */
    const Step *step;   /* the one in hand */
    bool guards;        /* whether its loads are tested against their arrays' lengths */
    const char *leave;  /* the statement that ends the item in hand */
} Emitter;

#define PUT(emitter, ...) put(&(emitter)->writer, __VA_ARGS__)

/* expression.c */
void begin_plan(Emitter *emitter, const ParallelPlan *plan);
const char *name_of(const Emitter *emitter, const Variable *variable);
const char *cxx_type(const Emitter *emitter, Type type, bool is_written);
/* Where loads are guarded, a function that takes arrays has a second form. This gives the name, the
 * bracket and any first argument of that form. */
const char *cxx_call_start(const Emitter *emitter, const Function *function);
bool takes_arrays(const Function *function);
/* For the model's findings. */
const char *cxx_site(const Emitter *emitter, const Expr *place, Position position);
/* The Op of the primitives, on a widened type. */
const char *cxx_op(const Emitter *emitter, Operator op, ls_type type);
/* An array is a View. The result can stand as an operand without more brackets. */
const char *cxx_expr(const Emitter *emitter, const Expr *expr);
const char *cxx_bare(const Emitter *emitter, const Expr *expr);
/* Whether `cxx_unsettled` leaves out its last step. */
bool is_float_arithmetic(const Expr *expr);
/* Cheaper, where any NaN will do for another. */
const char *cxx_unsettled(const Emitter *emitter, const Expr *expr);
const char *cxx_pointer(const Emitter *emitter, const Expr *array);
const char *cxx_list(const Emitter *emitter, const ExprList *values);
const char *cxx_operation(const Emitter *emitter, Operator op, ls_type type, const char *left,
                          const char *right);

/* steps.c */
/* Twice the ordinal, which leaves room for a failure just before a step. */
int order_of_step(const Step *step);
/* Writes those of the first `count` steps that the stage keeps. Failures up to the ordinal
 * `*passed` are known not to have cut the item off. */
void put_steps(Emitter *emitter, const Steps *steps, int count, int *passed);
/* Starts on a step, after a test that no failure has cut it off. */
void begin_step(Emitter *emitter, const Step *step, int *passed);
/* Whether the stage guards any step. */
bool has_guards(const Emitter *emitter);

/* frame.c */
const char *layout_name(const Emitter *emitter, const Space *space);
const char *results_name(const Emitter *emitter, const Stage *stage);
const char *saved_name(const Emitter *emitter, const Step *step, const Variable *variable);
const char *flat_name(const Emitter *emitter, const Space *space);
const char *size_text(const Emitter *emitter, const Space *space);
const char *fold_type(const Emitter *emitter, const Stage *stage);
void put_frame(Emitter *emitter);

/* functor.c */
void put_functor(Emitter *emitter, const Stage *stage);
/* For each_callee, with an Emitter as `data`. */
void put_shared_function(const Function *function, void *data);
void put_guarded_function(const Function *function, void *data);

/* entry.c */
void put_entry(Emitter *emitter);

#endif
