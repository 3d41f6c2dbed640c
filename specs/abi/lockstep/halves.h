/* float16 and bfloat16, as their bits. Widening is exact, and narrowing rounds to nearest even.
 * Both keep a NaN's sign and the leading bits of its fraction, so that a copy changes nothing. */
#ifndef LOCKSTEP_HALVES_H
#define LOCKSTEP_HALVES_H

#include <stdint.h>
#include <string.h>

#ifdef __CUDACC__
#define LS_CONVERSION static __host__ __device__ __forceinline__
#elif defined(__GNUC__) || defined(__clang__)
#define LS_CONVERSION static inline __attribute__((unused))
#else
#define LS_CONVERSION static inline
#endif

LS_CONVERSION float ls_float_with(uint32_t bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

LS_CONVERSION uint32_t ls_bits_in(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

LS_CONVERSION uint32_t ls_shifted_to_even(uint32_t bits, int by) {
    return (bits + (1U << (by - 1)) - 1 + (bits >> by & 1)) >> by;
}

LS_CONVERSION float ls_widen_bfloat16(uint16_t bits) {
    return ls_float_with((uint32_t)bits << 16);
}

LS_CONVERSION uint16_t ls_narrow_bfloat16(float x) {
    const uint32_t bits = ls_bits_in(x);
    if ((bits & 0x7fffffff) > 0x7f800000) {
        return (uint16_t)(bits >> 16 | ((bits & 0x7f0000) == 0 ? 0x40 : 0));
    }
    return (uint16_t)ls_shifted_to_even(bits, 16);
}

LS_CONVERSION float ls_widen_float16(uint16_t bits) {
    const uint32_t size = bits & 0x7fffU;
    const uint32_t wide = size < 0x400 ? ls_bits_in((float)size * (1.0F / (1 << 24)))
                                       : (size << 13) + (size < 0x7c00 ? 0x38000000 : 0x70000000);
    return ls_float_with((bits & 0x8000U) << 16 | wide);
}

LS_CONVERSION uint16_t ls_narrow_float16(float x) {
    const uint32_t size = ls_bits_in(x) & 0x7fffffff;
    const uint32_t fraction = size >> 13 & 0x3ff;
    uint32_t narrow = 0;
    if (size >= 0x47800000) {
        narrow = 0x7c00 | (size <= 0x7f800000 ? 0 : fraction != 0 ? fraction : 0x200);
    } else if (size >= 0x38800000) {
        narrow = ls_shifted_to_even(size - 0x38000000, 13);
    } else if (size >= 0x33000000) {
        narrow = ls_shifted_to_even((size & 0x7fffff) | 0x800000, 126 - (int)(size >> 23));
    }
    return (uint16_t)((ls_bits_in(x) >> 16 & 0x8000) | narrow);
}

/* A wider number as a float32 whose last bit is set if it is inexact. Narrowing that gives what
 * rounding the number once would. */
LS_CONVERSION float ls_sticky_float64(double x) {
    const float nearest = (float)x;
    if (x != x || (double)nearest == x) {
        return x != x ? ls_float_with(0x7fc00000) : nearest;
    }
    return ls_float_with((ls_bits_in(nearest) - (((double)nearest > x) == (x > 0))) | 1);
}

LS_CONVERSION float ls_sticky_uint64(uint64_t n) {
    return ls_sticky_float64((double)(n >> 53 == 0 ? n : (n | ((n & 0x7ff) + 0x7ff)) >> 11 << 11));
}

LS_CONVERSION float ls_sticky_int64(int64_t n) {
    return n < 0 ? -ls_sticky_uint64(0 - (uint64_t)n) : ls_sticky_uint64((uint64_t)n);
}

#undef LS_CONVERSION

#endif
