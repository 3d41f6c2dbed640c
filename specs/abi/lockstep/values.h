/* The values that pass between the harness and the code generated from a spec. */
#ifndef LOCKSTEP_VALUES_H
#define LOCKSTEP_VALUES_H

#include <stdbool.h>
#include <stdint.h>

/* ROW(enumerator, name in a spec, C type, class, fraction bits, the type that it widens to on load,
 * the member of ls_value that holds it). The order of the rows means nothing. See types.h. */
/* clang-format off */
#define LS_TYPES(ROW)                                                                              \
    ROW(LS_BOOL,    bool,    bool,     BOOL,      0, LS_BOOL,    i)                                \
    ROW(LS_INT8,    int8,    int8_t,   SIGNED,    0, LS_INT64,   i)                                \
    ROW(LS_UINT8,   uint8,   uint8_t,  UNSIGNED,  0, LS_INT64,   i)                                \
    ROW(LS_INT16,   int16,   int16_t,  SIGNED,    0, LS_INT64,   i)                                \
    ROW(LS_UINT16,  uint16,  uint16_t, UNSIGNED,  0, LS_INT64,   i)                                \
    ROW(LS_INT32,   int32,   int32_t,  SIGNED,    0, LS_INT64,   i)                                \
    ROW(LS_UINT32,  uint32,  uint32_t, UNSIGNED,  0, LS_INT64,   i)                                \
    ROW(LS_INT64,   int64,   int64_t,  SIGNED,    0, LS_INT64,   i)                                \
    ROW(LS_UINT64,  uint64,  uint64_t, UNSIGNED,  0, LS_UINT64,  u)                                \
    ROW(LS_FLOAT32, float32, float,    FLOAT,    23, LS_FLOAT32, f32)                              \
    ROW(LS_FLOAT64, float64, double,   FLOAT,    52, LS_FLOAT64, f64)                              \
    ROW(LS_FLOAT16, float16, uint16_t, FLOAT,    10, LS_FLOAT32, f32)                              \
    ROW(LS_BFLOAT16, bfloat16, uint16_t, FLOAT,   7, LS_FLOAT32, f32)
/* clang-format on */

#define LS_TYPE_ENUMERATOR(id, ...) id,
typedef enum ls_type {
    LS_TYPES(LS_TYPE_ENUMERATOR)
} ls_type;
#undef LS_TYPE_ENUMERATOR

/* Not an enumerator, so that a switch over the types needs no default. */
#define LS_PLUS_ONE(...) +1 /* NOLINT(bugprone-macro-parentheses) */
#define LS_TYPE_COUNT (0 LS_TYPES(LS_PLUS_ONE))

/* `length` packed elements. The elements of a table are themselves ls_arrays, its rows. */
typedef struct ls_array {
    void *data;
    int64_t length;
} ls_array;

/* A scalar is held widened: bool and every integer but uint64 in `i`, and a half in `f32`. */
typedef union ls_value {
    int64_t i;
    uint64_t u;
    float f32;
    double f64;
    ls_array array;
} ls_value;

typedef enum ls_role {
    LS_IN,
    LS_OUT,
    LS_INOUT,
    LS_SCRATCH
} ls_role;

typedef struct ls_argument {
    const char *name;
    ls_role role; /* scalars are LS_IN */
    ls_type type;
    int rank;         /* 0: scalar; 1: array; 2: table of arrays */
    int alignment;    /* in bytes, as the caller promises; 0 for only the element's own */
    uint32_t aliases; /* of an output: a bit for each input that may be the same buffer */
} ls_argument;

#endif
