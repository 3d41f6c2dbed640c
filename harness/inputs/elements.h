/* Elements of any type, handled as 64 bits: an integer's value, or a float's bit pattern. */
#ifndef LOCKSTEP_HARNESS_INPUTS_ELEMENTS_H
#define LOCKSTEP_HARNESS_INPUTS_ELEMENTS_H

#include <string.h>

#include "lockstep/values.h"

static inline size_t ls_element_size(ls_type type) {
#define LS_SIZE_ROW(id, name, c_type) sizeof(c_type),
    static const size_t sizes[] = {LS_TYPES(LS_SIZE_ROW)};
#undef LS_SIZE_ROW
    return sizes[type];
}

static inline bool ls_element_is_float(ls_type type) {
    return type == LS_FLOAT32 || type == LS_FLOAT64;
}

/* The limits of a type, as far as int64 reaches. */
static inline int64_t ls_element_highest(ls_type type) {
    static const int64_t highest[LS_TYPE_COUNT] = {[LS_BOOL] = 1,
                                                   [LS_INT8] = INT8_MAX,
                                                   [LS_UINT8] = UINT8_MAX,
                                                   [LS_INT16] = INT16_MAX,
                                                   [LS_UINT16] = UINT16_MAX,
                                                   [LS_INT32] = INT32_MAX,
                                                   [LS_UINT32] = UINT32_MAX,
                                                   [LS_INT64] = INT64_MAX,
                                                   [LS_UINT64] = INT64_MAX,
                                                   [LS_FLOAT32] = INT64_MAX,
                                                   [LS_FLOAT64] = INT64_MAX};
    return highest[type];
}

static inline int64_t ls_element_lowest(ls_type type) {
    bool is_unsigned = type == LS_BOOL || type == LS_UINT8 || type == LS_UINT16 ||
                       type == LS_UINT32 || type == LS_UINT64;
    return is_unsigned ? 0 : -ls_element_highest(type) - 1;
}

/* The bits of the float of `type` that is nearest to `x`. */
static inline uint64_t ls_float_element(ls_type type, double x) {
    if (type == LS_FLOAT32) {
        float narrow = (float)x;
        uint32_t bits;
        memcpy(&bits, &narrow, sizeof bits);
        return bits;
    }
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

/* The element of `type` that stands for an integer. */
static inline uint64_t ls_integer_element(ls_type type, int64_t x) {
    return ls_element_is_float(type) ? ls_float_element(type, (double)x) : (uint64_t)x;
}

static inline void ls_put_element(ls_array array, ls_type type, int64_t index, uint64_t bits) {
    switch (ls_element_size(type)) {
    case 1:
        ((uint8_t *)array.data)[index] = (uint8_t)bits;
        break;
    case 2:
        ((uint16_t *)array.data)[index] = (uint16_t)bits;
        break;
    case 4: {
        uint32_t narrow = (uint32_t)bits;
        memcpy((uint32_t *)array.data + index, &narrow, sizeof narrow);
        break;
    }
    default:
        memcpy((uint64_t *)array.data + index, &bits, sizeof bits);
    }
}

#endif
