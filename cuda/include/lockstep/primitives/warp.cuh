// One word from the words of all lanes of a warp. Since sm_80 each is a single instruction.
#ifndef LOCKSTEP_PRIMITIVES_WARP_CUH
#define LOCKSTEP_PRIMITIVES_WARP_CUH

#include "lockstep/primitives/launch.cuh"

#include <cub/util_ptx.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Every lane gets the result. Unlike CUB's WarpReduce, a butterfly has no branch in its steps.
template <class T, class Join> __device__ __forceinline__ T butterfly(T value, const Join &join) {
#pragma unroll
    for (int distance = 1; distance < LS_WARP; distance *= 2) {
        value = join(value, cub::ShuffleIndex<LS_WARP>(value, lane_index() ^ distance, all_lanes));
    }
    return value;
}

__device__ __forceinline__ unsigned least_in_warp(unsigned value) {
#if __CUDA_ARCH__ >= 800
    return __reduce_min_sync(all_lanes, value);
#else
    return butterfly(value, lesser<unsigned>);
#endif
}

__device__ __forceinline__ unsigned greatest_in_warp(unsigned value) {
#if __CUDA_ARCH__ >= 800
    return __reduce_max_sync(all_lanes, value);
#else
    return butterfly(value, greater<unsigned>);
#endif
}

__device__ __forceinline__ unsigned bits_in_warp(unsigned bits) {
#if __CUDA_ARCH__ >= 800
    return __reduce_or_sync(all_lanes, bits);
#else
    return butterfly(bits, [](unsigned a, unsigned b) { return a | b; });
#endif
}

// The lanes whose lists the whole warp folds. It takes them one after another, which for many lists
// that barely fill it is slower than leaving them with their threads.
template <class Length> __device__ __forceinline__ unsigned lanes_to_help(Length length) {
    const unsigned medium = __ballot_sync(all_lanes, length > LS_SHORT_LIST);
    if (__popc(medium) < LS_WARP / 4) {
        return medium;
    }
    const unsigned longer = __ballot_sync(all_lanes, length > LS_CROWDED_LIST);
    return __popc(medium & ~longer) < LS_WARP / 4 ? medium : longer;
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
