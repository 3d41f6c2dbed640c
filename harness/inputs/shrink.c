/* A greedy search. A candidate replaces the best tape if its case fails too and is simpler: it has
 * fewer elements, or as many and a smaller size, or lower bytes. */
#include "harness/inputs/shrink.h"

#include <stddef.h>
#include <string.h>

#include "harness/inputs/boundaries.h"
#include "harness/inputs/random.h"

enum {
    DEFAULT_EFFORT = 60000,
    SIZE_FOR_A_UNIT_OF_EFFORT = 100,
    FRESH_TRIES = 500,
    MOST_ROUNDS = 6,
    SHORT_ENOUGH = 4,
    TRIES_TO_RESTART = 4000,
    MOST_RESTARTS = 12
};

typedef struct search {
    const ls_shrinker *shrinker;
    ls_tape best;
    ls_drawn drawn;
    int64_t effort_left;
    int64_t trials;
    int64_t gains;
} search;

static bool is_simpler(const search *s, const ls_tape *tape, const ls_drawn *drawn) {
    if (drawn->elements != s->drawn.elements) {
        return drawn->elements < s->drawn.elements;
    }
    if (drawn->size != s->drawn.size) {
        return drawn->size < s->drawn.size;
    }
    int order = memcmp(tape->bytes, s->best.bytes, s->drawn.used);
    return order != 0 ? order < 0
                      : memcmp(&tape->bytes[LS_SLOTS_END], &s->best.bytes[LS_SLOTS_END],
                               sizeof(ls_trailer)) < 0;
}

static bool fails(search *s, const ls_tape *tape, ls_drawn *drawn, int64_t size) {
    if (s->effort_left <= 0) {
        return false;
    }
    s->effort_left -= 1 + size / SIZE_FOR_A_UNIT_OF_EFFORT;
    s->trials++;
    ls_trial trial = s->shrinker->attempt(s->shrinker->context, tape, drawn);
    if (trial == LS_TRIAL_GIVE_UP) {
        s->effort_left = 0;
    }
    return trial == LS_TRIAL_FAILS;
}

static bool try_tape(search *s, const ls_tape *tape) {
    ls_drawn drawn;
    if (memcmp(tape->bytes, s->best.bytes, LS_TAPE_CAPACITY) == 0 ||
        !fails(s, tape, &drawn, ls_tape_size(tape)) || !is_simpler(s, tape, &drawn)) {
        return false;
    }
    s->best = *tape;
    s->drawn = drawn;
    s->gains++;
    return true;
}

static bool try_size(search *s, int64_t size) {
    ls_tape tape = s->best;
    ls_tape_set_size(&tape, size);
    return size < s->drawn.size && try_tape(s, &tape);
}

static bool try_bytes(search *s, size_t start, size_t length, int value) {
    ls_tape tape = s->best;
    memset(&tape.bytes[start], value, length);
    return try_tape(s, &tape);
}

/* Sizes are tried from the cheapest up. Faults that need a size usually need one beside a boundary.
 */
static void lower_size(search *s) {
    for (int64_t size = 0; size <= LS_SMALL; size += size < 8 ? 1 : 8) {
        try_size(s, size);
    }
    int64_t passing = ls_min(8, s->drawn.size / 2);
    int64_t boundaries[LS_MOST_BOUNDARIES];
    int count = ls_list_boundaries(boundaries);
    for (int i = 0; i < count && boundaries[i] - 1 < s->drawn.size; i++) {
        if (!try_size(s, boundaries[i] - 1) && !try_size(s, boundaries[i])) {
            try_size(s, boundaries[i] + 1);
        }
    }
    if (!try_size(s, s->drawn.size - 1) && ls_is_beside_boundary(s->drawn.size)) {
        return;
    }
    while (s->drawn.size - passing > 1 && s->effort_left > 0) {
        int64_t middle = passing + (s->drawn.size - passing) / 2;
        if (!try_size(s, middle)) {
            passing = middle;
        }
    }
}

/* A fault that needs a long list, or many lists, seldom needs both. */
static void try_plain_shapes(search *s) {
    static const ls_shape shapes[] = {LS_SHAPE_ONE_LIST, LS_SHAPE_ALL_EMPTY, LS_SHAPE_EMPTY_RUN};
    for (int i = 0; i < LS_LENGTH_OF(shapes) && s->drawn.size > LS_SMALL; i++) {
        ls_tape tape = s->best;
        tape.bytes[offsetof(ls_header, shape)] = LS_THEME(shapes[i]);
        if (!try_tape(s, &tape)) { /* the lists may have held more than the size in all */
            ls_tape_set_size(&tape, s->drawn.elements / 2);
            try_tape(s, &tape);
        }
    }
}

