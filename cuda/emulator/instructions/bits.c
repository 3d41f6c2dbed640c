/* Logic, shifts, fields of bits, and moves. */
#include "cuda/emulator/instructions/forms.h"

static uint64_t shifted_right(PtxType type, uint64_t a, uint32_t distance) {
    a = extended(type, a);
    if (type.is_signed)
        return (uint64_t)((int64_t)a >> (distance < 63 ? distance : 63));
    return distance < 64 ? a >> distance : 0;
}

static unsigned limited(const Instruction *i, uint64_t count) {
    if (i->flags & FLAG_CLAMP)
        return (uint32_t)count < 32 ? (uint32_t)count : 32;
    return count & 31;
}

static unsigned length_of(uint64_t a) {
    return a ? 64 - (unsigned)__builtin_clzll(a) : 0;
}

static uint64_t reversed(uint64_t a, unsigned bits) {
    uint64_t result = 0;
    for (unsigned k = 0; k < bits; k++)
        result = result << 1 | (a >> k & 1);
    return result;
}

static uint32_t top_bit(PtxType type, uint64_t a, bool as_distance) {
    a = extended(type, a);
    unsigned length = length_of(type.is_signed && (int64_t)a < 0 ? ~a : a);
    return length == 0 ? UINT32_MAX : as_distance ? type.bits - length : length - 1;
}

static uint64_t field_of(PtxType type, uint64_t a, unsigned start, unsigned length) {
    if (length == 0)
        return 0;
    PtxType field = {.bits = (uint8_t)(length < 64 ? length : 64), .is_signed = type.is_signed};
    return extended(field, shifted_right(type, a, start));
}

static uint64_t with_field(uint64_t field, uint64_t into, unsigned start, unsigned length) {
    if (start >= 64)
        return into;
    uint64_t mask = low_bits(length) << start;
    return (into & ~mask) | (field << start & mask);
}

static uint64_t joined(uint64_t low, uint64_t high) {
    return high << 32 | (uint32_t)low;
}

static uint64_t permuted(uint64_t bytes, uint64_t selectors) {
    uint64_t result = 0;
    for (unsigned k = 0; k < 4; k++, selectors >>= 4) {
        uint64_t byte = bytes >> (selectors & 7) * 8 & 0xff;
        result |= (selectors & 8 ? (byte >> 7) * 0xff : byte) << k * 8;
    }
    return result;
}

static uint64_t by_table(uint64_t a, uint64_t b, uint64_t c, uint64_t table) {
    uint64_t result = 0;
    for (unsigned k = 0; k < 8; k++)
        if (table >> k & 1)
            result |= (k & 4 ? a : ~a) & (k & 2 ? b : ~b) & (k & 1 ? c : ~c);
    return result;
}

static uint32_t nth_set(uint32_t mask, uint32_t base, int32_t offset) {
    if (offset == 0)
        return base < 32 && mask >> base & 1 ? base : UINT32_MAX;
    int step = offset > 0 ? 1 : -1;
    for (uint32_t at = base; at < 32; at += (uint32_t)step)
        if (mask >> at & 1 && (offset -= step) == 0)
            return at;
    return UINT32_MAX;
}

static uint64_t extended_from(const Instruction *i, uint64_t a, unsigned bits) {
    return bits ? extended((PtxType){.bits = (uint8_t)bits, .is_signed = i->type.is_signed}, a) : 0;
}

