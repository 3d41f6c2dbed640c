/* The draw_* functions that a spec's `given` may call. The front end reads their signatures from
 * this table and the harness implements them; docs/spec-language.md says what each one draws. */
#ifndef LOCKSTEP_DRAWS_H
#define LOCKSTEP_DRAWS_H

/* ROW(enumerator, name, parameters, results)
 *
 * Parameters are written as in Python. `T` is an element type, and reaches the harness apart from
 * the rest, which arrive in order with their defaults filled in, as int64. A name ending in `[]`
 * takes any integer array and arrives as an int64 array. One ending in `.` takes any number and
 * arrives as a float64. Results are `int64`, `bool`, `T` or `T[]`. */
#define LS_DRAWS(ROW)                                                                              \
    ROW(LS_DRAW_BOOL, draw_bool, "", "bool")                                                       \
    ROW(LS_DRAW_INT, draw_int, "low, high", "int64")                                               \
    ROW(LS_DRAW_LENGTH, draw_length, "most=-1", "int64")                                           \
    ROW(LS_DRAW_GRID, draw_grid, "", "int64, int64")                                               \
    ROW(LS_DRAW_POSITION, draw_position, "below, wrap=0, faulty=0", "int64")                       \
    ROW(LS_DRAW_VALUE, draw_value, "T", "T")                                                       \
    ROW(LS_DRAW_VALUES, draw_values, "T, count", "T[]")                                            \
    ROW(LS_DRAW_INTS, draw_ints, "T, count, low, high", "T[]")                                     \
    ROW(LS_DRAW_MASK, draw_mask, "T, count", "T[]")                                                \
    ROW(LS_DRAW_CONTENT, draw_content, "T, offsets[], width=1", "T[]")                             \
    ROW(LS_DRAW_OFFSETS, draw_offsets,                                                             \
        "T, lists=-1, shortest=0, longest=-1, from_zero=0, within=-1, far=0, vast=0", "T[]")       \
    ROW(LS_DRAW_RANGES, draw_ranges,                                                               \
        "T, lists=-1, shortest=0, longest=-1, faulty=0, far=0, vast=0", "T[], T[], int64")         \
    ROW(LS_DRAW_INDEX, draw_index, "T, count, below, missing=0, wrap=0, faulty=0", "T[]")          \
    ROW(LS_DRAW_INDEX_EACH, draw_index_each, "T, below[], wrap=0, faulty=0", "T[]")                \
    ROW(LS_DRAW_PERMUTATION, draw_permutation, "T, count", "T[]")                                  \
    ROW(LS_DRAW_SPOTS, draw_spots, "count", "int64[]")                                             \
    ROW(LS_DRAW_BOUND, draw_bound, "T", "int64")                                                   \
    ROW(LS_DRAW_FLOAT, draw_float, "T, low., high.", "T")                                          \
    ROW(LS_DRAW_FLOATS, draw_floats, "T, count, low., high.", "T[]")                               \
    ROW(LS_DRAW_SORTED, draw_sorted, "T, offsets[], below=-1, distinct=0", "T[]")                  \
    ROW(LS_DRAW_DISTINCT, draw_distinct, "T, offsets[], below=-1", "T[]")                          \
    ROW(LS_DRAW_BITMAP, draw_bitmap, "T, count", "T[]")

#define LS_DRAW_ENUMERATOR(id, name, parameters, results) id,
typedef enum ls_draw {
    LS_DRAWS(LS_DRAW_ENUMERATOR) LS_DRAW_COUNT
} ls_draw;
#undef LS_DRAW_ENUMERATOR

#endif
