#include "harness/inputs/scalars.h"

#include "harness/inputs/boundaries.h"
#include "harness/inputs/domains.h"
#include "harness/inputs/elements.h"
#include "harness/inputs/exact.h"
#include "harness/inputs/lists.h"
#include "harness/inputs/shapes.h"
#include "harness/inputs/sparse.h"
#include "harness/inputs/spots.h"

#define SPARSE_ROW 4096

static ls_pair read_pair(ls_drawer *drawer) {
    ls_pair pair;
    ls_read_slot(drawer, &pair, sizeof pair);
    return pair;
}

static uint64_t pick_one(ls_domain domain, ls_pair pair) {
    domain.tint = (ls_code_of(pair) >> 32) & 0xff;
    return domain.pick(&domain, ls_code_of(pair), 0);
}

static uint64_t pinned_or(const ls_drawer *drawer, const ls_domain *domain, bool faulty,
                          uint64_t otherwise) {
    int index = 0;
    for (const ls_pin *pin; (pin = ls_next_pin(drawer, &index)) != NULL;) {
        uint64_t bits;
        if (ls_pinned_element(domain, pin, 0, faulty, &bits)) {
            return bits;
        }
    }
    return otherwise;
}

bool ls_draw_bool(ls_drawer *drawer) {
    uint8_t byte;
    ls_read_slot(drawer, &byte, sizeof byte);
    return byte % 2;
}

static int64_t pick_between(const ls_drawer *drawer, int64_t low, int64_t high, ls_pair pair) {
    ls_domain domain = ls_integers(LS_INT64, low, high);
    ls_aim_at_far_end(drawer, &domain);
    return (int64_t)pick_one(domain, pair);
}

int64_t ls_draw_int(ls_drawer *drawer, int64_t low, int64_t high) {
    ls_pair pair = read_pair(drawer);
    ls_domain domain = ls_integers(LS_INT64, low, high);
    int64_t number;
    /* A short range is usually a choice among alternatives, which each deserve their share. */
    if (domain.span < 8 || (domain.span < 256 && pair.kind % 2 == 0)) {
        number = (int64_t)(domain.low + (domain.origin + pair.detail) % (domain.span + 1));
    } else {
        pair.kind /= domain.span < 256 ? 2 : 1;
        number = pick_between(drawer, low, high, pair);
    }
    return ls_pinned_or(drawer, low, high, number);
}

int64_t ls_draw_length(ls_drawer *drawer, int64_t most) {
    ls_pair pair = read_pair(drawer);
    int64_t length;
    if (most >= 0 && most < LS_SMALL) {
        /* It cannot be large, so it leaves the focus to a draw that can. */
        length = drawer->extent > 0
                     ? ls_min(ls_side_size(drawer, pair.detail), most)
                     : ls_below(pair.detail, ls_min(most, 2 * drawer->drawn.size) + 1);
    } else if (most >= 0 && most >= drawer->last_length - 1 && most <= drawer->last_length + 1) {
        /* A part of an earlier length. */
        length = ls_pinned_or(drawer, 0, most, pick_between(drawer, 0, most, pair));
    } else {
        int64_t extent = ls_next_extent(drawer);
        length = ls_max(ls_take_size(drawer, pair.detail), extent);
        length = most >= 0 ? ls_min(length, most) : length;
        drawer->last_length = ls_max(drawer->last_length, length);
    }
    ls_count_elements(drawer, length);
    ls_note_class(drawer, LS_CLASS_COUNT_AT_BOUNDARY, ls_is_beside_boundary(length));
    return length;
}

int64_t ls_draw_bound(ls_drawer *drawer, ls_type type) {
    ls_pair pair = read_pair(drawer);
    int64_t size = drawer->drawn.size;
    int64_t bound;
    if (pair.kind % 4 == 3) {
        bound = ls_far_mark(ls_farthest(type), pair.kind / 4) + ls_zigzag(pair.detail % 5);
        ls_note_class(drawer, LS_CLASS_FAR_POSITIONS, true);
    } else if (pair.kind % 4 == 2) {
        bound = ls_boundary_up_to(INT64_MAX, pair.detail) + ls_zigzag(pair.kind / 4 % 3);
    } else {
        bound = size <= LS_SMALL ? pair.detail % 8 : pair.kind % 4 ? size : 1 + pair.detail;
    }
    int64_t farthest = ls_farthest(type);
    return ls_under_ceiling(drawer,
                            ls_pinned_or(drawer, 0, farthest, ls_clamp(bound, 0, farthest)));
}

