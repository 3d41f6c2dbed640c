// One word from the words of all lanes of a warp. Since sm_80 each is a single instruction.
#ifndef LOCKSTEP_PRIMITIVES_WARP_CUH
#define LOCKSTEP_PRIMITIVES_WARP_CUH

#include "lockstep/primitives/launch.cuh"

#include <cub/util_ptx.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// The lane's index, which the compiler will not work out before a loop and then have to spill.
__device__ __forceinline__ int fresh_lane() {
    unsigned lane;
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
    __builtin_assume(lane < LS_WARP);
    return static_cast<int>(lane);
}

// The value of the lane whose number differs from this one's in the bits of `distance`.
template <class T> __device__ __forceinline__ T from_partner(T value, int distance) {
    static_assert(sizeof(T) % sizeof(unsigned) == 0, "whole words");
    unsigned words[sizeof(T) / sizeof(unsigned)];
    memcpy(words, &value, sizeof value);
#pragma unroll
    for (unsigned &word : words) {
        word = __shfl_xor_sync(all_lanes, word, distance);
    }
    memcpy(&value, words, sizeof value);
    return value;
}

// Every lane gets the result of those in its group of `width` that lie a multiple of `from` away.
// Unlike CUB's WarpReduce, a butterfly has no branch in its steps.
template <int from = 1, class T, class Join>
__device__ __forceinline__ T butterfly(T value, const Join &join, int width = LS_WARP) {
#pragma unroll
    for (int distance = from; distance < LS_WARP; distance *= 2) {
        if (distance >= width) {
            break;
        }
        value = join(value, from_partner(value, distance));
    }
    return value;
}

__device__ __forceinline__ unsigned least_in_warp(unsigned value, int width = LS_WARP) {
#if __CUDA_ARCH__ >= 800
    if (width == LS_WARP) {
        return __reduce_min_sync(all_lanes, value);
    }
#endif
    return butterfly(value, lesser<unsigned>, width);
}

__device__ __forceinline__ unsigned greatest_in_warp(unsigned value, int width = LS_WARP) {
#if __CUDA_ARCH__ >= 800
    if (width == LS_WARP) {
        return __reduce_max_sync(all_lanes, value);
    }
#endif
    return butterfly(value, greater<unsigned>, width);
}

__device__ __forceinline__ unsigned bits_in_warp(unsigned bits) {
#if __CUDA_ARCH__ >= 800
    return __reduce_or_sync(all_lanes, bits);
#else
    return butterfly(bits, [](unsigned a, unsigned b) { return a | b; });
#endif
}

__device__ __forceinline__ unsigned sum_in_warp(unsigned value) {
#if __CUDA_ARCH__ >= 800
    return __reduce_add_sync(all_lanes, value);
#else
    return butterfly(value, [](unsigned a, unsigned b) { return a + b; });
#endif
}

// In three parts, which leave room for their carries.
__device__ __forceinline__ uint64_t sum_in_warp(uint64_t value) {
    constexpr int bits = 22;
    uint64_t sum = 0;
#pragma unroll
    for (int shift = 0; shift < 64; shift += bits) {
        sum += uint64_t{sum_in_warp(static_cast<unsigned>(value >> shift) & ((1U << bits) - 1))}
               << shift;
    }
    return sum;
}

// The lanes whose lists are folded by the whole warp, one after another, or by groups of four or
// eight lanes side by side. The other lists stay with their threads.
struct Helped {
    unsigned by_fours = 0, by_eights = 0, by_warp = 0;

    __device__ __forceinline__ Helped(unsigned length, bool is_narrow, unsigned crowded_list) {
        const unsigned crowd = __ballot_sync(all_lanes, length > crowded_list);
        if (crowd == 0) {
            return;
        }
        if (is_crowded(crowd, 2)) {
            form_groups(length, crowd, is_narrow ? narrow_octet_list : wide_octet_list);
        }
        by_warp = __ballot_sync(all_lanes, length > LS_SHORT_LIST) & ~(by_fours | by_eights);
    }
    // Groups that are at work take the shorter lists too, which then need no turn of their own.
    __device__ __forceinline__ void form_groups(unsigned length, unsigned crowd,
                                                unsigned for_eights) {
        const unsigned lists = __ballot_sync(all_lanes, length > 0 && length <= LS_OCTET_LIST);
        const unsigned over_fours = __ballot_sync(all_lanes, length > LS_QUARTET_LIST) & lists;
        const bool has_crowd = is_crowded(crowd & lists, 4);
        if (is_crowded(__ballot_sync(all_lanes, length > for_eights) & lists, 2) ||
            (has_crowd && __popc(over_fours) >= 4)) {
            by_eights = lists;
        } else if (has_crowd) {
            by_fours = lists & ~over_fours;
        }
    }
    // Groups pay only if most of them get a list.
    __device__ __forceinline__ static bool is_crowded(unsigned lanes, int least) {
        return __popc(lanes) >= greater(least, (LS_WARP - __clz(lanes)) / 2);
    }
    __device__ __forceinline__ bool has_me() const {
        return ((by_fours | by_eights | by_warp) >> lane_index() & 1) != 0;
    }
};

// Gives neighbouring lanes to the groups of `width` lanes, until all of `lanes` have had one. Calls
// help(width as a type, the group's lane, whether that is one of `lanes`).
template <int width, class Help>
__device__ __forceinline__ void help_in_groups(unsigned lanes, const Help &help) {
    constexpr int groups = LS_WARP / width;
#pragma unroll 1
    while (lanes != 0) {
        const int first = (31 - __clz(lanes)) & -groups, holder = first + fresh_lane() / width;
        const bool has_list = groups == 1 || (lanes >> holder & 1) != 0;
        lanes &= (1U << first) - 1;
        help(std::integral_constant<int, width>{}, holder, has_list);
    }
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
