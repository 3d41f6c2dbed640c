/* Sizes fit the scalars that they end up in, and sparse cases show an offset that wraps. Each
 * `given` here is written as the generator would write it. */
#include "harness/inputs/schedule.h"
#include "harness/inputs/tests/fixture.h"
#include "specs/tests/expect.h"

static fixture f;
static int64_t scalars[2];

static int64_t assign(ls_type type, int64_t value) {
    if (value > ls_element_highest(type)) {
        f.run.overflow(&f.run, value, ls_element_highest(type));
    }
    int64_t element = 0;
    ls_put_element((ls_array){&element, 1}, type, 0, (uint64_t)value);
    return integer_at((ls_array){&element, 1}, type, 0);
}

static int64_t draw_length(int64_t most) {
    return DRAW(&f, LENGTH, LS_INT64, {most}).i;
}

static void int32_length(void) {
    scalars[0] = assign(LS_INT32, draw_length(-1));
}

static void int16_with_a_most(void) {
    scalars[0] = assign(LS_INT16, draw_length(40000));
}

static void int32_square(void) {
    scalars[1] = draw_length(-1);
    scalars[0] = assign(LS_INT32, scalars[1] * scalars[1]);
}

static void wrapping_value_then_length(void) {
    scalars[1] = assign(LS_INT8, DRAW(&f, INT, LS_INT64, {200}, {200}).i);
    scalars[0] = assign(LS_UINT16, draw_length(-1));
}

static void length_that_never_fits(void) {
    scalars[0] = assign(LS_INT8, 300 + draw_length(-1));
}

static void int32_bound(void) {
    scalars[1] = DRAW(&f, BOUND, LS_INT64, {0}).i;
    scalars[0] = assign(LS_INT32, scalars[1]);
}

static int64_t first_scalar(void (*given)(void), int64_t size) {
    static ls_tape tape;
    ls_tape_set_size(&tape, size);
    return fixture_given(&f, &tape, given) ? scalars[0] : -1;
}

static void test_sizes_fit_their_scalars(void) {
    EXPECT(first_scalar(int32_length, INT32_MAX) == INT32_MAX && !f.drawer.drawn.lowered);
    EXPECT(first_scalar(int32_length, 2200000000) == INT32_MAX && f.drawer.drawn.lowered);
    EXPECT(first_scalar(int16_with_a_most, 1 << 20) == INT16_MAX);
    EXPECT(first_scalar(int32_square, 66000) > 1 << 29 && scalars[0] == scalars[1] * scalars[1]);
    EXPECT(first_scalar(wrapping_value_then_length, 5000) == 5000 && scalars[1] == 200 - 256);
    EXPECT(first_scalar(wrapping_value_then_length, 70000) == UINT16_MAX);
    EXPECT(first_scalar(length_that_never_fits, 70000) == 300 - 256);
    for (uint64_t seed = 0; seed < 200; seed++) {
        ls_tape tape;
        ls_tape_from_seed(&tape, seed);
        EXPECT(fixture_given(&f, &tape, int32_bound) && scalars[0] == scalars[1]);
    }
}

/* Whether a kernel that holds this offset in an int32, or in a uint32, would be caught. */
static bool caught[2];

static void load(ls_array array, int64_t offset) {
    const int8_t *data = array.data;
    int64_t wrapped[] = {(int32_t)offset, (uint32_t)offset};
    if (array.length == 0) {
        return;
    }
    EXPECT(offset >= 0 && offset < array.length);
    for (int i = 0; i < 2; i++) {
        caught[i] |= wrapped[i] < 0 || data[wrapped[i]] != data[offset];
    }
}

static ls_array draw_bytes(int64_t count) {
    return DRAW(&f, VALUES, LS_INT8, {count}).array;
}

static int64_t draw_subscript(ls_type type, int64_t below) {
    return integer_at(DRAW(&f, INDEX, type, {1}, {below}, {0}, {0}, {0}).array, type, 0);
}

static void gather(void) {
    draw_length(-1);
    ls_array x = draw_bytes(draw_length(-1));
    load(x, draw_subscript(LS_INT64, x.length));
}

