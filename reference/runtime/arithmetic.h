/* The spec language's arithmetic, wherever C's differs or is undefined. Compile with
 * -ffp-contract=off. */
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__) || defined(__clang__)
#define LS_MAYBE_UNUSED __attribute__((unused))
#define LS_NAN_OR(portable) __builtin_nan("") /* the same bits, but it makes faster code */
#else
#define LS_MAYBE_UNUSED
#define LS_NAN_OR(portable) (portable)
#endif
#define LS_HELPER static inline LS_MAYBE_UNUSED

#define LS_ORDERED(name, T)                                                                        \
    LS_HELPER T ls_min_##name(T a, T b) {                                                          \
        return b < a ? b : a;                                                                      \
    }                                                                                              \
    LS_HELPER T ls_max_##name(T a, T b) {                                                          \
        return b > a ? b : a;                                                                      \
    }

#define LS_WRAPPING(name, T)                                                                       \
    LS_ORDERED(name, T)                                                                            \
    LS_HELPER T ls_add_##name(T a, T b) {                                                          \
        return (T)((uint64_t)a + (uint64_t)b);                                                     \
    }                                                                                              \
    LS_HELPER T ls_sub_##name(T a, T b) {                                                          \
        return (T)((uint64_t)a - (uint64_t)b);                                                     \
    }                                                                                              \
    LS_HELPER T ls_mul_##name(T a, T b) {                                                          \
        return (T)((uint64_t)a * (uint64_t)b);                                                     \
    }                                                                                              \
    LS_HELPER T ls_neg_##name(T a) {                                                               \
        return (T)(0 - (uint64_t)a);                                                               \
    }                                                                                              \
    LS_HELPER T ls_shl_##name(T a, T n) {                                                          \
        return (uint64_t)n > 63 ? 0 : (T)((uint64_t)a << n);                                       \
    }

#define LS_FLOATING(name, T, Bits, nan_bits)                                                       \
    LS_ORDERED(name, T)                                                                            \
    LS_HELPER T ls_with_bits_##name(Bits bits) {                                                   \
        T a = 0;                                                                                   \
        memcpy(&a, &bits, sizeof a);                                                               \
        return a;                                                                                  \
    }                                                                                              \
    LS_HELPER T ls_tidy_##name(T a) {                                                              \
        return a != a ? (T)LS_NAN_OR(ls_with_bits_##name(nan_bits)) : a;                           \
    }                                                                                              \
    LS_HELPER T ls_add_##name(T a, T b) {                                                          \
        return ls_tidy_##name(a + b);                                                              \
    }                                                                                              \
    LS_HELPER T ls_sub_##name(T a, T b) {                                                          \
        return ls_tidy_##name(a - b);                                                              \
    }                                                                                              \
    LS_HELPER T ls_mul_##name(T a, T b) {                                                          \
        return ls_tidy_##name(a * b);                                                              \
    }                                                                                              \
    LS_HELPER T ls_div_##name(T a, T b) {                                                          \
        return ls_tidy_##name(a / b);                                                              \
    }                                                                                              \
    LS_HELPER T ls_neg_##name(T a) {                                                               \
        return ls_tidy_##name(-a);                                                                 \
    }                                                                                              \
    LS_HELPER uint64_t ls_bits_##name(T a) {                                                       \
        Bits bits = 0;                                                                             \
        memcpy(&bits, &a, sizeof a);                                                               \
        return bits;                                                                               \
    }                                                                                              \
    LS_HELPER T ls_abs_##name(T a) {                                                               \
        return ls_tidy_##name(ls_with_bits_##name((Bits)(ls_bits_##name(a) << 1) >> 1));           \
    }                                                                                              \
    LS_HELPER bool ls_same_##name(T a, T b) {                                                      \
        return ls_bits_##name(a) == ls_bits_##name(b);                                             \
    }

