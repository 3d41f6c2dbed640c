/* Every maths function against MPFR. An argument replaces the number of drawn inputs for each. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include <mpfr.h>

#include "specs/maths/maths.h"
#include "specs/tests/expect.h"

typedef struct Width {
    int bits, precision, least_exponent, most_exponent; /* of the last bit, and past the first */
} Width;

static const Width NARROW = {32, 24, -149, 128}, WIDE = {64, 53, -1074, 1024};

typedef struct Subject {
    const char *name;
    int arity;
    bool is_exact; /* rounded correctly, not just within 1 ULP */
    float (*narrow)(const double *);
    double (*wide)(const double *);
    int (*oracle)(mpfr_t, mpfr_t *);
} Subject;

/* Python's, which has the divisor's sign. */
static int floored_remainder(mpfr_t result, mpfr_t a, mpfr_t b, mpfr_rnd_t rounding) {
    mpfr_fmod(result, a, b, rounding);
    if (mpfr_zero_p(result)) {
        return mpfr_copysign(result, result, b, rounding);
    }
    return mpfr_signbit(result) != mpfr_signbit(b) ? mpfr_add(result, result, b, rounding) : 0;
}

/* clang-format off */
#define SUBJECTS(ROW)                                                                              \
    ROW(sqrt,  1, true,  mpfr_sqrt)       ROW(fma,   3, true,  mpfr_fma)                           \
    ROW(floor, 1, true,  mpfr_rint_floor) ROW(ceil,  1, true,  mpfr_rint_ceil)                     \
    ROW(trunc, 1, true,  mpfr_rint_trunc) ROW(round, 1, true,  mpfr_rint_roundeven)                \
    ROW(mod,   2, true,  floored_remainder) ROW(fused_by_hand, 3, true, mpfr_fma)                  \
    ROW(exp,   1, false, mpfr_exp)        ROW(expm1, 1, false, mpfr_expm1)                         \
    ROW(log,   1, false, mpfr_log)        ROW(log1p, 1, false, mpfr_log1p)                         \
    ROW(sin,   1, false, mpfr_sin)        ROW(cos,   1, false, mpfr_cos)                           \
    ROW(sinh,  1, false, mpfr_sinh)       ROW(cosh,  1, false, mpfr_cosh)                          \
    ROW(tanh,  1, false, mpfr_tanh)       ROW(erf,   1, false, mpfr_erf)                           \
    ROW(atan2, 2, false, mpfr_atan2)      ROW(pow,   2, false, mpfr_pow)
/* clang-format on */

#define TAKE_1(cast) cast x[0]
#define TAKE_2(cast) cast x[0], cast x[1]
#define TAKE_3(cast) cast x[0], cast x[1], cast x[2]
#define CALL(function, ...) function(__VA_ARGS__)
#define ADAPTERS(name, arity, is_exact, oracle)                                                    \
    static float narrow_##name(const double *x) {                                                  \
        return ls_##name##_float32(TAKE_##arity((float)));                                         \
    }                                                                                              \
    static double wide_##name(const double *x) {                                                   \
        return ls_##name##_float64(TAKE_##arity());                                                \
    }                                                                                              \
    static int oracle_##name(mpfr_t result, mpfr_t *x) {                                           \
        return CALL(oracle, result, TAKE_##arity(), MPFR_RNDZ);                                    \
    }
