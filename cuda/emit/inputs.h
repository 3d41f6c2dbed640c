/* What the items of a loop load, which decides how a primitive goes through them. */
#ifndef LOCKSTEP_CUDA_EMIT_INPUTS_H
#define LOCKSTEP_CUDA_EMIT_INPUTS_H

#include "cuda/emit/emitter.h"

/* One element of each array that an item of the stage in hand loads. It is large if the item has a
 * loop. */
int input_bytes(const Emitter *emitter);
/* Whether the stage in hand, which is the sink of a scan, loads an input that the scan does. */
bool recalls_inputs(const Emitter *emitter);
/* Whether the stage runs in the scan of an outer loop, so that its State can point to an
 * ls::Remembered. */
bool remembers_inputs(const Stage *stage);
/* The place there of an element that the step in hand loads unguarded, or -1. */
int remembered_slot(const Emitter *emitter, const Expr *element);
/* In the sink of a counter's scan: whether the step is all that an item adds to the counter, or an
 * `if` whose condition says whether it adds 1. Either can use the amount that is remembered. */
bool adds_remembered_amount(const Emitter *emitter, const Step *step);
bool tests_remembered_amount(const Emitter *emitter, const Step *step);

#endif
