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
};

// A GPU converts in one instruction, but that loses the bits of a NaN.
struct lockstep_float16 {
    uint16_t bits;

    lockstep_float16() = default;
    LS_FN lockstep_float16(float x) {
#ifdef __CUDA_ARCH__
        if (x == x) {
            asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
            return;
        }
#endif
        bits = ls_narrow_float16(x);
    }
    LS_FN operator float() const {
#ifdef __CUDA_ARCH__
        float x;
        asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
        return x == x ? x : ls_float_with((bits & 0x8000U) << 16 | 0x7f800000 | bits << 13);
#else
        return ls_widen_float16(bits);
#endif
    }
};

#endif
