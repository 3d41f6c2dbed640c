/* The default schedule is a row of stages. Finding a case walks along them, counting its index
 * down, and the same walk with no case to find counts them all.
 *
 * Small cases are cheap, so they are left to chance and make up most of the count. Large ones take
 * most of the time, so each is aimed; see aims.c. */
#include "harness/inputs/schedule.h"

#include <assert.h>
#include <string.h>
#include <xxhash.h>

#include "harness/inputs/aims.h"
#include "harness/inputs/boundaries.h"
#include "harness/inputs/exact.h"
#include "harness/inputs/random.h"

enum {
    SPELLED_LISTS = 4, /* every shape of up to this many lists of 0 to 2 elements is run */
    SMALL_CASES = 3000,
    MEDIUM_CASES = 400,
    ELEMENTS_AT_A_BOUNDARY = 30000, /* for the cases there that are left to chance */
    MOST_CASES_AT_A_BOUNDARY = 120,
    COSTLY_BOUNDARY = 10000,
    ELEMENTS_IN_REPEATED_SWEEPS = 12000, /* for each aim, at one boundary */
    MOST_SWEEPS = 8,
    EVERY_LENGTH = 1100,
    COSTLY_POWER = 1 << 17,
    GREATEST_POWER = 1 << 20
};

typedef struct walk {
    int64_t left; /* cases still to pass; negative once the case is found */
    ls_header header;
    ls_trailer trailer;
    uint64_t noise;
    int64_t size;
} walk;

/* Passes a stage of `count` cases. If the case is among them, returns its index there; else -1. */
static int64_t pass(walk *w, int64_t count) {
    int64_t index = w->left;
    w->left = index < 0 ? index : index - count;
    return index >= 0 && index < count ? index : -1;
}

static void set_aim(walk *w, const ls_aim *aim, int64_t base, int focus) {
    w->size = base + aim->size;
    w->header = (ls_header){.focus = aim->focuses == 0 ? LS_FOCUS_ALL : (uint8_t)focus,
                            .shape = aim->shape,
                            .detail = aim->planted ? aim->planted : w->header.detail,
                            .pattern = aim->pattern,
                            .palette = aim->palette,
                            .spot = aim->spot,
                            .faults = aim->faults};
    w->trailer = (ls_trailer){.rough = aim->rough, .shared = aim->shared};
    ls_write_number(w->trailer.extent, sizeof w->trailer.extent, (uint64_t)aim->extent);
}

static void pass_aims(walk *w, ls_aims aims, int64_t base) {
    for (int i = 0; i < aims.count && w->left >= 0; i++) {
        int64_t focus = pass(w, ls_max(aims.items[i].focuses, 1));
        if (focus >= 0) {
            set_aim(w, &aims.items[i], base, (int)focus);
        }
    }
}

static void pass_tiny_shapes(walk *w) {
    int64_t shapes = 1;
    for (int lists = 0; lists <= SPELLED_LISTS; lists++, shapes *= 3) {
        int64_t index = pass(w, shapes);
        if (index >= 0) {
            w->size = lists;
            w->header = (ls_header){.shape = LS_THEME(LS_SHAPE_SPELLED), .detail = (uint8_t)index};
        }
    }
}

static void pass_small_cases(walk *w) {
    int64_t index = pass(w, SMALL_CASES);
    if (index >= 0) {
        /* The sizes grow slowly at first: half of the cases are of size 8 or less. */
        int64_t ceiling = 2 + LS_SMALL * index / SMALL_CASES * index / SMALL_CASES;
        w->size = ceiling - ls_below(w->noise, ceiling / 2 + 2);
    }
    index = pass(w, MEDIUM_CASES);
    if (index >= 0) {
        int64_t ceiling = INT64_C(40) << (5 * index / MEDIUM_CASES * index / MEDIUM_CASES);
        w->size = ceiling - ls_below(w->noise, ceiling / 2);
        if (index % 8 == 0 && w->size < 200) {
            w->header.focus = LS_FOCUS_ALL;
        }
    }
}

