/* The draw_* functions behind ls_run.draw.
 *
 * A harness starts a drawer for each case and forwards every draw to it. A drawer owns nothing, so
 * a draw may be abandoned when `run->allocate` does not return. */
#ifndef LOCKSTEP_HARNESS_INPUTS_DRAWER_H
#define LOCKSTEP_HARNESS_INPUTS_DRAWER_H

#include "harness/inputs/header.h"
#include "harness/inputs/trailer.h"
#include "lockstep/kernel.h"

/* Classes of input that a case may fall into; a fuzzer can count them as coverage. */
typedef enum ls_class {
    LS_CLASS_NO_LISTS,
    LS_CLASS_ONLY_EMPTY_LISTS,
    LS_CLASS_EMPTY_FIRST,
    LS_CLASS_EMPTY_LAST,
    LS_CLASS_EMPTY_RUN,
    LS_CLASS_EMPTY_AT_TILE_EDGE,
    LS_CLASS_MORE_LISTS_THAN_ELEMENTS,
    LS_CLASS_LIST_ACROSS_TILES,
    LS_CLASS_LIST_ENDS_AT_TILE_EDGE,
    LS_CLASS_GIANT_AMONG_TINY,
    LS_CLASS_EQUAL_LENGTHS,
    LS_CLASS_LENGTH_AT_BOUNDARY,
    LS_CLASS_COUNT_AT_BOUNDARY,
    LS_CLASS_OFFSET_ABOVE_ZERO,
    LS_CLASS_FAR_POSITIONS,
    LS_CLASS_RANGES_OVERLAP,
    LS_CLASS_RANGES_WITH_GAPS,
    LS_CLASS_RANGES_OUT_OF_ORDER,
    LS_CLASS_UNUSED_CONTENT,
    LS_CLASS_ALL_MISSING,
    LS_CLASS_SOME_MISSING,
    LS_CLASS_ONE_FAULT,
    LS_CLASS_SEVERAL_FAULTS,
    LS_CLASS_EQUAL_LISTS,
    LS_CLASS_PLANTED_VALUE,
    LS_CLASS_PLANTED_AT_TILE_EDGE,
    LS_CLASS_PLANTED_NAN,
    LS_CLASS_COUNT
} ls_class;

#define LS_MOST_SLOTS 48
#define LS_MOST_ENDS 32
/* The draws leave a sparse array zero but for this many elements at each end. */
#define LS_SPARSE_EDGE 32768

/* The part of the tape that one draw read. */
typedef struct ls_slot {
    uint16_t start;
    uint16_t length;
    uint16_t pairs;  /* where its bytes for single elements begin; start + length if it has none */
    uint16_t stride; /* bytes of pairs for each of `count` */
    int64_t count;   /* the lists or elements that it drew */
} ls_slot;

/* What the draws of a case did. It holds no pointers, so a worker can hand it to its parent. */
typedef struct ls_drawn {
    int64_t size;     /* the tape's size after the cap; budgets should be in proportion to it */
    int64_t elements; /* in all the arrays drawn, plus the lengths drawn */
    int64_t longest;  /* of the case's arrays, if the harness tells the shrinker; else 0 */
    uint64_t classes; /* bit c is set for each ls_class c that was hit */
    size_t used;      /* bytes of the header and the slots that were read */
    bool sparse;      /* an array came from `allocate_sparse` */
    bool lowered;     /* the sizes were lowered to fit the scalar arguments */
    int slot_count;   /* of the first LS_MOST_SLOTS draws */
    ls_slot slots[LS_MOST_SLOTS];
    int end_count;
    ls_pin ends[LS_MOST_ENDS]; /* would draw an element at either end of a long array again */
} ls_drawn;

typedef enum ls_pass {
    LS_PASS_FIRST,
    LS_PASS_PROBE,
    LS_PASS_FITTING
} ls_pass;

/* See ceiling.c. */
typedef struct ls_ceiling {
    ls_pass pass;
    int64_t most;
    int64_t largest; /* of the sizes in this pass */
    bool overflowed;
    int lowerings;
    int wrapping_count;
    int64_t wrapping[LS_MAX_ARGUMENTS];
} ls_ceiling;

typedef struct ls_drawer {
    ls_drawn drawn;
    /* The rest is private to the draws. */
    const ls_tape *tape;
    ls_header header;
    ls_trailer trailer;
    int64_t size_cap;
    int64_t extent; /* 0 unless the case is sparse */
    ls_ceiling ceiling;
    ls_run *run;
    int64_t draws;
    int64_t array_draws;
    int64_t exact_draws;
    int size_draws;
    int fault_draws;
    int64_t last_length;
} ls_drawer;

/* `tape` must outlive the draws. A `size_cap` of 0 means none, which suits only scheduled tapes:
 * arbitrary bytes can ask for LS_LARGEST_SIZE. Under a cap, a sparse tape gives a small case. */
void ls_drawer_start(ls_drawer *drawer, const ls_tape *tape, int64_t size_cap);

/* Does the work of ls_run.draw, and takes all its memory from `run`. */
void ls_drawer_draw(ls_drawer *drawer, ls_run *run, ls_draw which, ls_type type,
                    const ls_value *parameters, ls_value *results);

/* Does the work of ls_run.overflow. If it returns true, the caller must abandon `given`. */
bool ls_drawer_overflow(ls_drawer *drawer, int64_t value, int64_t highest);

/* To be asked whenever `given` has ended, in any way. If it returns true, that run counts for
 * nothing, and the drawer is ready for another. */
bool ls_drawer_again(ls_drawer *drawer);

#endif
