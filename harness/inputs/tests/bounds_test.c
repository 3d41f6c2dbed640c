/* Whatever the tape and the parameters, a draw keeps the promises of docs/spec-language.md. */
#include "harness/inputs/random.h"
#include "harness/inputs/tests/fixture.h"
#include "specs/tests/expect.h"

enum {
    TAPES = 20000,
    SIZE_CAP = 600
};

static const ls_type integer_types[] = {LS_INT64,  LS_INT32, LS_UINT32, LS_INT8,
                                        LS_UINT64, LS_UINT8, LS_INT16,  LS_UINT16};
static fixture f;
static uint64_t seed;
static int64_t choices_made;

static uint64_t next(void) {
    return ls_noise(~seed, choices_made++);
}

static int64_t number(void) {
    static const int64_t numbers[] = {
        0,         1,         -1,         2,         3,
        -5,        100,       255,        256,       INT32_MAX,
        INT32_MIN, INT64_MAX, UINT32_MAX, INT64_MIN, INT64_C(1) << 40};
    return LS_ONE_OF(numbers, next());
}

static int64_t length_or_none(int64_t below) {
    return next() % 2 ? -1 : ls_below(next(), below);
}

static bool offsets_hold(ls_type type) {
    int64_t lists = length_or_none(12);
    int64_t shortest = next() % 2 ? 0 : ls_below(next(), 4);
    int64_t longest = next() % 2 ? -1 : shortest + ls_below(next(), 20);
    int64_t within = next() % 2 ? -1 : ls_max(lists, 0) * shortest + ls_below(next(), 200);
    bool from_zero = next() % 2;
    ls_array offsets = DRAW(&f, OFFSETS, type, {lists}, {shortest}, {longest}, {from_zero},
                            {within}, {next() % 2 == 0}, {next() % 2 == 0})
                           .array;
    int64_t first = integer_at(offsets, type, 0);
    bool holds =
        first >= 0 && (!from_zero || first == 0) && (lists < 0 || offsets.length == lists + 1);
    for (int64_t i = 1; i < offsets.length; i++) {
        int64_t length = integer_at(offsets, type, i) - integer_at(offsets, type, i - 1);
        holds = holds && length >= shortest && (longest < 0 || length <= longest);
    }
    return holds && (within < 0 || integer_at(offsets, type, offsets.length - 1) <= within);
}

static bool ranges_hold(ls_type type) {
    int64_t lists = length_or_none(12);
    int64_t shortest = next() % 2 ? 0 : ls_below(next(), 4);
    int64_t longest = next() % 2 ? -1 : shortest + ls_below(next(), 20);
    bool faulty = next() % 2;
    DRAW(&f, RANGES, type, {lists}, {shortest}, {longest}, {faulty}, {next() % 2 == 0},
         {next() % 2 == 0});
    ls_array starts = f.results[0].array;
    ls_array stops = f.results[1].array;
    int64_t content = f.results[2].i;
    bool holds = starts.length == stops.length && (lists < 0 || starts.length == lists) &&
                 content >= 0 && content <= ls_element_highest(type);
    for (int64_t i = 0; holds && i < starts.length; i++) {
        int64_t start = integer_at(starts, type, i);
        int64_t stop = integer_at(stops, type, i);
        holds = start == stop || (start >= 0 && stop >= 0);
        holds = holds && (longest < 0 || stop - start <= longest);
        holds =
            holds && (faulty || (stop - start >= shortest && (start == stop || stop <= content)));
    }
    return holds;
}

static bool ints_hold(ls_type type) {
    int64_t low = ls_clamp(number(), ls_element_lowest(type), ls_element_highest(type));
    int64_t high = ls_clamp(number(), low, ls_element_highest(type));
    int64_t one = DRAW(&f, INT, type, {low}, {high}).i;
    int64_t count = DRAW(&f, LENGTH, type, {-1}).i;
    ls_array ints = DRAW(&f, INTS, type, {count}, {low}, {high}).array;
    bool holds = one >= low && one <= high && ints.length == count;
    for (int64_t i = 0; i < count; i++) {
        holds = holds && integer_at(ints, type, i) >= low && integer_at(ints, type, i) <= high;
    }
    return holds;
}

