/* The sizes at which parallel code changes its ways: warps, blocks, tiles, and narrow counters. */
#ifndef LOCKSTEP_HARNESS_INPUTS_BOUNDARIES_H
#define LOCKSTEP_HARNESS_INPUTS_BOUNDARIES_H

#include <stdbool.h>
#include <stdint.h>

#include "lockstep/tiles.h"

#define LS_MOST_BOUNDARIES 32

/* Lists each boundary once, in increasing order, and returns how many there are. */
int ls_list_boundaries(int64_t sizes[LS_MOST_BOUNDARIES]);

/* Whether it matters to any implementation, as opposed to being a tile size of ours alone. */
bool ls_is_common_boundary(int64_t size);

/* A boundary that is at most `most`, often the greatest; if there is none, a number from 2 to 4. */
int64_t ls_boundary_up_to(int64_t most, unsigned choice);

bool ls_is_beside_boundary(int64_t size);

/* Whether some tile size could put an edge just before `position`. */
static inline bool ls_is_tile_edge(int64_t position) {
    return position > 0 && position % LS_WARP == 0;
}

#endif
