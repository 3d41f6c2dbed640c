/* The maths functions on sets. Between the corners of its operands each is monotone, but for sin,
 * cos, % and a power of a negative number. So its values at the corners enclose it. */
#include "harness/rounding/enclosure.h"
#include "specs/lang/evaluate.h"
#include "specs/lang/types.h"

/* Another library may be 4 ULP from the true value, and ours is within 1. */
#define ULPS_APART 5

typedef struct Application {
    Operator op;
    ls_type type;
    double ulps;
    bool is_at_a_point;
    Enclosure result;
} Application;

static ls_value float_value(ls_type type, double x) {
    return type == LS_FLOAT32 ? (ls_value){.f32 = (float)x} : (ls_value){.f64 = x};
}

/* No library gets the sign wrong. */
static Enclosure within_ulps(ls_type type, double y, double ulps) {
    const FloatFormat *format = float_format(type);
    double size = fabs(y);
    uint64_t exponent =
        (ls_value){.f64 = lesser(size * (1 + 4 * format->roundoff), DBL_MAX)}.u >> 52;
    double ulp = greater((ls_value){.u = exponent << 52}.f64 * 2 * format->roundoff, format->least);
    Enclosure near = {greater(size - ulps * ulp, 0), size + ulps * ulp, 0};
    return signbit(y) ? enclosure_negate(near) : near;
}

static void include(Application *f, double x, double second, ls_value b) {
    double y =
        value_to_double(f->type, evaluate_operator(f->op, f->type, float_value(f->type, x), b));
    bool is_limit = x == 0 || isinf(x) || second == 0 || isinf(second);
    /* Such as exp(0), exp(-inf) and log(1), which C fixes. */
    bool is_exact = f->ulps == 0 || (is_limit && (y == 0 || fabs(y) == 1)) || (x == 1 && y == 0);
    Enclosure near = isfinite(y) && !is_exact ? within_ulps(f->type, y, f->ulps) : enclosure_of(y);
    bool is_pole = is_limit || f->op == OP_LOG1P;
    if (isinf(y) && f->ulps > 0 && !(is_pole && f->is_at_a_point)) {
        Enclosure beyond = within_ulps(f->type, float_format(f->type)->largest, f->ulps);
        beyond.high = INFINITY;
        near = enclosure_union(near, y > 0 ? beyond : enclosure_negate(beyond));
    }
    f->result = enclosure_union(f->result, near);
}

static bool is_exact_everywhere(Operator op) {
    return op == OP_ABS || op == OP_COPYSIGN || op == OP_FLOOR || op == OP_CEIL || op == OP_TRUNC ||
           op == OP_ROUND;
}

/* Between two corners, sin and cos stray from the chord by at most an eighth of its square. */
static Enclosure with_arcs(Enclosure angle, Enclosure at_corners) {
    double bulge = (angle.high - angle.low) * (angle.high - angle.low) / 8;
    at_corners.low = lesser(at_corners.low, greater(sum_below(at_corners.low, -bulge), -1));
    at_corners.high = greater(at_corners.high, lesser(sum_above(at_corners.high, bulge), 1));
    return at_corners;
}

static bool may_wrap(ls_type type, Enclosure x, Enclosure y) {
    if (is_point(x) && is_point(y))
        return false;
    if (!is_finite_point(y) || !(x.high - x.low < fabs(y.low) / 2))
        return true;
    ls_value divisor = float_value(type, y.low);
    ls_value first = evaluate_operator(OP_REAL_MODULO, type, float_value(type, x.low), divisor);
    ls_value last = evaluate_operator(OP_REAL_MODULO, type, float_value(type, x.high), divisor);
    return value_to_double(type, first) > value_to_double(type, last);
}

/* A power of a negative number, or of -0, changes its sign at each whole exponent. */
static bool may_flip(Enclosure base, Enclosure exponent) {
    return enclosure_least(base) <= 0 && !is_point(exponent) &&
           floor(exponent.high) >= exponent.low;
}

Enclosure enclosure_function(Operator op, ls_type type, Enclosure a, Enclosure b) {
    if (operator_facts(op)->arity == 1)
        b = enclosure_of(1);
    if ((op == OP_REAL_MODULO && may_wrap(type, a, b)) || (op == OP_REAL_POWER && may_flip(a, b)))
        return ANY_FLOAT;
    Application f = {op, type, is_exact_everywhere(op) ? 0 : ULPS_APART, is_point(a) && is_point(b),
                     NO_FLOAT};
    double xs[MOST_CORNERS];
    double ys[MOST_CORNERS];
    int x_count = list_corners(type, a, xs);
    int y_count = list_corners(type, b, ys);
    for (int i = 0; i < x_count; i++)
        for (int k = 0; k < y_count; k++)
            include(&f, xs[i], ys[k], float_value(type, ys[k]));
    if ((op == OP_SIN || op == OP_COS) && a.low < a.high)
        f.result = with_arcs(a, f.result);
    if (f.ulps == 0 && (isinf(a.low) || isinf(a.high)) && has_finite(a))
        f.result = enclosure_union(f.result,
                                   (Enclosure){op == OP_ABS ? INFINITY : -INFINITY, INFINITY, 0});
    return round_outward(type, f.result);
}

/* It may be multiplied out, with a rounding for each factor. */
Enclosure enclosure_power(ls_type type, Enclosure base, int64_t exponent) {
    double count = fabs((double)exponent);
    if (count * float_format(type)->roundoff > 0.25)
        return ANY_FLOAT;
    Application f = {OP_POWER, type, ULPS_APART + 2 * count, is_point(base), NO_FLOAT};
    double xs[MOST_CORNERS];
    for (int i = list_corners(type, base, xs) - 1; i >= 0; i--)
        include(&f, xs[i], count, (ls_value){.i = exponent});
    return round_outward(type, f.result);
}
