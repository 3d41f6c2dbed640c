/* An array is filled by a pattern, and then a few odd values and faults are planted in it. */
#include "harness/inputs/patterns.h"

#include "harness/inputs/boundaries.h"
#include "harness/inputs/elements.h"
#include "harness/inputs/exact.h"
#include "harness/inputs/sparse.h"
#include "harness/inputs/spots.h"

/* Each list has its own pairs, so that shortening or dropping one leaves the others alone. */
#define PAIRS_FOR_A_LIST 4
/* Rough ground repeats, which makes a long array cheap. No tile is a multiple of this prime. */
#define ROUGH_PERIOD 4099
/* Some shapes cannot be shortened by just one element. */
#define NOTED_AT_AN_END 4

typedef enum scope {
    WHOLE_ARRAY,
    LONGEST_LIST,
    ONE_LIST,
    EVERY_LIST,
    MOST_LISTS,
    SCOPE_COUNT
} scope;

typedef struct plant_bytes {
    uint8_t scope;
    ls_spot_bytes spot;
    ls_pair value;
} plant_bytes;

typedef struct array_bytes {
    uint8_t pattern;
    uint8_t palette;
    uint8_t tint;
    uint8_t share;
    uint8_t period;
    ls_pair seed;
    uint8_t plant_count;
    plant_bytes plants[2];
    uint8_t fault;
    ls_spot_bytes faults;
    ls_pair pairs[LS_PAIRS];
} array_bytes;

typedef struct span {
    int64_t begin;
    int64_t end;
} span;

typedef struct filling {
    ls_drawer *drawer;
    array_bytes bytes;
    ls_domain domain;
    ls_pattern pattern;
    bool themed;
    uint64_t seed;
    int64_t run; /* the length of a run of equal values */
    ls_array array;
    /* Without offsets, the whole array counts as one list. */
    const int64_t *offsets;
    int64_t lists;
    int64_t width;
    int64_t last; /* offset */
} filling;

/* The offsets come from a spec, which may have broken them on purpose. */
static inline span list_span(const filling *f, int64_t list) {
    if (f->offsets == NULL) {
        return (span){0, f->array.length};
    }
    return (span){ls_clamp(f->offsets[list], 0, f->last) * f->width,
                  ls_clamp(f->offsets[list + 1], 0, f->last) * f->width};
}

static ls_code pair_code(const filling *f, int64_t index) {
    return ls_code_of(f->bytes.pairs[index % LS_PAIRS]);
}

/* The one value that a theme asks for. */
static ls_code aimed_code(const filling *f) {
    return ls_code_of((ls_pair){f->drawer->header.detail, 0});
}

/* The first few are pairs, so that they shrink, and the rest are noise. */
static ls_code nth_code(const filling *f, int64_t n) {
    return n < LS_PAIRS ? pair_code(f, n) : ls_noise(f->seed, n);
}

static ls_code code_at(const filling *f, int64_t list, int64_t rank, int64_t position) {
    switch (f->pattern) {
    case LS_PATTERN_LISTED:
        return pair_code(f, list * PAIRS_FOR_A_LIST + rank);
    case LS_PATTERN_CONSTANT:
        return f->themed ? aimed_code(f) : pair_code(f, 0);
    case LS_PATTERN_ALPHABET:
        return pair_code(f, ls_below(ls_noise(f->seed, position), 2 + f->bytes.period % 3));
    case LS_PATTERN_RUNS:
        return nth_code(f, position / f->run);
    case LS_PATTERN_RARE: {
        uint64_t noise = ls_noise(f->seed, position);
        return ls_below(noise >> 32, 2 + f->array.length / 4) == 0 ? noise : pair_code(f, 0);
    }
    case LS_PATTERN_FILLED_LISTS:
        return nth_code(f, list);
    case LS_PATTERN_EQUAL_LISTS:
        return nth_code(f, rank);
    default:
        return ls_noise(f->seed, position);
    }
}

static bool has_landmark(const filling *f) {
    return f->pattern == LS_PATTERN_PEAK || f->pattern == LS_PATTERN_PIT;
}

static inline void put(const filling *f, int64_t position, uint64_t bits) {
    ls_put_element(f->array, f->domain.type, position, bits);
}

static void fill_span(const filling *f, int64_t list, span part) {
    const ls_domain *domain = &f->domain;
    int64_t count = f->array.length;
    for (int64_t at = part.begin; at < part.end; at++) {
        switch (f->pattern) {
        case LS_PATTERN_RISING:
            put(f, at, domain->rise(domain, at, count, at));
            break;
        case LS_PATTERN_FALLING:
            put(f, at, domain->rise(domain, count - 1 - at, count, at));
            break;
        case LS_PATTERN_PEAK:
            put(f, at, domain->landmark(domain, LS_GROUND, at));
            break;
        case LS_PATTERN_PIT:
            put(f, at, domain->landmark(domain, LS_PLATEAU, at));
            break;
        default:
            put(f, at, domain->pick(domain, code_at(f, list, at - part.begin, at), at));
        }
    }
}

