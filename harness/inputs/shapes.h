/* The lengths of a draw's lists, which offsets and ranges then lay out. */
#ifndef LOCKSTEP_HARNESS_INPUTS_SHAPES_H
#define LOCKSTEP_HARNESS_INPUTS_SHAPES_H

#include "harness/inputs/slots.h"

/* The end of a slot. The `detail` of a pair is a list's length, and its `kind` is left to the
 * arrangement. */
typedef struct ls_shape_bytes {
    uint8_t size;
    uint8_t shape;
    uint8_t detail;
    ls_pair seed;
    ls_pair pairs[LS_PAIRS];
} ls_shape_bytes;

/* Where these cannot all be met, `lists` and `room` come first. */
typedef struct ls_shape_limits {
    int64_t lists; /* negative: any number */
    int64_t shortest;
    int64_t longest; /* negative: any length */
    int64_t room;    /* the greatest total */
    bool fill;       /* the total should be `room`, which then stands for the case's size */
} ls_shape_limits;

typedef struct ls_lengths {
    int64_t *of; /* has room for one more */
    int64_t count;
    int64_t total;
} ls_lengths;

ls_shape ls_choose_shape(const ls_drawer *drawer, uint8_t byte);
bool ls_shape_counts_lists(ls_shape shape);

ls_lengths ls_draw_lengths(ls_drawer *drawer, const ls_shape_bytes *bytes, ls_shape_limits limits);

#endif
