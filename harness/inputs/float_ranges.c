/* Finite floats between two bounds. A value of the palette that lies there is kept, so ties, zeros
 * and subnormals still come up. Any other becomes an end of the range, or a place within it. */
#include <float.h>
#include <math.h>

#include "harness/inputs/domains.h"
#include "harness/inputs/elements.h"

enum {
    COARSE_STEPS = 8
};

static double number_of(ls_type type, uint64_t bits) {
    return value_to_double(type, value_from_bits(type, bits));
}

static bool holds(const ls_domain *range, double number) {
    return number >= range->least && number <= range->most;
}

static uint64_t nearest(const ls_domain *range, double number) {
    return ls_float_element(range->type, fmin(fmax(number, range->least), range->most));
}

uint64_t ls_float_along(const ls_domain *range, double share) {
    return nearest(range, range->least * (1 - share) + range->most * share);
}

/* The grid is of whole numbers, or of the greatest power of two that leaves room for its steps. */
static uint64_t coarse(const ls_domain *range, int number) {
    bool rises = range->most >= -range->least;
    double near = fmax(rises ? range->least : -range->most, 0);
    double room = (rises ? range->most : -range->least) - near;
    int exponent = 0;
    (void)frexp(room / COARSE_STEPS, &exponent);
    double step = fmax(fmin(ldexp(1, exponent - 1), 1), DBL_MIN);
    if (near == 0 && holds(range, number * step)) {
        return nearest(range, number * step);
    }
    return nearest(range, (floor(near / step) + fabs((double)number)) * (rises ? step : -step));
}

static uint64_t pick(const ls_domain *range, ls_code code, int64_t position) {
    if (range->palette == LS_PALETTE_POSITIVE && range->tint == 0) { /* see ls_make_rough */
        return coarse(range, 1 + (int)(ls_code_detail(code) % COARSE_STEPS));
    }
    uint64_t bits = ls_floats(range->type).pick(range, code, position);
    double number = number_of(range->type, bits);
    if (holds(range, number)) {
        return bits;
    }
    return code == 0 || isinf(number)
               ? nearest(range, number)
               : ls_float_along(range, (double)(ls_scatter(code) >> 11) * 0x1p-53);
}

static uint64_t odd(const ls_domain *range, ls_code code, int64_t position) {
    (void)position;
    double limits[] = {0, range->least, range->most, range->least, range->most, -0.0};
    return nearest(range, LS_ONE_OF(limits, ls_code_detail(code)));
}

static uint64_t rise(const ls_domain *range, int64_t rank, int64_t count, int64_t position) {
    (void)position;
    return ls_float_along(range, (double)rank / (double)count);
}

static uint64_t landmark(const ls_domain *range, ls_landmark which, int64_t position) {
    (void)position;
    return which == LS_PLATEAU ? coarse(range, 1)
                               : nearest(range, which == LS_PEAK  ? fmax(1000, range->least * 2)
                                                : range->most > 0 ? 0
                                                                  : -1000);
}

static bool admits(const ls_domain *range, int64_t number, int64_t position) {
    (void)position;
    return holds(range, (double)number);
}

/* The least finite float of the type that is not below `bound`, or else the greatest. */
static double inward(ls_type type, double bound) {
    uint64_t infinity = ls_float_element(type, INFINITY);
    double largest = number_of(type, infinity - 1);
    bound = fmin(fmax(bound, -largest), largest);
    uint64_t bits = ls_float_element(type, bound);
    return number_of(type, number_of(type, bits) >= bound ? bits : bound > 0 ? bits + 1 : bits - 1);
}

ls_domain ls_floats_between(ls_type type, double low, double high) {
    double least = inward(type, low);
    return (ls_domain){.pick = pick,
                       .odd = odd,
                       .rise = rise,
                       .landmark = landmark,
                       .admits = admits,
                       .coarse = coarse,
                       .type = type,
                       .least = least,
                       .most = fmax(-inward(type, -high), least)};
}
