// The sort of lists that are too long for sort_short. It takes arrays, and so is compiled only
// once.
#ifndef LOCKSTEP_PRIMITIVES_SORT_KEYS_H
#define LOCKSTEP_PRIMITIVES_SORT_KEYS_H

#include "lockstep/primitives/call.h"

namespace ls {
inline namespace LS_BACK_END {

// A word for each key, which moves with it.
struct Tags {
    uint32_t *words;
    bool are_given; // if not, each starts as the low 32 bits of its position
};

// Sorts each list's keys. `first` holds lists + 1 non-decreasing bounds from 0 to `total`. With
// tags it reorders only those, stably, and destroys the keys. A list must have fewer than 2^32
// elements. It waits.
void sort_keys(Call &call, int64_t lists, const int64_t *first, int64_t total, uint32_t *keys,
               Tags tags);
void sort_keys(Call &call, int64_t lists, const int64_t *first, int64_t total, uint64_t *keys,
               Tags tags);

struct Piece {
    int64_t begin, length;
};

// On CUDA alone. Copies n values of 4 or 8 bytes, in the order of their keys and stably, and gives
// the piece of each of the 256 keys. `keys` is scratch memory, and 0 < n < 2^32.
const Piece *group_by_key(Call &call, int64_t n, uint8_t *keys, void *values, size_t size,
                          void *grouped);

} // namespace LS_BACK_END
} // namespace ls

#endif