static void pass_boundaries(walk *w, bool gpu_only) {
    int64_t sizes[LS_MOST_BOUNDARIES];
    int count = w->left >= 0 ? ls_list_boundaries(sizes) : 0;
    for (int i = 0; i < count; i++) {
        int64_t size = sizes[i];
        bool thorough = size < 1024 || (ls_is_common_boundary(size) && size < COSTLY_BOUNDARY);
        if (gpu_only) {
            pass_aims(w, thorough ? (ls_aims){0} : ls_thorough_aims, size);
            continue;
        }
        pass_aims(w, thorough ? ls_thorough_aims : ls_brief_aims, size);
        int64_t by_chance = ls_min(ELEMENTS_AT_A_BOUNDARY / size, MOST_CASES_AT_A_BOUNDARY);
        int64_t index = pass(w, thorough ? by_chance : 0);
        if (index >= 0) {
            int64_t sizes_by_chance[] = {size, size + 1, size - 1, 2 * size, 2 * size + 1};
            w->size = LS_ONE_OF(sizes_by_chance, (uint64_t)index);
        }
    }
}

/* Each case lies well past one tile, or past two. */
static void pass_sweeps(walk *w, bool repeated) {
    int64_t sizes[LS_MOST_BOUNDARIES];
    int count = w->left >= 0 ? ls_list_boundaries(sizes) : 0;
    for (int i = 0; i < count; i++) {
        int64_t size = sizes[i];
        int64_t sweeps = repeated ? ls_clamp(ELEMENTS_IN_REPEATED_SWEEPS / size, 1, MOST_SWEEPS)
                                  : size >= LS_LONG_LIST;
        int64_t index = pass(w, ls_is_common_boundary(size) * sweeps * 2 * ls_sweep_length);
        if (index >= 0) {
            ls_aim aim = ls_sweep_aim((int)(index / 2 % ls_sweep_length));
            bool costly = size > COSTLY_BOUNDARY && aim.shape != LS_THEME(LS_SHAPE_GIANT);
            int64_t tiles = !costly && (index / 2 + index / 2 / ls_sweep_length) % 3 == 2 ? 2 : 1;
            int64_t past = ls_min(size, 4096) / 2;
            aim.focuses = 2;
            set_aim(w, &aim, tiles * size + past + ls_below(w->noise, past), (int)(index % 2));
        }
    }
}

static void pass_every_length(walk *w) {
    int64_t each = 0;
    for (int i = 0; i < ls_length_aims.count; i++) {
        each += ls_length_aims.items[i].focuses;
    }
    assert(each > 0);
    int64_t index = pass(w, EVERY_LENGTH * each);
    if (index >= 0) {
        w->left = index % each;
        pass_aims(w, ls_length_aims, 1 + index / each);
    }
}

/* A list of three tiles and a part has its first tile special, or its second, or all the rest. With
 * several arrays, that is so in all of them or, at one size, in each of the first few alone. */
static void pass_special_tiles(walk *w) {
    enum {
        PLACES = 3,
        VALUES = 5 /* of the limits: for a float 0, NaN, -0 and the two infinities */
    };
    static const ls_tiles rounds[] = {{.power = 5},
                                      {.power = 8},
                                      {.power = 10},
                                      {.power = 10, .array = 1},
                                      {.power = 10, .array = 2},
                                      {.power = 10, .array = 3},
                                      {.power = 13}};
    int focuses = ls_tiles_aim.focuses;
    int64_t index = pass(w, (int64_t)LS_LENGTH_OF(rounds) * PLACES * VALUES * focuses);
    if (index >= 0) {
        ls_tiles tiles = rounds[index / focuses / VALUES / PLACES];
        tiles.first = (uint8_t)(index / focuses / VALUES % PLACES);
        tiles.value = (uint8_t)(index / focuses % VALUES);
        int64_t tile = INT64_C(1) << tiles.power;
        set_aim(w, &ls_tiles_aim, 3 * tile + ls_below(w->noise, tile / 2), (int)(index % focuses));
        w->trailer.tiles = tiles;
    }
}