/* A ramp that can be no shorter may be long only to reach one value, which is then at an end. */
static void try_pinning_ends(search *s) {
    for (int i = 0; i < s->drawn.end_count; i++) {
        ls_tape tape = s->best;
        ls_trailer trailer = ls_tape_trailer(&tape);
        trailer.pins[LS_PINS - 1] = s->drawn.ends[i];
        memcpy(&tape.bytes[LS_SLOTS_END], &trailer, sizeof trailer);
        for (int64_t size = 1; size <= LS_SMALL; size *= 2) {
            ls_tape_set_size(&tape, size);
            if (try_tape(s, &tape)) {
                return;
            }
        }
    }
}

/* Every tape in a search has its full length. */
static void seed_tape(ls_tape *tape, uint64_t seed, ls_trailer trailer) {
    ls_tape_from_seed(tape, seed);
    memcpy(&tape->bytes[LS_SLOTS_END], &trailer, sizeof trailer);
    tape->length = LS_TAPE_CAPACITY;
}

/* A simpler case may need several bytes to change at once, which no single step finds. So smaller
 * cases are tried afresh: with the bytes that failed here, with a few of them new, or with all new.
 */
static void try_afresh(search *s) {
    for (int i = 0; i < FRESH_TRIES && s->drawn.size > 0 && s->effort_left > 0; i++) {
        uint64_t noise = ls_noise(1, s->trials + i);
        ls_tape tape;
        seed_tape(&tape, noise, i % 4 != 0 ? ls_tape_trailer(&s->best) : (ls_trailer){0});
        for (size_t at = 0; at < s->drawn.used && i % 4 != 0; at++) {
            if (ls_noise(noise + 1, (int64_t)at) % (UINT64_C(1) << i % 4) != 0) {
                tape.bytes[at] = s->best.bytes[at];
            }
        }
        ls_tape_set_size(&tape, 1 + ls_below(noise, ls_min(s->drawn.size, i % 8 < 4 ? 3 : 8)));
        try_tape(s, &tape);
    }
}

static void drop_pairs(ls_tape *tape, const ls_slot *slot, size_t from, size_t length) {
    size_t end = (size_t)slot->start + slot->length;
    size_t at = slot->pairs + from;
    if (length > 0 && at + length <= end) {
        memmove(&tape->bytes[at], &tape->bytes[at + length], end - at - length);
        memset(&tape->bytes[end - length], 0, length);
    }
}

/* Pairs have moved up. Tries each way of making one count or length less to match: the size, or a
 * byte before `end`, where the pairs that moved begin. */
static bool try_with_one_less(search *s, const ls_tape *moved, size_t end) {
    ls_tape tape = *moved;
    ls_tape_set_size(&tape, s->drawn.size - 1);
    if (try_tape(s, &tape)) {
        return true;
    }
    for (size_t at = sizeof(ls_header); at < end; at++) {
        if (moved->bytes[at] > 0 && moved->bytes[at] <= LS_SMALL) {
            tape = *moved;
            tape.bytes[at]--;
            if (try_tape(s, &tape)) {
                return true;
            }
        }
    }
    return false;
}

/* Takes out one list or element, from every array that has as many as `slot`. */
static bool try_dropping_item(search *s, ls_slot slot, int64_t item) {
    ls_tape tape = s->best;
    for (int i = 0; i < s->drawn.slot_count; i++) {
        const ls_slot *other = &s->drawn.slots[i];
        if (other->count == slot.count) {
            drop_pairs(&tape, other, (size_t)item * other->stride, other->stride);
        }
    }
    return try_with_one_less(s, &tape, slot.pairs);
}

static bool try_dropping_pair(search *s, ls_slot slot, size_t from) {
    ls_tape tape = s->best;
    drop_pairs(&tape, &slot, from, 2);
    return memcmp(tape.bytes, s->best.bytes, s->drawn.used) != 0 &&
           try_with_one_less(s, &tape, slot.pairs);
}