SUBJECTS(ADAPTERS)
#define SUBJECT(name, arity, is_exact, oracle)                                                     \
    {#name, arity, is_exact, narrow_##name, wide_##name, oracle_##name},
static const Subject subjects[] = {SUBJECTS(SUBJECT)};

static mpfr_t operands[3], truth, difference;

static uint64_t random_bits(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (state ^ state >> 32) * 0xd6e8feb86659fd93U;
}

static int between(int low, int high) {
    return low + (int)((random_bits() >> 20) % (uint64_t)(high - low + 1));
}

static double signed_fraction(void) {
    return (double)(int64_t)random_bits() * 0x1p-63;
}

static double fitted(const Width *width, double x) {
    return width == &NARROW ? (float)x : x;
}

static double nudged(const Width *width, double x) {
    return fitted(width, x * (1 + ldexp(signed_fraction(), -between(4, width->precision))));
}

/* clang-format off */
static const double landmarks[] = {
    0, INFINITY, NAN, 1, 2, 3, 0.5, 1.5, 2.5, 4, 6, 25, 50, 86, 707, 105, 750,
    0.34657359027997264, 0.41421356237309503, 0.29289321881345248, 1.4142135623730951,
    88.722839, 89.415985, 87.336544, 103.27893, 103.97208, 709.782712893384, 710.475860073944,
    708.396418532264, 744.440071921381, 745.133219101941, 0x1p15, 0x1p23, 0x1p24, 0x1p30, 0x1p52,
    0x1p53, FLT_MAX, FLT_MIN, FLT_TRUE_MIN, DBL_MAX, DBL_MIN, DBL_TRUE_MIN,
    /* The floats that lie closest to a multiple of pi / 2. */
    0x1.f9cbe2p+7, 0x1.47d0fep+34, 0x1.f37c8ap+95, 0x1.6ac5b262ca1ffp+849};
/* clang-format on */
enum {
    LANDMARKS = 2 * sizeof landmarks / sizeof landmarks[0]
};

static double landmark(const Width *width, int k) {
    return fitted(width, k % 2 == 0 ? landmarks[k / 2] : -landmarks[k / 2]);
}

static double drawn(const Width *width) {
    switch (between(0, 7)) {
    case 0:
    case 1:
        return fitted(
            width, ldexp(signed_fraction(), between(width->least_exponent, width->most_exponent)));
    case 2:
        return nudged(width, landmark(width, between(0, LANDMARKS - 1)));
    case 3:
        return fitted(width, (double)(random_bits() >> between(30, 63)) * 1.5707963267948966);
    case 4:
        return ldexp(between(-40, 40), between(-3, 3));
    case 5:
        return fitted(width, ldexp(signed_fraction(), between(-width->precision - 3, 11)));
    default:
        return fitted(width, ldexp(signed_fraction(), between(-1, 2)));
    }
}

/* Independent operands seldom cancel, or give a power that is in range. */
static void relate(const Subject *subject, const Width *width, double *x) {
    if (subject->oracle == oracle_pow) {
        const double y = signed_fraction() * width->least_exponent / log2(fabs(x[0]));
        x[1] = fitted(width, x[0] < 0 ? round(y) : y);
    } else if (subject->arity == 2) {
        x[1] = fitted(width, x[0] * 3 * signed_fraction());
    } else if (subject->arity == 3) {
        x[2] = nudged(width, ldexp(-x[0] * x[1], between(0, 1) * between(-60, 60)));
    }
}

/* The error of `got` in ULPs of `truth`, which was cut towards zero if `is_cut`. */
static double error_of(const Width *width, double got, bool is_cut, bool is_exact) {
    if (mpfr_regular_p(truth) && is_cut && mpfr_min_prec(truth) < mpfr_get_prec(truth)) {
        (mpfr_sgn(truth) > 0 ? mpfr_nextabove : mpfr_nextbelow)(truth); /* no false tie */
    }
    const double nearest =
        width == &NARROW ? mpfr_get_flt(truth, MPFR_RNDN) : mpfr_get_d(truth, MPFR_RNDN);
    if (isnan(nearest) || isnan(got)) {
        return isnan(nearest) && isnan(got) ? 0 : INFINITY;
    }
    if (!signbit(got) != !signbit(nearest)) {
        return INFINITY;
    }
    if (is_exact || isinf(nearest) || isinf(got) || mpfr_zero_p(truth)) {
        return got == nearest ? 0 : INFINITY;
    }
    const long last = mpfr_get_exp(truth) - width->precision;
    mpfr_sub_d(difference, truth, got, MPFR_RNDN);
    mpfr_mul_2si(difference, difference,
                 last > width->least_exponent ? -last : -width->least_exponent, MPFR_RNDN);
    return fabs(mpfr_get_d(difference, MPFR_RNDN));
}

typedef struct Worst {
    double error, at[3];
} Worst;

static void try_one(const Subject *subject, const Width *width, const double *x, Worst *worst) {
    for (int k = 0; k < subject->arity && k < 3; k++) {
        mpfr_set_d(operands[k], x[k], MPFR_RNDN);
    }
    const bool is_cut = subject->oracle(truth, operands) != 0;
    const double got = width == &NARROW ? subject->narrow(x) : subject->wide(x);
    const bool is_stray_nan = isnan(got) && ls_word_float64(got) != 0x7ff8000000000000 &&
                              subject->oracle != oracle_fused_by_hand;
    const double error = is_stray_nan ? INFINITY : error_of(width, got, is_cut, subject->is_exact);
    if (error > worst->error) {
        *worst = (Worst){error, {x[0], x[1], x[2]}};
    }
}

static void test_subject(const Subject *subject, const Width *width, long count) {
    Worst worst = {0};
    for (int k = 0; k < (subject->arity == 1 ? LANDMARKS : LANDMARKS * LANDMARKS); k++) {
        const double x[] = {landmark(width, k % LANDMARKS), landmark(width, k / LANDMARKS),
                            landmark(width, between(0, 7))};
        try_one(subject, width, x, &worst);
    }
    for (long k = 0; k < count; k++) {
        double x[] = {drawn(width), drawn(width), drawn(width)};
        if (k % 2 == 0) {
            relate(subject, width, x);
        }
        try_one(subject, width, x, &worst);
    }
    printf("%s of float%d: %.3f ULP at %a, %a, %a\n", subject->name, width->bits, worst.error,
           worst.at[0], worst.at[1], worst.at[2]);
    EXPECT(worst.error < 1);
}

/* Exponents that the float cannot hold keep their parity and their last bits. */
static void test_integer_powers(const Width *width, long count) {
    double worst = 0;
    for (long k = 0; k < count; k++) {
        const int64_t n = k == 0 ? INT64_MIN : (int64_t)random_bits() >> between(0, 63);
        const double near_one =
            copysign(exp(signed_fraction() * 80 / (double)n), signed_fraction());
        const double x = k % 2 == 0 ? drawn(width) : fitted(width, near_one);
        mpfr_set_d(operands[0], x, MPFR_RNDN);
        const bool is_cut = mpfr_pow_si(truth, operands[0], n, MPFR_RNDZ) != 0;
        const double got =
            width == &NARROW ? ls_power_float32((float)x, n) : ls_power_float64(x, n);
        worst = fmax(worst, error_of(width, got, is_cut, false));
    }
    printf("power of float%d: %.3f ULP\n", width->bits, worst);
    EXPECT(worst < 1);
}

int main(int argc, char **argv) {
    const long count = argc > 1 ? strtol(argv[1], NULL, 10) : 10000;
    mpfr_inits2(53, operands[0], operands[1], operands[2], NULL);
    mpfr_inits2(80, truth, difference, NULL);
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        for (size_t k = 0; k < sizeof subjects / sizeof subjects[0]; k++) {
            test_subject(&subjects[k], is_wide ? &WIDE : &NARROW, count);
        }
        test_integer_powers(is_wide ? &WIDE : &NARROW, count);
    }
    mpfr_clears(operands[0], operands[1], operands[2], truth, difference, NULL);
    mpfr_free_cache();
    return expect_summary();
}
