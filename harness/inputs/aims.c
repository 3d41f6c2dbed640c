/* A fault at a tile's edge shows only if the answer depends on what lies there. So each size is
 * tried with the one deciding element last (it may be dropped) and early (its carry may be lost),
 * as a peak and as a pit, and with noise, on which every partial sum and count differs. */
#include "harness/inputs/aims.h"

#include "harness/inputs/random.h"

#define SHAPE(name) .shape = LS_THEME(LS_SHAPE_##name)
#define FAULTS(name) .faults = LS_THEME(LS_SPOT_##name)
#define PLANTED(name) .spot = LS_THEME(LS_SPOT_##name)
#define PATTERN(name) .pattern = LS_THEME(LS_PATTERN_##name)
#define PALETTE(name) .palette = LS_THEME(LS_PALETTE_##name)
#define PEAK(where) PATTERN(PEAK), PLANTED(where)
#define PIT(where) PATTERN(PIT), PLANTED(where)
#define NOISE(name) PATTERN(NOISE), PALETTE(name)

/* Among a float's limits. A tie between the zeros shows only if the loser stands first. */
enum {
    MINUS_ZERO = 2,
    PLUS_ZERO = 16
};

static const ls_aim thorough[] = {
    {-1, SHAPE(ONE_LIST), PEAK(LAST), .focuses = 2},
    {-1, SHAPE(GIANT), PIT(LAST), .focuses = 2},
    {-1, SHAPE(TINY), NOISE(WIDE), .focuses = 2},
    {0, SHAPE(ONE_LIST), PEAK(LAST), .focuses = 3},
    {0, SHAPE(GIANT), PIT(LAST), .focuses = 2},
    {0, SHAPE(GIANT), NOISE(WIDE), .focuses = 2},
    {0, SHAPE(TINY), NOISE(WIDE), .focuses = 3},
    {0, SHAPE(TINY), FAULTS(LAST), .focuses = 2},
    {0, SHAPE(UNIFORM), NOISE(WIDE), .focuses = 1},
    {0, SHAPE(MERGED), NOISE(WIDE), .focuses = 1},
    {1, SHAPE(GIANT), PEAK(LAST), .focuses = 2},
    {1, SHAPE(ONE_LIST), PIT(LAST), .focuses = 3},
    {1, SHAPE(ONE_LIST), PEAK(EARLY), .focuses = 2},
    {1, SHAPE(GIANT), PIT(EARLY), .focuses = 2},
    {1, SHAPE(ONE_LIST), NOISE(TINY), .focuses = 2},
    {1, SHAPE(ONE_LIST), NOISE(ZEROS), PLANTED(FIRST), .planted = MINUS_ZERO, .focuses = 1},
    {1, SHAPE(ONE_LIST), NOISE(ZEROS), PLANTED(FIRST), .planted = PLUS_ZERO, .focuses = 1},
    {1, SHAPE(TINY), NOISE(WIDE), .focuses = 3},
    {1, SHAPE(TINY), FAULTS(LAST), .focuses = 2},
    {1, SHAPE(UNIFORM), NOISE(WIDE), .focuses = 1},
    {1, SHAPE(MERGED), NOISE(WIDE), .focuses = 1},
    {40, SHAPE(TINY), FAULTS(FAR_APART), .focuses = 2},
};

static const ls_aim brief[] = {
    {-1, SHAPE(ONE_LIST), NOISE(WIDE), .focuses = 2}, {-1, SHAPE(TINY), NOISE(WIDE), .focuses = 1},
    {0, SHAPE(ONE_LIST), PEAK(LAST), .focuses = 2},   {0, SHAPE(GIANT), PIT(LAST), .focuses = 2},
    {0, SHAPE(TINY), NOISE(WIDE), .focuses = 2},      {1, SHAPE(GIANT), PEAK(LAST), .focuses = 2},
    {1, SHAPE(ONE_LIST), PIT(LAST), .focuses = 2},    {1, SHAPE(TINY), NOISE(WIDE), .focuses = 2},
};

