/* The themes of the cases that cost too much to leave to chance. */
#ifndef LOCKSTEP_HARNESS_INPUTS_AIMS_H
#define LOCKSTEP_HARNESS_INPUTS_AIMS_H

#include "harness/inputs/header.h"
#include "harness/inputs/trailer.h"

/* Themes as in ls_header; 0 leaves the choice to each draw. */
typedef struct ls_aim {
    int64_t size; /* in a list for a boundary, it is added to that */
    uint8_t shape;
    uint8_t pattern;
    uint8_t palette;
    uint8_t spot;
    uint8_t faults;
    /* It is run with the focus on each of this many of the size draws, one by one. A spec that has
     * fewer gets a small case. 0 puts the focus on all at once. */
    int focuses;
    uint8_t
        planted; /* which of a type's limits goes at the `spot`, or is the constant; 0 for any */
    /* As in ls_trailer. */
    bool rough;
    bool shared;
    int64_t extent;
} ls_aim;

typedef struct ls_aims {
    const ls_aim *items;
    int count;
} ls_aims;

extern const ls_aims ls_thorough_aims; /* around a boundary */
extern const ls_aims ls_brief_aims;    /* around a boundary that is costly, or only ours */
extern const ls_aims ls_large_aims;
extern const ls_aims ls_gpu_aims;
extern const ls_aims ls_length_aims; /* for each of the ordinary lengths */
extern const ls_aims ls_power_aims;  /* on and beside a power of two or of ten */
extern const ls_aims ls_costly_power_aims;
extern const ls_aim ls_many_lists_aim;
extern const ls_aim ls_tiles_aim;
extern const ls_aims ls_sparse_aims;
extern const ls_aim ls_huge_aim;

/* A sweep tries each palette, pattern, odd value, shape and kind of fault once, for the kernel that
 * mishandles one of them only on the path that it takes past some size. */
extern const int ls_sweep_length;
ls_aim ls_sweep_aim(int index);

#endif
