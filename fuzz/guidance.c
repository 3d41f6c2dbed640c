#include "fuzz/guidance.h"

#include <stddef.h>
#include <string.h>
#include <xxhash.h>

#include "harness/inputs/random.h"

/* The plain command has no engine. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most) __attribute__((weak));

/* A class is new again at each scale, since the kernel then takes other paths. */
static const int64_t scale_ends[] = {LS_SMALL, 1024, 16384, INT64_MAX};

/* libFuzzer reads and clears this section a word at a time. */
__attribute__((used, aligned(8), section("__libfuzzer_extra_counters"))) static struct {
    uint8_t magnitudes[64];
    uint8_t classes[LS_LENGTH_OF(scale_ends)][64];
} counters;

void count_shape(const ls_drawn *drawn) {
    int scale = 0;
    while (drawn->size > scale_ends[scale])
        scale++;
    counters.magnitudes[__builtin_clzll((uint64_t)drawn->size | 1)] = 1;
    for (int which = 0; which < LS_CLASS_COUNT; which++)
        counters.classes[scale][which] = drawn->classes >> which & 1;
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
void tape_mutate(ls_tape *tape, size_t used, uint64_t seed) {
    used = used < sizeof(ls_recipe) ? sizeof(ls_recipe) : used;
    if (tape->length < used)
        memset(&tape->bytes[tape->length], 0, used - tape->length);
    tape->length = used;
    uint64_t noise = ls_noise(seed, 0);
    size_t body = offsetof(ls_recipe, focus);
    switch (noise % 8) {
    case 0:
        scramble(tape, 0, body, noise);
        break;
    case 1: /* a theme */
        tape->bytes[body + ls_below(noise >> 8, (int64_t)(sizeof(ls_recipe) - body))] =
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