LS_ORDERED(bool, bool)
LS_WRAPPING(int64, int64_t)
LS_WRAPPING(uint64, uint64_t)
LS_FLOATING(float32, float, uint32_t, 0x7fc00000)
LS_FLOATING(float64, double, uint64_t, 0x7ff8000000000000)

LS_HELPER int64_t ls_abs_int64(int64_t a) {
    return a < 0 ? ls_neg_int64(a) : a;
}

LS_HELPER uint64_t ls_abs_uint64(uint64_t a) {
    return a;
}

/* By repeated squaring, from the lowest bit of n. */
#define LS_POWER(name, T, reciprocal)                                                              \
    LS_HELPER T ls_power_##name(T a, int64_t n) {                                                  \
        T result = 1;                                                                              \
        T square = a;                                                                              \
        for (uint64_t rest = (uint64_t)ls_abs_int64(n); rest != 0; rest >>= 1) {                   \
            result = rest & 1 ? ls_mul_##name(result, square) : result;                            \
            square = ls_mul_##name(square, square);                                                \
        }                                                                                          \
        return n < 0 ? (reciprocal) : result;                                                      \
    }

LS_POWER(int64, int64_t, a == 1 || a == -1 ? result : 0)
LS_POWER(uint64, uint64_t, a == 1)

LS_HELPER int64_t ls_shr_int64(int64_t a, int64_t n) {
    return a >> ((uint64_t)n > 63 ? 63 : n);
}

LS_HELPER uint64_t ls_shr_uint64(uint64_t a, uint64_t n) {
    return n > 63 ? 0 : a >> n;
}

LS_HELPER int64_t ls_low_bits(int64_t a, int count) {
    return (int64_t)((uint64_t)a & (((uint64_t)1 << count) - 1));
}

/* As `takes_a ? a : b`, which compilers often make a branch. */
LS_HELPER int64_t ls_pick(bool takes_a, int64_t a, int64_t b) {
    return b ^ ((a ^ b) & -(int64_t)takes_a);
}

LS_HELPER int64_t ls_floordiv_int64(int64_t a, int64_t b) {
    if (b == 0 || b == -1) {
        return ls_mul_int64(a, b);
    }
    if (((uint64_t)a | (uint64_t)b) <= UINT32_MAX) { /* a narrow division is much quicker */
        return (uint32_t)a / (uint32_t)b;
    }
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

LS_HELPER int64_t ls_mod_int64(int64_t a, int64_t b) {
    return b == 0 ? 0 : ls_sub_int64(a, ls_mul_int64(ls_floordiv_int64(a, b), b));
}

LS_HELPER uint64_t ls_floordiv_uint64(uint64_t a, uint64_t b) {
    return b == 0 ? 0 : a / b;
}

LS_HELPER uint64_t ls_mod_uint64(uint64_t a, uint64_t b) {
    return b == 0 ? 0 : a % b;
}

LS_HELPER int64_t ls_truncate_int64(double a) {
    if (a >= 9223372036854775808.0 || a <= -9223372036854775808.0) {
        return a > 0 ? INT64_MAX : INT64_MIN;
    }
    return a != a ? 0 : (int64_t)a;
}

LS_HELPER uint64_t ls_truncate_uint64(double a) {
    if (a >= 18446744073709551616.0) {
        return UINT64_MAX;
    }
    return a > 0 ? (uint64_t)a : 0;
}

/* How many values range(start, stop, step) has, up to INT64_MAX. */
LS_HELPER int64_t ls_range_length(int64_t start, int64_t stop, int64_t step) {
    uint64_t later = 0;
    if (step > 0 && start < stop) {
        later = ((uint64_t)stop - (uint64_t)start - 1) / (uint64_t)step;
    } else if (step < 0 && start > stop) {
        later = ((uint64_t)start - (uint64_t)stop - 1) / (0 - (uint64_t)step);
    } else {
        return 0;
    }
    return later >= INT64_MAX ? INT64_MAX : (int64_t)later + 1;
}
