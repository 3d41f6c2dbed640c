/* Integers between two bounds. A palette chooses an offset from the lower bound, so that one piece
 * of unsigned arithmetic serves every type and every range. */
#include "harness/inputs/elements.h"
#include "harness/inputs/sources.h"

static uint64_t fold(const ls_source *source, uint64_t offset) {
    return offset <= source->span ? offset : offset % (source->span + 1);
}

/* The offset of the number `distance` from 0. Past the lower bound it comes in from the upper, as a
 * negative number does in an unsigned type. */
static uint64_t near_origin(const ls_source *source, int64_t distance) {
    uint64_t magnitude = distance < 0 ? 0 - (uint64_t)distance : (uint64_t)distance;
    if (distance < 0 && magnitude > source->origin) {
        return source->span - fold(source, magnitude - source->origin - 1);
    }
    return fold(source, source->origin + (uint64_t)distance);
}

static int width_of(const ls_source *source) {
    return 64 - __builtin_clzll(source->span | 1);
}

static uint64_t limit(const ls_source *source, unsigned choice) {
    uint64_t span = source->span;
    uint64_t limits[] = {source->origin,
                         span,
                         0,
                         near_origin(source, -1),
                         span - fold(source, 1),
                         fold(source, 1),
                         near_origin(source, 1),
                         span / 2 + (span > 0)};
    return LS_ONE_OF(limits, choice);
}

static uint64_t close_together(const ls_source *source, unsigned choice) {
    int width = width_of(source);
    /* Past 2^24 a float32 cannot tell neighbours apart, and past 2^53 a float64. */
    int power = width > 54 && source->tint % 4 == 0 ? 53 : width > 2 ? width - 2 : 0;
    int64_t distance = (INT64_C(1) << power) + choice % 4;
    return near_origin(source, source->tint % 8 == 3 ? -distance : distance);
}

static uint64_t signed_part(const ls_source *source, ls_code code, bool negative) {
    uint64_t choices = negative ? source->origin : source->span - source->origin;
    uint64_t bits = source->tint % 2 ? ls_scatter(code) : ls_code_detail(code) % 8;
    if (choices == 0) {
        return negative ? source->span - fold(source, bits % 8) : source->origin;
    }
    return negative ? source->origin - 1 - bits % choices : source->origin + 1 + bits % choices;
}

static uint64_t pick_offset(const ls_source *source, ls_code code) {
    unsigned detail = ls_code_detail(code);
    int width = width_of(source);
    switch (ls_palette_of(source, code)) {
    case LS_PALETTE_TINY:
        return near_origin(source, detail % 3);
    case LS_PALETTE_SMALL:
        return near_origin(source, ls_zigzag(detail < 192 ? detail % 16 : detail));
    case LS_PALETTE_LIMITS:
        return limit(source, detail);
    case LS_PALETTE_NEGATIVE:
        return signed_part(source, code, true);
    case LS_PALETTE_POSITIVE:
        return signed_part(source, code, false);
    case LS_PALETTE_CLOSE:
        return close_together(source, detail);
    case LS_PALETTE_UNITS:
        return near_origin(source, 2 * ls_zigzag(detail % 4) + 1);
    case LS_PALETTE_ZEROS:
        return near_origin(source, detail % 8 == 7 ? ls_zigzag(detail / 8) : 0);
    case LS_PALETTE_HIDDEN:
        return near_origin(source, ls_zigzag(detail % 8) * (INT64_C(1) << width / 2));
    case LS_PALETTE_POWERS: {
        uint64_t power = (UINT64_C(1) << detail % (unsigned)width) + (code >> 16) % 3 - 1;
        return near_origin(source, (int64_t)((code >> 20) % 4 == 3 ? 0 - power : power));
    }
    case LS_PALETTE_EXTREME: {
        uint64_t inward = fold(source, detail % 4 == 3);
        return source->tint % 2 ? source->span - inward : inward;
    }
    case LS_PALETTE_HOLES:
        return detail % 2 ? fold(source, ls_scatter(code)) : source->origin;
    default:
        return fold(source, source->origin + ls_scatter(code));
    }
}

static uint64_t element(const ls_source *source, uint64_t offset) {
    return ls_integer_element(source->type, (int64_t)(source->low + offset));
}

static uint64_t pick(const ls_source *source, ls_code code, int64_t position) {
    (void)position;
    return element(source, pick_offset(source, code));
}

static uint64_t odd(const ls_source *source, ls_code code, int64_t position) {
    return ls_code_kind(code) % 4 == 3 ? pick(source, code, position)
                                       : element(source, limit(source, ls_code_detail(code)));
}

static uint64_t rise(const ls_source *source, int64_t rank, int64_t count, int64_t position) {
    (void)position;
    uint64_t steps = (uint64_t)count - 1;
    if (source->span < steps) {
        return element(source, (uint64_t)rank / (steps / (source->span + 1) + 1));
    }
    uint64_t first = pick_offset(source, source->tint);
    first = first < source->span - steps ? first : source->span - steps;
    return element(source, first + (uint64_t)rank / (source->tint % 4 == 3 ? 3 : 1));
}

static uint64_t landmark(const ls_source *source, ls_landmark which, int64_t position) {
    (void)position;
    uint64_t floor = source->origin == source->span ? 0 : source->origin;
    if (which == LS_PEAK) {
        return element(source, source->span);
    }
    return element(source, which == LS_PLATEAU ? floor + (source->span > 0) : floor);
}

ls_source ls_integers(ls_type type, int64_t low, int64_t high) {
    low = ls_clamp(low, ls_element_lowest(type), ls_element_highest(type));
    high = ls_clamp(high, low, ls_element_highest(type));
    return (ls_source){.pick = pick,
                       .odd = odd,
                       .rise = rise,
                       .landmark = landmark,
                       .type = type,
                       .low = (uint64_t)low,
                       .span = (uint64_t)high - (uint64_t)low,
                       .origin = (uint64_t)ls_clamp(0, low, high) - (uint64_t)low};
}

ls_source ls_any_values(ls_type type) {
    if (ls_element_is_float(type)) {
        return ls_floats(type);
    }
    ls_source source = ls_integers(type, INT64_MIN, INT64_MAX);
    if (type == LS_UINT64) {
        source.span = UINT64_MAX;
    }
    return source;
}
