/* The draws of single numbers. */
#ifndef LOCKSTEP_HARNESS_INPUTS_SCALARS_H
#define LOCKSTEP_HARNESS_INPUTS_SCALARS_H

#include "harness/inputs/domains.h"

bool ls_draw_bool(ls_drawer *drawer);
int64_t ls_draw_int(ls_drawer *drawer, int64_t low, int64_t high);
int64_t ls_draw_length(ls_drawer *drawer, int64_t most);
int64_t ls_draw_bound(ls_drawer *drawer, ls_type type);
void ls_draw_grid(ls_drawer *drawer, int64_t *rows, int64_t *columns);
int64_t ls_draw_position(ls_drawer *drawer, int64_t below, bool wrap, bool faulty);
ls_value ls_draw_value(ls_drawer *drawer, ls_domain domain);

#endif
