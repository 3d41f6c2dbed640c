/* Elements of any type, handled as 64 bits: an integer's value, or a float's bit pattern. */
#ifndef LOCKSTEP_HARNESS_INPUTS_ELEMENTS_H
#define LOCKSTEP_HARNESS_INPUTS_ELEMENTS_H

#include "lockstep/types.h"

/* The limits of a type, as far as int64 reaches. A float has those of int64. */
static inline int64_t ls_element_highest(ls_type type) {
    bool is_beyond = type_is_float(type) || type_highest(type) > INT64_MAX;
    return is_beyond ? INT64_MAX : (int64_t)type_highest(type);
}

static inline int64_t ls_element_lowest(ls_type type) {
    return type_is_float(type) ? INT64_MIN : type_lowest(type);
}

static inline bool ls_element_holds(ls_type type, int64_t number) {
    return number >= ls_element_lowest(type) && number <= ls_element_highest(type);
}

/* The bits of the float of `type` that is nearest to `x`. */
static inline uint64_t ls_float_element(ls_type type, double x) {
    return value_bits(type, value_from_number(type, x));
}

/* The element of `type` that stands for an integer. */
static inline uint64_t ls_integer_element(ls_type type, int64_t x) {
    return type_is_float(type) ? ls_float_element(type, (double)x) : (uint64_t)x;
}

static inline void ls_put_element(ls_array array, ls_type type, int64_t index, uint64_t bits) {
    switch (type_size(type)) {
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
