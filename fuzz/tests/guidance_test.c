/* The changes to a tape that lead through conditions on neighbouring elements. */
#include <string.h>

#include "fuzz/constants.h"
#include "fuzz/guidance.h"
#include "harness/inputs/slots.h"
#include "specs/tests/expect.h"

enum {
    TRIES = 4000,
    PAIRS_START = 40,
    USED = PAIRS_START + LS_PAIRS * sizeof(ls_pair)
};

static bool spells(const ls_tape *tape, const char *word) {
    ls_trailer trailer = ls_tape_trailer(tape);
    for (int k = 0; k < LS_PINS; k++) {
        const ls_pin *pin = &trailer.pins[k];
        if (!pin->draw || ls_read_number(pin->where, sizeof pin->where) != (uint64_t)k ||
            ls_read_number(pin->value, sizeof pin->value) != (uint64_t)word[k])
            return false;
    }
    return true;
}

static bool differs_only_in_element(const ls_tape *a, const ls_tape *b, size_t element) {
    size_t start = PAIRS_START + element * sizeof(ls_pair), end = start + sizeof(ls_pair);
    return memcmp(a->bytes, b->bytes, start) == 0 && a->bytes[start] != b->bytes[start] &&
           a->bytes[start + 1] != b->bytes[start + 1] &&
           memcmp(a->bytes + end, b->bytes + end, USED - end) == 0;
}

int main(void) {
    static const char word[] = "PAR1";
    for (int k = LS_PINS; k-- > 0;) /* their order in the code counts, not in time */
        constants_note(&word[k], (uint64_t)word[k], 0, 8, true);
    count_shape(&(ls_drawn){
        .slot_count = 1, .slots = {{.pairs = PAIRS_START, .stride = sizeof(ls_pair), .count = 8}}});

    ls_tape listed;
    ls_tape_from_seed(&listed, 1);
    ls_tape_set_header(&listed, &(ls_header){.pattern = LS_THEME(LS_PATTERN_LISTED),
                                             .palette = LS_THEME(LS_PALETTE_WIDE)});
    int words = 0, sixths = 0;
    for (uint64_t seed = 0; seed < TRIES; seed++) {
        ls_tape tape = listed;
        tape_mutate(&tape, USED, seed);
        words += spells(&tape, word);
        sixths += differs_only_in_element(&listed, &tape, 5);
    }
    EXPECT(words > 0);
    EXPECT(sixths > TRIES / 50);
    return expect_summary();
}
