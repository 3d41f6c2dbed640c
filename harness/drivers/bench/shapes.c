#include "harness/drivers/bench/shapes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lockstep/tiles.h"

enum {
    LONGEST_SWEPT = 1 << 24,
    /* Up to here a list is the work of one block, and its speed changes quickly with its length. */
    LONGEST_SWEPT_CLOSELY = 1 << 13
};

const char *const shape_kind_names[SHAPE_KIND_COUNT] = {
    "poisson10", "tiny", "thousand", "powerlaw", "giant", "fixed", "spread"};

bool shape_from_text(const char *text, BenchShape *shape) {
    for (ShapeKind kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        size_t named = strlen(shape_kind_names[kind]);
        if (strncmp(text, shape_kind_names[kind], named) != 0)
            continue;
        const char *rest = text + named;
        *shape = (BenchShape){kind, 0};
        if (kind < SHAPE_FIXED)
            return *rest == '\0';
        if (*rest != ':' || rest[1 + strspn(rest + 1, "0123456789")] != '\0')
            return false;
        shape->length = strtoll(rest + 1, NULL, 10);
        return shape->length >= 1 && shape->length <= LONGEST_SHAPE;
    }
    return false;
}

const char *shape_text(Workspace *workspace, BenchShape shape) {
    const char *kind = shape_kind_names[shape.kind];
    return shape.length ? workspace_format(workspace, "%s:%" PRId64, kind, shape.length) : kind;
}

void add_shape(Workspace *workspace, BenchShapes *shapes, BenchShape shape) {
    for (int i = 0; i < shapes->count; i++)
        if (shapes->items[i].kind == shape.kind && shapes->items[i].length == shape.length)
            return;
    APPEND(workspace, *shapes, shape);
}

void add_usual_shapes(Workspace *workspace, BenchShapes *shapes) {
    for (ShapeKind kind = 0; kind < SHAPE_FIXED; kind++)
        add_shape(workspace, shapes, (BenchShape){kind, 0});
}

static int ascending(const void *a, const void *b) {
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

void add_sweep(Workspace *workspace, BenchShapes *shapes, int64_t elements) {
    static const int tiles[] = {LS_TILE_SIZES};
    LIST(int) lengths = {0};
    for (int power = 1; power <= LONGEST_SWEPT; power *= 2) {
        APPEND(workspace, lengths, power);
        if (power < LONGEST_SWEPT_CLOSELY)
            APPEND(workspace, lengths, power + power / 2);
    }
    for (size_t i = 0; i < sizeof tiles / sizeof *tiles; i++) {
        APPEND(workspace, lengths, tiles[i]);
        APPEND(workspace, lengths, tiles[i] + 1);
    }
    qsort(lengths.items, (size_t)lengths.count, sizeof *lengths.items, ascending);
    for (ShapeKind kind = SHAPE_FIXED; kind <= SHAPE_SPREAD; kind++)
        for (int i = 0; i < lengths.count && lengths.items[i] <= elements; i++)
            add_shape(workspace, shapes, (BenchShape){kind, lengths.items[i]});
}
