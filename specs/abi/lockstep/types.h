/* What the table of types says, and values whose type is known only at run time. */
#ifndef LOCKSTEP_TYPES_H
#define LOCKSTEP_TYPES_H

#include <stddef.h>
#include <string.h>

#include "lockstep/halves.h"
#include "lockstep/values.h"

typedef enum TypeClass {
    TYPE_BOOL,
    TYPE_SIGNED,
    TYPE_UNSIGNED,
    TYPE_FLOAT
} TypeClass;

typedef struct TypeFacts {
    const char *name;       /* "int32" */
    const char *c_name;     /* "int32_t" */
    const char *enumerator; /* "LS_INT32" */
    const char *member;     /* of ls_value */
    size_t size;
    TypeClass type_class;
    int fraction_bits;
    ls_type widened; /* the type that a loaded element has */
} TypeFacts;

static inline const TypeFacts *type_facts(ls_type type) {
#define FACTS(id, name, c_type, type_class, fraction_bits, widened, member)                        \
    {#name,                                                                                        \
     TYPE_##type_class == TYPE_FLOAT && (widened) != (id) ? "lockstep_" #name : #c_type,           \
     #id,                                                                                          \
     #member,                                                                                      \
     sizeof(c_type),                                                                               \
     TYPE_##type_class,                                                                            \
     fraction_bits,                                                                                \
     widened},
    static const TypeFacts facts[] = {LS_TYPES(FACTS)};
#undef FACTS
    return &facts[type];
}

static inline size_t type_size(ls_type type) {
    return type_facts(type)->size;
}

static inline bool type_is_float(ls_type type) {
    return type_facts(type)->type_class == TYPE_FLOAT;
}

/* float16 or bfloat16. Generated code holds one as its bits, in a type of its own name. */
static inline bool type_is_half(ls_type type) {
    return type == LS_FLOAT16 || type == LS_BFLOAT16;
}

/* Of the integers. */
static inline bool type_is_signed(ls_type type) {
    return type_facts(type)->type_class == TYPE_SIGNED;
}

/* bool is not. */
static inline bool type_is_integer(ls_type type) {
    return type_is_signed(type) || type_facts(type)->type_class == TYPE_UNSIGNED;
}

/* The range of bool or an integer type. */
static inline uint64_t type_highest(ls_type type) {
    return type == LS_BOOL ? 1 : UINT64_MAX >> (64 - 8 * type_size(type) + type_is_signed(type));
}

static inline int64_t type_lowest(ls_type type) {
    return type_is_signed(type) ? -(int64_t)type_highest(type) - 1 : 0;
}

/* The bits of the element that holds `value`. */
static inline uint64_t value_bits(ls_type type, ls_value value) {
    if (type_is_half(type)) {
        return (type == LS_FLOAT16 ? ls_narrow_float16 : ls_narrow_bfloat16)(value.f32);
    }
    return value.u & UINT64_MAX >> (64 - 8 * type_size(type));
}

/* What an element with these bits is once it is loaded. */
static inline ls_value value_from_bits(ls_type type, uint64_t bits) {
    ls_value value = {.array = {NULL, 0}};
    const size_t spare = 64 - 8 * type_size(type);
    if (type_is_half(type)) {
        value.f32 = (type == LS_FLOAT16 ? ls_widen_float16 : ls_widen_bfloat16)((uint16_t)bits);
    } else {
        value.i = type_is_signed(type) ? (int64_t)(bits << spare) >> spare : (int64_t)bits;
    }
    return value;
}

static inline double value_to_double(ls_type type, ls_value value) {
#define CASE(id, name, c_type, type_class, fraction_bits, widened, member)                         \
    case id:                                                                                       \
        return (double)value.member;
    switch (type) { LS_TYPES(CASE) } /* NOLINT(bugprone-branch-clone) */
#undef CASE
    __builtin_unreachable();
}

/* Rounds once, since a long double holds every double and every 64-bit integer. An integer type
 * must be able to hold `number`. */
static inline ls_value value_from_number(ls_type type, long double number) {
    ls_value value = {.array = {NULL, 0}};
    if (type_is_half(type)) {
        const bool is_long =
            number > 0x1p53L ? number < 0x1p64L : number < -0x1p53L && number > -0x1p64L;
        value.f32 = !is_long     ? ls_sticky_float64((double)number)
                    : number > 0 ? ls_sticky_uint64((uint64_t)number)
                                 : -ls_sticky_uint64((uint64_t)-number);
        return value_from_bits(type, value_bits(type, value));
    }
#define CASE(id, name, c_type, type_class, fraction_bits, widened, member)                         \
    case id:                                                                                       \
        value.member = (c_type)number;                                                             \
        break;
    switch (type) { LS_TYPES(CASE) } /* NOLINT(bugprone-*,cert-str34-c) */
#undef CASE
    return value;
}

#endif
