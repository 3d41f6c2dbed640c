/* An outside library meets every ordinary length, both sides of the powers, and whole tiles of one
 * special value. */
#include <math.h>

#include "harness/inputs/schedule.h"
#include "harness/inputs/tests/fixture.h"
#include "specs/tests/expect.h"

enum {
    EVERY_LENGTH = 1100,
    GREATEST = 1 << 20,
    GREATEST_COUNT = 1 << 17, /* of the powers that a count of lists has both sides of */
    TILE_VALUES = 3,
    TILE_POWERS = 14
};

typedef enum measure {
    LIST,
    CONTENT,
    LISTS,
    FIRST_LENGTH,
    THIRD_LENGTH,
    ROW,
    ROWS,
    MEASURE_COUNT
} measure;

static fixture f;
static bool seen[MEASURE_COUNT][GREATEST + 2];
static bool tiles_seen[TILE_VALUES][TILE_POWERS][2]; /* the first tile of a row, or a later one */

static void see(measure what, int64_t length) {
    if (length <= GREATEST + 1) {
        seen[what][length] = true;
    }
}

static void look_at_lists(void) {
    ls_array array = any_offsets(&f);
    const int64_t *offsets = array.data;
    for (int64_t i = 1; i < array.length; i++) {
        see(LIST, offsets[i] - offsets[i - 1]);
    }
    see(CONTENT, offsets[array.length - 1]);
    see(LISTS, array.length - 1);
}

static void look_at_lengths(void) {
    see(FIRST_LENGTH, DRAW(&f, LENGTH, LS_INT64, {-1}).i);
    DRAW(&f, LENGTH, LS_INT64, {-1});
    see(THIRD_LENGTH, DRAW(&f, LENGTH, LS_INT64, {-1}).i);
}

/* Which special value it is, or TILE_VALUES. */
static int kind_of(float x) {
    return x == -INFINITY ? 0 : isnan(x) ? 1 : x == 0 ? 2 : TILE_VALUES;
}

static void look_at_tiles(const float *row, int64_t width) {
    int64_t ordinary = 0;
    for (int64_t j = 0; j < width; j++) {
        ordinary += kind_of(row[j]) == TILE_VALUES && fabsf(row[j]) < 100;
    }
    for (int64_t begin = 0, end = 0; begin < width && ordinary > width / 4; begin = end) {
        int kind = kind_of(row[begin]);
        while (end < width && kind_of(row[end]) == kind) {
            end++;
        }
        for (int power = 0; power < TILE_POWERS && kind < TILE_VALUES; power++) {
            int64_t tile = INT64_C(1) << power;
            tiles_seen[kind][power][begin > 0] |= (begin + tile - 1) / tile < end / tile;
        }
    }
}

static void look_at_grid(void) {
    int64_t rows = DRAW(&f, GRID, LS_INT64, {0}).i;
    int64_t width = f.results[1].i;
    see(ROWS, rows);
    see(ROW, width);
    if (rows == 1 && width < 1 << (TILE_POWERS + 1)) {
        look_at_tiles(DRAW(&f, VALUES, LS_FLOAT32, {width}).array.data, width);
    }
}

static void expect_seen(int64_t length) {
    for (measure what = 0; what < MEASURE_COUNT; what++) {
        bool is_owed = (what != LISTS && what != ROWS) || length <= GREATEST_COUNT + 1 ||
                       length == GREATEST + 1;
        if (is_owed && !EXPECT(seen[what][length])) {
            fprintf(stderr, "  measure %d of %lld\n", (int)what, (long long)length);
        }
    }
}

int main(void) {
    ls_schedule schedule = {.seed = 1, .symbol = "a", .outside = true};
    for (int64_t i = ls_schedule_count(&schedule) - 1; i >= 0; i--) {
        ls_tape tape;
        ls_schedule_tape(&schedule, i, &tape);
        fixture_given(&f, &tape, look_at_lists);
        fixture_given(&f, &tape, look_at_lengths);
        fixture_given(&f, &tape, look_at_grid);
    }
    for (int64_t length = 0; length <= EVERY_LENGTH; length++) {
        expect_seen(length);
    }
    for (int side = -1; side <= 1; side++) {
        for (int64_t power = 1; power <= GREATEST; power *= 2) {
            expect_seen(power + side);
        }
        for (int64_t power = 1; power <= GREATEST; power *= 10) {
            expect_seen(power + side);
        }
    }
    for (int kind = 0; kind < TILE_VALUES; kind++) {
        for (int power = 0; power < TILE_POWERS; power++) {
            EXPECT(tiles_seen[kind][power][0] && tiles_seen[kind][power][1]);
        }
    }
    fixture_free(&f);
    return expect_summary();
}
