/* The benchmark's shapes are the ones that docs/speed.md names. */
#include <stdlib.h>

#include "base/workspace.h"
#include "harness/drivers/bench/draws.h"
#include "harness/inputs/random.h"
#include "lockstep/tiles.h"
#include "specs/tests/expect.h"

enum {
    ELEMENTS = 2000000
};

static Workspace *workspace;

static void *allocate(ls_run *run, int64_t count, size_t size) {
    (void)run;
    return workspace_allocate(workspace, (size_t)count, size);
}

typedef struct Lists {
    int64_t count, total, shortest, longest, above_hundred;
} Lists;

static Lists draw_lists(BenchShape shape, int64_t lists, int64_t shortest, int64_t longest,
                        int64_t within) {
    BenchDrawer drawer = {shape, .elements = ELEMENTS};
    ls_run run = {.allocate = allocate};
    const ls_value parameters[7] = {{lists}, {shortest}, {longest}, {0}, {within}};
    ls_value result;
    bench_draw(&drawer, &run, LS_DRAW_OFFSETS, LS_INT64, parameters, &result);
    const int64_t *offsets = result.array.data;
    Lists drawn = {result.array.length - 1, offsets[result.array.length - 1],
                   .shortest = INT64_MAX};
    EXPECT(drawer.shaped && drawer.lists == drawn.count && offsets[0] == 0);
    for (int64_t i = 0; i < drawn.count; i++) {
        int64_t length = offsets[i + 1] - offsets[i];
        drawn.shortest = ls_min(drawn.shortest, length);
        drawn.longest = ls_max(drawn.longest, length);
        drawn.above_hundred += length > 100;
    }
    return drawn;
}

static bool is_near(int64_t value, double expected, double tolerance) {
    return (double)value > expected * (1 - tolerance) && (double)value < expected * (1 + tolerance);
}

static void test_shapes(void) {
    Lists of[SHAPE_FIXED];
    for (ShapeKind shape = 0; shape < SHAPE_FIXED; shape++) {
        of[shape] = draw_lists((BenchShape){shape, 0}, -1, 0, -1, -1);
        EXPECT(of[shape].total == ELEMENTS);
    }
    EXPECT(is_near(of[SHAPE_POISSON10].count, ELEMENTS / 10.0, 0.01));
    EXPECT(of[SHAPE_POISSON10].longest > 20 && of[SHAPE_POISSON10].longest <= 40);
    EXPECT(is_near(of[SHAPE_TINY].count, ELEMENTS / 1.5, 0.01));
    EXPECT(of[SHAPE_TINY].shortest == 0 && of[SHAPE_TINY].longest == 3);
    EXPECT(of[SHAPE_THOUSAND].shortest == 1000 && of[SHAPE_THOUSAND].longest == 1000);
    /* The chance of a length of 101 or more is 101 to the power -1.1. */
    EXPECT(
        is_near(of[SHAPE_POWERLAW].above_hundred, 0.00624 * (double)of[SHAPE_POWERLAW].count, 0.1));
    EXPECT(of[SHAPE_POWERLAW].shortest == 1 && of[SHAPE_POWERLAW].longest > 10000);
    EXPECT(of[SHAPE_GIANT].count == 1);
}

static void test_limits(void) {
    for (ShapeKind shape = 0; shape < SHAPE_FIXED; shape++) {
        Lists bounded = draw_lists((BenchShape){shape, 0}, -1, 2, 7, -1);
        EXPECT(bounded.shortest >= 2 && bounded.longest <= 7 && bounded.total > ELEMENTS - 2);
        EXPECT(draw_lists((BenchShape){shape, 0}, -1, 0, -1, 12345).total == 12345);
        EXPECT(draw_lists((BenchShape){shape, 0}, -1, 0, 0, -1).total == 0);
        Lists counted = draw_lists((BenchShape){shape, 0}, ELEMENTS, 0, -1, -1);
        EXPECT(counted.count == ELEMENTS && counted.total < 2 * (int64_t)ELEMENTS);
    }
}

