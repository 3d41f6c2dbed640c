/* A twin has the scalars and the lengths of its case, and other contents. */
#include <xxhash.h>

#include "harness/inputs/schedule.h"
#include "harness/inputs/tests/fixture.h"
#include "specs/tests/expect.h"

enum {
    ARRAYS = 6,
    LONG_ENOUGH = 16 /* to differ, but for a rare chance */
};

typedef struct outline {
    int64_t scalars[5];
    int64_t lengths[ARRAYS];
    uint64_t contents[ARRAYS];
} outline;

static fixture f;

static outline outline_of(const ls_tape *tape) {
    fixture_start(&f, tape, 300);
    outline o = {{DRAW(&f, VALUE, LS_INT64, {0}).i}, {0}, {0}};
    ls_array arrays[ARRAYS] = {any_offsets(&f)};
    arrays[1] = DRAW(&f, CONTENT, LS_FLOAT64, {.array = arrays[0]}, {1}).array;
    arrays[2] = DRAW(&f, RANGES, LS_INT64, {-1}, {0}, {-1}, {1}, {0}, {0}).array;
    o.scalars[1] = f.results[2].i;
    o.scalars[2] = DRAW(&f, LENGTH, LS_INT64, {-1}).i;
    arrays[3] = DRAW(&f, MASK, LS_INT64, {o.scalars[2]}).array;
    arrays[4] = DRAW(&f, INDEX, LS_INT64, {o.scalars[2]}, {99}, {1}, {0}, {1}).array;
    arrays[5] = DRAW(&f, PERMUTATION, LS_INT64, {o.scalars[2]}).array;
    o.scalars[3] = DRAW(&f, INT, LS_INT64, {0}, {1000}).i;
    o.scalars[4] = integer_at(arrays[0], LS_INT64, 0);
    for (int i = 0; i < ARRAYS; i++) {
        o.lengths[i] = arrays[i].length;
        o.contents[i] = XXH3_64bits(arrays[i].data, (size_t)arrays[i].length * sizeof(int64_t));
    }
    return o;
}

int main(void) {
    ls_schedule schedule = {.seed = 1, .symbol = "a"};
    int64_t tried[ARRAYS] = {0};
    int64_t differed[ARRAYS] = {0};
    for (int64_t index = ls_schedule_count(&schedule) - 1; index >= 0; index--) {
        ls_tape tape;
        ls_schedule_tape(&schedule, index, &tape);
        outline first = outline_of(&tape);
        ls_tape_twin(&tape);
        outline second = outline_of(&tape);
        EXPECT(memcmp(&first, &second, offsetof(outline, contents)) == 0);
        for (int i = 0; i < ARRAYS; i++) {
            tried[i] += first.lengths[i] >= LONG_ENOUGH;
            differed[i] +=
                first.lengths[i] >= LONG_ENOUGH && first.contents[i] != second.contents[i];
        }
    }
    /* Lists that are all empty cannot differ. */
    for (int i = 0; i < ARRAYS; i++) {
        EXPECT(tried[i] > 100 && differed[i] > tried[i] * 8 / 10);
    }
    fixture_free(&f);
    return expect_summary();
}
