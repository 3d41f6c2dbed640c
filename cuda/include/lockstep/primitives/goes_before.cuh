// The comparison of a stable sort, for places that are found by counting.
#ifndef LOCKSTEP_PRIMITIVES_GOES_BEFORE_CUH
#define LOCKSTEP_PRIMITIVES_GOES_BEFORE_CUH

#include "lockstep/primitives/base.h"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// 1 if `a` goes before `b`, or else 0. Their numbers break a tie.
__device__ __forceinline__ int goes_before(uint64_t a, unsigned a_number, uint64_t b,
                                           unsigned b_number) {
    // The borrow of one 96-bit subtraction takes fewer instructions than three comparisons.
    int borrow;
    asm("{ .reg .u32 a0, a1, b0, b1, x; mov.b64 {a0, a1}, %1; mov.b64 {b0, b1}, %3;"
        "sub.cc.u32 x, %2, %4; subc.cc.u32 x, a0, b0; subc.cc.u32 x, a1, b1; subc.u32 %0, 0, 0; }"
        : "=r"(borrow)
        : "l"(a), "r"(a_number), "l"(b), "r"(b_number));
    return -borrow;
}

__device__ __forceinline__ int goes_before(uint32_t a, unsigned a_number, uint32_t b,
                                           unsigned b_number) {
    return (uint64_t{a} << 32 | a_number) < (uint64_t{b} << 32 | b_number);
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
