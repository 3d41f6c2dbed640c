#include "harness/inputs/scalars.h"

#include "harness/inputs/boundaries.h"
#include "harness/inputs/elements.h"
#include "harness/inputs/lists.h"
#include "harness/inputs/shapes.h"
#include "harness/inputs/sources.h"
#include "harness/inputs/spots.h"

static ls_record read_record(ls_drawer *drawer) {
    ls_record record;
    ls_read_slot(drawer, &record, sizeof record);
    return record;
}

static uint64_t pick_one(ls_source source, ls_record record) {
    source.tint = (ls_code_of(record) >> 32) & 0xff;
    return source.pick(&source, ls_code_of(record), 0);
}

bool ls_draw_bool(ls_drawer *drawer) {
    uint8_t byte;
    ls_read_slot(drawer, &byte, sizeof byte);
    return byte % 2;
}

int64_t ls_draw_int(ls_drawer *drawer, int64_t low, int64_t high) {
    ls_record record = read_record(drawer);
    ls_source source = ls_integers(LS_INT64, low, high);
    /* A short range is usually a choice among alternatives, which each deserve their share. */
    if (source.span < 8 || (source.span < 256 && record.kind % 2 == 0)) {
        return (int64_t)(source.low + (source.origin + record.detail) % (source.span + 1));
    }
    record.kind /= source.span < 256 ? 2 : 1;
    return (int64_t)pick_one(source, record);
}

int64_t ls_draw_length(ls_drawer *drawer, int64_t most) {
    ls_record record = read_record(drawer);
    int64_t length;
    if (most >= 0 && most < LS_SMALL) {
        /* It cannot be large, so it leaves the focus to a draw that can. */
        length = ls_below(record.detail, ls_min(most, 2 * drawer->drawn.size) + 1);
    } else if (most >= 0 && most >= drawer->last_length - 1 && most <= drawer->last_length + 1) {
        /* A part of an earlier length. */
        length = ls_clamp((int64_t)pick_one(ls_integers(LS_INT64, 0, most), record), 0, most);
    } else {
        length = ls_take_size(drawer, record.detail);
        length = most >= 0 ? ls_min(length, most) : length;
        drawer->last_length = ls_max(drawer->last_length, length);
    }
    drawer->drawn.elements += length;
    ls_note_class(drawer, LS_CLASS_COUNT_AT_BOUNDARY, ls_is_beside_boundary(length));
    return length;
}

int64_t ls_draw_bound(ls_drawer *drawer, ls_type type) {
    ls_record record = read_record(drawer);
    int64_t size = drawer->drawn.size;
    int64_t bound;
    if (record.kind % 4 == 3) {
        bound = ls_far_mark(ls_farthest(type), record.kind / 4) + ls_zigzag(record.detail % 5);
        ls_note_class(drawer, LS_CLASS_FAR_POSITIONS, true);
    } else if (record.kind % 4 == 2) {
        bound = ls_boundary_up_to(INT64_MAX, record.detail) + ls_zigzag(record.kind / 4 % 3);
    } else {
        bound = size <= LS_SMALL ? record.detail % 8 : record.kind % 4 ? size : 1 + record.detail;
    }
    return ls_clamp(bound, 0, ls_farthest(type));
}

void ls_draw_grid(ls_drawer *drawer, int64_t *rows, int64_t *columns) {
    struct {
        uint8_t size, other, shape;
    } bytes;
    ls_read_slot(drawer, &bytes, sizeof bytes);
    int64_t size = ls_take_size(drawer, bytes.size);
    ls_shape shape = ls_choose_shape(drawer, bytes.shape);
    /* Either count may be 0 while the other is not. */
    int64_t other = size <= LS_SMALL ? bytes.other % 6 : 1 + bytes.other % (size > 4096 ? 2 : 3);
    if (shape == LS_SHAPE_ALL_EMPTY) {
        *rows = size;
        *columns = 0;
    } else if (ls_shape_counts_lists(shape)) {
        *rows = size;
        *columns = other;
    } else if (shape == LS_SHAPE_ONE_LIST || shape == LS_SHAPE_GIANT) {
        *rows = shape == LS_SHAPE_ONE_LIST && size > LS_SMALL ? 1 : other;
        *columns = size;
    } else {
        *columns = shape == LS_SHAPE_BLOCKS || shape == LS_SHAPE_ALIGNED
                       ? ls_boundary_up_to(size / 2, bytes.other) + ls_zigzag(bytes.size % 3)
                       : 1 + ls_below(bytes.other, size);
        *rows = (size + *columns - 1) / *columns;
    }
    drawer->drawn.elements += *rows + *columns;
    drawer->last_length = ls_max(drawer->last_length, ls_max(*rows, *columns));
    ls_note_class(drawer, LS_CLASS_COUNT_AT_BOUNDARY, ls_is_beside_boundary(*rows));
    ls_note_class(drawer, LS_CLASS_LENGTH_AT_BOUNDARY, ls_is_beside_boundary(*columns));
}

int64_t ls_draw_position(ls_drawer *drawer, int64_t below, bool wrap, bool faulty) {
    ls_record record = read_record(drawer);
    ls_source source = ls_subscripts(LS_INT64, below, NULL, false, wrap);
    int64_t bad;
    if (faulty && ls_place_faults(drawer, (ls_spot_bytes){0}, 1).count > 0 &&
        ls_bad_subscript(&source, record.detail, 0, &bad)) {
        return bad;
    }
    return (int64_t)pick_one(source, record);
}

ls_value ls_draw_value(ls_drawer *drawer, ls_type type) {
    ls_source source = ls_any_values(type);
    uint64_t bits = pick_one(source, read_record(drawer));
    /* An identity or a fill value must not hide the one element that a theme is aiming at. */
    int pattern = ls_theme_or(drawer->recipe.pattern, LS_PATTERN_COUNT, -1);
    if (pattern == LS_PATTERN_PEAK || pattern == LS_PATTERN_PIT) {
        bits = source.landmark(&source, pattern == LS_PATTERN_PEAK ? LS_GROUND : LS_PLATEAU, 0);
    }
    ls_value value = {.u = bits};
    if (type == LS_FLOAT32) {
        ls_put_element((ls_array){&value.f32, 1}, type, 0, bits);
    }
    return value;
}
