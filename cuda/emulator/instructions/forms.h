/* The table of instructions. Each file of this folder has the rows for what it implements. */
#ifndef LOCKSTEP_CUDA_EMULATOR_INSTRUCTIONS_FORMS_H
#define LOCKSTEP_CUDA_EMULATOR_INSTRUCTIONS_FORMS_H

#include <string.h>

#include "cuda/emulator/machine/machine.h"

/* The first row that fits an opcode is taken. `shape` has a letter for each operand: d is a
 * destination, s a source, a an address, l a label and c the rest of a call. A capital may be a
 * list. What follows a `?` may be left out. */
typedef struct Form {
    const char *name;     /* with the modifiers that it must have */
    uint64_t types;       /* one of which it names first */
    const char *optional; /* the other modifiers that it may have */
    const char *shape;
    Run *run;
    Role role;
} Form;

#define TYPE(name) (1U << PTX_##name)
enum {
    UNTYPED = TYPE(none),
    BITS = TYPE(b8) | TYPE(b16) | TYPE(b32) | TYPE(b64),
    INTEGERS = BITS | TYPE(u8) | TYPE(u16) | TYPE(u32) | TYPE(u64) | TYPE(s8) | TYPE(s16) |
               TYPE(s32) | TYPE(s64),
    WORDS = TYPE(b32) | TYPE(u32) | TYPE(s32),
    HALVES = TYPE(f16) | TYPE(bf16) | TYPE(f16x2) | TYPE(bf16x2),
    FLOATS = HALVES | TYPE(f32) | TYPE(f64),
    DATA = INTEGERS | FLOATS
};

extern const Form integer_forms[], bit_forms[], float_forms[], conversion_forms[], access_forms[],
    collective_forms[], barrier_forms[], control_forms[], packed_forms[];

/* Fills in what the opcode alone decides. NULL if no row fits. */
const Form *match_form(const char *opcode, Instruction *instruction);

/* What the decoder puts in by itself. */
Run run_refusal, run_special, run_parameter, run_pack, run_unpack, run_branch, run_move;
void check_load(Warp *warp, const Instruction *load, int element, unsigned lane);
/* -1 if there is no such special register. */
int special_register(const char *name);
/* False if the function is none of the device runtime's. */
bool call_builtin(Warp *warp, Instruction *call, unsigned lane);

/* Defines the instruction whose lanes each get `expression`, of the sources a, b, c and d and of
 * the instruction `i`. */
#define LANEWISE(name, expression)                                                                 \
    static inline uint64_t name##_lane(const Instruction *i, uint64_t a, uint64_t b, uint64_t c,   \
                                       uint64_t d) {                                               \
        (void)i, (void)a, (void)b, (void)c, (void)d;                                               \
        return (uint64_t)(expression);                                                             \
    }                                                                                              \
    static void name(Warp *warp, Instruction *instruction, Lanes lanes) {                          \
        for_lanes(warp, instruction, lanes, name##_lane);                                          \
    }

typedef uint64_t LaneFunction(const Instruction *, uint64_t, uint64_t, uint64_t, uint64_t);

static inline __attribute__((always_inline)) void
for_lanes(Warp *warp, const Instruction *restrict i, Lanes lanes, LaneFunction *function) {
    const uint64_t *a = source(warp, i, 0), *b = source(warp, i, 1), *c = source(warp, i, 2),
                   *d = source(warp, i, 3);
    uint64_t *out = warp->rows[i->out[0]];
    if (lanes == ALL_LANES) {
        for (int lane = 0; lane < WARP_LANES; lane++)
            out[lane] = function(i, a[lane], b[lane], c[lane], d[lane]);
    } else {
        EACH_LANE(lane, lanes)
        out[lane] = function(i, a[lane], b[lane], c[lane], d[lane]);
    }
}

static inline int64_t signed_bits(uint64_t value, unsigned bits) {
    return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

/* All 64 bits of a value of that type. */
static inline uint64_t extended(PtxType type, uint64_t value) {
    return type.is_signed ? (uint64_t)signed_bits(value, type.bits) : value & low_bits(type.bits);
}

/* A number that is in the same order as the value. */
static inline uint64_t rank_of(PtxType type, uint64_t value) {
    return value << (64 - type.bits) ^ (uint64_t)type.is_signed << 63;
}

/* numbers.c: floats of any type, but one at a time, as doubles. */
PtxType element_of(PtxType type);
double float_value(PtxType type, uint64_t bits, bool flushes);
uint64_t float_bits(PtxType type, double value, Rounding rounding);
/* Rounds, and applies the instruction's .ftz, .sat, .relu and .satfinite. */
uint64_t float_result(const Instruction *instruction, PtxType type, double value);
/* a + b rounded to odd, which a narrower type can round again as if it were exact. */
double odd_sum(double a, double b);
/* For atom, red and redux. `b` is only for cas. */
uint64_t join_values(const Instruction *instruction, uint64_t old, uint64_t a, uint64_t b,
                     bool is_global);

static inline float as_float(uint64_t bits) {
    float value;
    memcpy(&value, &(uint32_t){(uint32_t)bits}, sizeof value);
    return value;
}

static inline double as_double(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t of_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline uint64_t of_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#endif
