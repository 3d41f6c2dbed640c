/* The rules of "Numbers" in docs/spec-language.md. */
#include <math.h>
#include <stdlib.h>

#include "specs/lang/evaluate.h"
#include "specs/lang/types.h"
#include "specs/maths/maths.h"

static ls_value integer(uint64_t bits) {
    return (ls_value){.u = bits};
}

/* A double has room enough that rounding one float32 operation through it changes nothing. */
static ls_value real(ls_type type, double value) {
    return value_from_number(type, isnan(value) ? NAN : value);
}

static bool less(ls_type type, ls_value a, ls_value b) {
    if (type_is_float(type))
        return value_to_double(type, a) < value_to_double(type, b);
    return type == LS_UINT64 ? a.u < b.u : a.i < b.i;
}

static bool equal(ls_type type, ls_value a, ls_value b) {
    return type_is_float(type) ? value_to_double(type, a) == value_to_double(type, b) : a.u == b.u;
}

static uint64_t floor_quotient(bool is_signed, ls_value a, ls_value b) {
    if (b.u == 0 || (is_signed && b.i == -1))
        return a.u * b.u;
    if (!is_signed)
        return a.u / b.u;
    return (uint64_t)(a.i / b.i - (a.i % b.i != 0 && (a.i < 0) != (b.i < 0)));
}

static ls_value power(ls_type type, ls_value base, int64_t exponent) {
    ls_value result = integer(1);
    ls_value square = base;
    for (uint64_t rest = exponent < 0 ? 0 - (uint64_t)exponent : (uint64_t)exponent; rest;
         rest >>= 1) {
        if (rest & 1)
            result = evaluate_operator(OP_MULTIPLY, type, result, square);
        square = evaluate_operator(OP_MULTIPLY, type, square, square);
    }
    if (exponent >= 0)
        return result;
    return fabs(value_to_double(type, base)) == 1 ? result : integer(0);
}

ls_value evaluate_fma(ls_type type, ls_value a, ls_value b, ls_value c) {
    return real(type, type == LS_FLOAT32 ? ls_fma_float32(a.f32, b.f32, c.f32)
                                         : ls_fma_float64(a.f64, b.f64, c.f64));
}

