#include "fuzz/guidance.h"

#include <stddef.h>
#include <string.h>
#include <xxhash.h>

#include "fuzz/constants.h"
#include "harness/implementations/implementation.h"
#include "harness/inputs/random.h"
#include "harness/inputs/slots.h"

/* The plain command has no engine. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most) __attribute__((weak));

/* A class is new again at each scale, since the kernel then takes other paths. */
static const int64_t scale_ends[] = {LS_SMALL, 1024, 16384, INT64_MAX};

/* libFuzzer reads and clears this section a word at a time. */
__attribute__((used, aligned(8), section("__libfuzzer_extra_counters"))) static struct {
    uint8_t magnitudes[64];
    uint8_t classes[LS_LENGTH_OF(scale_ends)][64];
    uint8_t interpreted_edges[2][8192];
} counters;

static int most_draws = 1; /* in a case */
/* Where on the tape the latest case's arrays have their first elements. */
static uint16_t array_pairs[LS_MOST_SLOTS];
static int array_count;

void count_shape(const ls_drawn *drawn) {
    most_draws = drawn->slot_count > most_draws ? drawn->slot_count : most_draws;
    array_count = 0;
    for (int k = 0; k < drawn->slot_count; k++)
        if (drawn->slots[k].stride > 0)
            array_pairs[array_count++] = drawn->slots[k].pairs;
    int scale = 0;
    while (drawn->size > scale_ends[scale])
        scale++;
    counters.magnitudes[__builtin_clzll((uint64_t)drawn->size | 1)] = 1;
    for (int which = 0; which < LS_CLASS_COUNT; which++)
        counters.classes[scale][which] = drawn->classes >> which & 1;
}

/* Whether each of an array's first elements has bytes of its own, and so can change alone. */
static bool is_listed(const ls_tape *tape) {
    ls_header header = ls_tape_header(tape);
    return header.pattern == LS_THEME(LS_PATTERN_LISTED) &&
           header.palette == LS_THEME(LS_PALETTE_WIDE);
}

static EmulatorGuide guide = {.counter_count = sizeof counters.interpreted_edges[0],
                              .compare = constants_note};

/* Noise often meets a first condition by luck, but no change to it keeps that and meets the second.
 * So an edge is new again when a listed case takes it. */
void follow_interpreted_code(const ls_tape *tape, int64_t *edges) {
    guide.counters = counters.interpreted_edges[is_listed(tape)];
    guide.edges = edges;
    emulator_guide(&guide);
}

void count_edge(uint64_t edge) {
    static bool seen[sizeof counters.interpreted_edges[0]];
    if (!guide.counters)
        return;
    size_t index = ls_scatter(edge) % sizeof seen;
    guide.counters[index] += guide.counters[index] < UINT8_MAX;
    *guide.edges += !seen[index];
    seen[index] = true;
}

uint64_t tape_seed(const ls_tape *tape) {
    return XXH3_64bits(tape->bytes, tape->length);
}

static void scramble(ls_tape *tape, size_t start, size_t length, uint64_t seed) {
    for (size_t at = start; at < start + length && at < tape->length; at++)
        tape->bytes[at] = (uint8_t)ls_noise(seed, (int64_t)at);
}

/* Each byte has a fixed meaning, so most changes are in place. The engine's own also shift bytes
 * and splice two tapes. */
static void change_bytes(ls_tape *tape, uint64_t noise) {
    size_t used = tape->length;
    size_t body = offsetof(ls_header, focus);
    switch (noise % 8) {
    case 0:
        scramble(tape, 0, body, noise);
        break;
    case 1: /* a theme */
        tape->bytes[body + ls_below(noise >> 8, (int64_t)(sizeof(ls_header) - body))] =
            (uint8_t)(noise >> 60);
        break;
    case 2:
        scramble(tape, body + ls_below(noise >> 8, (int64_t)(used - body)), 1 + (noise >> 58),
                 noise);
        break;
    case 3:
        if (LLVMFuzzerMutate) {
            tape->length = LLVMFuzzerMutate(tape->bytes, used, used);
            break;
        }
        /* fall through */
    default:
        for (int i = 1; i <= 1 + (int)(noise >> 61); i++) {
            uint64_t pick = ls_noise(noise, i);
            tape->bytes[body + ls_below(pick >> 16, (int64_t)(used - body))] =
                (uint8_t)(pick & 0x100 ? pick : pick % 8);
        }
    }
}

static void change_pin(ls_trailer *trailer, uint64_t noise) {
    ls_pin *pin = &trailer->pins[noise % 2 ? 0 : (noise >> 8) % LS_PINS];
    uint64_t value = ls_read_number(pin->value, sizeof pin->value);
    unsigned how = pin->draw ? (noise >> 16) % 8 : 0;
    if (how < 4) {
        Constant constant = constants_pick(ls_noise(noise, 0));
        value = (uint64_t)constant.value;
        *pin = (ls_pin){.draw = (uint8_t)(1 + ls_below(noise >> 24, most_draws)),
                        .form = (constant.is_bits ? LS_PIN_BITS : 0) |
                                (noise & 2 ? LS_PIN_EVERYWHERE : 0),
                        .where = {(uint8_t)(noise >> 48), (uint8_t)(noise >> 56)}};
    } else if (how < 7) { /* the code may have added to the value before it compared it */
        uint64_t gap = (uint64_t)constants_pick_gap(ls_noise(noise, 0));
        value += how < 6 ? gap : 0 - gap;
    } else if (LLVMFuzzerMutate) { /* another engine follows comparisons itself */
        LLVMFuzzerMutate(pin->value, sizeof pin->value, sizeof pin->value);
        return;
    }
    ls_write_number(pin->value, sizeof pin->value, value);
}

