/* The draws of offsets and of ranges. */
#ifndef LOCKSTEP_HARNESS_INPUTS_LISTS_H
#define LOCKSTEP_HARNESS_INPUTS_LISTS_H

#include "harness/inputs/drawer.h"

/* The parameters of draw_offsets and draw_ranges; see docs/spec-language.md. */
typedef struct ls_list_request {
    ls_type type;
    int64_t lists;
    int64_t shortest;
    int64_t longest;
    int64_t within;
    bool from_zero;
    bool faulty;
    bool far;
    bool vast;
} ls_list_request;

typedef struct ls_ranges {
    ls_array starts;
    ls_array stops;
    int64_t content;
} ls_ranges;

ls_array ls_draw_offsets(ls_drawer *drawer, const ls_list_request *request);
ls_ranges ls_draw_ranges(ls_drawer *drawer, const ls_list_request *request);

/* The greatest position or length drawn for `type`. Two of them can be added in an int64. */
int64_t ls_farthest(ls_type type);

/* 2^31, 2^32 or another place where a narrower type would go wrong, and at most `most`. */
int64_t ls_far_mark(int64_t most, unsigned choice);

#endif
