/* An array is filled by a pattern, and then a few odd values and faults are planted in it. */
#include "harness/inputs/patterns.h"

#include "harness/inputs/boundaries.h"
#include "harness/inputs/elements.h"
#include "harness/inputs/spots.h"

/* Each list has its own records, so that shortening or dropping one leaves the others alone. */
#define RECORDS_FOR_A_LIST 4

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
    ls_record value;
} plant_bytes;

typedef struct array_bytes {
    uint8_t pattern;
    uint8_t palette;
    uint8_t tint;
    uint8_t share;
    uint8_t period;
    ls_record seed;
    uint8_t plant_count;
    plant_bytes plants[2];
    uint8_t fault;
    ls_spot_bytes faults;
    ls_record records[LS_RECORDS];
} array_bytes;

typedef struct span {
    int64_t begin;
    int64_t end;
} span;

typedef struct filling {
    ls_drawer *drawer;
    array_bytes bytes;
    ls_source source;
    ls_pattern pattern;
    bool themed;
    uint64_t seed;
    int64_t run; /* the length of a run of equal values */
    ls_array array;
    /* Without offsets, the whole array counts as one list. */
    const int64_t *offsets;
    int64_t lists;
    int64_t width;
} filling;

/* The offsets come from a spec, which may have broken them on purpose. */
static span list_span(const filling *f, int64_t list) {
    if (f->offsets == NULL) {
        return (span){0, f->array.length};
    }
    int64_t last = f->array.length / f->width;
    return (span){ls_clamp(f->offsets[list], 0, last) * f->width,
                  ls_clamp(f->offsets[list + 1], 0, last) * f->width};
}

static ls_code record_code(const filling *f, int64_t index) {
    return ls_code_of(f->bytes.records[index % LS_RECORDS]);
}

/* The one value that a theme asks for. */
static ls_code aimed_code(const filling *f) {
    return ls_code_of((ls_record){f->drawer->recipe.detail, 0});
}

/* The first few are records, so that they shrink, and the rest are noise. */
static ls_code nth_code(const filling *f, int64_t n) {
    return n < LS_RECORDS ? record_code(f, n) : ls_noise(f->seed, n);
}

static ls_code code_at(const filling *f, int64_t list, int64_t rank, int64_t position) {
    switch (f->pattern) {
    case LS_PATTERN_LISTED:
        return record_code(f, list * RECORDS_FOR_A_LIST + rank);
    case LS_PATTERN_CONSTANT:
        return f->themed ? aimed_code(f) : record_code(f, 0);
    case LS_PATTERN_ALPHABET:
        return record_code(f, ls_below(ls_noise(f->seed, position), 2 + f->bytes.period % 3));
    case LS_PATTERN_RUNS:
        return nth_code(f, position / f->run);
    case LS_PATTERN_RARE: {
        uint64_t noise = ls_noise(f->seed, position);
        return ls_below(noise >> 32, 2 + f->array.length / 4) == 0 ? noise : record_code(f, 0);
    }
    case LS_PATTERN_FILLED_LISTS:
        return nth_code(f, list);
    case LS_PATTERN_EQUAL_LISTS:
        return nth_code(f, rank);
    default:
        return ls_noise(f->seed, position);
    }
}

static void put(const filling *f, int64_t position, uint64_t bits) {
    ls_put_element(f->array, f->source.type, position, bits);
}

static void fill_span(const filling *f, int64_t list, span part) {
    const ls_source *source = &f->source;
    int64_t count = f->array.length;
    for (int64_t at = part.begin; at < part.end; at++) {
        switch (f->pattern) {
        case LS_PATTERN_RISING:
            put(f, at, source->rise(source, at, count, at));
            break;
        case LS_PATTERN_FALLING:
            put(f, at, source->rise(source, count - 1 - at, count, at));
            break;
        case LS_PATTERN_PEAK:
            put(f, at, source->landmark(source, LS_GROUND, at));
            break;
        case LS_PATTERN_PIT:
            put(f, at, source->landmark(source, LS_PLATEAU, at));
            break;
        default:
            put(f, at, source->pick(source, code_at(f, list, at - part.begin, at), at));
        }
    }
}

