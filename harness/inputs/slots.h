/* What every draw needs: its slot of the tape, its share of the case's size, and memory. */
#ifndef LOCKSTEP_HARNESS_INPUTS_SLOTS_H
#define LOCKSTEP_HARNESS_INPUTS_SLOTS_H

#include "harness/inputs/drawer.h"
#include "harness/inputs/random.h"

#define LS_PAIRS 32

/* The two bytes that stand for one element, list or number. */
typedef struct ls_pair {
    uint8_t detail;
    uint8_t kind;
} ls_pair;

static inline uint64_t ls_pair_bits(ls_pair pair) {
    return pair.detail + UINT64_C(256) * pair.kind;
}

/* Reads the next `length` bytes of the tape. */
void ls_read_slot(ls_drawer *drawer, void *bytes, size_t length);

/* Tells the shrinker that the slot just read ends with LS_PAIRS pairs, `each` of them for each
 * of `count` things. */
void ls_note_pairs(ls_drawer *drawer, int64_t count, int each);

static inline void ls_note_class(ls_drawer *drawer, ls_class which, bool hit) {
    drawer->drawn.classes |= (uint64_t)hit << which;
}

/* One of `count` choices. The first, which is the plainest, has an extra `plain` in 256. */
static inline int ls_choose(uint8_t byte, int count, int plain) {
    return byte >= count && byte < count + plain ? 0 : byte % count;
}

/* The size for the next draw that has one to choose: the case's if it has the focus. */
int64_t ls_take_size(ls_drawer *drawer, uint8_t byte);

/* A size small enough to be multiplied by the case's. */
int64_t ls_side_size(const ls_drawer *drawer, uint8_t byte);

/* What the next draw that has a size to choose takes in place of it in a sparse case, or else 0. */
int64_t ls_next_extent(ls_drawer *drawer);

/* Every size, and every position that stands for one, passes through this. */
int64_t ls_under_ceiling(ls_drawer *drawer, int64_t size);

/* Finds the next pin of the current draw, counting `*index` up from 0. Returns NULL after the last.
 */
const ls_pin *ls_next_pin(const ls_drawer *drawer, int *index);

static inline int64_t ls_pin_value(const ls_pin *pin) {
    return (int64_t)ls_read_number(pin->value, sizeof pin->value);
}

/* The value of a pin of the current draw that lies from `low` to `high`, or else `otherwise`. */
int64_t ls_pinned_or(const ls_drawer *drawer, int64_t low, int64_t high, int64_t otherwise);

/* A second size for a pin to choose, as far as its product with the case's is cheap. */
int64_t ls_pinned_size_or(const ls_drawer *drawer, int64_t otherwise);

/* Adds to `drawn.elements`, where a sparse array counts for little. */
void ls_count_elements(ls_drawer *drawer, int64_t count);

/* Zeros. A negative count is taken as 0. */
ls_array ls_new_array(ls_drawer *drawer, ls_type type, int64_t count);

/* Working space, which does not count among the case's elements. */
int64_t *ls_new_numbers(ls_drawer *drawer, int64_t count);

#endif
