/* Each value has a rank, counted from the lowest that is allowed, and the work is done on ranks. */
#include "harness/inputs/ordered.h"

#include <math.h>
#include <stdlib.h>

#include "harness/inputs/elements.h"
#include "harness/inputs/random.h"

typedef struct ranking {
    ls_type type;
    bool by_bits;  /* any float; the two zeros share a rank */
    uint64_t zero; /* the rank of 0 */
    uint64_t last;
} ranking;

static ranking ranking_of(const ls_ordering *ordering) {
    ls_type type = ordering->type;
    if (ordering->below >= 0) {
        int64_t highest = type_is_float(type) ? INT64_C(2) << type_facts(type)->fraction_bits
                                              : ls_element_highest(type);
        return (ranking){type, .last = (uint64_t)ls_clamp(ordering->below - 1, 0, highest)};
    }
    if (type_is_float(type)) {
        uint64_t infinity = ls_float_element(type, INFINITY);
        return (ranking){type, true, infinity, 2 * infinity};
    }
    uint64_t zero = 0 - (uint64_t)type_lowest(type);
    return (ranking){type, false, zero, zero + type_highest(type)};
}

static uint64_t sign_of(ls_type type) {
    return UINT64_C(1) << (8 * type_size(type) - 1);
}

static uint64_t rank_at(const ranking *r, ls_array content, int64_t at) {
    uint64_t bits = 0;
    memcpy(&bits, (char *)content.data + (size_t)at * type_size(r->type), type_size(r->type));
    if (r->by_bits) {
        uint64_t size = bits & (sign_of(r->type) - 1);
        size = size < r->zero ? size : r->zero;
        return bits & sign_of(r->type) ? r->zero - size : r->zero + size;
    }
    ls_value value = value_from_bits(r->type, bits);
    return type_is_float(r->type) ? (uint64_t)fmin(value_to_double(r->type, value), (double)r->last)
                                  : value.u + r->zero;
}

static uint64_t element_of(const ranking *r, uint64_t rank) {
    if (r->by_bits) {
        return rank < r->zero ? sign_of(r->type) | (r->zero - rank) : rank - r->zero;
    }
    return ls_integer_element(r->type, (int64_t)(rank - r->zero));
}

static int compare_ranks(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Repeats move up, and what then meets the last rank moves down. */
static void spread(uint64_t *ranks, int64_t count, uint64_t last) {
    for (int64_t i = 1; i < count; i++) {
        if (ranks[i] <= ranks[i - 1]) {
            ranks[i] = ranks[i - 1] + (ranks[i - 1] < last);
        }
    }
    for (int64_t i = count - 1; i > 0; i--) {
        if (ranks[i - 1] >= ranks[i]) {
            ranks[i - 1] = ranks[i] - (ranks[i] > 0);
        }
    }
}

static void shuffle(uint64_t *ranks, int64_t count, uint64_t seed) {
    for (int64_t i = 1; i < count; i++) {
        int64_t other = ls_below(ls_noise(seed, i), i + 1);
        uint64_t moved = ranks[other];
        ranks[other] = ranks[i];
        ranks[i] = moved;
    }
}

void ls_order_lists(ls_run *run, const ls_ordering *ordering, ls_array offsets, ls_array content) {
    const ranking r = ranking_of(ordering);
    uint64_t *ranks = run->allocate(run, content.length, sizeof *ranks);
    int64_t begin = 0;
    for (int64_t list = 0; list < offsets.length; list++) {
        /* The offsets come from a spec, which may have broken them on purpose. */
        int64_t end = ls_clamp(((const int64_t *)offsets.data)[list], begin, content.length);
        int64_t count = end - begin;
        for (int64_t i = 0; i < count; i++) {
            ranks[i] = rank_at(&r, content, begin + i);
        }
        qsort(ranks, (size_t)count, sizeof *ranks, compare_ranks);
        if (ordering->order != LS_NON_DECREASING) {
            spread(ranks, count, r.last);
        }
        if (ordering->order == LS_DISTINCT) {
            shuffle(ranks, count, ordering->shuffle + (uint64_t)begin);
        }
        for (int64_t i = 0; i < count; i++) {
            ls_put_element(content, r.type, begin + i, element_of(&r, ranks[i]));
        }
        begin = end;
    }
}
