#include "harness/inputs/slots.h"

#include "harness/inputs/elements.h"

/* Later draws are probably in a loop, which must not make the case many times its size. */
#define MOST_FOCUSED_DRAWS 6
/* Two sizes may both be the case's while their product is at most this. */
#define CHEAP_PRODUCT 4096

void ls_read_slot(ls_drawer *drawer, void *bytes, size_t length) {
    ls_drawn *drawn = &drawer->drawn;
    size_t start = drawn->used;
    ls_tape_read(drawer->tape, start, bytes, length);
    drawn->used = start + length < LS_TAPE_CAPACITY ? start + length : LS_TAPE_CAPACITY;
    if (drawn->slot_count < LS_MOST_SLOTS && start + length <= LS_TAPE_CAPACITY) {
        drawn->slots[drawn->slot_count++] = (ls_slot){.start = (uint16_t)start,
                                                      .length = (uint16_t)length,
                                                      .records = (uint16_t)(start + length)};
    }
}

void ls_note_records(ls_drawer *drawer, int64_t count, int each) {
    ls_drawn *drawn = &drawer->drawn;
    if (drawn->slot_count == 0 || drawn->used == LS_TAPE_CAPACITY) {
        return;
    }
    ls_slot *slot = &drawn->slots[drawn->slot_count - 1];
    if ((size_t)slot->start + slot->length == drawn->used) {
        slot->records = (uint16_t)(drawn->used - LS_RECORDS * sizeof(ls_record));
        slot->stride = (uint16_t)(each * sizeof(ls_record));
        slot->count = count;
    }
}

int64_t ls_side_size(const ls_drawer *drawer, uint8_t byte) {
    int64_t size = drawer->drawn.size;
    int64_t most = ls_min(size, ls_max(3, CHEAP_PRODUCT / ls_max(size, 1)));
    int64_t wanted = byte <= LS_SMALL ? byte : byte < 176 ? byte % 6 : (byte - 175) * most / 80;
    /* A 0 beside a large size would usually waste the case. */
    return ls_clamp(wanted, size > LS_SMALL, most);
}

int64_t ls_take_size(ls_drawer *drawer, uint8_t byte) {
    int ordinal = drawer->size_draws;
    if (ordinal >= MOST_FOCUSED_DRAWS) {
        return ls_side_size(drawer, byte);
    }
    drawer->size_draws++;
    int focus = drawer->recipe.focus;
    if (focus == LS_FOCUS_ALL || focus % LS_FOCUS_CHOICES == ordinal % LS_FOCUS_CHOICES) {
        return drawer->drawn.size;
    }
    return ls_side_size(drawer, byte);
}

ls_array ls_new_array(ls_drawer *drawer, ls_type type, int64_t count) {
    count = ls_max(count, 0);
    void *data = drawer->run->allocate(drawer->run, count, ls_element_size(type));
    drawer->drawn.elements += count;
    return (ls_array){data, count};
}

int64_t *ls_new_numbers(ls_drawer *drawer, int64_t count) {
    return drawer->run->allocate(drawer->run, count, sizeof(int64_t));
}
