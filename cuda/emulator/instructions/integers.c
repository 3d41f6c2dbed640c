/* Integer arithmetic. */
#include "cuda/emulator/instructions/forms.h"

__extension__ typedef unsigned __int128 Wide;

static Wide widened(PtxType type, uint64_t value) {
    uint64_t low = extended(type, value);
    return (Wide)(type.is_signed && (int64_t)low < 0 ? UINT64_MAX : 0) << 64 | low;
}

static uint64_t high_product(PtxType type, uint64_t a, uint64_t b) {
    return (uint64_t)(widened(type, a) * widened(type, b) >> type.bits);
}

static int64_t saturated(int64_t value) {
    return value > INT32_MAX ? INT32_MAX : value < INT32_MIN ? INT32_MIN : value;
}

static uint64_t product_24(const Instruction *i, uint64_t a, uint64_t b) {
    PtxType narrow = {.bits = 24, .is_signed = i->type.is_signed};
    return extended(narrow, a) * extended(narrow, b) >> (i->flags & FLAG_HIGH ? 16 : 0);
}

/* PTX leaves a division by zero open. All ones is what an H100 gives. */
static uint64_t divided(PtxType type, uint64_t a, uint64_t b, bool wants_remainder) {
    a = extended(type, a);
    b = extended(type, b);
    if (b == 0)
        return UINT64_MAX;
    if (!type.is_signed)
        return wants_remainder ? a % b : a / b;
    if (b == UINT64_MAX)
        return wants_remainder ? 0 : -a;
    return (uint64_t)(wants_remainder ? (int64_t)a % (int64_t)b : (int64_t)a / (int64_t)b);
}

static uint64_t dot(const Instruction *i, uint64_t a, uint64_t b, unsigned terms) {
    PtxType left = {.bits = (uint8_t)(32 / terms), .is_signed = i->type.is_signed};
    PtxType right = {.bits = 8, .is_signed = i->from.is_signed};
    uint64_t sum = 0;
    for (unsigned k = 0; k < terms; k++)
        sum += extended(left, a >> k * left.bits) * extended(right, b >> k * 8);
    return sum;
}

#define SIGNED(x) signed_bits(x, i->type.bits)
#define RANK(x) rank_of(i->type, x)

LANEWISE(add, a + b)
LANEWISE(subtract, a - b)
LANEWISE(add_saturating, saturated(SIGNED(a) + SIGNED(b)))
LANEWISE(subtract_saturating, saturated(SIGNED(a) - SIGNED(b)))
LANEWISE(multiply_low, (a * b) + c)
LANEWISE(multiply_high, high_product(i->type, a, b) + c)
LANEWISE(multiply_wide, extended(i->type, a) * extended(i->type, b) + c)
LANEWISE(multiply_24, product_24(i, a, b) + c)
LANEWISE(quotient, divided(i->type, a, b, false))
LANEWISE(modulo, divided(i->type, a, b, true))
LANEWISE(absolute, SIGNED(a) < 0 ? -a : a)
LANEWISE(negate, -a)
LANEWISE(least, RANK(a) < RANK(b) ? a : b)
LANEWISE(greatest, RANK(a) > RANK(b) ? a : b)
LANEWISE(add_distance, c + (RANK(a) < RANK(b) ? b - a : a - b))
LANEWISE(dot_4, c + dot(i, a, b, 4))
LANEWISE(dot_2, c + dot(i, a, i->flags &FLAG_HIGH ? b >> 16 : b, 2))

/* The fourth source is the carry, or zero, and the second destination is the carry or the sink. */
static void with_carry(Warp *warp, Instruction *i, Lanes lanes) {
    uint64_t mask = low_bits(i->type.bits);
    bool subtracts = i->opcode[0] == 's';
    EACH_LANE(lane, lanes) {
        uint64_t a = source(warp, i, 0)[lane], b = source(warp, i, 1)[lane];
        if (i->opcode[0] == 'm') {
            a = i->flags & FLAG_HIGH ? high_product(i->type, a, b) : a * b;
            b = source(warp, i, 2)[lane];
        }
        Wide other = (Wide)(b & mask) + (source(warp, i, 3)[lane] & 1);
        Wide total = subtracts ? (a & mask) - other : (a & mask) + other;
        warp->rows[i->out[0]][lane] = (uint64_t)total;
        warp->rows[i->out[1]][lane] = (uint64_t)(total >> i->type.bits) & 1;
    }
}

const Form integer_forms[] = {
    {"add", INTEGERS, "", "dss", add, COMPUTES},
    {"sub", INTEGERS, "", "dss", subtract, COMPUTES},
    {"add.sat", TYPE(s32), "", "dss", add_saturating, COMPUTES},
    {"sub.sat", TYPE(s32), "", "dss", subtract_saturating, COMPUTES},
    {"mul.lo", INTEGERS, "", "dss", multiply_low, COMPUTES},
    {"mul.hi", INTEGERS, "", "dss", multiply_high, COMPUTES},
    {"mul.wide", INTEGERS, "", "dss", multiply_wide, COMPUTES},
    {"mad.lo", INTEGERS, "", "dsss", multiply_low, COMPUTES},
    {"mad.hi", INTEGERS, "", "dsss", multiply_high, COMPUTES},
    {"mad.wide", INTEGERS, "", "dsss", multiply_wide, COMPUTES},
    {"mul24", WORDS, "lo hi", "dss", multiply_24, COMPUTES},
    {"mad24", WORDS, "lo hi", "dsss", multiply_24, COMPUTES},
    {"div", INTEGERS, "", "dss", quotient, COMPUTES},
    {"rem", INTEGERS, "", "dss", modulo, COMPUTES},
    {"abs", INTEGERS, "", "ds", absolute, COMPUTES},
    {"neg", INTEGERS, "", "ds", negate, COMPUTES},
    {"min", INTEGERS, "", "dss", least, COMPUTES},
    {"max", INTEGERS, "", "dss", greatest, COMPUTES},
    {"sad", INTEGERS, "", "dsss", add_distance, COMPUTES},
    {"dp4a", WORDS, "", "dsss", dot_4, COMPUTES},
    {"dp2a", WORDS, "lo hi", "dsss", dot_2, COMPUTES},
    {"add.cc", INTEGERS, "", "dss", with_carry, COMPUTES},
    {"sub.cc", INTEGERS, "", "dss", with_carry, COMPUTES},
    {"mad.cc", INTEGERS, "lo hi", "dsss", with_carry, COMPUTES},
    {"addc", INTEGERS, "cc", "dss", with_carry, COMPUTES},
    {"subc", INTEGERS, "cc", "dss", with_carry, COMPUTES},
    {"madc", INTEGERS, "lo hi cc", "dsss", with_carry, COMPUTES},
    {0},
};
