#include "harness/inputs/schedule.h"

#include "harness/inputs/random.h"
#include "harness/inputs/tests/fixture.h"
#include "specs/tests/expect.h"

static bool same_tape(ls_schedule a, ls_schedule b, int64_t index) {
    ls_tape first;
    ls_tape second;
    ls_schedule_tape(&a, index, &first);
    ls_schedule_tape(&b, index, &second);
    return first.length == second.length && memcmp(first.bytes, second.bytes, first.length) == 0;
}

static int64_t size_of_case(ls_schedule schedule, int64_t index) {
    ls_tape tape;
    ls_schedule_tape(&schedule, index, &tape);
    return ls_tape_size(&tape);
}

static int64_t largest_size(ls_schedule schedule) {
    int64_t largest = 0;
    for (int64_t i = ls_schedule_count(&schedule) - 1; i >= 0; i--) {
        largest = ls_max(largest, size_of_case(schedule, i));
    }
    return largest;
}

/* The time that a check takes is about in proportion to this. */
static int64_t elements_of_a_reducer(ls_schedule schedule) {
    fixture f = {0};
    int64_t elements = 0;
    for (int64_t i = ls_schedule_count(&schedule) - 1; i >= 0; i--) {
        ls_tape tape;
        ls_schedule_tape(&schedule, i, &tape);
        fixture_start(&f, &tape, 0);
        DRAW(&f, CONTENT, LS_INT8, {.array = any_offsets(&f)}, {1});
        elements += f.drawer.drawn.elements;
    }
    fixture_free(&f);
    printf("%lld cases, %lld elements\n", (long long)ls_schedule_count(&schedule),
           (long long)elements);
    return elements;
}

static int64_t small_among_random_tapes(int64_t tapes) {
    int64_t small = 0;
    for (int64_t seed = 0; seed < tapes; seed++) {
        ls_tape tape;
        ls_tape_from_seed(&tape, (uint64_t)seed);
        small += ls_tape_size(&tape) <= LS_SMALL;
    }
    return small;
}

int main(void) {
    ls_schedule plain = {.seed = 1, .symbol = "a"};
    ls_schedule gpu = {.seed = 1, .symbol = "a", .gpu = true};
    ls_schedule few = {.seed = 1, .symbol = "a", .cases = 50, .gpu = true};
    ls_schedule many = {.seed = 1, .symbol = "a", .cases = 100000};
    ls_schedule huge = {.seed = 1, .symbol = "a", .cases = 1, .huge = INT64_C(3) << 30};
    int64_t count = ls_schedule_count(&plain);

    EXPECT(same_tape(plain, gpu, count - 1));
    EXPECT(same_tape(plain, many, count - 1));
    EXPECT(!same_tape(plain, (ls_schedule){.seed = 2, .symbol = "a"}, 500));
    EXPECT(!same_tape(plain, (ls_schedule){.seed = 1, .symbol = "b"}, 500));
    EXPECT(size_of_case(plain, 0) == 0);
    EXPECT(largest_size(plain) >= 100000 && largest_size(plain) < 1 << 20);
    EXPECT(largest_size(gpu) >= 1 << 24);
    EXPECT(ls_schedule_count(&few) == 50);
    EXPECT(largest_size(few) >= 100000 && largest_size(few) < 1 << 20);
    EXPECT(ls_schedule_count(&many) == 100000);
    EXPECT(size_of_case(many, 2 * count - 1) == size_of_case(plain, count - 1));
    EXPECT(ls_schedule_count(&huge) == 2 && size_of_case(huge, 1) == huge.huge);
    EXPECT(elements_of_a_reducer(plain) < 2500000);
    ls_schedule outside = {.seed = 1, .symbol = "a", .outside = true};
    EXPECT(same_tape(plain, outside, count - 1));
    EXPECT(!ls_schedule_is_extra(&outside, count - 1) && ls_schedule_is_extra(&outside, count));
    EXPECT(elements_of_a_reducer(outside) < 40000000);
    EXPECT(small_among_random_tapes(1000) > 850);

    ls_tape tape = {0};
    ls_drawer drawer;
    ls_tape_set_size(&tape, 100000);
    ls_drawer_start(&drawer, &tape, 5000);
    EXPECT(drawer.drawn.size == 5000);
    return expect_summary();
}