static const ls_aim large[] = {
    {5000, SHAPE(GIANT), NOISE(WIDE), .focuses = 0},
    {9000, SHAPE(UNIFORM), NOISE(WIDE), .focuses = 0},
    {20000, SHAPE(POWER), NOISE(HOLES), .focuses = 1},
    {20000, SHAPE(ALIGNED), NOISE(WIDE), .focuses = 1},
    {66000, SHAPE(GIANT), PEAK(EARLY), .focuses = 2},
    {66000, SHAPE(ONE_LIST), PIT(EARLY), .focuses = 2},
    {67000, SHAPE(GIANT), NOISE(TINY), .focuses = 2},
    {67000, SHAPE(TINY), NOISE(WIDE), FAULTS(FAR_APART), .focuses = 2},
    {67000, SHAPE(MOSTLY_EMPTY), NOISE(SMALL), FAULTS(LAST), .focuses = 2},
    {100000, SHAPE(EMPTY_RUN), NOISE(SMALL), .focuses = 3},
    {132000, SHAPE(GIANT), NOISE(WIDE), .focuses = 3},
};

/* These take more blocks than a GPU holds at once, and more than a float32 can count. */
static const ls_aim gpu[] = {
    {1 << 20, SHAPE(ALL_EMPTY), NOISE(SMALL), .focuses = 1},
    {1 << 20, SHAPE(BLOCKS), NOISE(TINY), .focuses = 1},
    {1 << 20, SHAPE(TINY), NOISE(WIDE), FAULTS(FAR_APART), .focuses = 2},
    {1 << 20, SHAPE(TINY), NOISE(WIDE), .focuses = 2},
    {1 << 23, SHAPE(POWER), NOISE(WIDE), .focuses = 1},
    {1 << 24, SHAPE(UNIFORM), NOISE(WIDE), .focuses = 2},
    {(1 << 24) + 1, SHAPE(GIANT), NOISE(WIDE), .focuses = 2},
};

#define ROUGH_PEAK PEAK(LAST), .rough = true
#define ROUGH_PIT PIT(LAST), .rough = true

static const ls_aim lengths[] = {
    {0, SHAPE(ONE_LIST), ROUGH_PEAK, .focuses = 3},
    {0, SHAPE(GIANT), ROUGH_PIT, .focuses = 1},
    {0, SHAPE(GIANT), PEAK(LAST), .focuses = 1},
    {0, SHAPE(TINY), ROUGH_PEAK, .focuses = 2},
};

/* The first three are all that the greatest powers get. */
static const ls_aim powers[] = {
    {-1, SHAPE(ONE_LIST), ROUGH_PEAK, .focuses = 3}, {0, SHAPE(ONE_LIST), ROUGH_PEAK, .focuses = 3},
    {1, SHAPE(ONE_LIST), ROUGH_PEAK, .focuses = 3},  {1, SHAPE(GIANT), ROUGH_PIT, .focuses = 1},
    {-1, SHAPE(TINY), ROUGH_PEAK, .focuses = 1},     {0, SHAPE(TINY), ROUGH_PEAK, .focuses = 1},
    {1, SHAPE(TINY), ROUGH_PEAK, .focuses = 1},
};

/* An offset this far past a mark wraps to the near end of a sparse array. */
#define PAST(power) ((INT64_C(1) << (power)) + 4101)
#define SPARSE .size = 8, NOISE(SMALL)

/* The shape puts the extent into a count of rows or a first offset (TINY), into the length of a row
 * or a list (GIANT), or into many wide rows (BLOCKS). */
static const ls_aim sparse[] = {
    {SPARSE, SHAPE(TINY), .extent = INT32_MAX - 65536, .focuses = 3},
    {SPARSE, SHAPE(TINY), .extent = PAST(31), .focuses = 3},
    {SPARSE, SHAPE(TINY), .extent = PAST(32), .focuses = 3},
    {SPARSE, SHAPE(GIANT), .extent = PAST(32), .focuses = 2},
    {SPARSE, SHAPE(BLOCKS), .extent = PAST(31), .focuses = 1},
    {SPARSE, SHAPE(BLOCKS), .extent = PAST(32), .focuses = 2},
    /* Squares, a product of two lengths, and one of two that each have a `most`. */
    {SPARSE, SHAPE(TINY), .extent = 50000, .focuses = 1},
    {SPARSE, SHAPE(TINY), .extent = PAST(16), .focuses = 1},
    {SPARSE, SHAPE(TINY), .extent = PAST(16), .shared = true, .focuses = 2},
    {SPARSE, SHAPE(TINY), .extent = PAST(31), .shared = true, .focuses = 2},
};

