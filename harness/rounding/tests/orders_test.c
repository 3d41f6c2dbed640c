/* Whatever order and width a sum or a product is computed in, its estimate holds the result. So
 * does a function's set for the C library's. And where every order is exact, the set is one number.
 */
#include <stdlib.h>

#include "harness/inputs/domains.h"
#include "harness/rounding/estimate.h"
#include "specs/lang/types.h"
#include "specs/tests/expect.h"

enum {
    ROUNDS = 40000,
    MOST_OPERANDS = 24,
    ORDERS = 6
};

static int64_t choices_made;

static uint64_t next(void) {
    return ls_noise(1, choices_made++);
}

static double rounded(ls_type type, long double x) {
    return value_to_double(type, value_from_number(type, x));
}

/* Mostly of one palette, with now and then a stranger. */
static void draw(ls_type type, double *values, int count) {
    ls_domain domain = ls_floats(type);
    ls_palette palette = (ls_palette)(next() % LS_PALETTE_COUNT);
    domain.tint = next() % 256;
    for (int i = 0; i < count; i++) {
        domain.palette = next() % 8 ? palette : LS_PALETTE_MIXED;
        values[i] = value_to_double(type, value_from_bits(type, domain.pick(&domain, next(), 0)));
    }
}

static Estimate known(double x) {
    Estimate e;
    estimate_set(&e, enclosure_of(x));
    return e;
}

static Estimate total_of(ls_type type, const double *values, int count) {
    Estimate total = known(0);
    total.is_total = true;
    for (int i = 0; i < count; i++) {
        Estimate term = known(values[i]);
        estimate_add(type, &total, &term);
    }
    return total;
}

static long double apply(ls_type type, bool is_wide, Operator op, long double a, long double b) {
    if (is_wide)
        return op == OP_ADD ? a + b : a * b;
    return rounded(type, op == OP_ADD ? (double)a + (double)b : (double)a * (double)b);
}

/* Joins two at random until one is left. */
static double in_some_order(ls_type type, Operator op, const double *values, int count) {
    long double left[MOST_OPERANDS] = {0};
    bool is_wide = next() % 4 == 0;
    bool is_chain = next() % 2;
    for (int i = 0; i < count; i++)
        left[i] = values[i];
    for (; count > 1; count--) {
        int taken = 1 + (int)ls_below(next(), count - 1);
        int kept = is_chain ? 0 : (int)ls_below(next(), taken);
        left[kept] = apply(type, is_wide, op, left[kept], left[taken]);
        left[taken] = left[count - 1];
    }
    return rounded(type, left[0]);
}

static bool holds(Enclosure set, double x, const double *values, int count) {
    if (enclosure_holds(set, x))
        return true;
    fprintf(stderr, "%a is not in [%a, %a] and %u, of", x, set.low, set.high, set.specials);
    for (int i = 0; i < count; i++)
        fprintf(stderr, " %a", values[i]);
    fputc('\n', stderr);
    return false;
}

static bool chains_hold(ls_type type) {
    double values[MOST_OPERANDS] = {0};
    int count = 2 + (int)ls_below(next(), next() % 2 ? 3 : MOST_OPERANDS - 2);
    draw(type, values, count);
    Estimate sum = total_of(type, values, count);
    Estimate product = known(values[0]);
    for (int i = 1; i < count; i++) {
        Estimate factor = known(values[i]);
        estimate_multiply(type, &product, &factor);
    }
    Estimate negated = sum;
    estimate_negate(&negated);
    Estimate first = known(values[0]);
    estimate_add(type, &negated, &first);
    bool all =
        !isfinite(values[0]) ||
        holds(negated.set, -in_some_order(type, OP_ADD, values + 1, count - 1), values, count);
    for (int i = 0; i < ORDERS; i++)
        all = all && holds(sum.set, in_some_order(type, OP_ADD, values, count), values, count) &&
              holds(product.set, in_some_order(type, OP_MULTIPLY, values, count), values, count);
    return all;
}

static bool scaled_total_holds(ls_type type) {
    double values[MOST_OPERANDS] = {0};
    double scaled[MOST_OPERANDS] = {0};
    int count = 1 + (int)ls_below(next(), MOST_OPERANDS - 1);
    draw(type, values, count + 1);
    Estimate scale = known(values[count]);
    Estimate total = total_of(type, values, count);
    estimate_multiply(type, &scale, &total);
    for (int i = 0; i < count; i++)
        scaled[i] = rounded(type, values[i] * values[count]);
    double after = rounded(type, in_some_order(type, OP_ADD, values, count) * values[count]);
    return holds(scale.set, after, values, count + 1) &&
           (values[count] == 0 ||
            holds(scale.set, in_some_order(type, OP_ADD, scaled, count), values, count + 1));
}

/* alpha times a dot product, where alpha is applied to one factor of each term. */
static bool scaled_dot_holds(ls_type type) {
    double values[7];
    double terms[3] = {0};
    int count = 1 + (int)ls_below(next(), 3);
    draw(type, values, LS_LENGTH_OF(values));
    Estimate total = total_of(type, values, 0);
    for (int i = 0; i < count; i++) {
        Estimate term = known(values[i]);
        Estimate factor = known(values[3 + i]);
        estimate_multiply(type, &term, &factor);
        estimate_add(type, &total, &term);
        terms[i] = rounded(type, values[i] * rounded(type, values[3 + i] * values[6]));
    }
    Estimate alpha = known(values[6]);
    estimate_multiply(type, &total, &alpha);
    return values[6] == 0 || holds(total.set, in_some_order(type, OP_ADD, terms, count), values, 7);
}

