#include "harness/inputs/slots.h"

#include "harness/inputs/elements.h"
#include "harness/inputs/sparse.h"

/* Later draws are probably in a loop, which must not make the case many times its size. */
#define MOST_FOCUSED_DRAWS 6
/* Two sizes may both be the case's while their product is at most this. */
#define CHEAP_PRODUCT 4096
#define PINNED_PRODUCT (1 << 18)

void ls_read_slot(ls_drawer *drawer, void *bytes, size_t length) {
    ls_drawn *drawn = &drawer->drawn;
    size_t start = drawn->used;
    drawn->used = start + length < LS_SLOTS_END ? start + length : LS_SLOTS_END;
    memset(bytes, 0, length);
    ls_tape_read(drawer->tape, start, bytes, drawn->used - start);
    if (drawn->slot_count < LS_MOST_SLOTS && start + length <= LS_SLOTS_END) {
        drawn->slots[drawn->slot_count++] = (ls_slot){.start = (uint16_t)start,
                                                      .length = (uint16_t)length,
                                                      .pairs = (uint16_t)(start + length)};
    }
}

void ls_note_pairs(ls_drawer *drawer, int64_t count, int each) {
    ls_drawn *drawn = &drawer->drawn;
    if (drawn->slot_count == 0 || drawn->used == LS_SLOTS_END) {
        return;
    }
    ls_slot *slot = &drawn->slots[drawn->slot_count - 1];
    if ((size_t)slot->start + slot->length == drawn->used) {
        slot->pairs = (uint16_t)(drawn->used - LS_PAIRS * sizeof(ls_pair));
        slot->stride = (uint16_t)(each * sizeof(ls_pair));
        slot->count = count;
    }
}

const ls_pin *ls_next_pin(const ls_drawer *drawer, int *index) {
    while (*index < LS_PINS) {
        const ls_pin *pin = &drawer->trailer.pins[(*index)++];
        if (pin->draw == drawer->draws) {
            return pin;
        }
    }
    return NULL;
}

int64_t ls_pinned_or(const ls_drawer *drawer, int64_t low, int64_t high, int64_t otherwise) {
    int index = 0;
    for (const ls_pin *pin; (pin = ls_next_pin(drawer, &index)) != NULL;) {
        int64_t value = ls_pin_value(pin);
        if (value >= low && value <= high) {
            return value;
        }
    }
    return otherwise;
}

int64_t ls_pinned_size_or(const ls_drawer *drawer, int64_t otherwise) {
    int64_t size = drawer->drawn.size;
    return ls_pinned_or(drawer, 0, ls_min(size, PINNED_PRODUCT / ls_max(size, 1)), otherwise);
}

int64_t ls_side_size(const ls_drawer *drawer, uint8_t byte) {
    int64_t size = drawer->drawn.size;
    if (drawer->extent > 0) { /* enough that its product with an int32 passes 2^32 */
        return ls_min(3 + byte % 4, size);
    }
    int64_t most = ls_min(size, ls_max(3, CHEAP_PRODUCT / ls_max(size, 1)));
    int64_t wanted = byte <= LS_SMALL ? byte : byte < 176 ? byte % 6 : (byte - 175) * most / 80;
    /* A 0 beside a large size would usually waste the case. */
    return ls_pinned_size_or(drawer, ls_clamp(wanted, size > LS_SMALL, most));
}

static bool has_focus(const ls_drawer *drawer, int ordinal) {
    int focus = drawer->header.focus;
    return ordinal >= 0 && ordinal < MOST_FOCUSED_DRAWS &&
           (focus == LS_FOCUS_ALL || focus % LS_FOCUS_CHOICES == ordinal % LS_FOCUS_CHOICES);
}

int64_t ls_take_size(ls_drawer *drawer, uint8_t byte) {
    bool is_focused = has_focus(drawer, drawer->size_draws);
    drawer->size_draws += drawer->size_draws < MOST_FOCUSED_DRAWS;
    return is_focused ? drawer->drawn.size : ls_side_size(drawer, byte);
}

int64_t ls_next_extent(ls_drawer *drawer) {
    int ordinal = drawer->size_draws;
    bool takes =
        has_focus(drawer, ordinal) || (drawer->trailer.shared && has_focus(drawer, ordinal - 1));
    return takes && ordinal < LS_FOCUS_CHOICES ? ls_under_ceiling(drawer, drawer->extent) : 0;
}

void ls_count_elements(ls_drawer *drawer, int64_t count) {
    drawer->drawn.elements += ls_is_sparse_count(drawer, count) ? LS_SPARSE_EDGE : count;
}

ls_array ls_new_array(ls_drawer *drawer, ls_type type, int64_t count) {
    count = ls_max(count, 0);
    void *data = drawer->run->allocate(drawer->run, count, type_size(type));
    drawer->drawn.elements += count;
    return (ls_array){data, count};
}

int64_t *ls_new_numbers(ls_drawer *drawer, int64_t count) {
    return drawer->run->allocate(drawer->run, count, sizeof(int64_t));
}
