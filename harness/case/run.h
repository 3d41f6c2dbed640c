/* The ls_run that checked code is lent: memory and steps within a budget, and a way out. */
#ifndef LOCKSTEP_CASE_RUN_H
#define LOCKSTEP_CASE_RUN_H

#include <setjmp.h>

#include "base/region.h"
#include "base/sparse.h"
#include "harness/inputs/drawer.h"

typedef struct Budget {
    int64_t steps; /* for each block of the spec */
    size_t bytes;
} Budget;

/* About a second's worth. */
#define PATIENT_STEPS (INT64_C(1) << 29)
#define PATIENT_BYTES ((size_t)1 << 28)

/* For a case that has about `size` lists or elements. */
Budget budget_for_size(int64_t size);

typedef enum Effort {
    EFFORT_USUAL,
    EFFORT_PATIENT, /* at least the steps and bytes above */
    EFFORT_LEAN     /* only enough for a definition that is linear */
} Effort;

Budget budget_with_effort(int64_t size, Effort effort);

typedef enum RunEnd {
    RUN_FINISHED,
    RUN_STOPPED, /* by a fault of the spec; see `stop` */
    RUN_OVER_BUDGET
} RunEnd;

typedef struct Stop {
    ls_stop why;
    ls_place place;
    int64_t first;
    int64_t second;
} Stop;

typedef void DrawFunction(ls_run *run, ls_draw which, ls_type type, const ls_value *parameters,
                          ls_value *results);

typedef struct Run {
    ls_run lent;
    ls_drawer drawer;
    int64_t content_width; /* of the last draw_content, or 0 */
    Stop stop;
    Budget budget;
    Region memory;
    Workspace *sparse_owner;
    Stretches sparse; /* the addresses of its sparse arrays */
    size_t used;
    size_t touched; /* the memory past this point still holds zeros */
    void *context;  /* for the use of a block */
    RunEnd end;
    jmp_buf escape;
} Run;

/* Starts a case, and frees the last one's memory. All zeros is a Run that has not started. */
void run_start(Run *run, Budget budget);
void run_free(Run *run);

/* Calls `block` with a full budget of steps. */
RunEnd run_block(Run *run, void (*block)(Run *));

/* Memory that is not zeroed, at an address of its own even when empty. Only inside run_block. */
void *run_take(Run *run, int64_t count, size_t element_size);

bool run_holds_sparse(const Run *run, const void *address);

/* Why the run stopped, as "FILE:LINE: cause". */
void run_describe_stop(const Run *run, char *text, size_t capacity);

#endif
