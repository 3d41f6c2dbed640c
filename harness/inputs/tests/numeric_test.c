/* Floats in a range, ordered lists, bitmaps and exact sums keep their promises on every tape. */
#include <math.h>

#include "harness/inputs/random.h"
#include "harness/inputs/schedule.h"
#include "harness/inputs/tests/fixture.h"
#include "specs/tests/expect.h"

enum {
    TAPES = 4000,
    SIZE_CAP = 300
};

static const ls_type float_types[] = {LS_FLOAT32, LS_FLOAT64, LS_FLOAT16, LS_BFLOAT16};
static const ls_type list_types[] = {LS_FLOAT32, LS_FLOAT64, LS_FLOAT16,
                                     LS_INT64,   LS_UINT64,  LS_INT16};
static fixture f;
static int64_t choices_made;

static uint64_t next(void) {
    return ls_noise(1, choices_made++);
}

static long double number_at(ls_array array, ls_type type, int64_t index) {
    uint64_t bits = 0;
    memcpy(&bits, (char *)array.data + (size_t)index * type_size(type), type_size(type));
    ls_value value = value_from_bits(type, bits);
    return type_is_float(type) ? value_to_double(type, value)
           : type == LS_UINT64 ? (long double)value.u
                               : (long double)value.i;
}

static int ends_drawn;
static int insides_drawn;

static bool range_holds(void) {
    static const double ranges[][2] = {{0, 1},       {-1, 1}, {0.1, 0.3},    {-7, -1e-3},
                                       {1000, 1100}, {2, 2},  {0, INFINITY}, {-INFINITY, INFINITY}};
    const double *range = LS_ONE_OF(ranges, next());
    ls_type type = LS_ONE_OF(float_types, next());
    ls_value low = {.f64 = range[0]};
    ls_value high = {.f64 = range[1]};
    int64_t count = DRAW(&f, LENGTH, type, {-1}).i;
    ls_array array = DRAW(&f, FLOATS, type, {count}, low, high).array;
    double one = value_to_double(type, DRAW(&f, FLOAT, type, low, high));
    bool holds = array.length == count && one >= range[0] && one <= range[1] && isfinite(one);
    for (int64_t i = 0; i < count; i++) {
        long double x = number_at(array, type, i);
        holds = holds && x >= range[0] && x <= range[1] && isfinite(x);
        ends_drawn += range == ranges[1] && x == -1;
        insides_drawn += range == ranges[4] && x != floorl(x);
    }
    return holds;
}

static int descents;
static int ties;

static bool lists_hold(void) {
    ls_type type = LS_ONE_OF(list_types, next());
    int64_t below = next() % 2 ? -1 : 1 + ls_below(next(), 20);
    int kind = (int)(next() % 3); /* sorted, sorted and distinct, or distinct */
    ls_value offsets = DRAW(&f, OFFSETS, LS_INT64, {-1}, {0}, {below}, {0}, {-1}, {0}, {0});
    const int64_t *at = offsets.array.data;
    ls_array content = kind < 2 ? DRAW(&f, SORTED, type, offsets, {below}, {kind}).array
                                : DRAW(&f, DISTINCT, type, offsets, {below}).array;
    bool holds = content.length == at[offsets.array.length - 1];
    for (int64_t list = 0; list + 1 < offsets.array.length; list++) {
        for (int64_t i = at[list]; i < at[list + 1]; i++) {
            long double x = number_at(content, type, i);
            holds = holds && !isnan(x) && (below < 0 || (x >= 0 && x < below && x == floorl(x)));
            for (int64_t k = kind < 2 ? ls_max(i - 1, at[list]) : at[list]; k < i; k++) {
                long double earlier = number_at(content, type, k);
                holds = holds && (kind == 0 || earlier != x) && (kind == 2 || earlier <= x);
                descents += earlier > x;
                ties += earlier == x;
            }
        }
    }
    return holds;
}

static int set_paddings;
static int mixed_words;

static bool bitmap_holds(void) {
    int64_t count = DRAW(&f, LENGTH, LS_INT64, {-1}).i;
    ls_array words = DRAW(&f, BITMAP, LS_UINT16, {count}).array;
    const uint16_t *bits = words.data;
    mixed_words += count >= 16 && bits[0] != 0 && bits[0] != UINT16_MAX;
    set_paddings += count % 16 != 0 && bits[count / 16] >> 15;
    return words.length == (count + 15) / 16;
}

/* A library whose rounding is free gets long lists of each kind, in which nothing is zero. */
static void test_exact_cases(void) {
    ls_schedule schedule = {1, "kernel", .outside = true, .rounding = true};
    int long_lists[LS_EXACT_COUNT] = {0};
    bool holds = true;
    for (int64_t index = ls_schedule_count(&schedule) - 1; index > 0; index--) {
        ls_tape tape;
        ls_schedule_tape(&schedule, index, &tape);
        int kind = ls_theme_or(ls_tape_trailer(&tape).exact, LS_EXACT_COUNT, -1);
        if (kind < 0 || ls_tape_size(&tape) > 100000)
            continue;
        fixture_start(&f, &tape, 0);
        int64_t count = DRAW(&f, LENGTH, LS_INT64, {-1}).i;
        ls_array x = DRAW(&f, VALUES, LS_FLOAT32, {count}).array;
        ls_array y = DRAW(&f, FLOATS, LS_FLOAT32, {count}, {.f64 = 0}, {.f64 = 1}).array;
        double total = 0;
        float forward = 0;
        float backward = 0;
        for (int64_t i = 0; i < count; i++) {
            float term = ((float *)x.data)[i] * ((float *)y.data)[i];
            holds = holds && term != 0;
            total += term;
            forward += term;
            backward += ((float *)x.data)[count - 1 - i] * ((float *)y.data)[count - 1 - i];
        }
        holds = holds && forward == total && backward == total &&
                (kind != LS_EXACT_BALANCED || count == 1 || total == 0);
        long_lists[kind] += count == 100000;
    }
    EXPECT(holds);
    for (int kind = 0; kind < LS_EXACT_COUNT; kind++)
        EXPECT(long_lists[kind] > 0);
}

int main(void) {
    bool (*const promises[])(void) = {range_holds, lists_hold, bitmap_holds};
    for (int i = 0; i < LS_LENGTH_OF(promises); i++) {
        int broken = 0;
        for (int round = 0; round < TAPES; round++) {
            ls_tape tape;
            ls_tape_from_seed(&tape, next());
            ls_tape_set_trailer(&tape, &(ls_trailer){.rough = round % 2, .exact = round % 16});
            fixture_start(&f, &tape, SIZE_CAP);
            broken += !promises[i]();
        }
        if (!EXPECT(broken == 0))
            fprintf(stderr, "promise %d is broken on %d tapes\n", i, broken);
    }
    EXPECT(ends_drawn > 0 && insides_drawn > 0 && descents > 0 && ties > 0);
    EXPECT(set_paddings > TAPES / 4 && set_paddings < TAPES * 3 / 4 && mixed_words > 0);
    test_exact_cases();
    fixture_free(&f);
    return expect_summary();
}
