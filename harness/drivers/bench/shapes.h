/* How long the lists of a workload are. */
#ifndef LOCKSTEP_BENCH_SHAPES_H
#define LOCKSTEP_BENCH_SHAPES_H

#include <stdint.h>

#include "base/workspace.h"

#define LONGEST_SHAPE (INT64_C(1) << 36)

typedef enum ShapeKind {
    SHAPE_POISSON10,
    SHAPE_TINY,
    SHAPE_THOUSAND,
    SHAPE_POWERLAW,
    SHAPE_GIANT,
    /* These two have a length. */
    SHAPE_FIXED,
    SHAPE_SPREAD, /* uniform, up to half of it either way */
    SHAPE_KIND_COUNT
} ShapeKind;

typedef struct BenchShape {
    ShapeKind kind;
    int64_t length; /* 0 for the five that have none */
} BenchShape;

typedef LIST(BenchShape) BenchShapes;

extern const char *const shape_kind_names[SHAPE_KIND_COUNT];

/* "tiny" or "fixed:100", for example. Returns false for anything else. */
bool shape_from_text(const char *text, BenchShape *shape);
const char *shape_text(Workspace *workspace, BenchShape shape);

/* Each of these leaves out what is there already. */
void add_shape(Workspace *workspace, BenchShapes *shapes, BenchShape shape);
void add_usual_shapes(Workspace *workspace, BenchShapes *shapes);
/* The lengths from 1 to 2^24 that `elements` has room for: all fixed, and then all spread. */
void add_sweep(Workspace *workspace, BenchShapes *shapes, int64_t elements);

/* How far a spread shape's lists may be from its length. Rounding up lets 1 spread too. */
static inline int64_t shape_reach(BenchShape shape) {
    return shape.kind == SHAPE_SPREAD ? (shape.length + 1) / 2 : 0;
}

#endif
