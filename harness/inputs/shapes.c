/* A shape first proposes a count and a length for each list. The lengths are then fitted to the
 * spec's limits, and to the total that the shape or the spec asks for. */
#include "harness/inputs/shapes.h"

#include "harness/inputs/boundaries.h"

typedef struct proposal {
    ls_shape shape;
    const ls_shape_bytes *bytes;
    bool themed;
    unsigned detail;
    uint64_t seed;
    int64_t size;
    int64_t count;
    int64_t typical; /* a mean length, or a tile */
    int64_t giant;   /* which list is the long one, or -1 */
} proposal;

ls_shape ls_choose_shape(const ls_drawer *drawer, uint8_t byte) {
    int own = ls_choose(byte, LS_SHAPE_COUNT, drawer->drawn.size <= LS_SMALL ? 112 : 0);
    return (ls_shape)ls_theme_or(drawer->header.shape, LS_SHAPE_COUNT, own);
}

bool ls_shape_counts_lists(ls_shape shape) {
    return shape < LS_SHAPE_ONE_LIST;
}

static bool counts_elements(ls_shape shape) {
    return shape > LS_SHAPE_GIANT;
}

static int64_t propose_typical(const proposal *p) {
    static const int64_t means[] = {2, 10, 3, 24, 10, 100, 5, 1000};
    switch (p->shape) {
    case LS_SHAPE_BLOCKS:
    case LS_SHAPE_ALIGNED:
        return ls_boundary_up_to(p->size / 2, p->detail);
    case LS_SHAPE_POWER:
        return p->size < 4096 ? 4 : 8;
    default:
        return ls_clamp(LS_ONE_OF(means, p->detail), 1, ls_max(p->size / 2, 1));
    }
}

static int64_t propose_count(const proposal *p) {
    switch (p->shape) {
    case LS_SHAPE_EMPTY_RUN:
        return p->size + 2;
    case LS_SHAPE_ONE_LIST:
        return 1;
    case LS_SHAPE_GIANT:
        return (p->themed ? 3 : 2) + p->detail % 6;
    case LS_SHAPE_ALIGNED:
        return 3 * (p->size / p->typical) + 1;
    case LS_SHAPE_MERGED:
        return (p->size + p->typical) / (p->typical + 1);
    default:
        return counts_elements(p->shape) ? (p->size + p->typical - 1) / p->typical : p->size;
    }
}

static int64_t listed_length(uint8_t byte) {
    static const uint8_t common[] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 5, 7};
    return byte < 10 ? byte : LS_ONE_OF(common, byte);
}

static int64_t spelled_length(unsigned digits, int64_t list) {
    for (int64_t i = 0; i < list % 5; i++) {
        digits /= 3;
    }
    return digits % 3;
}

/* Lists come in threes that fill one tile: a long one and two of at most one element, which come
 * either before it or after it. */
static int64_t aligned_length(const proposal *p, int64_t list) {
    static const int8_t parts[][3] = {{0, 0, 0}, {-1, 1, 0}, {0, 0, 0}, {-1, 0, 1}, {-2, 1, 1}};
    int64_t part = p->seed & 1 ? 2 - list % 3 : list % 3;
    return LS_ONE_OF(parts, ls_noise(p->seed, list / 3))[part] + (part == 0 ? p->typical : 0);
}

static int64_t propose_length(const proposal *p, int64_t list) {
    static const uint8_t tiny[] = {0, 0, 0, 1, 1, 1, 2, 3};
    uint64_t noise = ls_noise(p->seed, list);
    bool last = list == p->count - 1;
    switch (p->shape) {
    case LS_SHAPE_LISTED:
        return listed_length(p->bytes->pairs[list % LS_PAIRS].detail);
    case LS_SHAPE_SPELLED:
        return spelled_length(p->detail, list);
    case LS_SHAPE_TINY:
        /* A kernel that loses the last of 65,537 lists shows it only if that list holds something.
         */
        return ls_max(LS_ONE_OF(tiny, noise), last && p->themed);
    case LS_SHAPE_EQUAL:
        return 1 + p->detail % (p->size <= 1024 ? 4 : 2);
    case LS_SHAPE_ALL_EMPTY:
        return 0;
    case LS_SHAPE_MOSTLY_EMPTY:
        return ls_below(noise, 2 + p->count / 4) == 0 || (last && p->detail % 2)
                   ? 1 + (int64_t)(noise >> 62)
                   : 0;
    case LS_SHAPE_EMPTY_RUN:
        return list == 0 || last ? 1 + (int64_t)(noise >> 62) : 0;
    case LS_SHAPE_ONE_LIST:
    case LS_SHAPE_GIANT:
        return list == p->giant ? p->size : LS_ONE_OF(tiny, noise);
    case LS_SHAPE_POWER:
        return p->size / (1 + ls_below(noise, p->size * 2));
    case LS_SHAPE_BLOCKS:
        return p->typical - 1 + (int64_t)((p->seed & 1 ? noise : (p->seed >> 1) + 1) % 3);
    case LS_SHAPE_ALIGNED:
        return aligned_length(p, list);
    default:
        return ls_below(noise, 2 * p->typical + 1);
    }
}