static bool quotient_holds(ls_type type) {
    double x[2];
    draw(type, x, 2);
    Estimate quotient = known(x[0]);
    Estimate divisor = known(x[1]);
    estimate_invert(type, &divisor);
    estimate_multiply(type, &quotient, &divisor);
    return holds(quotient.set, rounded(type, x[0] / x[1]), x, 2) &&
           holds(quotient.set, rounded(type, x[0] * rounded(type, 1 / x[1])), x, 2);
}

static long double python_modulo(long double x, long double y) {
    long double rest = fmodl(x, y);
    return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
}

static const struct {
    Operator op;
    long double (*of_one)(long double);
    long double (*of_two)(long double, long double);
} functions[] = {{OP_SQRT, sqrtl, NULL},         {OP_EXP, expl, NULL},
                 {OP_EXPM1, expm1l, NULL},       {OP_LOG, logl, NULL},
                 {OP_LOG1P, log1pl, NULL},       {OP_SIN, sinl, NULL},
                 {OP_COS, cosl, NULL},           {OP_SINH, sinhl, NULL},
                 {OP_COSH, coshl, NULL},         {OP_TANH, tanhl, NULL},
                 {OP_ERF, erfl, NULL},           {OP_ABS, fabsl, NULL},
                 {OP_FLOOR, floorl, NULL},       {OP_ROUND, rintl, NULL},
                 {OP_ATAN2, NULL, atan2l},       {OP_REAL_POWER, NULL, powl},
                 {OP_COPYSIGN, NULL, copysignl}, {OP_REAL_MODULO, NULL, python_modulo}};

/* The set of one value, or of all between it and some others. */
static Enclosure set_around(ls_type type, double x) {
    double others[2];
    draw(type, others, 2);
    if (next() % 2)
        others[0] = rounded(type, x * 0.999), others[1] = rounded(type, x * 1.001);
    Enclosure set = enclosure_of(x);
    return next() % 3 == 0 ? set
                           : enclosure_union(set, enclosure_union(enclosure_of(others[0]),
                                                                  enclosure_of(others[1])));
}

static bool functions_hold(ls_type type) {
    double x[3];
    draw(type, x, 2);
    Enclosure a = set_around(type, x[0]);
    Enclosure b = next() % 2 ? enclosure_of(x[1]) : set_around(type, x[1]);
    int which = (int)ls_below(next(), LS_LENGTH_OF(functions));
    x[2] = which;
    long double y = functions[which].of_one ? functions[which].of_one(x[0])
                                            : functions[which].of_two(x[0], x[1]);
    Estimate power;
    int exponent = (int)ls_below(next(), 16) - 4;
    estimate_set(&power, a);
    estimate_raise(type, &power, exponent);
    return holds(enclosure_function(functions[which].op, type, a, b), rounded(type, y), x, 3) &&
           holds(power.set, rounded(type, powl(x[0], exponent)), x, 1) &&
           holds(enclosure_select(OP_GREATER, a, b), x[1] > x[0] ? x[1] : x[0], x, 2) &&
           holds(enclosure_select(OP_LESS, a, b), x[1] < x[0] ? x[1] : x[0], x, 2) &&
           enclosure_test(OP_LESS_EQUAL, a, b) & (x[0] <= x[1] ? SURELY_TRUE : SURELY_FALSE) &&
           enclosure_test(OP_NOT_EQUAL, a, b) & (x[0] != x[1] ? SURELY_TRUE : SURELY_FALSE);
}

static double width(Enclosure set) {
    return set.high - set.low;
}

static void test_tightness(void) {
    enum {
        COUNT = 100000
    };
    static double values[COUNT];
    for (int i = 0; i < COUNT; i++)
        values[i] = 0.25 * (double)(1 + next() % 8);
    EXPECT(is_finite_point(total_of(LS_FLOAT32, values, COUNT).set));
    values[COUNT / 2] = 0.1F;
    EXPECT(width(total_of(LS_FLOAT32, values, COUNT).set) < 0.125);
    EXPECT(enclosure_holds(total_of(LS_FLOAT32, values, COUNT).set, NAN) == false);
    Enclosure one = enclosure_function(OP_EXP, LS_FLOAT32, enclosure_of(0), NO_FLOAT);
    EXPECT(is_finite_point(one) && one.low == 1);
    Enclosure e = enclosure_function(OP_EXP, LS_FLOAT64, enclosure_of(1), NO_FLOAT);
    EXPECT(width(e) == 10 * 0x1p-51);
    Enclosure third =
        round_to_nearest(LS_BFLOAT16, round_outward(LS_FLOAT32, enclosure_of(1 / 3.0)));
    EXPECT(is_finite_point(third) && third.low == 0x1.56p-2);
}

int main(void) {
    bool (*const properties[])(ls_type) = {chains_hold, scaled_total_holds, scaled_dot_holds,
                                           quotient_holds, functions_hold};
    for (int i = 0; i < LS_LENGTH_OF(properties); i++) {
        int failures = 0;
        for (int round = 0; round < ROUNDS && failures < 5; round++)
            failures += !properties[i](round % 2 ? LS_FLOAT32 : LS_FLOAT64);
        if (!EXPECT(failures == 0))
            fprintf(stderr, "in property %d\n", i);
    }
    test_tightness();
    return expect_summary();
}
