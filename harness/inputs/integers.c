/* Integers between two bounds. A palette chooses an offset from the lower bound, so that one piece
 * of unsigned arithmetic serves every type and every range. */
#include "harness/inputs/domains.h"
#include "harness/inputs/elements.h"

static uint64_t fold(const ls_domain *domain, uint64_t offset) {
    return offset <= domain->span ? offset : offset % (domain->span + 1);
}

/* The offset of the number `distance` from 0. Past the lower bound it comes in from the upper, as a
 * negative number does in an unsigned type. */
static uint64_t near_origin(const ls_domain *domain, int64_t distance) {
    uint64_t magnitude = distance < 0 ? 0 - (uint64_t)distance : (uint64_t)distance;
    if (distance < 0 && magnitude > domain->origin) {
        return domain->span - fold(domain, magnitude - domain->origin - 1);
    }
    return fold(domain, domain->origin + (uint64_t)distance);
}

static int width_of(const ls_domain *domain) {
    return 64 - __builtin_clzll(domain->span | 1);
}

static uint64_t limit(const ls_domain *domain, unsigned choice) {
    uint64_t span = domain->span;
    uint64_t limits[] = {domain->origin,
                         span,
                         0,
                         near_origin(domain, -1),
                         span - fold(domain, 1),
                         fold(domain, 1),
                         near_origin(domain, 1),
                         span / 2 + (span > 0)};
    return LS_ONE_OF(limits, choice);
}

static uint64_t close_together(const ls_domain *domain, unsigned choice) {
    int width = width_of(domain);
    /* Past 2^24 a float32 cannot tell neighbours apart, and past 2^53 a float64. */
    int power = width > 54 && domain->tint % 4 == 0 ? 53 : width > 2 ? width - 2 : 0;
    int64_t distance = (INT64_C(1) << power) + choice % 4;
    return near_origin(domain, domain->tint % 8 == 3 ? -distance : distance);
}

static uint64_t signed_part(const ls_domain *domain, ls_code code, bool negative) {
    uint64_t choices = negative ? domain->origin : domain->span - domain->origin;
    uint64_t bits = domain->tint % 2 ? ls_scatter(code) : ls_code_detail(code) % 8;
    if (choices == 0) {
        return negative ? domain->span - fold(domain, bits % 8) : domain->origin;
    }
    return negative ? domain->origin - 1 - bits % choices : domain->origin + 1 + bits % choices;
}

static uint64_t pick_offset(const ls_domain *domain, ls_code code) {
    unsigned detail = ls_code_detail(code);
    int width = width_of(domain);
    switch (ls_palette_of(domain, code)) {
    case LS_PALETTE_TINY:
        return near_origin(domain, detail % 3);
    case LS_PALETTE_SMALL:
        return near_origin(domain, ls_zigzag(detail < 192 ? detail % 16 : detail));
    case LS_PALETTE_LIMITS:
        return limit(domain, detail);
    case LS_PALETTE_NEGATIVE:
        return signed_part(domain, code, true);
    case LS_PALETTE_POSITIVE:
        return signed_part(domain, code, false);
    case LS_PALETTE_CLOSE:
        return close_together(domain, detail);
    case LS_PALETTE_UNITS:
        return near_origin(domain, 2 * ls_zigzag(detail % 4) + 1);
    case LS_PALETTE_ZEROS:
        return near_origin(domain, detail % 8 == 7 ? ls_zigzag(detail / 8) : 0);
    case LS_PALETTE_HIDDEN:
        return near_origin(domain, ls_zigzag(detail % 8) * (INT64_C(1) << width / 2));
    case LS_PALETTE_POWERS: {
        uint64_t power = (UINT64_C(1) << detail % (unsigned)width) + (code >> 16) % 3 - 1;
        return near_origin(domain, (int64_t)((code >> 20) % 4 == 3 ? 0 - power : power));
    }
    case LS_PALETTE_EXTREME: {
        uint64_t inward = fold(domain, detail % 4 == 3);
        return domain->tint % 2 ? domain->span - inward : inward;
    }
    case LS_PALETTE_HOLES:
        return detail % 2 ? fold(domain, ls_scatter(code)) : domain->origin;
    default:
        return fold(domain, domain->origin + ls_scatter(code));
    }
}

static uint64_t element(const ls_domain *domain, uint64_t offset) {
    return ls_integer_element(domain->type, (int64_t)(domain->low + offset));
}

static uint64_t pick(const ls_domain *domain, ls_code code, int64_t position) {
    (void)position;
    return element(domain, pick_offset(domain, code));
}

static uint64_t odd(const ls_domain *domain, ls_code code, int64_t position) {
    return ls_code_kind(code) % 4 == 3 ? pick(domain, code, position)
                                       : element(domain, limit(domain, ls_code_detail(code)));
}

static uint64_t rise(const ls_domain *domain, int64_t rank, int64_t count, int64_t position) {
    (void)position;
    uint64_t steps = (uint64_t)count - 1;
    if (domain->span < steps) {
        return element(domain, (uint64_t)rank / (steps / (domain->span + 1) + 1));
    }
    uint64_t first = pick_offset(domain, domain->tint);
    first = first < domain->span - steps ? first : domain->span - steps;
    return element(domain, first + (uint64_t)rank / (domain->tint % 4 == 3 ? 3 : 1));
}

static uint64_t landmark(const ls_domain *domain, ls_landmark which, int64_t position) {
    (void)position;
    uint64_t floor = domain->origin == domain->span ? 0 : domain->origin;
    if (which == LS_PEAK) {
        return element(domain, domain->span);
    }
    return element(domain, which == LS_PLATEAU ? floor + (domain->span > 0) : floor);
}

static bool admits(const ls_domain *domain, int64_t number, int64_t position) {
    (void)position;
    return (uint64_t)number - domain->low <= domain->span;
}

ls_domain ls_integers(ls_type type, int64_t low, int64_t high) {
    low = ls_clamp(low, ls_element_lowest(type), ls_element_highest(type));
    high = ls_clamp(high, low, ls_element_highest(type));
    return (ls_domain){.pick = pick,
                       .odd = odd,
                       .rise = rise,
                       .landmark = landmark,
                       .admits = admits,
                       .type = type,
                       .low = (uint64_t)low,
                       .span = (uint64_t)high - (uint64_t)low,
                       .origin = (uint64_t)ls_clamp(0, low, high) - (uint64_t)low};
}

ls_domain ls_any_values(ls_type type) {
    if (type_is_float(type)) {
        return ls_floats(type);
    }
    ls_domain domain = ls_integers(type, INT64_MIN, INT64_MAX);
    domain.span = type_highest(type) - domain.low; /* which may pass int64 */
    return domain;
}