static void fill(const filling *f) {
    int64_t filled = f->lists > 0 ? list_span(f, 0).begin : f->array.length;
    /* What no list uses has the last records. */
    fill_span(f, LS_RECORDS / RECORDS_FOR_A_LIST - 1, (span){0, filled});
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

static void plant_in(const filling *f, span part, ls_spot kind, ls_record where, ls_code value) {
    const ls_source *source = &f->source;
    ls_spots spots = ls_place_spots(kind, where, part.begin, part.end);
    for (int i = 0; i < spots.count; i++) {
        int64_t at = spots.at[i];
        uint64_t bits = f->pattern == LS_PATTERN_PEAK  ? source->landmark(source, LS_PEAK, at)
                        : f->pattern == LS_PATTERN_PIT ? source->landmark(source, LS_PIT, at)
                                                       : source->odd(source, value, at);
        put(f, at, bits);
        ls_note_class(f->drawer, LS_CLASS_PLANTED_VALUE, true);
        ls_note_class(f->drawer, LS_CLASS_PLANTED_AT_TILE_EDGE,
                      ls_is_tile_edge(at) || ls_is_tile_edge(at + 1));
        ls_note_class(f->drawer, LS_CLASS_PLANTED_NAN, ls_is_nan(source->type, bits));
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
    int theme = ls_theme_or(f->drawer->recipe.spot, LS_SPOT_COUNT, -1);
    if (theme >= 0) {
        span longest = longest_list(f);
        bool giant = longest.end - longest.begin > f->array.length / 3;
        plant_bytes aimed = plants[0];
        aimed.value = (ls_record){f->drawer->recipe.detail, 0};
        plant(f, &aimed, giant ? LONGEST_LIST : WHOLE_ARRAY, (ls_spot)theme);
        return;
    }
    int count = f->themed ? 0 : ls_choose(f->bytes.plant_count, 3, 96);
    if (f->pattern == LS_PATTERN_PEAK || f->pattern == LS_PATTERN_PIT) {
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
        if (ls_bad_subscript(&f->source, choice, spots.at[i], &bad)) {
            put(f, spots.at[i], ls_integer_element(f->source.type, bad));
        }
    }
}

static void start(filling *f, ls_drawer *drawer, ls_source source, int64_t count) {
    static const unsigned shares[] = {128, 0, 256, 128, 64, 0, 16, 240};
    const ls_recipe *recipe = &drawer->recipe;
    const array_bytes *bytes = &f->bytes;
    ls_read_slot(drawer, &f->bytes, sizeof f->bytes);
    int own_pattern = ls_choose(bytes->pattern, LS_PATTERN_COUNT, count <= LS_SMALL ? 128 : 0);
    int own_palette = ls_choose(bytes->palette, LS_PALETTE_COUNT, 32);
    f->drawer = drawer;
    f->pattern = (ls_pattern)ls_theme_or(recipe->pattern, LS_PATTERN_COUNT, own_pattern);
    f->themed = ls_theme_or(recipe->pattern, LS_PATTERN_COUNT, -1) >= 0;
    f->seed = ls_scatter(ls_record_bits(bytes->seed));
    f->run = bytes->period % 2 ? ls_boundary_up_to(count / 2, bytes->period / 2)
                               : 2 + ls_below(bytes->period / 2, count / 2);
    f->source = source;
    f->source.palette = (ls_palette)ls_theme_or(recipe->palette, LS_PALETTE_COUNT, own_palette);
    f->source.tint = bytes->tint;
    f->source.share = f->themed ? shares[0] : LS_ONE_OF(shares, bytes->share);
    f->array = ls_new_array(drawer, source.type, count);
}

ls_array ls_draw_array(ls_drawer *drawer, ls_source source, int64_t count, bool faulty) {
    filling f = {.lists = 1, .width = 1};
    start(&f, drawer, source, count);
    ls_note_records(drawer, f.array.length, 1);
    fill(&f);
    plant_odd_values(&f);
    if (faulty) {
        plant_faults(&f);
    }
    if (source.missing && count > 0) {
        ls_note_class(drawer, LS_CLASS_ALL_MISSING, f.source.share == 256);
        ls_note_class(drawer, LS_CLASS_SOME_MISSING, f.source.share % 256 != 0);
    }
    return f.array;
}

ls_array ls_draw_content(ls_drawer *drawer, ls_source source, ls_array offsets, int64_t width) {
    filling f = {
        .offsets = offsets.data, .lists = ls_max(offsets.length - 1, 0), .width = ls_max(width, 1)};
    int64_t last = offsets.length > 0 && width > 0 ? ls_max(f.offsets[f.lists], 0) : 0;
    start(&f, drawer, source, last > INT64_MAX / f.width ? INT64_MAX : last * f.width);
    ls_note_records(drawer, f.lists, RECORDS_FOR_A_LIST);
    fill(&f);
    plant_odd_values(&f);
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
    count = f.array.length;
    ls_note_records(drawer, count, 1);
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
