/* Subscripts: legal ones, missing ones, and those that a kernel must refuse. */
#include "harness/inputs/domains.h"
#include "harness/inputs/elements.h"

#define BIT_32 (INT64_C(1) << 32)

static int64_t bound_at(const ls_domain *domain, int64_t position) {
    return ls_max(domain->bounds != NULL ? domain->bounds[position] : domain->below, 0);
}

static uint64_t element(const ls_domain *domain, int64_t x) {
    x = ls_clamp(x, ls_element_lowest(domain->type), ls_element_highest(domain->type));
    return ls_integer_element(domain->type, x);
}

static uint64_t missing_entry(const ls_domain *domain, ls_code code) {
    /* The last three lose their sign in 32, 16 or 8 bits. */
    static const int64_t negatives[] = {-1,        -2,      INT64_MIN, -1,  -7,
                                        INT32_MIN, -BIT_32, -65536,    -256};
    return element(domain, domain->tint % 2 ? LS_ONE_OF(negatives, ls_code_detail(code)) : -1);
}

static int64_t legal_entry(const ls_domain *domain, ls_code code, int64_t below) {
    unsigned detail = ls_code_detail(code);
    int64_t count = ls_min(below - 1, ls_element_highest(domain->type)) + 1;
    int64_t entry;
    switch (ls_palette_of(domain, code)) {
    case LS_PALETTE_TINY:
    case LS_PALETTE_ZEROS:
        entry = detail % 3 % count;
        break;
    case LS_PALETTE_LIMITS:
    case LS_PALETTE_EXTREME:
        entry = detail % 2 ? count - 1 : 0;
        break;
    case LS_PALETTE_CLOSE:
        entry = count - 1 - detail % 4 % count;
        break;
    default:
        entry = ls_below(count <= 256 ? detail : ls_scatter(code), count);
    }
    bool from_the_end = domain->palette == LS_PALETTE_NEGATIVE ||
                        (domain->palette != LS_PALETTE_POSITIVE && (code >> 17) & 1);
    return domain->wrap && from_the_end ? entry - below : entry;
}

static uint64_t entry_or_missing(const ls_domain *domain, ls_code code, int64_t position,
                                 bool missing) {
    int64_t below = bound_at(domain, position);
    if (domain->missing && (missing || below == 0)) {
        return missing_entry(domain, code);
    }
    return element(domain, below == 0 ? 0 : legal_entry(domain, code, below));
}

static bool is_missing(const ls_domain *domain, ls_code code) {
    return 255 - ls_code_kind(code) < domain->share;
}

static uint64_t pick(const ls_domain *domain, ls_code code, int64_t position) {
    return entry_or_missing(domain, code, position, is_missing(domain, code));
}

static uint64_t odd(const ls_domain *domain, ls_code code, int64_t position) {
    ls_domain ends = *domain;
    ends.palette = LS_PALETTE_LIMITS;
    return entry_or_missing(&ends, code, position, !is_missing(domain, code));
}

static uint64_t rise(const ls_domain *domain, int64_t rank, int64_t count, int64_t position) {
    int64_t below = bound_at(domain, position);
    ls_code code = ls_noise(domain->tint, position);
    if (below == 0 || (domain->missing && is_missing(domain, code))) {
        return entry_or_missing(domain, code, position, true);
    }
    return element(domain, rank / ((count - 1) / below + 1));
}

static uint64_t landmark(const ls_domain *domain, ls_landmark which, int64_t position) {
    int64_t below = bound_at(domain, position);
    if (which == LS_GROUND || which == LS_PIT || below == 0) {
        return entry_or_missing(domain, 0, position, true);
    }
    return element(domain, below - 1);
}

static bool admits(const ls_domain *domain, int64_t number, int64_t position) {
    int64_t below = bound_at(domain, position);
    return ls_element_holds(domain->type, number) &&
           (number < 0 ? domain->missing || (domain->wrap && number >= -below) : number < below);
}

ls_domain ls_subscripts(ls_type type, int64_t below, const int64_t *bounds, bool missing,
                        bool wrap) {
    bool is_signed = ls_element_lowest(type) < 0;
    return (ls_domain){.pick = pick,
                       .odd = odd,
                       .rise = rise,
                       .landmark = landmark,
                       .admits = admits,
                       .is_subscript = true,
                       .type = type,
                       .below = below,
                       .bounds = bounds,
                       .missing = missing && is_signed,
                       .wrap = wrap && is_signed};
}

bool ls_bad_subscript(const ls_domain *domain, unsigned choice, int64_t position, int64_t *bad) {
    int64_t below = bound_at(domain, position);
    int64_t least = domain->wrap ? -below : 0;
    int64_t lowest = ls_element_lowest(domain->type);
    int64_t highest = ls_element_highest(domain->type);
    /* Those with BIT_32 look legal once cut to 32 bits. */
    int64_t candidates[] = {below,
                            least - 1,
                            highest,
                            lowest,
                            below,
                            least - 1,
                            BIT_32,
                            -BIT_32,
                            below + (below < INT64_MAX),
                            least - 1 - (least > -INT64_MAX),
                            BIT_32 / 2};
    for (int i = 0; i < LS_LENGTH_OF(candidates); i++) {
        *bad = LS_ONE_OF(candidates, choice + (unsigned)i);
        bool forbidden = *bad >= below || (*bad < least && !domain->missing);
        if (forbidden && *bad >= lowest && *bad <= highest) {
            return true;
        }
    }
    return false;
}
