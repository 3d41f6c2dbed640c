/* From one type to another: conversions, comparisons, and addresses between state spaces. */
#include <math.h>

#include "cuda/emulator/instructions/forms.h"

static uint64_t greatest_of(PtxType type) {
    return low_bits(type.bits - (unsigned)type.is_signed);
}

static uint64_t least_of(PtxType type) {
    return type.is_signed ? ~greatest_of(type) : 0;
}

static uint64_t clamped(PtxType to, PtxType from, uint64_t a) {
    a = extended(from, a);
    if (from.is_signed && (int64_t)a < 0)
        return (int64_t)a < (int64_t)least_of(to) ? least_of(to) : a;
    return a > greatest_of(to) ? greatest_of(to) : a;
}

static double integral(double value, Rounding rounding) {
    return rounding == ROUND_TO_ZERO ? trunc(value)
           : rounding == ROUND_DOWN  ? floor(value)
           : rounding == ROUND_UP    ? ceil(value)
                                     : nearbyint(value);
}

static double source_value(const Instruction *i, uint64_t a) {
    double value = float_value(i->from, a, i->flags & FLAG_FTZ && i->from.id == PTX_f32);
    return i->flags & FLAG_INTEGRAL ? integral(value, i->rounding) : value;
}

static uint64_t float_to_integer(const Instruction *i, uint64_t a) {
    double value = source_value(i, a);
    PtxType to = i->type;
    if (isnan(value))
        return to.bits == 64 || i->from.bits == 64 ? extended(to, 1ULL << (to.bits - 1)) : 0;
    if (value >= ldexp(1, to.bits - to.is_signed))
        return greatest_of(to);
    if (value <= (double)(int64_t)least_of(to))
        return least_of(to);
    return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
}

static uint64_t integer_to_float(const Instruction *i, uint64_t a) {
    a = extended(i->from, a);
    bool is_negative = i->from.is_signed && (int64_t)a < 0;
    uint64_t size = is_negative ? -a : a;
    double value = (double)size;
    if (size >> 53) {
        uint64_t unit = 1ULL << (11 - __builtin_clzll(size)), rest = size & (unit - 1);
        if (i->type.id != PTX_f64)
            value = (double)((size - rest) | (rest ? unit : 0)); /* to odd */
        else if (i->rounding != ROUND_NEAREST)
            value =
                (double)(size - rest) +
                (double)(rest && i->rounding == (is_negative ? ROUND_DOWN : ROUND_UP) ? unit : 0);
    }
    return float_result(i, i->type, is_negative ? -value : value);
}

static unsigned fraction_bits(PtxType type) {
    return type.id == PTX_f64 ? 52 : type.id == PTX_f32 ? 23 : type.id == PTX_f16 ? 10 : 7;
}

/* To and from float64, a NaN keeps its sign and what fits of its payload. */
static uint64_t with_payload(PtxType to, PtxType from, uint64_t nan) {
    uint64_t payload = (nan << (64 - fraction_bits(from)) | 1ULL << 63) >> (64 - fraction_bits(to));
    return (nan >> (from.bits - 1) & 1) << (to.bits - 1) | payload |
           (low_bits(to.bits - 1U) & ~low_bits(fraction_bits(to)));
}

static uint64_t float_to_float(const Instruction *i, uint64_t a, uint64_t b) {
    PtxType to = element_of(i->type);
    if (to.id != i->type.id)
        return float_result(i, to, source_value(i, a)) << 16 |
               float_result(i, to, source_value(i, b));
    double value = source_value(i, a);
    if (i->from.id == PTX_bf16 && to.id == PTX_f32)
        return a << 16;
    if (isnan(value) && (i->from.id == PTX_f64 || to.id == PTX_f64) && !(i->flags & FLAG_SAT))
        return with_payload(to, i->from,
                            i->flags & FLAG_FTZ && i->from.id == PTX_f32 ? INT32_MAX : a);
    return float_result(i, to, value);
}

LANEWISE(between_integers, extended(i->type, extended(i->from, a)))
LANEWISE(saturate, clamped(i->type, i->from, a))
LANEWISE(from_float, float_to_integer(i, a))
LANEWISE(to_float, i->from.is_float ? float_to_float(i, a, b) : integer_to_float(i, a))

static inline unsigned integer_outcome(PtxType type, uint64_t a, uint64_t b) {
    a = rank_of(type, a);
    b = rank_of(type, b);
    return 1U << ((a >= b) + (a > b));
}

