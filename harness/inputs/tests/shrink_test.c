#include "harness/inputs/shrink.h"

#include <math.h>

#include "harness/inputs/random.h"
#include "harness/inputs/tests/fixture.h"
#include "specs/tests/expect.h"

enum {
    STARTS = 10
};

typedef struct subject {
    bool (*is_bad)(const double *list, int64_t length);
    int64_t trials_left; /* before it gives up */
    int64_t lists;
    int64_t elements;
} subject;

static fixture f;

static ls_trial attempt(void *context, const ls_tape *tape, ls_drawn *drawn) {
    subject *s = context;
    if (s->trials_left-- == 0) {
        return LS_TRIAL_GIVE_UP;
    }
    fixture_start(&f, tape, 0);
    ls_array array = any_offsets(&f);
    const int64_t *offsets = array.data;
    ls_array content = DRAW(&f, CONTENT, LS_FLOAT64, {.array = array}, {1}).array;
    s->lists = array.length - 1;
    s->elements = content.length;
    *drawn = f.drawer.drawn;
    drawn->longest = ls_max(array.length, content.length);
    for (int64_t i = 0; i < s->lists; i++) {
        if (s->is_bad((double *)content.data + offsets[i], offsets[i + 1] - offsets[i])) {
            return LS_TRIAL_FAILS;
        }
    }
    return LS_TRIAL_PASSES;
}

static bool nan_after_negative(const double *list, int64_t length) {
    for (int64_t j = 1; j < length; j++) {
        if (isnan(list[j]) && list[j - 1] < 0) {
            return true;
        }
    }
    return false;
}

static bool longer_than_777(const double *list, int64_t length) {
    (void)list;
    return length > 777;
}

static bool never(const double *list, int64_t length) {
    (void)list;
    return length < 0;
}

static ls_tape failing_tape(subject *s, int64_t size, uint64_t *seed) {
    ls_tape tape;
    ls_drawn drawn;
    do {
        ls_tape_from_seed(&tape, ++*seed);
        tape.bytes[offsetof(ls_header, focus)] = 0;
        ls_tape_set_size(&tape, size);
    } while (attempt(s, &tape, &drawn) != LS_TRIAL_FAILS);
    return tape;
}

static void expect_shrunk(subject s, int64_t size, int64_t most_elements, int64_t most_lists) {
    uint64_t seed = 0;
    for (int i = 0; i < STARTS; i++) {
        ls_tape tape = failing_tape(&s, size, &seed);
        ls_shrink(&(ls_shrinker){attempt, &s, 0}, &tape);
        ls_drawn drawn;
        EXPECT(attempt(&s, &tape, &drawn) == LS_TRIAL_FAILS);
        if (!EXPECT(s.elements <= most_elements && s.lists <= most_lists)) {
            fprintf(stderr, "  %lld lists and %lld elements\n", (long long)s.lists,
                    (long long)s.elements);
        }
    }
}

static void test_effort_is_bounded(void) {
    uint64_t seed = 0;
    subject s = {nan_after_negative, -1, 0, 0};
    ls_tape start = failing_tape(&s, 20, &seed);
    ls_tape tape = start;
    ls_drawn drawn;
    EXPECT(ls_shrink(&(ls_shrinker){attempt, &s, 25}, &tape) == 25);
    EXPECT(attempt(&s, &tape, &drawn) == LS_TRIAL_FAILS);

    tape = start;
    s.trials_left = 5;
    EXPECT(ls_shrink(&(ls_shrinker){attempt, &s, 0}, &tape) == 6);
    EXPECT(attempt(&s, &tape, &drawn) == LS_TRIAL_FAILS);

    tape = start;
    s.is_bad = never;
    EXPECT(ls_shrink(&(ls_shrinker){attempt, &s, 0}, &tape) == 1);
    EXPECT(tape.length == start.length && memcmp(tape.bytes, start.bytes, tape.length) == 0);
}

static bool has_sentinel(const double *list, int64_t length) {
    for (int64_t j = 0; j < length; j++) {
        if (list[j] == -999) {
            return true;
        }
    }
    return false;
}

static void test_only_the_pin_that_matters_is_kept(void) {
    subject s = {has_sentinel, -1, 0, 0};
    ls_trailer trailer = {.rough = 1, .pins = {{.draw = 2, .where = {17}}, {.draw = 9}}};
    ls_write_number(trailer.pins[0].value, sizeof(int64_t), (uint64_t)-999);
    ls_tape tape = {0};
    ls_tape_set_header(&tape, &(ls_header){.shape = LS_THEME(LS_SHAPE_UNIFORM)});
    ls_tape_set_size(&tape, 500);
    ls_tape_set_trailer(&tape, &trailer);
    ls_shrink(&(ls_shrinker){attempt, &s, 0}, &tape);
    ls_drawn drawn;
    EXPECT(attempt(&s, &tape, &drawn) == LS_TRIAL_FAILS && s.elements == 1);
    trailer = ls_tape_trailer(&tape);
    EXPECT(!trailer.rough && trailer.pins[1].draw == 0);
}

static bool has_marker(const double *list, int64_t length) {
    for (int64_t j = 0; j < length; j++) {
        if (list[j] == 2345) {
            return true;
        }
    }
    return false;
}

int main(void) {
    /* Only a ramp reaches these by chance: one at its end, and the other at its start. */
    expect_shrunk((subject){has_marker, -1, 0, 0}, 5000, 2, 2);
    expect_shrunk((subject){has_sentinel, -1, 0, 0}, 5000, 2, 2);
    test_only_the_pin_that_matters_is_kept();
    expect_shrunk((subject){nan_after_negative, -1, 0, 0}, 25, 4, 2);
    expect_shrunk((subject){nan_after_negative, -1, 0, 0}, 20000, 4, 2);
    expect_shrunk((subject){longer_than_777, -1, 0, 0}, 20000, 778, 1);
    test_effort_is_bounded();
    fixture_free(&f);
    return expect_summary();
}
