/* Floating-point arithmetic. float32 and float64 use the host's, in the instruction's rounding
 * mode; the 16-bit types go through doubles. */
#include <fenv.h>
#include <float.h>
#include <math.h>

#include "cuda/emulator/instructions/forms.h"

#define QUIET_64 (1ULL << 51)
#define DEFAULT_NAN_64 0xfff8000000000000

static inline float operand_32(const Instruction *i, uint64_t bits) {
    return as_float(i->flags & FLAG_FTZ && !(bits & 0x7f800000) ? bits & 0x80000000 : bits);
}

static inline uint64_t result_32(const Instruction *i, float value) {
    if (i->flags & FLAG_SAT)
        value = value > 1 ? 1 : value > 0 ? value : 0;
    return isnan(value) ? INT32_MAX : of_float(operand_32(i, of_float(value)));
}

/* A float64 keeps the payload of a NaN. */
static inline uint64_t result_64(const Instruction *i, double value, uint64_t a, uint64_t b,
                                 uint64_t c) {
    if (!isnan(value))
        return of_double(value);
    if (isnan(as_double(a)) && strncmp(i->opcode, "div", 3) == 0)
        return a | QUIET_64;
    return isnan(as_double(b))   ? b | QUIET_64
           : isnan(as_double(c)) ? c | QUIET_64
           : isnan(as_double(a)) ? a | QUIET_64
                                 : DEFAULT_NAN_64;
}

static void rounded(Warp *warp, Instruction *i, Lanes lanes, Run *run) {
    static const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD, FE_TONEAREST};
    if (i->flags & FLAG_APPROXIMATE)
        machine.approximation = i;
    if (i->rounding != ROUND_NEAREST)
        fesetround(modes[i->rounding]);
    run(warp, i, lanes);
    if (i->rounding != ROUND_NEAREST)
        fesetround(FE_TONEAREST);
}

typedef double OnDoubles(const Instruction *, double, double, double);

static uint64_t on_elements(const Instruction *i, OnDoubles *function, uint64_t a, uint64_t b,
                            uint64_t c) {
    PtxType type = element_of(i->type);
    bool flushes = i->flags & FLAG_FTZ;
    uint64_t result = 0;
    for (unsigned at = 0; at < i->type.bits; at += type.bits) {
        double value =
            function(i, float_value(type, a >> at, flushes), float_value(type, b >> at, flushes),
                     float_value(type, c >> at, flushes));
        result |= float_result(i, type, value) << at;
    }
    return result;
}