static void test_lengths(void) {
    Lists fixed = draw_lists((BenchShape){SHAPE_FIXED, 2049}, -1, 0, -1, -1);
    EXPECT(fixed.shortest == 2049 && fixed.longest == 2049 && fixed.count == ELEMENTS / 2049);
    Lists spread = draw_lists((BenchShape){SHAPE_SPREAD, 100}, 20000, 0, -1, -1);
    EXPECT(spread.shortest == 50 && spread.longest == 150 && is_near(spread.total, ELEMENTS, 0.01));

    static const int tiles[] = {LS_TILE_SIZES};
    BenchShapes sweep = {0};
    add_sweep(workspace, &sweep, INT64_MAX);
    int count = sweep.count;
    EXPECT(sweep.items[0].length == 1 && sweep.items[count - 1].length == 1 << 24);
    for (size_t i = 0; i < sizeof tiles / sizeof *tiles; i++) {
        add_shape(workspace, &sweep, (BenchShape){SHAPE_FIXED, tiles[i]});
        add_shape(workspace, &sweep, (BenchShape){SHAPE_SPREAD, tiles[i] + 1});
    }
    EXPECT(sweep.count == count);
}

static void test_permutations(void) {
    enum {
        COUNT = 1000
    };
    for (int scatters = 0; scatters < 2; scatters++) {
        BenchDrawer drawer = {.elements = ELEMENTS, .scatters = scatters};
        ls_value result;
        bench_draw(&drawer, &(ls_run){.allocate = allocate}, LS_DRAW_PERMUTATION, LS_INT32,
                   (ls_value[]){{COUNT}}, &result);
        const int32_t *order = result.array.data;
        bool seen[COUNT] = {0};
        int descents = 0;
        for (int i = 0; i < COUNT; i++) {
            EXPECT(!seen[order[i]]);
            seen[order[i]] = true;
            descents += i > 0 && order[i] < order[i - 1];
        }
        EXPECT(drawer.indexed && (scatters ? is_near(descents, 500, 0.1) : descents == COUNT - 1));
    }
}

static ls_value draw(ls_draw which, ls_type type, const ls_value *parameters) {
    ls_value result;
    bench_draw(&(BenchDrawer){.elements = ELEMENTS}, &(ls_run){.allocate = allocate}, which, type,
               parameters, &result);
    return result;
}

static void test_numeric_draws(void) {
    const ls_value offsets = {.array = {(int64_t[]){0, 3}, 2}};
    float one = draw(LS_DRAW_FLOAT, LS_FLOAT32, (ls_value[]){{.f64 = 2}, {.f64 = 3}}).f32;
    const double *two =
        draw(LS_DRAW_FLOATS, LS_FLOAT64, (ls_value[]){{2}, {.f64 = 2}, {.f64 = 3}}).array.data;
    EXPECT(one > 2 && one < 3 && two[1] > 2 && two[1] < 3 && two[0] != two[1]);
    const int8_t *sorted =
        draw(LS_DRAW_SORTED, LS_INT8, (ls_value[]){offsets, {3}, {1}}).array.data;
    EXPECT(sorted[0] == 0 && sorted[1] == 1 && sorted[2] == 2);
    const bool *distinct = draw(LS_DRAW_DISTINCT, LS_BOOL, (ls_value[]){offsets, {-1}}).array.data;
    EXPECT(distinct[0] != distinct[1] || distinct[1] != distinct[2]);
    EXPECT(draw(LS_DRAW_BITMAP, LS_UINT32, (ls_value[]){{33}}).array.length == 2);
}

int main(void) {
    workspace = workspace_new();
    test_shapes();
    test_limits();
    test_lengths();
    test_permutations();
    test_numeric_draws();
    workspace_free(workspace);
    return expect_summary();
}
