#include "harness/rounding/enclosure.h"

#include <stdlib.h>

#include "lockstep/types.h"

/* Below this, the error of a product may itself underflow. */
#define LEAST_WITH_AN_ERROR 0x1p-960

const FloatFormat *float_format(ls_type type) {
    static const FloatFormat formats[LS_TYPE_COUNT] = {
        [LS_FLOAT16] = {0x1p-11, 0x1.ffcp15, 0x1p-14, 0x1p-24},
        [LS_BFLOAT16] = {0x1p-8, 0x1.fep127, 0x1p-126, 0x1p-133},
        [LS_FLOAT32] = {0x1p-24, FLT_MAX, FLT_MIN, FLT_TRUE_MIN},
        [LS_FLOAT64] = {0x1p-53, DBL_MAX, DBL_MIN, DBL_TRUE_MIN}};
    return &formats[type];
}

bool is_point(Enclosure e) {
    return has_finite(e) ? is_finite_point(e) : (e.specials & (e.specials - 1)) == 0;
}

bool enclosure_holds(Enclosure e, double x) {
    return isfinite(x) ? e.low <= x && x <= e.high : (e.specials & enclosure_of(x).specials) != 0;
}

double enclosure_least(Enclosure e) {
    return e.specials & HOLDS_MINUS_INFINITY ? -INFINITY : e.low;
}

double enclosure_greatest(Enclosure e) {
    return e.specials & HOLDS_INFINITY ? INFINITY : e.high;
}

/* The bits of the float just below one that is no NaN. */
static uint64_t bits_below(uint64_t bits, uint64_t sign) {
    return bits == 0 ? sign + 1 : bits & sign ? bits + 1 : bits - 1;
}

static double double_below(double x) {
    return (ls_value){.u = bits_below((ls_value){.f64 = x}.u, UINT64_C(1) << 63)}.f64;
}

double sum_below(double a, double b) {
    double sum = a + b;
    if (isinf(sum))
        return lesser(sum, DBL_MAX);
    double part = sum - a;
    return (a - (sum - part)) + (b - part) >= 0 || isnan(sum) ? sum : double_below(sum);
}

double sum_above(double a, double b) {
    return -sum_below(-a, -b);
}

static double product_below(double a, double b) {
    if (a == 0 || b == 0)
        return 0;
    double product = a * b;
    if (isinf(product))
        return lesser(product, DBL_MAX);
    bool is_low_enough = fabs(product) < LEAST_WITH_AN_ERROR ? product == 0 && !signbit(product)
                                                             : fma(a, b, -product) >= 0;
    return is_low_enough ? product : double_below(product);
}

static double nearest(ls_type type, double x) {
    /* Without `volatile`, GCC 12 vectorizes two of these into no rounding at all. */
    volatile float near = type == LS_FLOAT32 ? (float)x : value_from_number(type, x).f32;
    return near;
}

static double float_below(ls_type type, double x) {
    if (type == LS_FLOAT64)
        return lesser(x, DBL_MAX);
    if (type == LS_FLOAT32) { /* by far the most frequent */
        float near = (float)x;
        return near <= x ? near : ls_float_with((uint32_t)bits_below(ls_bits_in(near), 1U << 31));
    }
    ls_value near = value_from_number(type, x);
    return near.f32 <= x ? near.f32
                         : value_from_bits(type, bits_below(value_bits(type, near), 1U << 15)).f32;
}

Enclosure round_outward(ls_type type, Enclosure e) {
    if (!has_finite(e))
        return e;
    e.low = float_below(type, e.low);
    e.high = -float_below(type, -e.high);
    e.specials |=
        (e.high == INFINITY ? HOLDS_INFINITY : 0) | (e.low == -INFINITY ? HOLDS_MINUS_INFINITY : 0);
    return e;
}

Enclosure round_to_nearest(ls_type type, Enclosure e) {
    if (!has_finite(e) || type == LS_FLOAT64)
        return e;
    Enclosure ends = {nearest(type, e.low), nearest(type, e.high), e.specials};
    if (ends.low == ends.high)
        return enclosure_union(enclosure_of(ends.low),
                               (Enclosure){INFINITY, -INFINITY, e.specials});
    return round_outward(type, ends);
}

int list_corners(ls_type type, Enclosure e, double corners[MOST_CORNERS]) {
    double largest = float_format(type)->largest;
    int count = 0;
    if (has_finite(e) && e.low != 0)
        corners[count++] = greater(e.low, -largest);
    if (e.low < e.high && e.high != 0)
        corners[count++] = lesser(e.high, largest);
    if (has_zero(e)) {
        corners[count++] = 0;
        corners[count++] = -0.0;
    }
    if (e.low < -1 && e.high > -1) /* the pole of log1p */
        corners[count++] = -1;
    if (e.low < 1 && e.high > 1) /* whose every power is 1 */
        corners[count++] = 1;
    if (e.specials & HOLDS_INFINITY)
        corners[count++] = INFINITY;
    if (e.specials & HOLDS_MINUS_INFINITY)
        corners[count++] = -INFINITY;
    if (e.specials & HOLDS_NAN) {
        corners[count++] = NAN;
        corners[count++] = -NAN;
    }
    return count;
}