static bool is_legal(int64_t entry, int64_t below, bool wrap) {
    return below <= 0 ? entry == 0 : entry < below && entry >= (wrap ? -below : 0);
}

static bool indexes_hold(ls_type type) {
    int64_t below = number();
    bool missing = next() % 2;
    bool wrap = next() % 2;
    int64_t count = DRAW(&f, LENGTH, type, {-1}).i;
    ls_array index = DRAW(&f, INDEX, type, {count}, {below}, {missing}, {wrap}, {0}).array;
    ls_array bounds = DRAW(&f, VALUES, LS_INT64, {count}).array;
    ls_array each = DRAW(&f, INDEX_EACH, type, {.array = bounds}, {wrap}, {0}).array;
    bool holds = is_legal(DRAW(&f, POSITION, type, {below}, {wrap}, {0}).i, below, wrap);
    for (int64_t i = 0; i < count; i++) {
        int64_t entry = integer_at(index, type, i);
        holds = holds && (is_legal(entry, below, wrap) || (missing && entry < 0)) &&
                is_legal(integer_at(each, type, i), integer_at(bounds, LS_INT64, i), wrap);
    }
    /* The faults are checked by the sanitizers: they must be made without overflow. */
    DRAW(&f, INDEX_EACH, type, {.array = bounds}, {wrap}, {1});
    return holds && index.length == count && each.length == count;
}

static bool permutation_holds(ls_type type) {
    int64_t count = DRAW(&f, LENGTH, type, {100}).i;
    ls_array permutation = DRAW(&f, PERMUTATION, type, {count}).array;
    bool seen[100] = {false};
    for (int64_t i = 0; i < count; i++) {
        int64_t x = integer_at(permutation, type, i);
        if (count > 100 || x < 0 || x >= count || seen[x]) {
            return false;
        }
        seen[x] = true;
    }
    return permutation.length == count;
}

static bool counts_hold(ls_type type) {
    int64_t most = length_or_none(300);
    int64_t length = DRAW(&f, LENGTH, type, {most}).i;
    int64_t bound = DRAW(&f, BOUND, type, {0}).i;
    ls_array spots = DRAW(&f, SPOTS, type, {length}).array;
    int64_t rows = DRAW(&f, GRID, type, {0}).i;
    int64_t columns = f.results[1].i;
    bool holds =
        length >= 0 && length <= (most < 0 ? SIZE_CAP : most) && bound >= 0 &&
        bound <= ls_element_highest(type) && rows >= 0 && columns >= 0 &&
        rows * columns <= (f.drawer.trailer.pins[0].draw ? 1 << 18 : 5 * f.drawer.drawn.size);
    for (int64_t i = 0, last = -1; i < spots.length; i++) {
        int64_t spot = integer_at(spots, LS_INT64, i);
        holds = holds && spot > last && spot < length;
        last = spot;
    }
    return holds;
}

static bool content_holds(ls_type integer_type) {
    (void)integer_type;
    ls_type type = (ls_type)(next() % LS_TYPE_COUNT);
    int64_t width = ls_below(next(), 3);
    /* A spec may pass offsets that are out of order, or none. */
    ls_array offsets = next() % 2
                           ? any_offsets(&f)
                           : DRAW(&f, INTS, LS_INT64, {ls_below(next(), 5)}, {-3}, {9}).array;
    int64_t last = offsets.length > 0 ? integer_at(offsets, LS_INT64, offsets.length - 1) : 0;
    ls_array content = DRAW(&f, CONTENT, type, {.array = offsets}, {width}).array;
    ls_array mask = DRAW(&f, MASK, type, {content.length}).array;
    bool holds = content.length == ls_max(last, 0) * width && mask.length == content.length;
    for (int64_t i = 0; type == LS_BOOL && i < content.length; i++) {
        holds =
            holds && integer_at(content, LS_UINT8, i) <= 1 && integer_at(mask, LS_UINT8, i) <= 1;
    }
    int64_t small = DRAW(&f, VALUE, LS_INT8, {0}).i;
    return holds && small >= INT8_MIN && small <= INT8_MAX;
}