static void gather_by_ints(void) {
    int64_t n = draw_length(-1);
    ls_array picks = DRAW(&f, INTS, LS_INT64, {1}, {0}, {n - 1}).array;
    load(DRAW(&f, INTS, LS_INT8, {n}, {0}, {100}).array, integer_at(picks, LS_INT64, 0));
}

static void gather_rows(void) {
    int64_t rows = assign(LS_INT32, DRAW(&f, GRID, LS_INT64, {0}).i);
    int64_t width = assign(LS_INT32, f.results[1].i);
    load(draw_bytes(rows * width), draw_subscript(LS_INT32, rows) * width);
}

static void gather_bounded_rows(void) {
    int64_t rows = draw_length(1 << 21);
    int64_t width = draw_length(4096);
    load(draw_bytes(rows * width), draw_subscript(LS_INT32, rows) * width);
}

static void corner_of_a_square(void) {
    int64_t n = assign(LS_INT32, draw_length(-1));
    load(draw_bytes(n * n), DRAW(&f, POSITION, LS_INT64, {n}, {0}, {0}).i * (n + 1));
}

static void strided(void) {
    int64_t n = draw_length(16);
    int64_t stride = assign(LS_INT32, draw_length(-1));
    load(draw_bytes((n - 1) * stride + 1), (n - 1) * stride);
}

static void load_last_of_lists(ls_array offsets) {
    ls_array content = DRAW(&f, CONTENT, LS_INT8, {.array = offsets}, {1}).array;
    load(content, integer_at(offsets, LS_INT64, offsets.length - 1) - 1);
}

static void lists(void) {
    load_last_of_lists(any_offsets(&f));
}

static void lists_from_zero(void) {
    load_last_of_lists(DRAW(&f, OFFSETS, LS_INT64, {-1}, {0}, {-1}, {1}, {-1}, {0}, {0}).array);
}

static void lists_within(void) {
    int64_t n = draw_length(-1);
    load_last_of_lists(DRAW(&f, OFFSETS, LS_INT64, {-1}, {0}, {-1}, {0}, {n}, {0}, {0}).array);
}

static void ranges(void) {
    ls_array starts = DRAW(&f, RANGES, LS_INT64, {-1}, {1}, {-1}, {0}, {0}, {0}).array;
    if (starts.length > 0) {
        load(draw_bytes(f.results[2].i), integer_at(starts, LS_INT64, 0));
    }
}

static void never_zero(void) {
    ls_array x = DRAW(&f, INTS, LS_INT8, {draw_length(-1)}, {1}, {9}).array;
    EXPECT(integer_at(x, LS_INT8, x.length / 2) != 0);
}

static bool shows_both_wraps(void (*given)(void)) {
    ls_schedule schedule = {.seed = 1, .symbol = "a", .outside = true};
    caught[0] = caught[1] = false;
    for (int64_t i = ls_schedule_count(&schedule) - 1;; i--) {
        ls_tape tape;
        ls_schedule_tape(&schedule, i, &tape);
        if (!ls_tape_is_sparse(&tape)) {
            return caught[0] && caught[1];
        }
        fixture_given(&f, &tape, given);
        fixture_start(&f, &tape, 1000);
        EXPECT(ls_tape_size(&tape) <= LS_SMALL && draw_length(-1) <= LS_SMALL);
    }
}

int main(void) {
    test_sizes_fit_their_scalars();
    EXPECT(shows_both_wraps(gather));
    EXPECT(shows_both_wraps(gather_by_ints));
    EXPECT(shows_both_wraps(gather_rows));
    EXPECT(shows_both_wraps(gather_bounded_rows));
    EXPECT(shows_both_wraps(corner_of_a_square));
    EXPECT(shows_both_wraps(strided));
    EXPECT(shows_both_wraps(lists));
    EXPECT(shows_both_wraps(lists_from_zero));
    EXPECT(shows_both_wraps(lists_within));
    EXPECT(shows_both_wraps(ranges));
    EXPECT(!shows_both_wraps(never_zero));
    fixture_free(&f);
    return expect_summary();
}