static void drop_items(search *s) {
    for (int i = 0; i < s->drawn.slot_count && s->drawn.size <= LS_SMALL; i++) {
        for (int64_t item = 0; item < ls_min(s->drawn.slots[i].count - 1, LS_SMALL);) {
            item += !try_dropping_item(s, s->drawn.slots[i], item);
        }
        /* An element of one of the first lists of some content. */
        for (size_t from = 0; s->drawn.slots[i].stride > 2 && from < 16;) {
            from += try_dropping_pair(s, s->drawn.slots[i], from) ? 0 : 2;
        }
    }
}

/* Zeroes as much of the bytes as it can, in halves. */
static void clear(search *s, size_t start, size_t length) {
    if (length > 0 && !try_bytes(s, start, length, 0) && length > 1) {
        static const uint8_t zeros[LS_TAPE_CAPACITY];
        if (memcmp(&s->best.bytes[start], zeros, length) != 0) {
            clear(s, start, length / 2);
            clear(s, start + length / 2, length - length / 2);
        }
    }
}

static void clear_bytes(search *s) {
    size_t start = offsetof(ls_header, focus);
    size_t slots_end = sizeof(ls_header);
    clear(s, LS_SLOTS_END, sizeof(ls_trailer));
    clear(s, start, slots_end - start);
    for (int i = 0; i < s->drawn.slot_count; i++) {
        ls_slot slot = s->drawn.slots[i];
        slots_end = (size_t)slot.start + slot.length;
        clear(s, slot.pairs, slots_end - slot.pairs);
        clear(s, slot.start, (size_t)(slot.pairs - slot.start));
    }
    if (s->drawn.used > slots_end) {
        clear(s, slots_end, s->drawn.used - slots_end);
    }
}

/* Most bytes are read modulo a small number, so one of the first few values often does as well. */
static void lower_bytes(search *s) {
    int tries = s->drawn.size <= LS_SMALL ? 16 : 4;
    for (size_t at = offsetof(ls_header, focus); at < s->drawn.used; at++) {
        for (int value = 1; value < ls_min(tries, s->best.bytes[at]); value++) {
            try_bytes(s, at, 1, value);
        }
    }
}

static void descend(search *s) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        int64_t gains = s->gains;
        lower_size(s);
        try_plain_shapes(s);
        try_pinning_ends(s);
        if (s->drawn.size > LS_SMALL && round == 0) {
            try_afresh(s);
        }
        clear_bytes(s);
        lower_bytes(s);
        drop_items(s);
        if (s->gains == gains || round == MOST_ROUNDS / 2) {
            try_afresh(s);
        }
        if (s->gains == gains) {
            break;
        }
    }
}

/* A descent can end where the case is still long, though a short one fails too. So it begins again
 * from any small case that fails. Returns false if it finds none. */
static bool restart(search *s) {
    search other = *s;
    bool found = false;
    for (int i = 0; i < TRIES_TO_RESTART && !found && other.effort_left > 0; i++) {
        uint64_t noise = ls_noise(2, other.trials);
        seed_tape(&other.best, noise, ls_tape_trailer(&s->best));
        ls_tape_set_size(&other.best, 1 + ls_below(noise, 8));
        found = fails(&other, &other.best, &other.drawn, 0);
    }
    if (found) {
        descend(&other);
    }
    if (found && is_simpler(s, &other.best, &other.drawn)) {
        *s = other;
    }
    s->effort_left = other.effort_left;
    s->trials = other.trials;
    return found;
}

int64_t ls_shrink(const ls_shrinker *shrinker, ls_tape *tape) {
    search s = {.shrinker = shrinker,
                .effort_left = shrinker->effort > 0 ? shrinker->effort : DEFAULT_EFFORT};
    s.best.length = LS_TAPE_CAPACITY;
    ls_tape_read(tape, 0, s.best.bytes, LS_TAPE_CAPACITY);
    if (!fails(&s, &s.best, &s.drawn, 0)) {
        return s.trials;
    }
    /* The tape may have asked for more than the cap allowed. */
    ls_tape_set_size(&s.best, s.drawn.size);
    descend(&s);
    /* The longer the case still is, the more there is to gain. */
    for (int i = 0; i < ls_min(2 * (s.drawn.longest - SHORT_ENOUGH), MOST_RESTARTS); i++) {
        if (!restart(&s)) {
            break;
        }
    }
    *tape = s.best;
    tape->length = s.drawn.used;
    ls_trailer trailer = ls_tape_trailer(&s.best);
    ls_tape_set_trailer(tape, &trailer);
    return s.trials;
}