/* `native` and `exact` are of x, y and z. The second is rounded again, to 16 bits. */
#define ARITHMETIC(name, native, exact)                                                            \
    static inline float name##_floats(float x, float y, float z) {                                 \
        return (void)y, (void)z, (float)(native);                                                  \
    }                                                                                              \
    static inline double name##_doubles(double x, double y, double z) {                            \
        return (void)y, (void)z, (native);                                                         \
    }                                                                                              \
    static double name##_halves(const Instruction *i, double x, double y, double z) {              \
        return (void)i, (void)y, (void)z, (exact);                                                 \
    }                                                                                              \
    static inline uint64_t name##_word(const Instruction *i, uint64_t a, uint64_t b, uint64_t c) { \
        float value = name##_floats(operand_32(i, a), operand_32(i, b), operand_32(i, c));         \
        return i->flags & FLAG_FTZ && fabsf(value) == FLT_MIN /* perhaps only by rounding up */    \
                   ? on_elements(i, name##_halves, a, b, c)                                        \
                   : result_32(i, value);                                                          \
    }                                                                                              \
    LANEWISE(name##_32, name##_word(i, a, b, c))                                                   \
    LANEWISE(name##_64,                                                                            \
             result_64(i, name##_doubles(as_double(a), as_double(b), as_double(c)), a, b, c))      \
    LANEWISE(name##_16, on_elements(i, name##_halves, a, b, c))                                    \
    static void name(Warp *warp, Instruction *i, Lanes lanes) {                                    \
        rounded(warp, i, lanes,                                                                    \
                i->type.id == PTX_f32   ? name##_32                                                \
                : i->type.id == PTX_f64 ? name##_64                                                \
                                        : name##_16);                                              \
    }

#define FUSED(x, y, z) _Generic(x, float : fmaf, double : fma)(x, y, z)

ARITHMETIC(add, x + y, odd_sum(x, y))
ARITHMETIC(subtract, x - y, odd_sum(x, -y))
ARITHMETIC(multiply, (x * y), (x * y))
ARITHMETIC(fuse, FUSED(x, y, z), odd_sum((x * y), z))
ARITHMETIC(divide, x / y, x / y)
ARITHMETIC(reciprocal, 1 / x, 1 / x)
ARITHMETIC(root, sqrt((double)x), sqrt(x))
ARITHMETIC(reciprocal_root, 1 / sqrt((double)x), 1 / sqrt(x))
ARITHMETIC(sine, sin((double)x), sin(x))
ARITHMETIC(cosine, cos((double)x), cos(x))
ARITHMETIC(logarithm, log2((double)x), log2(x))
ARITHMETIC(power, exp2((double)x), exp2(x))
ARITHMETIC(tangent, tanh((double)x), tanh(x))

static double extreme(const Instruction *i, double x, double y, bool is_greatest) {
    if (i->flags & FLAG_XORSIGN) {
        double sign = !signbit(x) == !signbit(y) ? 1 : -1;
        double size = is_greatest ? fmax(fabs(x), fabs(y)) : fmin(fabs(x), fabs(y));
        return i->flags & FLAG_NAN && isunordered(x, y) ? NAN : copysign(size, sign);
    }
    if (isunordered(x, y))
        return i->flags & FLAG_NAN ? NAN : isnan(x) ? y : x;
    return (x < y || (x == y && signbit(x))) == is_greatest ? y : x;
}

static double least_of(const Instruction *i, double x, double y, double z) {
    return (void)z, extreme(i, x, y, false);
}

static double greatest_of(const Instruction *i, double x, double y, double z) {
    return (void)z, extreme(i, x, y, true);
}

static double negative_of(const Instruction *i, double x, double y, double z) {
    return (void)i, (void)y, (void)z, -x;
}

static double size_of(const Instruction *i, double x, double y, double z) {
    return (void)i, (void)y, (void)z, fabs(x);
}

static uint64_t exactly(const Instruction *i, OnDoubles *function, uint64_t a, uint64_t b) {
    if (i->type.id == PTX_f64)
        return result_64(i, function(i, as_double(a), as_double(b), 0), a, b, 0);
    if (i->type.id == PTX_f32)
        return result_32(i, (float)function(i, operand_32(i, a), operand_32(i, b), 0));
    return on_elements(i, function, a, b, 0);
}

static int class_of(const Instruction *i, uint64_t a) {
    return i->type.id == PTX_f32 ? fpclassify(as_float(a)) : fpclassify(as_double(a));
}

#define SIGN (1ULL << (i->type.bits - 1))

LANEWISE(least, exactly(i, least_of, a, b))
LANEWISE(greatest, exactly(i, greatest_of, a, b))
LANEWISE(negate, exactly(i, negative_of, a, 0))
LANEWISE(absolute, exactly(i, size_of, a, 0))
LANEWISE(copy_sign, (a & SIGN) | (b & ~SIGN))
LANEWISE(is_finite, class_of(i, a) != FP_NAN && class_of(i, a) != FP_INFINITE)
LANEWISE(is_infinite, class_of(i, a) == FP_INFINITE)
LANEWISE(is_number, class_of(i, a) != FP_NAN)
LANEWISE(is_not_a_number, class_of(i, a) == FP_NAN)
LANEWISE(is_normal, class_of(i, a) == FP_NORMAL || class_of(i, a) == FP_ZERO)
LANEWISE(is_subnormal, class_of(i, a) == FP_SUBNORMAL)

#define MODES "rn rz rm rp ftz "
#define WIDE (TYPE(f32) | TYPE(f64))

const Form float_forms[] = {
    {"add", FLOATS, MODES "sat", "dss", add, COMPUTES},
    {"sub", FLOATS, MODES "sat", "dss", subtract, COMPUTES},
    {"mul", FLOATS, MODES "sat", "dss", multiply, COMPUTES},
    {"fma", FLOATS, MODES "sat relu", "dsss", fuse, COMPUTES},
    {"mad", WIDE, MODES "sat", "dsss", fuse, COMPUTES},
    {"div", WIDE, MODES "approx full", "dss", divide, COMPUTES},
    {"rcp", WIDE, MODES "approx", "ds", reciprocal, COMPUTES},
    {"sqrt", WIDE, MODES "approx", "ds", root, COMPUTES},
    {"rsqrt.approx", WIDE, "ftz", "ds", reciprocal_root, COMPUTES},
    {"sin.approx", TYPE(f32), "ftz", "ds", sine, COMPUTES},
    {"cos.approx", TYPE(f32), "ftz", "ds", cosine, COMPUTES},
    {"lg2.approx", TYPE(f32), "ftz", "ds", logarithm, COMPUTES},
    {"ex2.approx", FLOATS, "ftz", "ds", power, COMPUTES},
    {"tanh.approx", FLOATS, "", "ds", tangent, COMPUTES},
    {"min", FLOATS, "ftz NaN xorsign abs", "dss", least, COMPUTES},
    {"max", FLOATS, "ftz NaN xorsign abs", "dss", greatest, COMPUTES},
    {"neg", FLOATS, "ftz", "ds", negate, COMPUTES},
    {"abs", FLOATS, "ftz", "ds", absolute, COMPUTES},
    {"copysign", WIDE, "", "dss", copy_sign, MOVES},
    {"testp.finite", WIDE, "", "ds", is_finite, COMPUTES},
    {"testp.infinite", WIDE, "", "ds", is_infinite, COMPUTES},
    {"testp.number", WIDE, "", "ds", is_number, COMPUTES},
    {"testp.notanumber", WIDE, "", "ds", is_not_a_number, COMPUTES},
    {"testp.normal", WIDE, "", "ds", is_normal, COMPUTES},
    {"testp.subnormal", WIDE, "", "ds", is_subnormal, COMPUTES},
    {0},
};
