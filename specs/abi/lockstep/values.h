/* The values that pass between the harness and the code generated from a spec. */
#ifndef LOCKSTEP_VALUES_H
#define LOCKSTEP_VALUES_H

#include <stdbool.h>
#include <stdint.h>

/* One row for each element type: enumerator, name in a spec, C type. */
#define LS_TYPES(ROW)                                                                              \
    ROW(LS_BOOL, bool, bool)                                                                       \
    ROW(LS_INT8, int8, int8_t)                                                                     \
    ROW(LS_UINT8, uint8, uint8_t)                                                                  \
    ROW(LS_INT16, int16, int16_t)                                                                  \
    ROW(LS_UINT16, uint16, uint16_t)                                                               \
    ROW(LS_INT32, int32, int32_t)                                                                  \
    ROW(LS_UINT32, uint32, uint32_t)                                                               \
    ROW(LS_INT64, int64, int64_t)                                                                  \
    ROW(LS_UINT64, uint64, uint64_t)                                                               \
    ROW(LS_FLOAT32, float32, float)                                                                \
    ROW(LS_FLOAT64, float64, double)

#define LS_TYPE_ENUMERATOR(id, name, c_type) id,
typedef enum ls_type {
    LS_TYPES(LS_TYPE_ENUMERATOR) LS_TYPE_COUNT
} ls_type;
#undef LS_TYPE_ENUMERATOR

/* `length` packed elements. The elements of a table are themselves ls_arrays, its rows. */
typedef struct ls_array {
    void *data;
    int64_t length;
} ls_array;

/* A scalar is held widened: bool and every integer but uint64 in `i`. */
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
    int rank; /* 0: scalar; 1: array; 2: table of arrays */
} ls_argument;

#endif