void ls_draw_grid(ls_drawer *drawer, int64_t *rows, int64_t *columns) {
    struct {
        uint8_t size, other, shape;
    } bytes;
    ls_read_slot(drawer, &bytes, sizeof bytes);
    int64_t extent = ls_next_extent(drawer);
    int64_t size = ls_max(ls_take_size(drawer, bytes.size), extent);
    ls_shape shape = ls_choose_shape(drawer, bytes.shape);
    /* Either count may be 0 while the other is not. */
    int64_t other = size <= LS_SMALL ? bytes.other % 6 : 1 + bytes.other % (size > 4096 ? 2 : 3);
    other = drawer->extent > 0 ? ls_side_size(drawer, bytes.other) : other;
    other = ls_pinned_size_or(drawer, other);
    if (shape == LS_SHAPE_ALL_EMPTY) {
        *rows = size;
        *columns = 0;
    } else if (ls_shape_counts_lists(shape)) {
        *rows = size;
        *columns = other;
    } else if (shape == LS_SHAPE_ONE_LIST || shape == LS_SHAPE_GIANT) {
        *rows = shape == LS_SHAPE_ONE_LIST && size > LS_SMALL ? 1 : other;
        *columns = size;
    } else if (extent > 0) { /* the last few rows all begin past the extent */
        *columns = SPARSE_ROW;
        *rows = extent / SPARSE_ROW + other;
    } else {
        *columns = shape == LS_SHAPE_BLOCKS || shape == LS_SHAPE_ALIGNED
                       ? ls_boundary_up_to(size / 2, bytes.other) + ls_zigzag(bytes.size % 3)
                       : 1 + ls_below(bytes.other, size);
        *rows = (size + *columns - 1) / *columns;
    }
    ls_count_elements(drawer, *rows + *columns);
    drawer->last_length = ls_max(drawer->last_length, ls_max(*rows, *columns));
    ls_note_class(drawer, LS_CLASS_COUNT_AT_BOUNDARY, ls_is_beside_boundary(*rows));
    ls_note_class(drawer, LS_CLASS_LENGTH_AT_BOUNDARY, ls_is_beside_boundary(*columns));
}

int64_t ls_draw_position(ls_drawer *drawer, int64_t below, bool wrap, bool faulty) {
    ls_pair pair = read_pair(drawer);
    ls_domain domain = ls_subscripts(LS_INT64, below, NULL, false, wrap);
    int64_t bad;
    if (faulty && ls_place_faults(drawer, (ls_spot_bytes){0}, 1).count > 0 &&
        ls_bad_subscript(&domain, pair.detail, 0, &bad)) {
        return (int64_t)pinned_or(drawer, &domain, faulty, (uint64_t)bad);
    }
    uint64_t bits =
        drawer->extent > 0 ? domain.landmark(&domain, LS_PEAK, 0) : pick_one(domain, pair);
    return (int64_t)pinned_or(drawer, &domain, faulty, bits);
}

ls_value ls_draw_value(ls_drawer *drawer, ls_domain domain) {
    ls_type type = domain.type;
    ls_pair pair = read_pair(drawer);
    uint64_t bits = pick_one(domain, pair);
    /* An identity or a fill value must not hide the one element that a theme is aiming at. */
    int pattern = ls_theme_or(drawer->header.pattern, LS_PATTERN_COUNT, -1);
    if (pattern == LS_PATTERN_PEAK || pattern == LS_PATTERN_PIT) {
        bits = domain.landmark(&domain, pattern == LS_PATTERN_PEAK ? LS_GROUND : LS_PLATEAU, 0);
    }
    if (ls_is_exact(drawer, &domain)) {
        bits = domain.coarse(&domain, 1 + pair.detail % 2);
    }
    bits = pinned_or(drawer, &domain, false, bits);
    return type_is_float(type) ? value_from_bits(type, bits) : (ls_value){.u = bits};
}
