/* What only the reference that ships needs: linkage, results and memory. */
#include <stdlib.h>

#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
#define LS_VISIBLE __attribute__((visibility("default")))
#else
#define LS_VISIBLE
#endif
#ifdef __cplusplus
#define LS_PUBLIC extern "C" LS_VISIBLE
#else
#define LS_PUBLIC LS_VISIBLE
#endif
#if !defined(__cplusplus)
#define LS_RESTRICT restrict
#elif defined(__GNUC__) || defined(__clang__)
#define LS_RESTRICT __restrict
#else
#define LS_RESTRICT
#endif
/* Before a short loop. Clang unrolls those unasked. */
#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__clang__)
#define LS_UNROLL _Pragma("GCC unroll 4")
#else
#define LS_UNROLL
#endif

LS_HELPER lockstep_error ls_failure(const char *str, const char *filename, int64_t identity,
                                    int64_t attempt) {
    lockstep_error error = {str, filename, identity, attempt};
    return error;
}

#define LS_NO_MEMORY ls_failure("out of memory", __FILE__, LOCKSTEP_NONE, LOCKSTEP_NONE)

/* These change nothing. They stand where a compiler might warn that it knows the outcome, as of
 * `x < 0` in the one specialization where x is unsigned. */
#define LS_VALUE(name, T)                                                                          \
    LS_HELPER T ls_value_##name(T a) {                                                             \
        return a;                                                                                  \
    }
LS_VALUE(bool, bool)
LS_VALUE(int64, int64_t)
LS_VALUE(uint64, uint64_t)

/* These may give any NaN. */
#define LS_UNTIDY(name, op)                                                                        \
    LS_HELPER float ls_untidy_##name##_float32(float a, float b) {                                 \
        return a op b;                                                                             \
    }                                                                                              \
    LS_HELPER double ls_untidy_##name##_float64(double a, double b) {                              \
        return a op b;                                                                             \
    }
LS_UNTIDY(add, +)
LS_UNTIDY(sub, -)
LS_UNTIDY(mul, *)
LS_UNTIDY(div, /)

/* As `a > b // c`. */
LS_HELPER bool ls_above_quotient(int64_t a, int64_t b, int64_t c) {
    bool is_small = ((uint64_t)a | (uint64_t)c) <= INT32_MAX && c != 0;
    return is_small ? a * c > b : a > ls_floordiv_int64(b, c);
}

/* Whether either is other than a zero. */
LS_HELPER bool ls_either_float32(float a, float b) {
    return (uint32_t)((ls_bits_float32(a) | ls_bits_float32(b)) << 1) != 0;
}

LS_HELPER bool ls_either_float64(double a, double b) {
    return (ls_bits_float64(a) | ls_bits_float64(b)) << 1 != 0;
}

/* Frees what the buffer held, and says whether it can be `count` elements long. */
LS_HELPER bool ls_resize(ls_buffer *buffer, int64_t count, size_t size) {
    free(buffer->data);
    buffer->capacity = ls_max_int64(count, 1);
    return (uint64_t)buffer->capacity <= (uint64_t)PTRDIFF_MAX / size;
}

/* Makes room for `count` elements. What the buffer held is lost. */
LS_HELPER bool ls_reserve(ls_buffer *buffer, int64_t count, size_t size) {
    if (buffer->data == NULL || count > buffer->capacity) {
        buffer->data =
            ls_resize(buffer, count, size) ? malloc((size_t)buffer->capacity * size) : NULL;
    }
    return buffer->data != NULL;
}

LS_HELPER bool ls_reserve_zeros(ls_buffer *buffer, int64_t count, size_t size) {
    buffer->data = ls_resize(buffer, count, size) ? calloc((size_t)buffer->capacity, size) : NULL;
    return buffer->data != NULL;
}
