// The primitives that sort. They take arrays instead of functors, and so are compiled only once.
#ifndef LOCKSTEP_PRIMITIVES_SORTS_H
#define LOCKSTEP_PRIMITIVES_SORTS_H

#include "lockstep/primitives/compiled.h"

namespace ls {
inline namespace LS_BACK_END {

// Reorders each list's payload, stably, so that the low `key_bits` of its keys ascend. `first`
// holds lists + 1 non-decreasing bounds from 0 to `total`. The keys are destroyed.
void sort_lists(Call &call, int64_t lists, const int64_t *first, int64_t total, uint64_t *keys,
                int key_bits, uint64_t *payload);

// The same in lexicographic order, where a proper prefix is the lesser. Ties keep their order in
// both directions.
void sort_lists_by_bytes(Call &call, int64_t lists, const int64_t *first, int64_t total,
                         Bytes *keys, bool descending, uint64_t *payload);

// before[k] is the wrapping sum of the amounts of earlier items with the same key, and last[k] says
// that no later item has that key. The four arrays do not overlap. With many items it waits, to
// learn how wide the keys are.
void keyed_scan(Call &call, int64_t n, const int64_t *keys, const int64_t *amounts, int64_t *before,
                bool *last);

// Sorts n addresses, stably, and gives each one's former position. Each is 0 or a multiple of
// `alignment`. With many it waits, to learn how far apart they lie.
void sort_addresses(Call &call, int64_t n, uint64_t *addresses, size_t alignment,
                    uint64_t *positions);

LS_FN uint64_t low_bits_mask(int bits) {
    return bits >= 64 ? ~uint64_t{0} : bits <= 0 ? 0 : (uint64_t{1} << bits) - 1;
}

struct ScalarOrder {
    using Key = uint64_t;
    uint64_t mask;
    LS_FN bool operator()(uint64_t a, uint64_t b) const {
        return (a & mask) < (b & mask);
    }
};

} // namespace LS_BACK_END
} // namespace ls

#endif
