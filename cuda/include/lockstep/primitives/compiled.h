// The primitives that take arrays instead of functors, and so are compiled only once.
#ifndef LOCKSTEP_PRIMITIVES_COMPILED_H
#define LOCKSTEP_PRIMITIVES_COMPILED_H

#include "lockstep/primitives/call.h"

namespace ls {
inline namespace LS_BACK_END {

struct Bytes {
    const uint8_t *data;
    int64_t length;
};

// Replaces each of n values by the wrapping sum of those before it. The total goes to values[n].
void scan_in_place(Call &call, int64_t *values, int64_t n);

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

struct BytesOrder {
    using Key = Bytes;
    bool descending;
    LS_FN bool operator()(Bytes a, Bytes b) const {
        const int64_t common = a.length < b.length ? a.length : b.length;
        for (int64_t i = 0; i < common; i++) {
            if (a.data[i] != b.data[i]) {
                return (a.data[i] < b.data[i]) != descending;
            }
        }
        return descending ? b.length < a.length : a.length < b.length;
    }
};

} // namespace LS_BACK_END
} // namespace ls

#endif
