/* Keeps sizes within the scalar arguments that they end up in.
 *
 * Only `given` knows where a size goes, and tells of each value that is too large for its scalar.
 * That may be no size at all but a value that is meant to wrap. So the case is first drawn with
 * every size 0, and what overflows even then is let wrap. For any other value the case is drawn
 * again under a ceiling on its sizes, lowered in proportion, until all fit. */
#include "harness/inputs/sparse.h"

#define MOST_LOWERINGS 64

int64_t ls_under_ceiling(ls_drawer *drawer, int64_t size) {
    ls_ceiling *ceiling = &drawer->ceiling;
    size = ls_min(size, ceiling->pass == LS_PASS_PROBE ? 0 : ceiling->most);
    ceiling->largest = ls_max(ceiling->largest, size);
    return size;
}

static bool is_meant_to_wrap(const ls_ceiling *ceiling, int64_t value) {
    for (int i = 0; i < ceiling->wrapping_count; i++) {
        if (ceiling->wrapping[i] == value) {
            return true;
        }
    }
    return false;
}

bool ls_drawer_overflow(ls_drawer *drawer, int64_t value, int64_t highest) {
    ls_ceiling *ceiling = &drawer->ceiling;
    if (ceiling->pass == LS_PASS_PROBE) {
        if (ceiling->wrapping_count < LS_MAX_ARGUMENTS) {
            ceiling->wrapping[ceiling->wrapping_count++] = value;
        }
        return false;
    }
    if (ceiling->largest == 0 || is_meant_to_wrap(ceiling, value)) {
        return false;
    }
    if (ceiling->pass == LS_PASS_FITTING) {
        highest = drawer->extent > 0 ? ls_sparse_limit(highest) : highest;
        /* A size that is greater than the value may be some other one. */
        int64_t size = ls_min(ceiling->largest, value);
        int64_t scaled = (int64_t)((__int128)size * highest / value);
        /* A value that hardly follows the size must not take for ever. */
        int64_t step = ceiling->lowerings == 0 ? 1 : 1 + size / 16;
        ceiling->most = ++ceiling->lowerings < MOST_LOWERINGS ? ls_min(scaled, size - step) : 0;
    }
    ceiling->overflowed = true;
    return true;
}

bool ls_drawer_again(ls_drawer *drawer) {
    ls_ceiling ceiling = drawer->ceiling;
    if (!ceiling.overflowed && ceiling.pass != LS_PASS_PROBE) {
        return false;
    }
    ceiling.pass = ceiling.pass == LS_PASS_FIRST ? LS_PASS_PROBE : LS_PASS_FITTING;
    ceiling.overflowed = false;
    ceiling.largest = 0;
    ls_drawer_start(drawer, drawer->tape, drawer->size_cap);
    drawer->ceiling = ceiling;
    drawer->drawn.size = ls_under_ceiling(drawer, drawer->drawn.size);
    drawer->drawn.lowered = ceiling.lowerings > 0;
    return true;
}