static bool holds(const Instruction *i, PtxType type, uint64_t a, uint64_t b) {
    if (!type.is_float)
        return i->comparison & integer_outcome(type, a, b);
    double x = float_value(type, a, i->flags & FLAG_FTZ);
    double y = float_value(type, b, i->flags & FLAG_FTZ);
    return i->comparison & (x < y    ? IS_LESS
                            : x == y ? IS_EQUAL
                            : x > y  ? IS_GREATER
                                     : IS_UNORDERED);
}

static bool combined(const Instruction *i, bool value, uint64_t c) {
    bool other = c & 1;
    return i->join == JOIN_AND  ? value && other
           : i->join == JOIN_OR ? value || other
                                : value != other;
}

/* A second destination gets the opposite, or the answer for the upper halves. */
static void compare(Warp *warp, Instruction *i, Lanes lanes) {
    PtxType type = element_of(i->type);
    const uint64_t *a = source(warp, i, 0), *b = source(warp, i, 1), *c = source(warp, i, 2);
    EACH_LANE(lane, lanes) {
        bool first = holds(i, type, a[lane], b[lane]);
        bool second = type.id == i->type.id ? !first : holds(i, type, a[lane] >> 16, b[lane] >> 16);
        uint64_t other = c[lane];
        warp->rows[i->out[0]][lane] = combined(i, first, other);
        warp->rows[i->out[1]][lane] = combined(i, second, other);
    }
}

LANEWISE(compare_plainly, (i->comparison & integer_outcome(i->type, a, b)) != 0)

static void compare_integers(Warp *warp, Instruction *i, Lanes lanes) {
    (i->out_count == 1 ? compare_plainly : compare)(warp, i, lanes);
}

static uint64_t truth_values(const Instruction *i, uint64_t a, uint64_t b, uint64_t c) {
    PtxType type = element_of(i->from);
    bool is_pair = type.id != i->from.id;
    uint64_t yes = i->type.is_float ? float_bits(element_of(i->type), 1, ROUND_NEAREST)
                                    : low_bits(is_pair ? 16 : 32);
    uint64_t result = combined(i, holds(i, type, a, b), c) ? yes : 0;
    return is_pair && combined(i, holds(i, type, a >> 16, b >> 16), c) ? result | yes << 16
                                                                       : result;
}

static bool is_not_negative(const Instruction *i, uint64_t c) {
    return i->from.is_float ? float_value(i->from, c, i->flags & FLAG_FTZ) >= 0 : (int32_t)c >= 0;
}

static uint64_t window_of(StateSpace space) {
    return space == IN_SHARED ? SHARED_WINDOW : space == IN_LOCAL ? LOCAL_WINDOW : 0;
}

static bool lies_in(StateSpace space, uint64_t address) {
    StateSpace found = space_of(address);
    if (found != IN_GLOBAL)
        return found == space;
    const Allocation *allocation = allocation_at(address);
    return space == (allocation && allocation->is_constant ? IN_CONST : IN_GLOBAL);
}

LANEWISE(compare_to_value, truth_values(i, a, b, c))
LANEWISE(choose_by_sign, is_not_negative(i, c) ? a : b)
LANEWISE(to_generic, window_of(i->space) ? window_of(i->space) + (uint32_t)a : a)
LANEWISE(from_generic, a - window_of(i->space))
LANEWISE(is_in_space, lies_in(i->space, a))

#define COMPARISONS "eq ne lt le gt ge lo ls hi hs "
#define ALL_COMPARISONS COMPARISONS "equ neu ltu leu gtu geu num nan and or xor ftz"
#define SPACES "global shared shared::cta local const param"

const Form conversion_forms[] = {
    {"cvt", INTEGERS, "", "ds", between_integers, MOVES},
    {"cvt.sat", INTEGERS, "", "ds", saturate, COMPUTES},
    {"cvt", INTEGERS, "rni rzi rmi rpi ftz sat", "ds", from_float, COMPUTES},
    {"cvt", FLOATS | TYPE(tf32), "rn rz rm rp rna rni rzi rmi rpi ftz sat relu satfinite", "ds?s",
     to_float, COMPUTES},
    {"setp", INTEGERS, COMPARISONS, "Dss", compare_integers, COMPUTES},
    {"setp", DATA, ALL_COMPARISONS, "Dss?s", compare, COMPUTES},
    {"set", DATA, ALL_COMPARISONS, "dss?s", compare_to_value, COMPUTES},
    {"slct", DATA, "ftz", "dsss", choose_by_sign, MOVES},
    {"cvta", TYPE(u64), SPACES, "ds", to_generic, MOVES},
    {"cvta.to", TYPE(u64), SPACES, "ds", from_generic, MOVES},
    {"isspacep", UNTYPED, SPACES, "ds", is_in_space, COMPUTES},
    {0},
};
