/* Sets of floats, and arithmetic on them.
 *
 * An operation gives every result that it could have on members of its operands. Rounding that
 * outward to a type gives a set that holds the rounded result, the exact one and all between, so it
 * covers wider intermediates and contraction. A set that holds a zero holds both. */
#ifndef LOCKSTEP_ROUNDING_ENCLOSURE_H
#define LOCKSTEP_ROUNDING_ENCLOSURE_H

#include <float.h>
#include <math.h>

#include "specs/lang/operators.h"

enum {
    HOLDS_NAN = 1,
    HOLDS_INFINITY = 2,
    HOLDS_MINUS_INFINITY = 4,
    HOLDS_AN_INFINITY = HOLDS_INFINITY | HOLDS_MINUS_INFINITY
};

/* Its finite numbers lie from `low` to `high`, and there are none if those cross. An infinite end
 * means no limit: a wider type may hold what overflows this one. */
typedef struct Enclosure {
    double low;
    double high;
    unsigned specials;
} Enclosure;

#define NO_FLOAT ((Enclosure){INFINITY, -INFINITY, 0})
#define ANY_FLOAT ((Enclosure){-INFINITY, INFINITY, HOLDS_NAN | HOLDS_AN_INFINITY})

typedef struct FloatFormat {
    double roundoff; /* half the gap above 1 */
    double largest;
    double least_normal;
    double least;
} FloatFormat;

const FloatFormat *float_format(ls_type type);

/* Unlike fmin and fmax, these compile to one instruction. If either is NaN they give `b`. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline Enclosure enclosure_of(double x) {
    if (isfinite(x))
        return (Enclosure){x, x, 0};
    return (Enclosure){INFINITY, -INFINITY,
                       isnan(x) ? HOLDS_NAN
                       : x > 0  ? HOLDS_INFINITY
                                : HOLDS_MINUS_INFINITY};
}

static inline bool has_finite(Enclosure e) {
    return e.low <= e.high;
}

static inline bool has_zero(Enclosure e) {
    return e.low <= 0 && e.high >= 0;
}

static inline bool is_finite_point(Enclosure e) {
    return e.low == e.high && !e.specials;
}

static inline Enclosure enclosure_union(Enclosure a, Enclosure b) {
    return (Enclosure){lesser(a.low, b.low), greater(a.high, b.high), a.specials | b.specials};
}

/* Whether it has just one member. */
bool is_point(Enclosure e);
bool enclosure_holds(Enclosure e, double x);
/* Of all but its NaN. They cross if that leaves nothing. */
double enclosure_least(Enclosure e);
double enclosure_greatest(Enclosure e);

/* a + b, rounded down or up to a double. */
double sum_below(double a, double b);
double sum_above(double a, double b);

Enclosure round_outward(ls_type type, Enclosure e);
/* What storing its members leaves in an element of the type. */
Enclosure round_to_nearest(ls_type type, Enclosure e);

/* These leave the rounding to a type to their caller. */
Enclosure enclosure_negate(Enclosure e);
Enclosure enclosure_multiply(Enclosure a, Enclosure b);
Enclosure enclosure_reciprocal(Enclosure e);
/* The infinities and NaNs among the sums, but for overflow. */
unsigned specials_of_sum(Enclosure a, Enclosure b);

/* abs, or a function of specs/maths but fma. One of a single operand ignores `b`. */
Enclosure enclosure_function(Operator op, ls_type type, Enclosure a, Enclosure b);
Enclosure enclosure_power(ls_type type, Enclosure base, int64_t exponent);

typedef enum Truth {
    SURELY_FALSE = 1,
    SURELY_TRUE = 2,
    EITHER_WAY = SURELY_FALSE | SURELY_TRUE
} Truth;

/* A comparison, isnan or isinf. */
Truth enclosure_test(Operator op, Enclosure a, Enclosure b);
/* `a`, unless `b` stands to it as OP_LESS or OP_GREATER says. */
Enclosure enclosure_select(Operator beats, Enclosure a, Enclosure b);

/* The members at which an operation can be extreme or special, as floats of the type. */
enum {
    MOST_CORNERS = 10
};
int list_corners(ls_type type, Enclosure e, double corners[MOST_CORNERS]);

#endif
