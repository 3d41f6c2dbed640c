#include "harness/inputs/exact.h"

enum {
    EVERY_LENGTH = 1100,
    FIRST_POWER = 5,
    POWERS = 16, /* of two; the last is 2^20 */
    FOCUSES = 2,
    LARGEST_AMONG_OTHERS = 1 << 17
};

static const int64_t tens[] = {10000, 100000, 1000000};
static const ls_shape shapes[] = {LS_SHAPE_ONE_LIST, LS_SHAPE_GIANT, LS_SHAPE_UNIFORM};

/* The second half mirrors the first, so no tile adds up to 0 by itself. A list of odd length has 1,
 * -2, 1 in its middle. */
static int balanced(bool is_first, uint64_t seed, int64_t rank, int64_t count) {
    int64_t mirrored = count - 1 - rank;
    if (count % 2 && ls_max(rank, mirrored) - ls_min(rank, mirrored) <= 2) {
        return is_first && rank == mirrored ? -2 : 1;
    }
    int number = 1 + (int)(ls_noise(seed, ls_min(rank, mirrored)) % 2);
    return is_first && rank > mirrored ? -number : number;
}

int ls_exact_number(const ls_drawer *drawer, bool is_first, uint64_t seed, int64_t rank,
                    int64_t count) {
    switch ((ls_exact)ls_theme_or(drawer->trailer.exact, LS_EXACT_COUNT, LS_EXACT_ONES)) {
    case LS_EXACT_POSITIVE:
        return 1 + (int)(ls_noise(seed, rank) % 3);
    case LS_EXACT_SIGNS:
        return ls_noise(seed, rank) % 2 ? 1 : -1;
    case LS_EXACT_BALANCED:
        return balanced(is_first, seed, rank, count);
    case LS_EXACT_ONES:
    case LS_EXACT_COUNT:
        break;
    }
    return 1;
}

/* Each ordinary length gets one kind of values. Each larger size gets every kind in every shape. */
int64_t ls_exact_case_count(void) {
    int sizes = POWERS + LS_LENGTH_OF(tens);
    return (int64_t)FOCUSES * (EVERY_LENGTH + sizes * LS_LENGTH_OF(shapes) * LS_EXACT_COUNT);
}

int64_t ls_exact_case(int64_t index, uint64_t noise, ls_header *header, ls_trailer *trailer) {
    *header = (ls_header){.focus = (uint8_t)(index % FOCUSES), .shape = LS_THEME(shapes[0])};
    *trailer = (ls_trailer){.rough = true, .exact = LS_THEME(noise % LS_EXACT_COUNT)};
    index = index / FOCUSES - EVERY_LENGTH;
    if (index < 0) {
        return index + EVERY_LENGTH + 1;
    }
    trailer->exact = LS_THEME(index % LS_EXACT_COUNT);
    index /= LS_EXACT_COUNT;
    int64_t shape = index % LS_LENGTH_OF(shapes);
    index /= LS_LENGTH_OF(shapes);
    int64_t size = index < POWERS ? (INT64_C(1) << (FIRST_POWER + index)) + 1 + ls_below(noise, 31)
                                  : tens[index - POWERS];
    header->shape = LS_THEME(shapes[shape]);
    return shape > 0 && size > LARGEST_AMONG_OTHERS ? size / 16 : size;
}