static void fill_rough(const filling *f) {
    ls_domain rough = f->domain;
    ls_make_rough(&rough);
    int64_t count = f->array.length;
    int64_t period = rough.bounds == NULL ? ls_min(count, ROUGH_PERIOD) : count;
    for (int64_t at = 0; at < period; at++) {
        put(f, at, rough.pick(&rough, ls_noise(f->seed, at), at));
    }
    size_t size = type_size(rough.type);
    for (int64_t at = period; at < count; at += period) {
        memcpy((char *)f->array.data + (size_t)at * size, f->array.data,
               (size_t)ls_min(period, count - at) * size);
    }
}

static void fill(const filling *f) {
    if (f->drawer->trailer.rough && has_landmark(f)) {
        fill_rough(f);
        return;
    }
    if (f->pattern == LS_PATTERN_NOISE) { /* most of the large cases */
        for (int64_t at = 0; at < f->array.length; at++) {
            put(f, at, f->domain.pick(&f->domain, ls_noise(f->seed, at), at));
        }
        return;
    }
    int64_t filled = f->lists > 0 ? list_span(f, 0).begin : f->array.length;
    /* What no list uses has the last pairs. */
    fill_span(f, LS_PAIRS / PAIRS_FOR_A_LIST - 1, (span){0, filled});
    for (int64_t list = 0; list < f->lists; list++) {
        span part = {filled, ls_max(filled, list_span(f, list).end)};
        fill_span(f, list, part);
        filled = part.end;
    }
}

static span longest_list(const filling *f) {
    span longest = {0, 0};
    for (int64_t list = 0; list < f->lists; list++) {
        span part = list_span(f, list);
        if (part.end - part.begin > longest.end - longest.begin) {
            longest = part;
        }
    }
    return longest;
}

static void plant_in(const filling *f, span part, ls_spot kind, ls_pair where, ls_code value) {
    const ls_domain *domain = &f->domain;
    ls_spots spots = ls_place_spots(kind, where, part.begin, part.end);
    for (int i = 0; i < spots.count; i++) {
        int64_t at = spots.at[i];
        uint64_t bits = f->pattern == LS_PATTERN_PEAK  ? domain->landmark(domain, LS_PEAK, at)
                        : f->pattern == LS_PATTERN_PIT ? domain->landmark(domain, LS_PIT, at)
                                                       : domain->odd(domain, value, at);
        put(f, at, bits);
        ls_note_class(f->drawer, LS_CLASS_PLANTED_VALUE, true);
        ls_note_class(f->drawer, LS_CLASS_PLANTED_AT_TILE_EDGE,
                      ls_is_tile_edge(at) || ls_is_tile_edge(at + 1));
        ls_note_class(f->drawer, LS_CLASS_PLANTED_NAN, ls_is_nan(domain->type, bits));
    }
}

static void plant(const filling *f, const plant_bytes *bytes, scope where, ls_spot kind) {
    if (f->lists == 0) {
        return;
    }
    ls_code value = ls_code_of(bytes->value);
    span part = {list_span(f, 0).begin, f->array.length};
    if (where == EVERY_LIST || where == MOST_LISTS) {
        for (int64_t list = 0; list < f->lists; list++) {
            if (where == EVERY_LIST || ls_noise(f->seed + 1, list) % 3 != 0) {
                plant_in(f, list_span(f, list), kind, bytes->spot.where, value);
            }
        }
        return;
    }
    if (where == LONGEST_LIST) {
        part = longest_list(f);
    } else if (where == ONE_LIST) {
        part = list_span(f, ls_below(ls_scatter(bytes->spot.where.kind), f->lists));
    }
    plant_in(f, part, kind, bytes->spot.where, value);
}

static void plant_odd_values(const filling *f) {
    const plant_bytes *plants = f->bytes.plants;
    int theme = ls_theme_or(f->drawer->header.spot, LS_SPOT_COUNT, -1);
    if (theme >= 0) {
        span longest = longest_list(f);
        bool giant = longest.end - longest.begin > f->array.length / 3;
        plant_bytes aimed = plants[0];
        aimed.value = (ls_pair){f->drawer->header.detail, 0};
        plant(f, &aimed, giant ? LONGEST_LIST : WHOLE_ARRAY, (ls_spot)theme);
        return;
    }
    int count = f->themed ? 0 : ls_choose(f->bytes.plant_count, 3, 96);
    if (has_landmark(f)) {
        count = 1;
    }
    for (int i = 0; i < count; i++) {
        plant(f, &plants[i], (scope)(plants[i].scope % SCOPE_COUNT),
              (ls_spot)(plants[i].spot.kind % LS_SPOT_COUNT));
    }
}

