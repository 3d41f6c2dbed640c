/* A default schedule reaches every shape and value that kernels are known to break on. The arrays
 * are inspected here, so nothing rests on what the draws say of themselves. */
#include <float.h>
#include <math.h>

#include "harness/inputs/boundaries.h"
#include "harness/inputs/random.h"
#include "harness/inputs/schedule.h"
#include "harness/inputs/tests/fixture.h"
#include "specs/tests/expect.h"

enum {
    SEEDS = 3,
    MOST_SIGHTS = 256
};

static fixture f;

/* A sight is a condition, at some size, that at least one case must meet. */
static struct {
    const char *text;
    int64_t size;
    bool seen;
} sights[MOST_SIGHTS];
static int sight_count;

static void look(int *index, const char *text, int64_t size, bool seen) {
    if (*index == 0) {
        if (sight_count + 1 == MOST_SIGHTS) {
            abort();
        }
        *index = ++sight_count;
        sights[*index].text = text;
        sights[*index].size = size;
    }
    sights[*index].seen |= seen;
}

#define SOMETIMES(condition)                                                                       \
    do {                                                                                           \
        static int index_;                                                                         \
        look(&index_, #condition, 0, condition);                                                   \
    } while (0)

static int64_t boundaries[LS_MOST_BOUNDARIES];
static int boundary_count;

static void on_both_sides_of_boundaries(int (*indexes)[3], const char *text, int64_t number) {
    for (int i = 0; i < boundary_count; i++) {
        for (int side = 0; side < 3; side++) {
            int64_t size = boundaries[i] + side - 1;
            look(&indexes[i][side], text, size, number == size);
        }
    }
}

static void look_at_lists(void) {
    ls_array array = any_offsets(&f);
    const int64_t *offsets = array.data;
    int64_t lists = array.length - 1;
    int64_t total = offsets[lists] - offsets[0];
    int64_t longest = 0;
    int64_t empty_run = 0;
    for (int64_t i = 0; i < lists; i++) {
        int64_t length = offsets[i + 1] - offsets[i];
        SOMETIMES(empty_run >= 100000 && length > 0);
        SOMETIMES(length == 0 && offsets[i] == 1024 && total > 1024);
        empty_run = length == 0 ? empty_run + 1 : 0;
        longest = ls_max(longest, length);
    }
    SOMETIMES(lists == 0);
    SOMETIMES(lists > 1000 && total == 0);
    SOMETIMES(total > 0 && offsets[0] == offsets[1]);
    SOMETIMES(total > 0 && empty_run > 0);
    SOMETIMES(total > 0 && lists > 1000 * total);
    SOMETIMES(longest >= 100000 && lists > 2 && total - longest < 32);
    SOMETIMES(lists > 16 && longest > 1 && total == lists * longest);
    SOMETIMES(offsets[0] > 0);
    static int counts[LS_MOST_BOUNDARIES][3];
    static int lengths[LS_MOST_BOUNDARIES][3];
    on_both_sides_of_boundaries(counts, "a count of lists", lists);
    on_both_sides_of_boundaries(lengths, "a length of a list", longest);
}

static void look_at_ranges(void) {
    DRAW(&f, RANGES, LS_UINT32, {-1}, {0}, {-1}, {1}, {1}, {1});
    const uint32_t *starts = f.results[0].array.data;
    const uint32_t *stops = f.results[1].array.data;
    int64_t content = f.results[2].i;
    int64_t end = 0;
    for (int64_t i = 0; i < f.results[0].array.length; i++) {
        bool pair = i > 0 && starts[i] < stops[i] && starts[i - 1] < stops[i - 1];
        SOMETIMES(pair && starts[i] < stops[i - 1] && starts[i - 1] < stops[i]);
        SOMETIMES(pair && starts[i] > stops[i - 1]);
        SOMETIMES(pair && stops[i] <= starts[i - 1]);
        SOMETIMES(starts[i] == stops[i] && starts[i] > content);
        SOMETIMES(starts[i] > stops[i]);
        SOMETIMES(starts[i] < stops[i] && stops[i] == content + 1);
        SOMETIMES(starts[i] <= INT32_MAX && stops[i] > INT32_MAX && stops[i] - starts[i] < 100);
        SOMETIMES(starts[i] < stops[i] && stops[i] == UINT32_MAX);
        SOMETIMES(starts[i] < stops[i] && stops[i] - starts[i] > INT32_MAX);
        end = ls_max(end, stops[i]);
    }
    SOMETIMES(end > 0 && end < content);
}

static int64_t faulty_cases;

static void look_at_subscripts(void) {
    int64_t n = 10;
    int64_t count = DRAW(&f, LENGTH, LS_INT64, {-1}).i;
    const int64_t *index = DRAW(&f, INDEX, LS_INT64, {count}, {n}, {0}, {1}, {1}).array.data;
    const int64_t *option = DRAW(&f, INDEX, LS_INT64, {count}, {n}, {1}, {0}, {0}).array.data;
    int64_t last_fault = -1;
    int64_t missing = 0;
    for (int64_t i = 0; i < count; i++) {
        SOMETIMES(index[i] == -n - 1);
        SOMETIMES(index[i] == -n);
        SOMETIMES(index[i] == -1);
        SOMETIMES(index[i] == 0);
        SOMETIMES(index[i] == n - 1);
        SOMETIMES(index[i] == n);
        SOMETIMES(index[i] == INT64_MIN);
        SOMETIMES(index[i] == INT64_MAX);
        SOMETIMES(option[i] < 0 && (int32_t)option[i] == 0);
        if (index[i] < -n || index[i] >= n) {
            SOMETIMES(last_fault >= 0 && i == last_fault + 1);
            SOMETIMES(last_fault >= 0 && i > last_fault + 10000);
            SOMETIMES(last_fault < 0 && i > 65536);
            last_fault = i;
        }
        missing += option[i] < 0;
    }
    SOMETIMES(count > 100 && missing == count);
    SOMETIMES(count > 100 && missing == 0);
    SOMETIMES(count > 100000 && last_fault < 0);
    faulty_cases += last_fault >= 0;
}

static void look_at_float_list(const double *x, int64_t length) {
    int64_t nans = 0;
    int64_t negatives = 0;
    int64_t rises = 0;
    int64_t falls = 0;
    int64_t equals = 0;
    double forwards = 0;
    double backwards = 0;
    double product = 1;
    for (int64_t j = 0; j < length; j++) {
        nans += isnan(x[j]) != 0;
        negatives += x[j] < 0;
        rises += j > 0 && x[j] > x[j - 1];
        falls += j > 0 && x[j] < x[j - 1];
        equals += x[j] == x[0] && signbit(x[j]) == signbit(x[0]);
        forwards += x[j];
        backwards += x[length - 1 - j];
        product *= x[j];
    }
    bool filled = length > 2 && equals == length;
    SOMETIMES(filled && x[0] == 0 && signbit(x[0]));
    SOMETIMES(filled && x[0] == -INFINITY);
    SOMETIMES(filled && x[0] == INFINITY);
    SOMETIMES(length > 2 && nans == length);
    SOMETIMES(length > 2 && nans == 1 && isnan(x[0]));
    SOMETIMES(length > 2 && nans == 1 && isnan(x[length - 1]));
    SOMETIMES(length > 32 && negatives == length);
    SOMETIMES(length > 32 && rises == length - 1);
    SOMETIMES(length > 32 && falls == length - 1);
    SOMETIMES(length > 100000 && isfinite(forwards) && forwards != backwards);
    SOMETIMES(length > 200 && isnormal(product) && rises > 50 && falls > 50);
}

static void look_at_floats(void) {
    ls_array array = any_offsets(&f);
    const int64_t *offsets = array.data;
    ls_array content = DRAW(&f, CONTENT, LS_FLOAT64, {.array = array}, {1}).array;
    const double *x = content.data;
    for (int64_t i = 0; i + 1 < array.length; i++) {
        look_at_float_list(&x[offsets[i]], offsets[i + 1] - offsets[i]);
    }
    for (int64_t j = 1; j < ls_min(content.length, 100); j++) {
        uint64_t bits;
        memcpy(&bits, &x[j], sizeof bits);
        SOMETIMES(isnan(x[j]) && signbit(x[j]));
        SOMETIMES(isnan(x[j]) && (bits >> 51) % 2 == 0);
        SOMETIMES(isnan(x[j]) && (bits >> 51) % 2 == 1 && bits % 2 == 1);
        SOMETIMES(fpclassify(x[j]) == FP_SUBNORMAL);
        SOMETIMES(x[j] == DBL_MAX);
        SOMETIMES(x[j] == -DBL_MAX);
        SOMETIMES(x[j] == 0 && x[j - 1] == 0 && signbit(x[j]) != signbit(x[j - 1]));
    }
}

static void look_at_integers(void) {
    int64_t count = DRAW(&f, LENGTH, LS_INT64, {100}).i;
    const int64_t *x = DRAW(&f, VALUES, LS_INT64, {count}).array.data;
    const uint64_t *u = DRAW(&f, VALUES, LS_UINT64, {count}).array.data;
    const int8_t *mask = DRAW(&f, MASK, LS_INT8, {count}).array.data;
    for (int64_t j = 1; j < count; j++) {
        SOMETIMES(x[j] == INT64_MIN);
        SOMETIMES(x[j] == INT64_MAX);
        SOMETIMES(u[j] == UINT64_MAX);
        SOMETIMES(x[j] != x[j - 1] && (int32_t)x[j] == (int32_t)x[j - 1]);
        SOMETIMES(x[j] != x[j - 1] && (double)x[j] == (double)x[j - 1]);
        SOMETIMES(mask[j] == INT8_MIN);
        SOMETIMES(mask[j] == 2);
    }
}

static void look_at_strings(void) {
    ls_array array = any_offsets(&f);
    const int64_t *offsets = array.data;
    const uint8_t *text = DRAW(&f, CONTENT, LS_UINT8, {.array = array}, {1}).array.data;
    int64_t equal = 1;
    for (int64_t i = 1; i + 1 < array.length; i++) {
        int64_t length = offsets[i + 1] - offsets[i];
        bool same = length > 1 && length == offsets[i] - offsets[i - 1] &&
                    text[offsets[i]] != text[offsets[i] + 1] &&
                    memcmp(&text[offsets[i - 1]], &text[offsets[i]], (size_t)length) == 0;
        equal = same ? equal + 1 : 1;
    }
    SOMETIMES(equal >= 17);
}

static void look_at_limited_draws(void) {
    int64_t first = DRAW(&f, LENGTH, LS_INT64, {-1}).i;
    int64_t second = DRAW(&f, LENGTH, LS_INT64, {-1}).i;
    SOMETIMES(second >= 100000 && first * second <= 3 * second);
    ls_array within = DRAW(&f, OFFSETS, LS_INT64, {-1}, {0}, {-1}, {0}, {first}, {0}, {0}).array;
    SOMETIMES(within.length > 100000);
    SOMETIMES(within.length < 10 && integer_at(within, LS_INT64, within.length - 1) > 100000);
    ls_array few = DRAW(&f, OFFSETS, LS_INT64, {first}, {0}, {-1}, {0}, {-1}, {0}, {0}).array;
    SOMETIMES(first <= 3 && integer_at(few, LS_INT64, first) > 100000);
}

static void look_at_short_lists(void) {
    ls_array offsets = DRAW(&f, OFFSETS, LS_INT64, {-1}, {2}, {5}, {0}, {-1}, {0}, {0}).array;
    SOMETIMES(offsets.length > 65536);
}

static void run_schedule(uint64_t seed) {
    void (*const looks[])(void) = {look_at_lists,         look_at_ranges,     look_at_subscripts,
                                   look_at_floats,        look_at_integers,   look_at_strings,
                                   look_at_limited_draws, look_at_short_lists};
    ls_schedule schedule = {.seed = seed, .symbol = "kernel"};
    int64_t count = ls_schedule_count(&schedule);
    uint64_t classes = 0;
    faulty_cases = 0;
    for (int64_t index = 0; index < count; index++) {
        ls_tape tape;
        ls_schedule_tape(&schedule, index, &tape);
        for (int i = 0; i < LS_LENGTH_OF(looks); i++) {
            fixture_start(&f, &tape, 0);
            looks[i]();
            classes |= f.drawer.drawn.classes;
        }
    }
    for (int i = 1; i <= sight_count; i++) {
        if (!EXPECT(sights[i].seen)) {
            fprintf(stderr, "  seed %d never gave %s (%lld)\n", (int)seed, sights[i].text,
                    (long long)sights[i].size);
        }
        sights[i].seen = false;
    }
    EXPECT(classes == (UINT64_C(1) << LS_CLASS_COUNT) - 1);
    EXPECT(faulty_cases > count / 8 && faulty_cases < count * 2 / 5);
}

int main(void) {
    boundary_count = ls_list_boundaries(boundaries);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        run_schedule(seed);
    }
    fixture_free(&f);
    return expect_summary();
}