const ls_aims ls_length_aims = {lengths, LS_LENGTH_OF(lengths)};
const ls_aims ls_power_aims = {powers, LS_LENGTH_OF(powers)};
const ls_aims ls_costly_power_aims = {powers, 3};
const ls_aim ls_many_lists_aim = {1, SHAPE(TINY), ROUGH_PEAK, .focuses = 1};
const ls_aim ls_tiles_aim = {0, SHAPE(ONE_LIST), NOISE(SMALL), .focuses = 2};
const ls_aims ls_sparse_aims = {sparse, LS_LENGTH_OF(sparse)};
const ls_aims ls_thorough_aims = {thorough, LS_LENGTH_OF(thorough)};
const ls_aims ls_brief_aims = {brief, LS_LENGTH_OF(brief)};
const ls_aims ls_large_aims = {large, LS_LENGTH_OF(large)};
const ls_aims ls_gpu_aims = {gpu, LS_LENGTH_OF(gpu)};
const ls_aim ls_huge_aim = {0, SHAPE(GIANT), PEAK(LAST), .focuses = 1};

enum {
    /* For floats NaN, -0 and both infinities; for integers the two ends, -1 and the second highest.
     */
    PLANTED_LIMITS = 4,
    UNTHEMED_CASES = 3
};

const int ls_sweep_length = 2 * LS_PALETTE_COUNT + PLANTED_LIMITS + LS_PATTERN_COUNT +
                            LS_SPOT_COUNT + 2 * (PLANTED_LIMITS - 1) + LS_SHAPE_COUNT +
                            LS_SPOT_COUNT + UNTHEMED_CASES;

ls_aim ls_sweep_aim(int index) {
    if (index < 2 * LS_PALETTE_COUNT) {
        return (ls_aim){0, .shape = LS_THEME(index % 2 ? LS_SHAPE_TINY : LS_SHAPE_GIANT),
                        PATTERN(NOISE), .palette = LS_THEME(index / 2)};
    }
    index -= 2 * LS_PALETTE_COUNT;
    if (index < PLANTED_LIMITS) { /* a list that holds only a fold's identity looks empty */
        return (ls_aim){0, SHAPE(GIANT), PATTERN(CONSTANT), PALETTE(LIMITS),
                        .planted = (uint8_t)(1 + index)};
    }
    index -= PLANTED_LIMITS;
    if (index < LS_PATTERN_COUNT) {
        return (ls_aim){0, SHAPE(GIANT), .pattern = LS_THEME(index)};
    }
    index -= LS_PATTERN_COUNT;
    if (index < LS_SPOT_COUNT) {
        return (ls_aim){0, SHAPE(GIANT), NOISE(WIDE), .spot = LS_THEME(index), .planted = 1};
    }
    index -= LS_SPOT_COUNT;
    if (index < 2 * (PLANTED_LIMITS - 1)) {
        return (ls_aim){0, SHAPE(GIANT), NOISE(SMALL),
                        .spot = LS_THEME(index % 2 ? LS_SPOT_LAST : LS_SPOT_EDGES),
                        .planted = (uint8_t)(2 + index / 2)};
    }
    index -= 2 * (PLANTED_LIMITS - 1);
    if (index < LS_SHAPE_COUNT) {
        return (ls_aim){0, .shape = LS_THEME(index), NOISE(WIDE)};
    }
    index -= LS_SHAPE_COUNT;
    if (index < LS_SPOT_COUNT) {
        return (ls_aim){0, .shape = LS_THEME(index % 3 == 2 ? LS_SHAPE_GIANT : LS_SHAPE_TINY),
                        .faults = LS_THEME(index)};
    }
    return (ls_aim){0};
}
