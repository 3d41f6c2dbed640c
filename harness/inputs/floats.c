/* Floats. They are built from bits, since passing a NaN through arithmetic would change it. */
#include "harness/inputs/domains.h"
#include "harness/inputs/elements.h"

static int fraction_bits(ls_type type) {
    return type_facts(type)->fraction_bits;
}

static uint64_t sign_bit(ls_type type) {
    return UINT64_C(1) << (8 * type_size(type) - 1);
}

static uint64_t fraction_mask(ls_type type) {
    return (UINT64_C(1) << fraction_bits(type)) - 1;
}

static uint64_t infinity(ls_type type) {
    return (sign_bit(type) - 1) & ~fraction_mask(type);
}

bool ls_is_nan(ls_type type, uint64_t bits) {
    return type_is_float(type) && (bits & (sign_bit(type) - 1)) > infinity(type);
}

static uint64_t with_sign(ls_type type, uint64_t magnitude, bool negative) {
    return magnitude | (sign_bit(type) * negative);
}

/* From 2^exponent up to twice that. An exponent that the type lacks wraps into its range. */
static uint64_t scaled(ls_type type, int64_t exponent, uint64_t fraction) {
    int64_t bias = (int64_t)(infinity(type) >> fraction_bits(type)) / 2;
    exponent = exponent > bias || exponent <= -bias ? exponent % bias : exponent;
    return ((uint64_t)(bias + exponent) << fraction_bits(type)) + (fraction & fraction_mask(type));
}

/* The usual NaN, or one with a sign or a payload, or a signalling one. */
static uint64_t not_a_number(ls_type type, ls_code code) {
    uint64_t quiet = UINT64_C(1) << (fraction_bits(type) - 1);
    uint64_t fractions[] = {quiet, quiet, quiet | ls_scatter(code), 1, ls_scatter(code) | 1};
    uint64_t fraction = LS_ONE_OF(fractions, code >> 16) & fraction_mask(type);
    return with_sign(type, infinity(type) | fraction, (code >> 24) % 4 == 3);
}

static uint64_t limit(ls_type type, ls_code code) {
    uint64_t sign = sign_bit(type);
    uint64_t inf = infinity(type);
    uint64_t nan = not_a_number(type, code);
    uint64_t normal = fraction_mask(type) + 1;
    uint64_t limits[] = {
        0,        nan,    sign,       inf, inf | sign, inf - 1, (inf - 1) | sign, 1,
        1 | sign, normal, normal - 1, nan, nan,        inf,     inf | sign,       sign};
    return LS_ONE_OF(limits, ls_code_detail(code));
}

static uint64_t wide(const ls_domain *domain, ls_code code) {
    int64_t exponent = ls_zigzag(ls_code_detail(code) & (domain->tint % 4 == 3 ? 63 : 7));
    return scaled(domain->type, exponent, ls_scatter(code));
}

/* As likely to be x as 1 / x, so that a long product wanders instead of drifting. */
static uint64_t unit(ls_type type, ls_code code) {
    double x = 1 + (double)(code >> 32) / 0x1p37;
    return ls_float_element(type, code & 1 ? 1 / x : x);
}

static uint64_t extreme(const ls_domain *domain, ls_code code) {
    if (domain->tint % 3 == 2) {
        return not_a_number(domain->type, code);
    }
    uint64_t magnitude = infinity(domain->type) - (ls_code_detail(code) % 4 == 3);
    return with_sign(domain->type, magnitude, domain->tint % 3 == 0);
}

static uint64_t pick(const ls_domain *domain, ls_code code, int64_t position) {
    (void)position;
    ls_type type = domain->type;
    unsigned detail = ls_code_detail(code);
    bool negative = (code >> 17) & 1;
    ls_palette palette = ls_palette_of(domain, code);
    switch (palette) {
    case LS_PALETTE_TINY:
        return ls_float_element(type, detail % 3);
    case LS_PALETTE_SMALL:
        return ls_float_element(type, (double)ls_zigzag(detail % 16) / (detail < 192 ? 1 : 4));
    case LS_PALETTE_LIMITS:
        return limit(type, code);
    case LS_PALETTE_NEGATIVE:
    case LS_PALETTE_POSITIVE:
        return with_sign(
            type, domain->tint % 2 ? wide(domain, code) : ls_float_element(type, 1 + detail % 8),
            palette == LS_PALETTE_NEGATIVE);
    case LS_PALETTE_CLOSE:
        return with_sign(type,
                         scaled(type, domain->tint % 2 ? fraction_bits(type) + 1 : 0, detail % 4),
                         domain->tint % 8 >= 6);
    case LS_PALETTE_UNITS:
        return with_sign(type, unit(type, code), negative);
    case LS_PALETTE_ZEROS:
        return with_sign(type, 0, detail % 2 || domain->tint % 4 == 3);
    case LS_PALETTE_HIDDEN:
        return with_sign(
            type, domain->tint % 2 ? ls_scatter(code) & fraction_mask(type) : detail % 4, negative);
    case LS_PALETTE_POWERS: {
        /* Casts to integers, and to float32, change their ways at these. */
        static const int8_t powers[] = {0,  7,  8,  15,  16, 24,  31,  32,
                                        53, 63, 64, 127, -1, -24, -126};
        return with_sign(type,
                         scaled(type, LS_ONE_OF(powers, detail), 0) + ((code >> 20) + 1) % 3 - 1,
                         negative);
    }
    case LS_PALETTE_HOLES:
        return ls_code_kind(code) % 2 ? not_a_number(type, code)
                                      : with_sign(type, wide(domain, code), negative);
    case LS_PALETTE_EXTREME:
        return extreme(domain, code);
    case LS_PALETTE_BITS:
        return ls_scatter(code) & (2 * sign_bit(type) - 1);
    default:
        return with_sign(type, wide(domain, code), negative);
    }
}

static uint64_t odd(const ls_domain *domain, ls_code code, int64_t position) {
    return ls_code_kind(code) % 4 == 3 ? pick(domain, code, position) : limit(domain->type, code);
}

static uint64_t rise(const ls_domain *domain, int64_t rank, int64_t count, int64_t position) {
    (void)position;
    int64_t firsts[] = {0, -count / 2, -count};
    int64_t step = (LS_ONE_OF(firsts, domain->tint) + rank) / (domain->tint % 4 == 3 ? 3 : 1);
    return ls_float_element(domain->type, (double)step * (domain->tint < 128 ? 1 : 0.1));
}

static uint64_t landmark(const ls_domain *domain, ls_landmark which, int64_t position) {
    (void)position;
    return ls_float_element(domain->type, which == LS_PEAK ? 1000 : which == LS_PLATEAU);
}

static uint64_t coarse(const ls_domain *domain, int number) {
    return ls_float_element(domain->type, number);
}

ls_domain ls_floats(ls_type type) {
    return (ls_domain){.pick = pick,
                       .odd = odd,
                       .rise = rise,
                       .landmark = landmark,
                       .admits = ls_admits_whole_type,
                       .coarse = coarse,
                       .type = type,
                       .has_any_bits = true};
}