/* Pins, tiles and twins must keep a draw's promises too. */
static void add_trailer(ls_tape *tape) {
    ls_trailer trailer = {.twin = next() % 2,
                          .rough = next() % 2,
                          .tiles = {next() % 4, next() % 3, next() % 8, next() % 2}};
    for (int i = 0; i < LS_PINS; i++) {
        trailer.pins[i] = (ls_pin){1 + next() % 5, (uint8_t)next(), {(uint8_t)next()}, {0}};
        ls_write_number(trailer.pins[i].value, sizeof(int64_t), (uint64_t)number());
    }
    ls_tape_set_trailer(tape, &trailer);
}

static bool always(bool (*holds)(ls_type type)) {
    for (seed = 0; seed < TAPES; seed++) {
        ls_tape tape;
        ls_tape_from_seed(&tape, seed);
        tape.length = seed % 16 == 0 ? seed / 16 % 200 : tape.length;
        choices_made = 0;
        if (seed % 3 == 1) {
            add_trailer(&tape);
        }
        fixture_start(&f, &tape, SIZE_CAP);
        if (!holds(LS_ONE_OF(integer_types, next()))) {
            fprintf(stderr, "not on the tape of seed %d\n", (int)seed);
            return false;
        }
    }
    return true;
}

static void test_zeros_are_the_simplest_case(void) {
    ls_tape tape = {0};
    fixture_start(&f, &tape, 0);
    ls_array offsets = any_offsets(&f);
    EXPECT(offsets.length == 1 && integer_at(offsets, LS_INT64, 0) == 0);
    EXPECT(DRAW(&f, LENGTH, LS_INT64, {-1}).i == 0);
    EXPECT(DRAW(&f, BOOL, LS_INT64, {0}).i == 0);
    EXPECT(DRAW(&f, INT, LS_INT64, {-5}, {1000}).i == 0);
    EXPECT(DRAW(&f, INT, LS_INT64, {3}, {9}).i == 3);
    EXPECT(DRAW(&f, VALUE, LS_FLOAT64, {0}).u == 0);
    EXPECT(DRAW(&f, SPOTS, LS_INT64, {10}).array.length == 0);
    EXPECT(integer_at(DRAW(&f, INDEX, LS_INT64, {3}, {5}, {1}, {1}, {1}).array, LS_INT64, 2) == 0);
}

static void test_a_tape_runs_out_into_zeros(void) {
    ls_tape tape;
    ls_tape_from_seed(&tape, 1);
    fixture_start(&f, &tape, SIZE_CAP);
    for (int i = 0; i < LS_TAPE_CAPACITY; i++) {
        DRAW(&f, BOOL, LS_INT64, {0});
    }
    EXPECT(DRAW(&f, VALUE, LS_INT64, {0}).i == 0);
    EXPECT(f.drawer.drawn.used == LS_SLOTS_END);

    static const uint8_t too_many[2 * LS_TAPE_CAPACITY] = {7};
    ls_tape_from_bytes(&tape, too_many, sizeof too_many);
    EXPECT(tape.length == LS_TAPE_CAPACITY && ls_tape_size(&tape) == 7);
}

int main(void) {
    EXPECT(always(offsets_hold));
    EXPECT(always(ranges_hold));
    EXPECT(always(ints_hold));
    EXPECT(always(indexes_hold));
    EXPECT(always(permutation_holds));
    EXPECT(always(counts_hold));
    EXPECT(always(content_holds));
    test_zeros_are_the_simplest_case();
    test_a_tape_runs_out_into_zeros();
    fixture_free(&f);
    return expect_summary();
}
