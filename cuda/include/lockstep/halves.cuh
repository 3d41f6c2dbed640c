// float16 and bfloat16 elements. They turn into a float when read and round one when written, so
// the templates that move elements need not know them. Callers see the same bits as a uint16_t.
#ifndef LOCKSTEP_HALVES_CUH
#define LOCKSTEP_HALVES_CUH

#include "lockstep/halves.h"
#include "lockstep/primitives/base.h"

struct lockstep_bfloat16 {
    uint16_t bits;

    lockstep_bfloat16() = default;
    LS_FN lockstep_bfloat16(float x) : bits(ls_narrow_bfloat16(x)) {}
    LS_FN operator float() const {
        return ls_widen_bfloat16(bits);
    }
    // The same as from `x` with its NaN settled, but sooner.
    LS_FN static lockstep_bfloat16 of_unsettled(float x) {
        lockstep_bfloat16 half;
#if __CUDA_ARCH__ >= 800
        asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(half.bits) : "f"(x));
#else
        half = x;
#endif
        half.bits = x == x ? half.bits : 0x7fc0;
        return half;
    }
};

// A GPU narrows in one instruction, but that loses the bits of a NaN. Nothing here branches.
struct lockstep_float16 {
    uint16_t bits;

    lockstep_float16() = default;
    LS_FN lockstep_float16(float x) {
#ifdef __CUDA_ARCH__
        uint16_t number;
        asm("cvt.rn.f16.f32 %0, %1;" : "=h"(number) : "f"(x));
        const uint32_t wide = ls_bits_in(x), fraction = wide >> 13 & 0x3ff;
        bits = x == x ? number : (wide >> 16 & 0xfc00) | (fraction != 0 ? fraction : 0x200);
#else
        bits = ls_narrow_float16(x);
#endif
    }
    LS_FN operator float() const {
#ifdef __CUDA_ARCH__
        // Unlike asm, this can be shared by two reads of one element.
        const uint32_t size = (bits & 0x7fffU) << 13;
        const uint32_t wide =
            size < 0x7c00 << 13 ? ls_bits_in(ls_float_with(size) * 0x1p112F) : size | 0x7f800000;
        return ls_float_with((bits & 0x8000U) << 16 | wide);
#else
        return ls_widen_float16(bits);
#endif
    }
    LS_FN static lockstep_float16 of_unsettled(float x) {
        lockstep_float16 half;
#ifdef __CUDA_ARCH__
        asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half.bits) : "f"(x));
#else
        half = x;
#endif
        half.bits = x == x ? half.bits : 0x7e00;
        return half;
    }
};

#endif
