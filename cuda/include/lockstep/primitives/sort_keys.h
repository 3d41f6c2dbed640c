// The sort of lists that are too long for sort_short. It takes arrays, and so is compiled only
// once.
#ifndef LOCKSTEP_PRIMITIVES_SORT_KEYS_H
#define LOCKSTEP_PRIMITIVES_SORT_KEYS_H

#include "lockstep/primitives/call.h"

namespace ls {
inline namespace LS_BACK_END {

// Sorts each list's keys. `first` holds lists + 1 non-decreasing bounds from 0 to `total`. With
// `origins` it destroys the keys, and gives the low 32 bits of the position that each came from,
// ties in order. A list must have fewer than 2^32 elements. It waits.
void sort_keys(Call &call, int64_t lists, const int64_t *first, int64_t total, uint32_t *keys,
               uint32_t *origins);
void sort_keys(Call &call, int64_t lists, const int64_t *first, int64_t total, uint64_t *keys,
               uint32_t *origins);

} // namespace LS_BACK_END
} // namespace ls

#endif
