/* Floats of every width as doubles, and rounding back. */
#include <math.h>

#include "cuda/emulator/instructions/forms.h"

typedef struct Format {
    int fraction, exponent, padding; /* in bits */
} Format;

static Format format_of(PtxType type) {
    switch (type.id) {
    case PTX_f16:
        return (Format){10, 5, 0};
    case PTX_bf16:
        return (Format){7, 8, 0};
    case PTX_tf32:
        return (Format){10, 8, 13};
    default:
        return (Format){23, 8, 0};
    }
}

PtxType element_of(PtxType type) {
    if (type.id != PTX_f16x2 && type.id != PTX_bf16x2)
        return type;
    return (PtxType){type.id == PTX_f16x2 ? PTX_f16 : PTX_bf16, 16, false, true};
}

double float_value(PtxType type, uint64_t bits, bool flushes) {
    if (type.id == PTX_f64)
        return as_double(bits);
    if (type.id != PTX_f16) {
        float value = as_float(type.id == PTX_bf16 ? bits << 16 : bits);
        return flushes && fabsf(value) < 0x1p-126F ? copysignf(0, value) : value;
    }
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                  : exponent > 0 ? ldexp(fraction + 1024, exponent - 25)
                  : flushes      ? 0
                                 : ldexp(fraction, -24);
    return bits & 0x8000 ? -size : size;
}

uint64_t float_bits(PtxType type, double value, Rounding rounding) {
    if (type.id == PTX_f64)
        return of_double(value);
    Format format = format_of(type);
    if (isnan(value))
        return low_bits(type.bits - 1U) >> format.padding << format.padding;
    bool is_negative = signbit(value);
    bool goes_out = rounding == (is_negative ? ROUND_DOWN : ROUND_UP);
    bool goes_near = rounding == ROUND_NEAREST || rounding == ROUND_AWAY;
    uint64_t infinity = low_bits((unsigned)format.exponent) << format.fraction;
    uint64_t bits = isinf(value) ? infinity : 0;
    if (isfinite(value) && value != 0) {
        int least = 2 - (1 << (format.exponent - 1));
        int exponent = ilogb(value) > least ? ilogb(value) : least;
        double units = ldexp(fabs(value), format.fraction - exponent);
        double rest = units - floor(units);
        bits = ((uint64_t)(exponent - least) << format.fraction) + (uint64_t)units;
        bits += goes_near ? rest > 0.5 || (rest == 0.5 && (bits & 1 || rounding == ROUND_AWAY))
                          : goes_out && rest > 0;
        if (bits >= infinity)
            bits = infinity - !(goes_near || goes_out);
    }
    return bits << format.padding | (is_negative ? UINT64_C(1) << (type.bits - 1) : 0);
}

uint64_t float_result(const Instruction *i, PtxType type, double value) {
    if (i->flags & FLAG_SAT)
        value = value > 1 ? 1 : value > 0 ? value : 0;
    if (i->flags & FLAG_RELU && value <= 0)
        value = 0;
    uint64_t bits = float_bits(type, value, i->rounding);
    if (i->flags & FLAG_FINITE && isinf(float_value(type, bits, false)))
        bits -= 1U << format_of(type).padding;
    /* In a conversion, only a float32 is flushed. */
    bool flushes = i->flags & FLAG_FTZ && (type.id == PTX_f32 || i->from.id == i->type.id);
    /* What is too small is decided after rounding to all the digits of a normal number. */
    double doubled =
        flushes ? float_value(type, float_bits(type, 2 * value, i->rounding), false) : 0;
    if (flushes && type.id != PTX_f64 && fabs(doubled) < (type.id == PTX_f16 ? 0x1p-13 : 0x1p-125))
        bits &= 1ULL << (type.bits - 1);
    return bits;
}

double odd_sum(double a, double b) {
    double sum = a + b, part = sum - a, error = (a - (sum - part)) + (b - part);
    if (!isfinite(sum) || error == 0 || of_double(sum) & 1)
        return sum;
    return nextafter(sum, error > 0 ? INFINITY : -INFINITY);
}

static uint64_t float_sum(PtxType type, uint64_t a, uint64_t b, bool flushes) {
    if (type.id == PTX_f64)
        return isnan(as_double(b))   ? b
               : isnan(as_double(a)) ? a
                                     : of_double(as_double(a) + as_double(b));
    PtxType element = element_of(type);
    uint64_t result = 0;
    for (unsigned at = 0; at < type.bits; at += element.bits) {
        double sum =
            odd_sum(float_value(element, a >> at, flushes), float_value(element, b >> at, flushes));
        uint64_t bits = float_bits(element, sum, ROUND_NEAREST);
        if (flushes && float_value(element, bits, true) == 0)
            bits &= 1U << 31;
        result |= bits << at;
    }
    return result;
}

/* An mbarrier holds its phase in its top bit, and two counts. */
static uint64_t after_arrivals(uint64_t state, uint32_t count, bool drops) {
    uint32_t expected = (uint32_t)(state >> 32 & INT32_MAX) - (drops ? count : 0);
    uint32_t pending = (uint32_t)state - count;
    uint64_t phase = (state >> 63) ^ (pending == 0);
    return phase << 63 | expected * (UINT64_C(1) << 32) | (pending ? pending : expected);
}

uint64_t join_values(const Instruction *i, uint64_t old, uint64_t a, uint64_t b, bool is_global) {
    uint64_t held = rank_of(i->type, old), given = rank_of(i->type, a);
    switch (i->join) {
    case JOIN_AND:
        return old & a;
    case JOIN_OR:
        return old | a;
    case JOIN_XOR:
        return old ^ a;
    case JOIN_ADD:
        return i->type.is_float ? float_sum(i->type, old, a, is_global && i->type.id == PTX_f32)
                                : old + a;
    case JOIN_MIN:
        return held < given ? old : a;
    case JOIN_MAX:
        return held > given ? old : a;
    case JOIN_INC:
        return held >= given ? 0 : old + 1;
    case JOIN_DEC:
        return held == 0 || held > given ? a : old - 1;
    case JOIN_CAS:
        return held == given ? b : old;
    case JOIN_ARRIVE:
    case JOIN_DROP:
        return after_arrivals(old, i->in_count > 1 ? (uint32_t)a : 1, i->join == JOIN_DROP);
    default:
        return a;
    }
}
