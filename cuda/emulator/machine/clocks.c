#include "cuda/emulator/machine/clocks.h"

#include <stdlib.h>
#include <string.h>

#include "cuda/emulator/machine/memory.h"

enum {
    DIGIT_BITS = 4,
    DIGITS = 1 << DIGIT_BITS
};

/* A trie on the key's digits, only as high as its greatest key needs. */
struct VectorClock {
    uint32_t users, height;
    union {
        uint32_t times[DIGITS]; /* at height 0 */
        VectorClock *parts[DIGITS];
    };
};

static unsigned digit_of(uint64_t key, uint32_t height) {
    return key >> height * DIGIT_BITS & (DIGITS - 1);
}

static bool has_room(uint32_t height, uint64_t key) {
    return key >> height * DIGIT_BITS < DIGITS;
}

static VectorClock *share(VectorClock *clock) {
    if (clock)
        clock->users++;
    return clock;
}

void clock_clear(VectorClock **clock) {
    VectorClock *node = *clock;
    *clock = NULL;
    if (!node || --node->users > 0)
        return;
    for (int k = 0; node->height > 0 && k < DIGITS; k++)
        if (node->parts[k])
            clock_clear(&node->parts[k]);
    free(node);
}

static VectorClock *new_node(uint32_t height) {
    VectorClock *node = must_allocate(1, sizeof *node);
    node->users = 1;
    node->height = height;
    return node;
}

/* Makes it one that may be changed. */
static VectorClock *own(VectorClock **clock) {
    VectorClock *old = *clock;
    if (old->users == 1)
        return old;
    VectorClock *copy = new_node(old->height);
    memcpy(copy->parts, old->parts, sizeof old->parts);
    for (int k = 0; old->height > 0 && k < DIGITS; k++)
        share(copy->parts[k]);
    old->users--;
    return *clock = copy;
}

static void heighten(VectorClock **clock) {
    VectorClock *top = new_node((*clock)->height + 1);
    top->parts[0] = *clock;
    *clock = top;
}

uint32_t clock_time(const VectorClock *clock, uint64_t key) {
    if (!clock || !has_room(clock->height, key))
        return 0;
    while (clock && clock->height > 0)
        clock = clock->parts[digit_of(key, clock->height)];
    return clock ? clock->times[digit_of(key, 0)] : 0;
}

void clock_raise(VectorClock **clock, uint64_t key, uint32_t time) {
    if (clock_time(*clock, key) >= time)
        return;
    uint32_t height = *clock ? (*clock)->height : 0;
    for (; !has_room(height, key); height++)
        if (*clock)
            heighten(clock);
    for (;; height--) {
        if (!*clock)
            *clock = new_node(height);
        if (height == 0)
            break;
        clock = &own(clock)->parts[digit_of(key, height)];
    }
    own(clock)->times[digit_of(key, 0)] = time;
}

/* Of two of one height. It is one of them wherever it can be, which keeps later joins short. */
static VectorClock *joined(VectorClock *a, VectorClock *b) {
    if (!a || !b || a == b)
        return share(a ? a : b);
    VectorClock both = {.users = 1, .height = a->height};
    for (int k = 0; k < DIGITS; k++) {
        if (a->height == 0)
            both.times[k] = a->times[k] > b->times[k] ? a->times[k] : b->times[k];
        else if (a->parts[k] || b->parts[k])
            both.parts[k] = joined(a->parts[k], b->parts[k]);
    }
    size_t size = a->height == 0 ? sizeof both.times : sizeof both.parts;
    VectorClock *same = memcmp(both.parts, b->parts, size) == 0   ? b
                        : memcmp(both.parts, a->parts, size) == 0 ? a
                                                                  : NULL;
    if (!same)
        return memcpy(new_node(0), &both, sizeof both);
    for (int k = 0; a->height > 0 && k < DIGITS; k++)
        clock_clear(&both.parts[k]);
    return share(same);
}

void clock_join(VectorClock **clock, VectorClock *other) {
    if (!other || *clock == other)
        return;
    share(other);
    while (*clock && (*clock)->height != other->height)
        heighten((*clock)->height < other->height ? clock : &other);
    VectorClock *both = joined(*clock, other);
    clock_clear(clock);
    clock_clear(&other);
    *clock = both;
}
