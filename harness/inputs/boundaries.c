#include "harness/inputs/boundaries.h"

#include <string.h>

#include "harness/inputs/random.h"

#define COMMON_BOUNDARIES 32, 256, 1024, 4096, 65536

/* A size that is listed twice is drawn twice as often. 512 is the block of many other kernels. */
static const int boundaries[] = {COMMON_BOUNDARIES, 512, LS_TILE_SIZES};
_Static_assert(LS_LENGTH_OF(boundaries) <= LS_MOST_BOUNDARIES, "raise LS_MOST_BOUNDARIES");

int ls_list_boundaries(int64_t sizes[LS_MOST_BOUNDARIES]) {
    int count = 0;
    for (int i = 0; i < LS_LENGTH_OF(boundaries); i++) {
        int at = count;
        while (at > 0 && sizes[at - 1] > boundaries[i]) {
            at--;
        }
        if (at == 0 || sizes[at - 1] != boundaries[i]) {
            memmove(&sizes[at + 1], &sizes[at], (size_t)(count++ - at) * sizeof *sizes);
            sizes[at] = boundaries[i];
        }
    }
    return count;
}

bool ls_is_common_boundary(int64_t size) {
    static const int64_t common[] = {COMMON_BOUNDARIES};
    for (int i = 0; i < LS_LENGTH_OF(common); i++) {
        if (common[i] == size) {
            return true;
        }
    }
    return false;
}

int64_t ls_boundary_up_to(int64_t most, unsigned choice) {
    int64_t fitting[LS_LENGTH_OF(boundaries)];
    int64_t greatest = 0;
    unsigned count = 0;
    for (int i = 0; i < LS_LENGTH_OF(boundaries); i++) {
        if (boundaries[i] <= most) {
            fitting[count++] = boundaries[i];
            greatest = ls_max(greatest, boundaries[i]);
        }
    }
    if (count == 0) {
        return 2 + choice % 3;
    }
    return choice % 4 == 3 ? greatest : fitting[choice / 4 % count];
}

bool ls_is_beside_boundary(int64_t size) {
    for (int i = 0; i < LS_LENGTH_OF(boundaries); i++) {
        if (size >= boundaries[i] - 1 && size <= boundaries[i] + 1) {
            return true;
        }
    }
    return false;
}