static void pass_powers(walk *w) {
    for (int64_t two = 1, ten = 1; two <= GREATEST_POWER;) {
        int64_t power = ls_min(two, ten);
        if (power > EVERY_LENGTH) {
            pass_aims(w, power > COSTLY_POWER ? ls_costly_power_aims : ls_power_aims, power);
        }
        two *= power == two ? 2 : 1;
        ten *= power == ten ? 10 : 1;
    }
    pass_aims(w, (ls_aims){&ls_many_lists_aim, 1}, GREATEST_POWER);
}

static void pass_all(walk *w, const ls_schedule *schedule) {
    pass_tiny_shapes(w);
    pass_small_cases(w);
    pass_boundaries(w, false);
    pass_aims(w, ls_large_aims, 0);
    if (schedule->gpu || schedule->outside) {
        pass_sweeps(w, schedule->outside);
    }
    if (schedule->outside) {
        pass_every_length(w);
        pass_special_tiles(w);
        pass_powers(w);
        int64_t exact = pass(w, schedule->rounding ? ls_exact_case_count() : 0);
        if (exact >= 0) {
            w->size = ls_exact_case(exact, w->noise, &w->header, &w->trailer);
        }
        pass_aims(w, ls_sparse_aims, 0);
    }
    if (schedule->gpu) {
        pass_boundaries(w, true);
        pass_aims(w, ls_gpu_aims, 0);
    }
}

/* Every case asks, and the walk costs more than a small case does. */
static int64_t default_count(const ls_schedule *schedule) {
    static _Thread_local int64_t counts[2][2][2];
    int64_t *count = &counts[schedule->gpu][schedule->outside][schedule->rounding];
    if (*count == 0) {
        walk w = {.left = INT64_MAX};
        pass_all(&w, schedule);
        *count = INT64_MAX - w.left;
    }
    return *count;
}

static int64_t ordinary_count(const ls_schedule *schedule) {
    return schedule->cases > 0 ? schedule->cases : default_count(schedule);
}

int64_t ls_schedule_count(const ls_schedule *schedule) {
    int64_t count = ordinary_count(schedule);
    return count + (schedule->huge > 0 && count < INT64_MAX);
}

/* Where case `index` stands in the default schedule. */
static int64_t default_index(const ls_schedule *schedule, int64_t index) {
    if (schedule->cases <= 0) {
        return index;
    }
    int64_t round = default_count(&(ls_schedule){0});
    if (schedule->cases < round) {
        return index * (round - 1) / ls_max(schedule->cases - 1, 1);
    }
    /* The extra cases end the first round only. */
    int64_t first_round = default_count(schedule);
    return index < first_round ? index : (index - first_round) % round;
}

bool ls_schedule_is_extra(const ls_schedule *schedule, int64_t index) {
    return (schedule->gpu || schedule->outside) &&
           default_index(schedule, index) >= default_count(&(ls_schedule){0});
}

void ls_schedule_tape(const ls_schedule *schedule, int64_t index, ls_tape *tape) {
    if (index == 0) {
        tape->length = 0;
        return;
    }
    uint64_t seed = XXH64(schedule->symbol, strlen(schedule->symbol), schedule->seed);
    uint64_t noise = ls_noise(seed, index);
    ls_tape_from_seed(tape, noise);
    walk w = {
        .left = default_index(schedule, index), .header = ls_tape_header(tape), .noise = noise};
    /* The first size draw is the likeliest to exist. */
    w.header.focus = (noise >> 32) % 8 < 5 ? 0 : (noise >> 32) % 8 < 7 ? 1 : 2;
    if (schedule->huge > 0 && index == ordinary_count(schedule)) {
        set_aim(&w, &ls_huge_aim, schedule->huge, 0);
    } else {
        pass_all(&w, schedule);
    }
    ls_tape_set_header(tape, &w.header);
    ls_tape_set_size(tape, w.size);
    ls_tape_set_trailer(tape, &w.trailer);
}