#define OF_ONE(op, name)                                                                           \
    case op:                                                                                       \
        return real(type, type == LS_FLOAT32 ? ls_##name##_float32(a.f32) : ls_##name##_float64(x));
#define OF_TWO(op, name)                                                                           \
    case op:                                                                                       \
        return real(type, type == LS_FLOAT32 ? ls_##name##_float32(a.f32, b.f32)                   \
                                             : ls_##name##_float64(x, y));

ls_value evaluate_operator(Operator op, ls_type type, ls_value a, ls_value b) {
    bool is_float = type_is_float(type);
    bool is_signed = type != LS_UINT64;
    double x = value_to_double(type, a);
    double y = value_to_double(type, b);
    switch (op) {
        OF_ONE(OP_SQRT, sqrt)
        OF_ONE(OP_FLOOR, floor)
        OF_ONE(OP_CEIL, ceil)
        OF_ONE(OP_TRUNC, trunc)
        OF_ONE(OP_ROUND, round)
        OF_ONE(OP_EXP, exp)
        OF_ONE(OP_EXPM1, expm1)
        OF_ONE(OP_LOG, log)
        OF_ONE(OP_LOG1P, log1p)
        OF_ONE(OP_SIN, sin)
        OF_ONE(OP_COS, cos)
        OF_ONE(OP_SINH, sinh)
        OF_ONE(OP_COSH, cosh)
        OF_ONE(OP_TANH, tanh)
        OF_ONE(OP_ERF, erf)
        OF_TWO(OP_ATAN2, atan2)
        OF_TWO(OP_REAL_MODULO, mod)
        OF_TWO(OP_REAL_POWER, pow)
    case OP_COPYSIGN:
        return type == LS_FLOAT32 ? (ls_value){.f32 = ls_copysign_float32(a.f32, b.f32)}
                                  : (ls_value){.f64 = ls_copysign_float64(x, y)};
    case OP_ISNAN:
        return integer(isnan(x) != 0);
    case OP_ISINF:
        return integer(isinf(x) != 0);
    case OP_ADD:
        return is_float ? real(type, x + y) : integer(a.u + b.u);
    case OP_SUBTRACT:
        return is_float ? real(type, x - y) : integer(a.u - b.u);
    case OP_MULTIPLY:
        return is_float ? real(type, x * y) : integer(a.u * b.u);
    case OP_DIVIDE:
        return real(type, x / y);
    case OP_FLOOR_DIVIDE:
        return integer(floor_quotient(is_signed, a, b));
    case OP_MODULO:
        return integer(b.u == 0 ? 0 : a.u - floor_quotient(is_signed, a, b) * b.u);
    case OP_POWER:
        if (!is_float)
            return power(type, a, b.i);
        return real(type,
                    type == LS_FLOAT32 ? ls_power_float32(a.f32, b.i) : ls_power_float64(x, b.i));
    case OP_NEGATE:
        return is_float ? real(type, -x) : integer(0 - a.u);
    case OP_ABS:
        return is_float ? real(type, fabs(x)) : integer(x < 0 ? 0 - a.u : a.u);
    case OP_SHIFT_LEFT:
        return integer(b.u > 63 ? 0 : a.u << b.u);
    case OP_SHIFT_RIGHT:
        if (is_signed)
            return (ls_value){.i = a.i >> (b.u > 63 ? 63 : b.u)};
        return integer(b.u > 63 ? 0 : a.u >> b.u);
    case OP_BIT_AND:
    case OP_AND:
        return integer(a.u & b.u);
    case OP_BIT_OR:
    case OP_OR:
        return integer(a.u | b.u);
    case OP_BIT_XOR:
        return integer(a.u ^ b.u);
    case OP_INVERT:
        return integer(~a.u);
    case OP_NOT:
        return integer(!a.u);
    case OP_MIN:
        return less(type, b, a) ? b : a;
    case OP_MAX:
        return less(type, a, b) ? b : a;
    case OP_EQUAL:
        return integer(equal(type, a, b));
    case OP_NOT_EQUAL:
        return integer(!equal(type, a, b));
    case OP_SAME:
        return integer(value_bits(type, a) == value_bits(type, b));
    case OP_LESS:
        return integer(less(type, a, b));
    case OP_LESS_EQUAL:
        return integer(less(type, a, b) || equal(type, a, b));
    case OP_GREATER:
        return integer(less(type, b, a));
    case OP_GREATER_EQUAL:
        return integer(less(type, b, a) || equal(type, a, b));
    case OP_BITS:
        return integer(value_bits(type, a));
    case OP_FMA:
    case OP_NONE:
        break;
    }
    abort();
}

static ls_value truncate_real(double value, bool is_signed) {
    if (!is_signed)
        return integer(value >= 0x1p64 ? UINT64_MAX : value > 0 ? (uint64_t)value : 0);
    if (value >= 0x1p63 || value <= -0x1p63)
        return (ls_value){.i = value > 0 ? INT64_MAX : INT64_MIN};
    return (ls_value){.i = isnan(value) ? 0 : (int64_t)value};
}

ls_value evaluate_cast(ls_type from, ls_type to, ls_value value) {
    if (to == LS_BOOL)
        return integer(!equal(from, value, integer(0)));
    if (type_is_half(to) && from == LS_FLOAT32)
        return value_from_bits(to, value_bits(to, value));
    if (type_is_float(from) && type_is_float(to))
        return from == to ? value : real(to, value_to_double(from, value));
    if (type_is_float(to))
        return value_from_number(to,
                                 from == LS_UINT64 ? (long double)value.u : (long double)value.i);
    if (type_is_float(from))
        value = truncate_real(value_to_double(from, value), to != LS_UINT64);
    int spare = 64 - 8 * (int)type_size(to);
    value.u <<= spare;
    return type_is_signed(to) ? (ls_value){.i = value.i >> spare} : integer(value.u >> spare);
}
