/* Where odd values and faults are planted. */
#ifndef LOCKSTEP_HARNESS_INPUTS_SPOTS_H
#define LOCKSTEP_HARNESS_INPUTS_SPOTS_H

#include "harness/inputs/slots.h"

#define LS_MOST_SPOTS 8

typedef struct ls_spot_bytes {
    uint8_t kind;
    ls_pair where;
} ls_spot_bytes;

/* Distinct positions, in increasing order. */
typedef struct ls_spots {
    int count;
    int64_t at[LS_MOST_SPOTS];
} ls_spots;

/* Positions in [begin, end). */
ls_spots ls_place_spots(ls_spot kind, ls_pair where, int64_t begin, int64_t end);

/* The positions below `count` at which a faulty draw goes wrong. In most cases there are none. */
ls_spots ls_place_faults(ls_drawer *drawer, ls_spot_bytes bytes, int64_t count);

#endif