static void plant_faults(const filling *f) {
    ls_spots spots = ls_place_faults(f->drawer, f->bytes.faults, f->array.length);
    for (int i = 0; i < spots.count; i++) {
        unsigned choice = i == 0 ? f->bytes.fault : ls_noise(f->bytes.fault, i) & 0xff;
        int64_t bad;
        if (ls_bad_subscript(&f->domain, choice, spots.at[i], &bad)) {
            put(f, spots.at[i], ls_integer_element(f->domain.type, bad));
        }
    }
}

/* Kernels count their tiles from the start of the list or of the array, and this covers both. */
static void plant_tiles(const filling *f) {
    const ls_tiles *tiles = &f->drawer->trailer.tiles;
    if (tiles->power == 0 || (tiles->array != 0 && tiles->array != f->drawer->array_draws)) {
        return;
    }
    span list = longest_list(f);
    int64_t tile = INT64_C(1) << tiles->power % 32;
    int64_t begin = list.begin + tiles->first * tile;
    int64_t end = tiles->first < 2 ? ls_min(begin + tile, list.end) : list.end;
    ls_code value = ls_code_of((ls_pair){tiles->value, 0});
    for (int64_t at = begin - begin % tile; at < end; at++) {
        put(f, at, f->domain.odd(&f->domain, value, at));
    }
}

static void plant_pins(const filling *f, bool faulty) {
    int64_t first = f->lists > 0 ? list_span(f, 0).begin : 0;
    int index = 0;
    for (const ls_pin *pin; (pin = ls_next_pin(f->drawer, &index)) != NULL;) {
        span part = {first, f->array.length};
        if (!(pin->form & LS_PIN_EVERYWHERE)) {
            part.begin += ls_below(ls_read_number(pin->where, sizeof pin->where), part.end - first);
            part.end = ls_min(part.begin + 1, part.end);
        }
        for (int64_t at = part.begin; at < part.end; at++) {
            uint64_t bits;
            if (ls_pinned_element(&f->domain, pin, at, faulty, &bits)) {
                put(f, at, bits);
            }
        }
    }
}

/* Reads the slot, and chooses what the array will hold. */
static void start(filling *f, ls_drawer *drawer, ls_domain domain, int64_t count) {
    static const unsigned shares[] = {128, 0, 256, 128, 64, 0, 16, 240};
    const ls_header *header = &drawer->header;
    const array_bytes *bytes = &f->bytes;
    uint8_t twin = drawer->trailer.twin;
    ls_read_slot(drawer, &f->bytes, sizeof f->bytes);
    for (size_t at = 0; twin && at < sizeof f->bytes; at++) {
        ((uint8_t *)&f->bytes)[at] ^= (uint8_t)ls_noise(twin, (int64_t)(drawer->drawn.used + at));
    }
    /* Under a pattern such as a peak, a twin would hold the same values. */
    uint8_t theme = twin ? LS_THEME(LS_PATTERN_NOISE) : header->pattern;
    int own_pattern = ls_choose(bytes->pattern, LS_PATTERN_COUNT, count <= LS_SMALL ? 128 : 0);
    int own_palette = ls_choose(bytes->palette, LS_PALETTE_COUNT, 32);
    drawer->array_draws++;
    f->drawer = drawer;
    f->pattern = (ls_pattern)ls_theme_or(theme, LS_PATTERN_COUNT, own_pattern);
    f->themed = ls_theme_or(theme, LS_PATTERN_COUNT, -1) >= 0;
    f->seed = ls_scatter(ls_pair_bits(bytes->seed));
    f->run = bytes->period % 2 ? ls_boundary_up_to(count / 2, bytes->period / 2)
                               : 2 + ls_below(bytes->period / 2, count / 2);
    f->domain = domain;
    f->domain.palette = (ls_palette)ls_theme_or(header->palette, LS_PALETTE_COUNT, own_palette);
    f->domain.tint = bytes->tint;
    f->domain.share = f->themed ? shares[0] : LS_ONE_OF(shares, bytes->share);
}

static void fill_exact(const filling *f) {
    bool is_first = f->drawer->exact_draws++ == 0;
    for (int64_t list = -1, filled = 0; list < f->lists; list++) { /* -1: what no list uses */
        int64_t end = list >= 0      ? ls_max(filled, list_span(f, list).end)
                      : f->lists > 0 ? list_span(f, 0).begin
                                     : f->array.length;
        for (int64_t at = filled; at < end; at++) {
            int number = ls_exact_number(f->drawer, is_first, f->seed + (uint64_t)list, at - filled,
                                         end - filled);
            put(f, at, f->domain.coarse(&f->domain, number));
        }
        filled = end;
    }
}

