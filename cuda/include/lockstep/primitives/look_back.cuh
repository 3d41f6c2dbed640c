// How a tile of a scan learns the sum of the tiles before it, in the same pass: decoupled
// look-back. CUB's has no room beside a 64-bit sum for saying that the scan has stopped.
#ifndef LOCKSTEP_PRIMITIVES_LOOK_BACK_CUH
#define LOCKSTEP_PRIMITIVES_LOOK_BACK_CUH

#include "lockstep/primitives/launch.cuh"

#include <cub/warp/warp_reduce.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

enum class Known : unsigned {
    nothing,
    own_sum,
    running_sum, // of this tile and all before it
    stopped      // in this tile or before it
};

struct TileReport {
    Known known;
    uint64_t sum;
};

// A report in device memory, where zeros mean nothing. Only 8 bytes are sure to arrive together, so
// each word has half of the sum and its own copy of `known`. It has a memory sector to itself.
struct alignas(32) TileStatus {
    uint64_t low, high;

    __device__ __forceinline__ void post(TileReport report) {
        const uint64_t known = uint64_t{static_cast<unsigned>(report.known)} << 32;
        asm volatile("st.relaxed.gpu.v2.u64 [%0], {%1, %2};" ::"l"(this),
                     "l"(known | (report.sum & UINT32_MAX)), "l"(known | report.sum >> 32)
                     : "memory");
    }
    __device__ __forceinline__ TileReport read() const {
        uint64_t a, b;
        asm volatile("ld.relaxed.gpu.v2.u64 {%0, %1}, [%2];"
                     : "=l"(a), "=l"(b)
                     : "l"(this)
                     : "memory");
        return {a >> 32 == b >> 32 ? static_cast<Known>(a >> 32) : Known::nothing,
                b << 32 | (a & UINT32_MAX)};
    }
};

// For a whole warp: the running sum before this block's tile, or word of a stop. Blocks start in
// the order of their numbers, so those that it waits for are running.
__device__ __forceinline__ TileReport look_back(const TileStatus *statuses) {
    __nanosleep(first_pause);
    uint64_t sum = 0;
    Known nearest = Known::own_sum;
#pragma unroll 1
    for (int tile = static_cast<int>(blockIdx.x) - 1 - lane_index(); nearest == Known::own_sum;
         tile -= LS_WARP) {
        TileReport report = tile >= 0 ? statuses[tile].read() : TileReport{Known::running_sum, 0};
        while (__any_sync(all_lanes, report.known == Known::nothing)) {
            __nanosleep(later_pause);
            if (report.known == Known::nothing) {
                report = statuses[tile].read();
            }
        }
        const unsigned ends = __ballot_sync(all_lanes, report.known != Known::own_sum);
        const int last = ends != 0 ? __ffs(ends) - 1 : LS_WARP - 1;
        sum += lane_index() <= last ? report.sum : 0;
        nearest =
            static_cast<Known>(__shfl_sync(all_lanes, static_cast<unsigned>(report.known), last));
    }
    __shared__ cub::WarpReduce<uint64_t>::TempStorage storage;
    return {nearest, __shfl_sync(all_lanes, cub::WarpReduce<uint64_t>(storage).Sum(sum), 0)};
}

// For a whole warp: tells later tiles about this one, and returns what precedes it.
__device__ __forceinline__ TileReport exchange_reports(TileStatus *statuses, uint64_t in_tile,
                                                       bool stops) {
    const bool posts = lane_index() == 0 && blockIdx.x + 1 < gridDim.x;
    if (posts) {
        statuses[blockIdx.x].post({stops ? Known::stopped : Known::own_sum, in_tile});
    }
    const TileReport before =
        blockIdx.x > 0 ? look_back(statuses) : TileReport{Known::running_sum, 0};
    if (posts && !stops) {
        statuses[blockIdx.x].post({before.known, before.sum + in_tile});
    }
    return before;
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
