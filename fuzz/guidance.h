/* What Lockstep knows about tapes, lent to a fuzzing engine: which cases count as new, and how to
 * change one. */
#ifndef LOCKSTEP_FUZZ_GUIDANCE_H
#define LOCKSTEP_FUZZ_GUIDANCE_H

#include "harness/inputs/drawer.h"

/* No fuzzed case is larger. It takes the largest that a check draws without a GPU. */
#define FUZZ_SIZE_CAP (INT64_C(1) << 18)

/* Feeds the case's size and shape classes to the engine, as extra counters. */
void count_shape(const ls_drawn *drawn);

/* Before a case: feeds the edges and comparisons of emulated device code, and the edges that a
 * callback notes, to the engine. It adds one to `*edges` for each edge that is new. */
void follow_interpreted_code(const ls_tape *tape, int64_t *edges);

/* Does nothing outside a turn. */
void count_edge(uint64_t edge);

/* Decides the poison and the model's order, so that a tape always means the same run. */
uint64_t tape_seed(const ls_tape *tape);

/* Changes the trailer or the first `used` bytes, which are all that the draws read, and drops the
 * rest. Any length and any value can come of it, and above all those of constants.h. */
void tape_mutate(ls_tape *tape, size_t used, uint64_t seed);

/* Makes a tape whose length is a constant that the library has newly compared with. Long cases are
 * too few to leave that to chance. Returns false, and leaves the tape, if all have been tried. */
bool tape_try_new_length(ls_tape *tape, uint64_t seed);

#endif
