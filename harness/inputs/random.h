/* Stretches a few bytes of the tape into as many bits as a large case needs. */
#ifndef LOCKSTEP_HARNESS_INPUTS_RANDOM_H
#define LOCKSTEP_HARNESS_INPUTS_RANDOM_H

#include <stdint.h>

/* Scatters the bits of x. Zero stays zero, so that zeros on the tape stay simple. */
static inline uint64_t ls_scatter(uint64_t x) {
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

/* Number `index` of the stream `seed`. */
static inline uint64_t ls_noise(uint64_t seed, int64_t index) {
    return ls_scatter(seed + ((uint64_t)index + 1) * UINT64_C(0x9e3779b97f4a7c15));
}

/* From 0 to count - 1, or 0 if there is no such number. */
static inline int64_t ls_below(uint64_t bits, int64_t count) {
    return count > 0 ? (int64_t)(bits % (uint64_t)count) : 0;
}

static inline int64_t ls_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t ls_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* `high` wins if the bounds cross. */
static inline int64_t ls_clamp(int64_t x, int64_t low, int64_t high) {
    return ls_min(ls_max(x, low), high);
}

#define LS_LENGTH_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define LS_ONE_OF(array, bits) ((array)[(bits) % (unsigned)LS_LENGTH_OF(array)])

#endif
