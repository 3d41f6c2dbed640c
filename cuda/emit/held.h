/* Items that hand their stores to the primitive, which can then issue the loads of several items
 * before it makes any store. lockstep/primitives/held.h has the other side. */
#ifndef LOCKSTEP_CUDA_EMIT_HELD_H
#define LOCKSTEP_CUDA_EMIT_HELD_H

#include "cuda/emit/emitter.h"

/* Whether the items of the stage in hand, which may be NULL, do so. */
bool holds_stores(const Emitter *emitter);
/* The type `ls_Stores`, which they return. */
void put_stores_type(Emitter *emitter);
/* The member of that type which takes this store. */
const char *held_name(const Emitter *emitter, const Step *store);

#endif