static void note_end(const filling *f, int64_t position) {
    ls_drawn *drawn = &f->drawer->drawn;
    if (drawn->end_count < LS_MOST_ENDS && f->drawer->draws <= UINT8_MAX) {
        ls_pin *pin = &drawn->ends[drawn->end_count++];
        *pin = (ls_pin){.draw = (uint8_t)f->drawer->draws, .form = LS_PIN_BITS | LS_PIN_EVERYWHERE};
        size_t size = type_size(f->domain.type);
        uint64_t bits = ls_read_number((uint8_t *)f->array.data + (size_t)position * size, size);
        ls_write_number(pin->value, sizeof pin->value, value_from_bits(f->domain.type, bits).u);
    }
}

static void make_array(filling *f, int64_t count, bool faulty) {
    if (ls_is_sparse_count(f->drawer, count) && f->domain.bounds == NULL &&
        f->domain.admits(&f->domain, 0, 0)) {
        f->array = ls_new_sparse_array(f->drawer, f->domain, count);
        return;
    }
    ls_aim_at_far_end(f->drawer, &f->domain);
    f->array = ls_new_array(f->drawer, f->domain.type, count);
    if (ls_is_exact(f->drawer, &f->domain)) {
        fill_exact(f);
        return;
    }
    fill(f);
    plant_odd_values(f);
    plant_tiles(f);
    if (f->drawer->extent > 0 && f->domain.is_subscript && count > 0) { /* the very last */
        put(f, 0, f->domain.landmark(&f->domain, LS_PEAK, 0));
    }
    if (faulty) {
        plant_faults(f);
    }
    plant_pins(f, faulty);
    for (int k = 0; k < NOTED_AT_AN_END && f->array.length > LS_SMALL; k++) {
        note_end(f, f->array.length - 1 - k);
        note_end(f, k);
    }
}

ls_array ls_draw_array(ls_drawer *drawer, ls_domain domain, int64_t count, bool faulty) {
    filling f = {.lists = 1, .width = 1};
    start(&f, drawer, domain, count);
    ls_note_pairs(drawer, ls_max(count, 0), 1);
    make_array(&f, count, faulty);
    if (domain.missing && count > 0) {
        ls_note_class(drawer, LS_CLASS_ALL_MISSING, f.domain.share == 256);
        ls_note_class(drawer, LS_CLASS_SOME_MISSING, f.domain.share % 256 != 0);
    }
    return f.array;
}

ls_array ls_draw_content(ls_drawer *drawer, ls_domain domain, ls_array offsets, int64_t width) {
    filling f = {
        .offsets = offsets.data, .lists = ls_max(offsets.length - 1, 0), .width = ls_max(width, 1)};
    f.last = offsets.length > 0 && width > 0 ? ls_max(f.offsets[f.lists], 0) : 0;
    int64_t count = f.last > INT64_MAX / f.width ? INT64_MAX : f.last * f.width;
    start(&f, drawer, domain, count);
    ls_note_pairs(drawer, f.lists, PAIRS_FOR_A_LIST);
    make_array(&f, count, false);
    ls_note_class(drawer, LS_CLASS_EQUAL_LISTS, f.pattern == LS_PATTERN_EQUAL_LISTS && f.lists > 1);
    return f.array;
}

ls_array ls_draw_permutation(ls_drawer *drawer, ls_type type, int64_t count) {
    enum {
        SHUFFLED,
        IN_ORDER,
        REVERSED,
        ROTATED,
        ORDER_COUNT
    };
    filling f = {0};
    start(&f, drawer, ls_integers(type, 0, count - 1), count);
    f.array = ls_new_array(drawer, type, count);
    count = f.array.length;
    ls_note_pairs(drawer, count, 1);
    int order = f.themed ? SHUFFLED : ls_choose(f.bytes.pattern, ORDER_COUNT, 96);
    int64_t *numbers = ls_new_numbers(drawer, count);
    for (int64_t i = 0; i < count; i++) {
        numbers[i] = order == REVERSED ? count - 1 - i : order == ROTATED ? (i + f.run) % count : i;
        if (order == SHUFFLED) {
            int64_t other = i - ls_below(nth_code(&f, i), i + 1);
            numbers[i] = numbers[other];
            numbers[other] = i;
        }
    }
    for (int64_t i = 0; i < count; i++) {
        put(&f, i, ls_integer_element(type, numbers[i]));
    }
    return f.array;
}
