// The primitives that take arrays instead of functors, and so are compiled only once. See also
// sorts.h.
#ifndef LOCKSTEP_PRIMITIVES_COMPILED_H
#define LOCKSTEP_PRIMITIVES_COMPILED_H

#include "lockstep/primitives/call.h"

namespace ls {
inline namespace LS_BACK_END {

struct Bytes {
    const uint8_t *data;
    int64_t length;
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

// Replaces each of n values by the wrapping sum of those before it. The total goes to values[n].
void scan_in_place(Call &call, int64_t *values, int64_t n);

} // namespace LS_BACK_END
} // namespace ls

#endif
