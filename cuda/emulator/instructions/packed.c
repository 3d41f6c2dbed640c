/* Several small numbers in one register: what nvcc makes of the SIMD intrinsics, and 8-bit floats.
 */
#include <math.h>

#include "cuda/emulator/instructions/forms.h"

static int64_t part_of(uint64_t word, unsigned at, unsigned bits, bool is_signed) {
    return is_signed ? signed_bits(word >> at, bits) : (int64_t)(word >> at & low_bits(bits));
}

/* vabsdiff4.D.A.B: the parts' distances, side by side or added to c. */
static uint64_t distances(const Instruction *i, uint64_t a, uint64_t b, uint64_t c, unsigned bits) {
    bool is_a_signed = i->opcode[strlen("vabsdiff4.u32.")] == 's';
    uint64_t parts = 0;
    for (unsigned at = 0; at < 32; at += bits) {
        int64_t gap = part_of(a, at, bits, is_a_signed) - part_of(b, at, bits, i->from.is_signed);
        uint64_t distance = (uint64_t)(gap < 0 ? -gap : gap);
        parts |= (distance & low_bits(bits)) << at;
        c += distance;
    }
    return i->join == JOIN_ADD ? c : parts;
}

static uint64_t by_parts(const Instruction *i, uint64_t a, uint64_t b, unsigned bits,
                         bool is_signed) {
    uint64_t parts = 0;
    for (unsigned at = 0; at < 32; at += bits) {
        int64_t x = part_of(a, at, bits, is_signed), y = part_of(b, at, bits, is_signed);
        int64_t part = i->opcode[0] == 'a' ? x + y : (x < y) == (i->opcode[1] == 'i') ? x : y;
        parts |= (i->flags & FLAG_RELU && part < 0 ? 0 : (uint64_t)part & low_bits(bits)) << at;
    }
    return parts;
}

typedef struct SmallFloat {
    int fraction_bits, bias;
    unsigned greatest; /* the code of the greatest finite value */
} SmallFloat;

static const SmallFloat e4m3 = {3, 7, 0x7e}, e5m2 = {2, 15, 0x7b};

/* To the nearest, and from beyond the greatest to that. */
static uint64_t narrowed(SmallFloat form, double value) {
    if (isnan(value))
        return 0x7f;
    double size = fmin(fabs(value), 1 << 20);
    int exponent = ilogb(fmax(size, ldexp(1, 1 - form.bias)));
    unsigned code = ((unsigned)(exponent + form.bias - 1) << form.fraction_bits) +
                    (unsigned)nearbyint(ldexp(size, form.fraction_bits - exponent));
    return (code < form.greatest ? code : form.greatest) | (signbit(value) ? 0x80 : 0);
}

static uint64_t narrowed_pair(const Instruction *i, SmallFloat form, uint64_t a, uint64_t b) {
    PtxType from = element_of(i->from);
    bool is_pair = from.id != i->from.id;
    return narrowed(form, float_value(from, is_pair ? a >> 16 : a, false)) << 8 |
           narrowed(form, float_value(from, is_pair ? a : b, false));
}

static uint64_t widened(const Instruction *i, SmallFloat form, uint64_t byte) {
    unsigned code = byte & 0x7f, exponent = code >> form.fraction_bits;
    unsigned fraction = code & low_bits((unsigned)form.fraction_bits);
    double size = ldexp(fraction + ((exponent > 0) << form.fraction_bits),
                        (exponent > 0 ? (int)exponent : 1) - form.bias - form.fraction_bits);
    if (code > form.greatest)
        size = fraction == 0 ? INFINITY : NAN;
    return float_result(i, element_of(i->type), byte & 0x80 ? -size : size);
}

LANEWISE(byte_distances, distances(i, a, b, c, 8))
LANEWISE(half_distances, distances(i, a, b, c, 16))
LANEWISE(signed_halves, by_parts(i, a, b, 16, true))
LANEWISE(unsigned_halves, by_parts(i, a, b, 16, false))
LANEWISE(signed_word, by_parts(i, a, b, 32, true))
LANEWISE(to_e4m3, narrowed_pair(i, e4m3, a, b))
LANEWISE(to_e5m2, narrowed_pair(i, e5m2, a, b))
LANEWISE(from_e4m3, widened(i, e4m3, a >> 8) << 16 | widened(i, e4m3, a))
LANEWISE(from_e5m2, widened(i, e5m2, a >> 8) << 16 | widened(i, e5m2, a))

/* The packed types have no PtxType, and so stand among the modifiers. */
const Form packed_forms[] = {
    {"vabsdiff4", WORDS, "add", "dsss", byte_distances, COMPUTES},
    {"vabsdiff2", WORDS, "add", "dsss", half_distances, COMPUTES},
    {"add.s16x2", UNTYPED, "", "dss", signed_halves, COMPUTES},
    {"min.s16x2", UNTYPED, "relu", "dss", signed_halves, COMPUTES},
    {"max.s16x2", UNTYPED, "relu", "dss", signed_halves, COMPUTES},
    {"add.u16x2", UNTYPED, "", "dss", unsigned_halves, COMPUTES},
    {"min.u16x2", UNTYPED, "", "dss", unsigned_halves, COMPUTES},
    {"max.u16x2", UNTYPED, "", "dss", unsigned_halves, COMPUTES},
    {"min.relu", TYPE(s32), "", "dss", signed_word, COMPUTES},
    {"max.relu", TYPE(s32), "", "dss", signed_word, COMPUTES},
    {"cvt.rn.satfinite.e4m3x2", TYPE(f32) | TYPE(f16x2), "", "ds?s", to_e4m3, COMPUTES},
    {"cvt.rn.satfinite.e5m2x2", TYPE(f32) | TYPE(f16x2), "", "ds?s", to_e5m2, COMPUTES},
    {"cvt.rn.e4m3x2", TYPE(f16x2), "", "ds", from_e4m3, COMPUTES},
    {"cvt.rn.e5m2x2", TYPE(f16x2), "", "ds", from_e5m2, COMPUTES},
    {0},
};
