/* The draws of arrays of values. */
#ifndef LOCKSTEP_HARNESS_INPUTS_PATTERNS_H
#define LOCKSTEP_HARNESS_INPUTS_PATTERNS_H

#include "harness/inputs/domains.h"

/* `count` values, which belong to no lists. `faulty` is for subscripts. */
ls_array ls_draw_array(ls_drawer *drawer, ls_domain domain, int64_t count, bool faulty);

/* `width` values for each position up to the last of the int64 `offsets`. */
ls_array ls_draw_content(ls_drawer *drawer, ls_domain domain, ls_array offsets, int64_t width);

ls_array ls_draw_permutation(ls_drawer *drawer, ls_type type, int64_t count);

#endif