static void spell_with_pins(ls_trailer *trailer, uint64_t noise) {
    int64_t values[LS_PINS];
    int count = constants_pick_run(values, LS_PINS, ls_noise(noise, 0));
    uint64_t start = noise % 2 ? 0 : (noise >> 8) % 8;
    for (int k = 0; k < count; k++) {
        ls_pin *pin = &trailer->pins[k];
        *pin =
            (ls_pin){.draw = (uint8_t)(1 + ls_below(noise >> 24, most_draws)), .form = LS_PIN_BITS};
        ls_write_number(pin->where, sizeof pin->where, start + (uint64_t)k);
        ls_write_number(pin->value, sizeof pin->value, (uint64_t)values[k]);
    }
}

/* The earlier an element, the likelier. */
static void change_element(ls_tape *tape, uint64_t noise) {
    ls_header header = ls_tape_header(tape);
    header.pattern = LS_THEME(LS_PATTERN_LISTED);
    header.palette = LS_THEME(LS_PALETTE_WIDE);
    ls_tape_set_header(tape, &header);
    size_t element = (noise >> 16) % (noise & 3 ? 8 : LS_PAIRS);
    size_t first = array_pairs[ls_below(noise >> 32, array_count)];
    if (array_count > 0)
        scramble(tape, first + element * sizeof(ls_pair), sizeof(ls_pair), noise);
}

/* The ways in which a size is the exact length of something. */
static const struct {
    ls_shape shape;
    uint8_t focus;
} length_forms[] = {{LS_SHAPE_ONE_LIST, 0}, {LS_SHAPE_TINY, 0},     {LS_SHAPE_ONE_LIST, 1},
                    {LS_SHAPE_TINY, 1},     {LS_SHAPE_ONE_LIST, 2}, {LS_SHAPE_GIANT, 0}};

static void set_length(ls_tape *tape, ls_trailer *trailer, int64_t length, uint64_t form) {
    ls_header header = ls_tape_header(tape);
    header.shape = LS_THEME(LS_ONE_OF(length_forms, form).shape);
    header.focus = LS_ONE_OF(length_forms, form).focus;
    ls_tape_set_header(tape, &header);
    ls_tape_set_size(tape, length);
    trailer->rough = header.shape == LS_THEME(LS_SHAPE_ONE_LIST);
}

static bool is_length(int64_t number) {
    return number > LS_SMALL && number <= FUZZ_SIZE_CAP;
}

void tape_mutate(ls_tape *tape, size_t used, uint64_t seed) {
    ls_trailer trailer = ls_tape_trailer(tape);
    used = used < sizeof(ls_header) ? sizeof(ls_header) : used;
    if (tape->length < used)
        memset(&tape->bytes[tape->length], 0, used - tape->length);
    tape->length = used;
    uint64_t noise = ls_noise(seed, 0);
    unsigned choice = ls_noise(seed, 1) % 64;
    if (choice < 16) {
        change_pin(&trailer, noise);
    } else if (choice < 18) {
        int64_t length = constants_pick(noise).value;
        if (!is_length(length))
            length = 1 + ls_below(noise >> 32, FUZZ_SIZE_CAP >> noise % 12);
        set_length(tape, &trailer, length, noise >> 16);
    } else if (choice < 19) {
        trailer.tiles = (ls_tiles){(uint8_t)(noise % 14), (uint8_t)((noise >> 8) % 3),
                                   (uint8_t)(noise >> 16), (uint8_t)((noise >> 24) % 4)};
    } else if (choice < 21) {
        trailer = (ls_trailer){0};
    } else if (choice < 24) {
        spell_with_pins(&trailer, noise);
    } else if (choice < (is_listed(tape) ? 56 : 26)) {
        change_element(tape, noise);
    } else {
        change_bytes(tape, noise);
    }
    ls_tape_set_trailer(tape, &trailer);
}

bool tape_try_new_length(ls_tape *tape, uint64_t seed) {
    enum {
        FORMS = LS_LENGTH_OF(length_forms),
        TRIES = 2 * FORMS /* the constant, and then one more */
    };
    static int64_t length;
    static int tried = TRIES;
    while (tried == TRIES) {
        if (!constants_next_new(&length))
            return false;
        tried = is_length(length) ? 0 : TRIES;
    }
    ls_trailer trailer = {0};
    ls_tape_from_seed(tape, seed);
    ls_tape_set_header(
        tape, &(ls_header){.pattern = LS_THEME(LS_PATTERN_PEAK), .spot = LS_THEME(LS_SPOT_LAST)});
    set_length(tape, &trailer, length + tried / FORMS, (uint64_t)tried);
    trailer.rough = true;
    ls_tape_set_trailer(tape, &trailer);
    tried++;
    return true;
}