static proposal propose(ls_drawer *drawer, const ls_shape_bytes *bytes, ls_shape_limits limits) {
    proposal p = {.shape = ls_choose_shape(drawer, bytes->shape),
                  .bytes = bytes,
                  .themed = ls_theme_or(drawer->header.shape, LS_SHAPE_COUNT, -1) >= 0,
                  .seed = ls_scatter(ls_pair_bits(bytes->seed)),
                  .giant = -1};
    p.detail = p.themed ? drawer->header.detail : bytes->detail;
    if (!limits.fill) {
        p.size = ls_take_size(drawer, bytes->size);
    } else if (ls_shape_counts_lists(p.shape) && limits.room <= LS_SMALL) {
        p.size = ls_side_size(drawer, bytes->size);
    } else if (p.shape == LS_SHAPE_ONE_LIST || p.shape == LS_SHAPE_GIANT) {
        p.size = limits.room;
    } else {
        /* The room may be far greater than any array in the case. */
        p.size = ls_min(limits.room, 2 * drawer->drawn.size + LS_SMALL);
    }

    p.typical = propose_typical(&p);
    if (limits.lists >= 0) {
        p.count = limits.lists;
        if (counts_elements(p.shape)) {
            p.size = ls_max(p.size, p.count);
            p.typical = ls_max(p.typical, p.size / ls_max(p.count, 1));
        }
    } else {
        p.count = propose_count(&p);
        if (limits.shortest > 0) {
            int64_t affordable = ls_max(4 * p.size / limits.shortest, 3);
            p.count = ls_min(p.count, ls_min(affordable, limits.room / limits.shortest));
        }
        if (limits.fill && limits.longest > 0 && p.shape != LS_SHAPE_ALL_EMPTY) {
            int64_t needed = (limits.room - 1) / limits.longest + (limits.room > 0);
            int64_t most =
                ls_min(2 * drawer->drawn.size + LS_SMALL, limits.room / ls_max(limits.shortest, 1));
            p.count = ls_max(p.count, ls_min(needed, most));
        }
    }
    if (p.shape == LS_SHAPE_ONE_LIST || p.shape == LS_SHAPE_GIANT) {
        p.giant = ls_below(p.seed >> 8, p.count);
    }
    return p;
}

/* Shortens the last lists, though none below `shortest`, until the total is at most `total`. */
static void trim(ls_lengths *lengths, int64_t total, int64_t shortest) {
    for (int64_t i = lengths->count - 1; i >= 0 && lengths->total > total; i--) {
        int64_t cut = ls_clamp(lengths->of[i] - shortest, 0, lengths->total - total);
        lengths->of[i] -= cut;
        lengths->total -= cut;
    }
}

static void top_up(ls_lengths *lengths, int64_t total, int64_t longest) {
    for (int64_t i = lengths->count - 1; i >= 0 && lengths->total < total; i--) {
        int64_t more = ls_min(longest - lengths->of[i], total - lengths->total);
        lengths->of[i] += more;
        lengths->total += more;
    }
}

ls_lengths ls_draw_lengths(ls_drawer *drawer, const ls_shape_bytes *bytes, ls_shape_limits limits) {
    limits.longest = limits.longest < 0 ? limits.room : ls_min(limits.longest, limits.room);
    limits.shortest = ls_max(limits.shortest, 0);
    proposal p = propose(drawer, bytes, limits);
    ls_note_pairs(drawer, p.count, 1);
    int64_t shortest =
        ls_min(limits.shortest, ls_min(limits.longest, limits.room / ls_max(p.count, 1)));

    ls_lengths lengths = {.of = ls_new_numbers(drawer, p.count + (p.count < INT64_MAX)),
                          .count = p.count};
    /* Each list leaves room for the shortest lengths of those after it, and the giant comes last in
     * the queue, so that its neighbours are not crowded out. */
    int64_t spare = limits.room - shortest * p.count;
    for (int64_t n = 0; n < p.count; n++) {
        int64_t list = p.giant < 0 || n < p.giant ? n : n == p.count - 1 ? p.giant : n + 1;
        int64_t length = propose_length(&p, list);
        int64_t extra = ls_shape_counts_lists(p.shape) ? length : length - shortest;
        extra = ls_clamp(extra, 0, ls_min(spare, limits.longest - shortest));
        spare -= extra;
        lengths.of[list] = shortest + extra;
        lengths.total += shortest + extra;
    }

    if (limits.fill && p.shape != LS_SHAPE_ALL_EMPTY) {
        top_up(&lengths, limits.room, limits.longest);
    } else if (counts_elements(p.shape)) {
        int64_t total = ls_min(p.size - (p.shape == LS_SHAPE_MERGED ? p.count : 0), limits.room);
        trim(&lengths, total, shortest);
        top_up(&lengths, total, limits.longest);
    }
    return lengths;
}