static unsigned specials_of(Operator op, Enclosure a, Enclosure b) {
    if (!a.specials && !b.specials)
        return 0;
    double xs[MOST_CORNERS];
    double ys[MOST_CORNERS];
    int x_count = list_corners(LS_FLOAT64, a, xs);
    int y_count = list_corners(LS_FLOAT64, b, ys);
    unsigned specials = 0;
    for (int i = 0; i < x_count; i++)
        for (int k = 0; k < y_count; k++)
            if (!isfinite(xs[i]) || !isfinite(ys[k]))
                specials |= enclosure_of(op == OP_ADD ? xs[i] + ys[k] : xs[i] * ys[k]).specials;
    return specials;
}

unsigned specials_of_sum(Enclosure a, Enclosure b) {
    return specials_of(OP_ADD, a, b);
}

Enclosure enclosure_negate(Enclosure e) {
    return (Enclosure){-e.high, -e.low,
                       (e.specials & HOLDS_NAN) |
                           (e.specials & HOLDS_INFINITY ? HOLDS_MINUS_INFINITY : 0) |
                           (e.specials & HOLDS_MINUS_INFINITY ? HOLDS_INFINITY : 0)};
}

/* The least product lies at one of two corners, or at a known one if no sign is in doubt. */
static double least_product(Enclosure a, Enclosure b) {
    if (b.low >= 0)
        return product_below(a.low, a.low < 0 ? b.high : b.low);
    if (b.high <= 0)
        return product_below(a.high, a.high > 0 ? b.low : b.high);
    return lesser(product_below(a.low, b.high), product_below(a.high, b.low));
}

Enclosure enclosure_multiply(Enclosure a, Enclosure b) {
    unsigned specials = specials_of(OP_MULTIPLY, a, b);
    if (!has_finite(a) || !has_finite(b))
        return (Enclosure){INFINITY, -INFINITY, specials};
    return (Enclosure){least_product(a, b), -least_product((Enclosure){-a.high, -a.low, 0}, b),
                       specials};
}

static double reciprocal_below(double x) {
    double quotient = 1 / x;
    if (isinf(quotient) || isinf(x))
        return lesser(quotient, DBL_MAX);
    return fma(quotient, x, -1) == 0 ? quotient : double_below(quotient);
}

Enclosure enclosure_reciprocal(Enclosure e) {
    Enclosure result = {INFINITY, -INFINITY,
                        (e.specials & HOLDS_NAN) | (has_zero(e) ? HOLDS_AN_INFINITY : 0)};
    if (has_finite(e) && (e.low != 0 || e.high != 0)) {
        result.low = e.low < 0 && e.high >= 0 ? -INFINITY : reciprocal_below(e.high);
        result.high = e.low <= 0 && e.high > 0 ? INFINITY : -reciprocal_below(-e.low);
    }
    return e.specials & HOLDS_AN_INFINITY ? enclosure_union(result, enclosure_of(0)) : result;
}

static bool has_number(Enclosure e) {
    return has_finite(e) || e.specials & HOLDS_AN_INFINITY;
}

/* With only an infinity, both ends are that. */
static Enclosure with_infinite_ends(Enclosure e) {
    return (Enclosure){enclosure_least(e), enclosure_greatest(e), e.specials};
}

static Truth truth_of(bool may_hold, bool may_fail) {
    return (Truth)((may_hold ? SURELY_TRUE : 0) | (may_fail ? SURELY_FALSE : 0));
}

Truth enclosure_test(Operator op, Enclosure a, Enclosure b) {
    bool compares = has_number(a) && has_number(b);
    bool has_nan = (a.specials | b.specials) & HOLDS_NAN;
    Enclosure x = with_infinite_ends(a);
    Enclosure y = with_infinite_ends(b);
    bool may_equal = compares && x.low <= y.high && y.low <= x.high;
    bool may_differ = has_nan || x.low != y.high || x.high != y.low;
    switch (op) {
    case OP_ISNAN:
        return truth_of(a.specials & HOLDS_NAN, has_number(a));
    case OP_ISINF:
        return truth_of(a.specials & HOLDS_AN_INFINITY, has_finite(a) || a.specials & HOLDS_NAN);
    case OP_EQUAL:
        return truth_of(may_equal, may_differ);
    case OP_NOT_EQUAL:
        return truth_of(may_differ, may_equal);
    case OP_SAME:
        return truth_of(may_equal || a.specials & b.specials, may_differ || has_zero(a));
    case OP_LESS:
        return truth_of(compares && x.low < y.high, has_nan || x.high >= y.low);
    case OP_LESS_EQUAL:
        return truth_of(compares && x.low <= y.high, has_nan || x.high > y.low);
    case OP_GREATER:
        return enclosure_test(OP_LESS, b, a);
    case OP_GREATER_EQUAL:
        return enclosure_test(OP_LESS_EQUAL, b, a);
    default:
        abort();
    }
}

Enclosure enclosure_select(Operator beats, Enclosure a, Enclosure b) {
    Truth truth = enclosure_test(beats, b, a);
    if (truth != EITHER_WAY)
        return truth == SURELY_TRUE ? b : a;
    Enclosure either = enclosure_union(a, b);
    either.specials &= a.specials | HOLDS_AN_INFINITY;
    if (!either.specials && !b.specials && beats == OP_GREATER)
        either.low = greater(a.low, b.low);
    else if (!either.specials && !b.specials)
        either.high = lesser(a.high, b.high);
    return either;
}
