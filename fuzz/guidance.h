/* What Lockstep knows about tapes, lent to a fuzzing engine: which cases count as new, and how to
 * change one. */
#ifndef LOCKSTEP_FUZZ_GUIDANCE_H
#define LOCKSTEP_FUZZ_GUIDANCE_H

#include "harness/inputs/drawer.h"

/* No fuzzed case is larger. It takes the largest that a check draws without a GPU. */
#define FUZZ_SIZE_CAP (INT64_C(1) << 18)

/* Feeds the case's size and shape classes to the engine, as extra counters. */
void count_shape(const ls_drawn *drawn);

/* Decides the poison and the model's order, so that a tape always means the same run. */
uint64_t tape_seed(const ls_tape *tape);

/* Changes the first `used` bytes, which are all that the draws read, and drops the rest. */
void tape_mutate(ls_tape *tape, size_t used, uint64_t seed);

#endif
