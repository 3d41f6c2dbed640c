/* The rules of "Numbers" in docs/spec-language.md. */
#include <math.h>
#include <string.h>

#include "specs/lang/evaluate.h"
#include "specs/lang/types.h"

static ls_value integer(uint64_t bits) {
    return (ls_value){.u = bits};
}

static double real_of(ls_type type, ls_value value) {
    return type == LS_FLOAT32 ? (double)value.f32 : value.f64;
}

/* A double has room enough that rounding one float32 operation through it changes nothing. */
static ls_value real(ls_type type, double value) {
    if (isnan(value))
        value = NAN;
    return type == LS_FLOAT32 ? (ls_value){.f32 = (float)value} : (ls_value){.f64 = value};
}

static bool less(ls_type type, ls_value a, ls_value b) {
    if (type_is_float(type))
        return real_of(type, a) < real_of(type, b);
    return type == LS_UINT64 ? a.u < b.u : a.i < b.i;
}

static bool equal(ls_type type, ls_value a, ls_value b) {
    return type_is_float(type) ? real_of(type, a) == real_of(type, b) : a.u == b.u;
}

static ls_value float_arithmetic(Operator op, ls_type type, double a, double b) {
    switch (op) {
    case OP_ADD:
        return real(type, a + b);
    case OP_SUBTRACT:
        return real(type, a - b);
    case OP_MULTIPLY:
        return real(type, a * b);
    case OP_DIVIDE:
        return real(type, a / b);
    case OP_NEGATE:
        return real(type, -a);
    default:
        return real(type, signbit(a) ? -a : a);
    }
}

static uint64_t floor_quotient(bool is_signed, ls_value a, ls_value b) {
    if (b.u == 0 || (is_signed && b.i == -1))
        return a.u * b.u;
    if (!is_signed)
        return a.u / b.u;
    return (uint64_t)(a.i / b.i - (a.i % b.i != 0 && (a.i < 0) != (b.i < 0)));
}

static uint64_t integer_arithmetic(Operator op, bool is_signed, ls_value a, ls_value b) {
    switch (op) {
    case OP_ADD:
        return a.u + b.u;
    case OP_SUBTRACT:
        return a.u - b.u;
    case OP_MULTIPLY:
        return a.u * b.u;
    case OP_FLOOR_DIVIDE:
        return floor_quotient(is_signed, a, b);
    case OP_MODULO:
        return b.u == 0 ? 0 : a.u - floor_quotient(is_signed, a, b) * b.u;
    case OP_SHIFT_LEFT:
        return b.u > 63 ? 0 : a.u << b.u;
    case OP_SHIFT_RIGHT:
        if (is_signed)
            return (uint64_t)(a.i >> (b.u > 63 ? 63 : b.u));
        return b.u > 63 ? 0 : a.u >> b.u;
    case OP_NEGATE:
        return 0 - a.u;
    case OP_ABS:
        return is_signed && a.i < 0 ? 0 - a.u : a.u;
    case OP_BIT_AND:
    case OP_AND:
        return a.u & b.u;
    case OP_BIT_OR:
    case OP_OR:
        return a.u | b.u;
    case OP_BIT_XOR:
        return a.u ^ b.u;
    case OP_NOT:
        return !a.u;
    default:
        return ~a.u;
    }
}

ls_value evaluate_operator(Operator op, ls_type type, ls_value a, ls_value b) {
    switch (op) {
    case OP_BITS:
        return (ls_value){.u = type == LS_FLOAT32 ? (uint32_t)a.u : a.u};
    case OP_EQUAL:
        return integer(equal(type, a, b));
    case OP_NOT_EQUAL:
        return integer(!equal(type, a, b));
    case OP_LESS:
        return integer(less(type, a, b));
    case OP_LESS_EQUAL:
        return integer(less(type, a, b) || equal(type, a, b));
    case OP_GREATER:
        return integer(less(type, b, a));
    case OP_GREATER_EQUAL:
        return integer(less(type, b, a) || equal(type, a, b));
    case OP_MIN:
        return less(type, b, a) ? b : a;
    case OP_MAX:
        return less(type, a, b) ? b : a;
    case OP_SAME:
        return integer(memcmp(&a.u, &b.u, type_size(type)) == 0);
    default:
        if (type_is_float(type))
            return float_arithmetic(op, type, real_of(type, a), real_of(type, b));
        return integer(integer_arithmetic(op, type != LS_UINT64, a, b));
    }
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
    if (type_is_float(from) && type_is_float(to))
        return from == to ? value : real(to, real_of(from, value));
    if (to == LS_FLOAT32)
        return (ls_value){.f32 = from == LS_UINT64 ? (float)value.u : (float)value.i};
    if (to == LS_FLOAT64)
        return (ls_value){.f64 = from == LS_UINT64 ? (double)value.u : (double)value.i};
    if (type_is_float(from))
        value = truncate_real(real_of(from, value), to != LS_UINT64);
    int spare = 64 - 8 * (int)type_size(to);
    value.u <<= spare;
    return type_is_signed(to) ? (ls_value){.i = value.i >> spare} : integer(value.u >> spare);
}
