/* What every draw needs: its slot of the tape, its share of the case's size, and memory. */
#ifndef LOCKSTEP_HARNESS_INPUTS_SLOTS_H
#define LOCKSTEP_HARNESS_INPUTS_SLOTS_H

#include "harness/inputs/drawer.h"
#include "harness/inputs/random.h"

#define LS_RECORDS 32

typedef struct ls_record {
    uint8_t detail;
    uint8_t kind;
} ls_record;

static inline uint64_t ls_record_bits(ls_record record) {
    return record.detail + UINT64_C(256) * record.kind;
}

/* Reads the next `length` bytes of the tape. */
void ls_read_slot(ls_drawer *drawer, void *bytes, size_t length);

/* Tells the shrinker that the slot just read ends with LS_RECORDS records, `each` of them for each
 * of `count` things. */
void ls_note_records(ls_drawer *drawer, int64_t count, int each);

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

/* Zeros. A negative count is taken as 0. */
ls_array ls_new_array(ls_drawer *drawer, ls_type type, int64_t count);

/* Working space, which does not count among the case's elements. */
int64_t *ls_new_numbers(ls_drawer *drawer, int64_t count);

#endif