LANEWISE(both, (a & b))
LANEWISE(either, a | b)
LANEWISE(differing, a ^ b)
LANEWISE(complement, ~a)
LANEWISE(opposite, (~a & 1))
LANEWISE(is_zero, (a & low_bits(i->type.bits)) == 0)
LANEWISE(logic_3, by_table(a, b, c, d))
LANEWISE(shift_left, (uint32_t)b < 64 ? a << (uint32_t)b : 0)
LANEWISE(shift_right, shifted_right(i->type, a, (uint32_t)b))
LANEWISE(funnel_left, joined(a, b) << limited(i, c) >> 32)
LANEWISE(funnel_right, joined(a, b) >> limited(i, c))
LANEWISE(count_ones, __builtin_popcountll(a &low_bits(i->type.bits)))
LANEWISE(count_zeros, i->type.bits - length_of(a & low_bits(i->type.bits)))
LANEWISE(reverse, reversed(a, i->type.bits))
LANEWISE(find_top, top_bit(i->type, a, false))
LANEWISE(find_distance, top_bit(i->type, a, true))
LANEWISE(find_nth, nth_set((uint32_t)a, (uint32_t)b, (int32_t)c))
LANEWISE(extract, field_of(i->type, a, b & 0xff, c & 0xff))
LANEWISE(insert, with_field(a, b, c & 0xff, d & 0xff))
LANEWISE(make_mask, low_bits(limited(i, b)) << limited(i, a))
LANEWISE(extend, extended_from(i, a, limited(i, b)))
LANEWISE(permute, permuted(joined(a, b), c))
LANEWISE(choose, c & 1 ? a : b)
LANEWISE(copy, a)

void run_move(Warp *warp, Instruction *instruction, Lanes lanes) {
    copy(warp, instruction, lanes);
}

void run_pack(Warp *warp, Instruction *i, Lanes lanes) {
    unsigned bits = i->type.bits / i->in_count;
    EACH_LANE(lane, lanes) {
        uint64_t whole = 0;
        for (int k = 0; k < i->in_count; k++)
            whole |= (source(warp, i, k)[lane] & low_bits(bits)) << (unsigned)k * bits;
        warp->rows[i->out[0]][lane] = whole;
    }
}

void run_unpack(Warp *warp, Instruction *i, Lanes lanes) {
    unsigned bits = i->type.bits / i->out_count;
    EACH_LANE(lane, lanes) {
        uint64_t whole = source(warp, i, 0)[lane];
        for (unsigned k = 0; k < i->out_count; k++)
            warp->rows[i->out[k]][lane] = whole >> k * bits & low_bits(bits);
    }
}

const Form bit_forms[] = {
    {"mov", DATA | TYPE(pred), "", "DS", run_move, MOVES},
    {"selp", DATA, "", "dsss", choose, MOVES},
    {"and", INTEGERS | TYPE(pred), "", "dss", both, MOVES},
    {"or", INTEGERS | TYPE(pred), "", "dss", either, MOVES},
    {"xor", INTEGERS | TYPE(pred), "", "dss", differing, COMPUTES},
    {"not", TYPE(pred), "", "ds", opposite, COMPUTES},
    {"not", INTEGERS, "", "ds", complement, COMPUTES},
    {"cnot", INTEGERS, "", "ds", is_zero, COMPUTES},
    {"lop3", WORDS, "", "dssss", logic_3, MOVES},
    {"shl", INTEGERS, "", "dss", shift_left, MOVES},
    {"shr", INTEGERS, "", "dss", shift_right, MOVES},
    {"shf.l", WORDS, "clamp wrap", "dsss", funnel_left, MOVES},
    {"shf.r", WORDS, "clamp wrap", "dsss", funnel_right, MOVES},
    {"popc", INTEGERS, "", "ds", count_ones, COMPUTES},
    {"clz", INTEGERS, "", "ds", count_zeros, COMPUTES},
    {"brev", INTEGERS, "", "ds", reverse, MOVES},
    {"bfind", INTEGERS, "", "ds", find_top, COMPUTES},
    {"bfind.shiftamt", INTEGERS, "", "ds", find_distance, COMPUTES},
    {"fns", WORDS, "", "dsss", find_nth, COMPUTES},
    {"bfe", INTEGERS, "", "dsss", extract, MOVES},
    {"bfi", INTEGERS, "", "dssss", insert, MOVES},
    {"bmsk", WORDS, "clamp wrap", "dss", make_mask, COMPUTES},
    {"szext", WORDS, "clamp wrap", "dss", extend, MOVES},
    {"prmt", WORDS, "", "dsss", permute, MOVES},
    {0},
};
