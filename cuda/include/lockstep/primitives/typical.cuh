// Long lists that are many and alike need no queue, whose claims would wait on each other. The
// first pass of a fold keeps the shorter of them, and the blocks of the second take the rest whole.
#ifndef LOCKSTEP_PRIMITIVES_TYPICAL_CUH
#define LOCKSTEP_PRIMITIVES_TYPICAL_CUH

#include "lockstep/primitives/queue.cuh"

#include <cub/util_type.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

struct Typical {
    int64_t lists; // 0 if they are too few to keep the device busy that way
    int kept;      // the longest that stays with its warp
    int batch;     // lists that a block takes at once

    // For a whole warp: the greatest typical length, or 0. Every warp takes the same sample.
    template <class F> __device__ __forceinline__ unsigned limit(const F &f) const {
        if (lists == 0) {
            return 0;
        }
        // Evenly spaced lists might fall in step with some period of the lengths.
        const unsigned lane = fresh_lane();
        const uint64_t fraction = uint64_t{lane << 27 | (lane + 1) * 0x9e3779b9 >> 5} << 32;
        typename F::State state{};
        const int64_t length = f.open(static_cast<int64_t>(__umul64hi(fraction, lists)), state);
        const bool is_long = length > LS_LONG_LIST && length <= INT32_MAX / typical_range;
        const unsigned least = least_in_warp(is_long ? static_cast<unsigned>(length) : UINT32_MAX);
        return __popc(__ballot_sync(all_lanes, is_long)) >= LS_WARP / 4 ? least * typical_range : 0;
    }

    // For a whole warp of the first pass: whether the second is to fold this lane's list.
    template <class F>
    __device__ __forceinline__ bool pass_on(const Queue &queue, const F &f, int64_t list,
                                            int64_t length) const {
        if (!__any_sync(all_lanes, length > LS_LONG_LIST)) {
            return false;
        }
        return length <= limit(f) ? length > kept
                                  : length > LS_LONG_LIST && enqueue(queue, list, length);
    }

    // For a whole block of the second pass, which need not have waited for the first. Each warp
    // gives its part(state, length) of a list, and then one thread calls finish(list, the parts).
    template <class Value, class F, class Part, class Finish>
    __device__ __forceinline__ void deal(const Queue &queue, const F &f, const Part &part,
                                         const Finish &finish) const {
        // Batches take two sets of places by turns, which saves each a second barrier.
        __shared__ cub::Uninitialized<Value[2][typical_batch][LS_BLOCK / LS_WARP]> storage;
        __shared__ int64_t next[2];
        const unsigned most = limit(f);
        int64_t first = most > 0 ? int64_t{blockIdx.x} * batch : lists;
#pragma unroll 1
        for (int turn = 0; first < lists; turn ^= 1) {
            const unsigned long long dealt =
                threadIdx.x == 0 ? atomicAdd(&queue.counters->dealt, batch) : 0;
            auto &parts = storage.Alias()[turn];
            typename F::State state{};
            const int64_t list = first + lane_index();
            const int64_t own = lane_index() < batch && list < lists ? f.open(list, state) : 0;
            const bool is_left = own > kept && own <= most;
#pragma unroll 1
            for (unsigned rest = __ballot_sync(all_lanes, is_left); rest != 0; rest &= rest - 1) {
                const int holder = __ffs(rest) - 1;
                const Value value =
                    part(cub::ShuffleIndex<LS_WARP>(state, holder, all_lanes),
                         __shfl_sync(all_lanes, static_cast<unsigned>(own), holder));
                if (lane_index() == 0) {
                    parts[holder][warp_index()] = value;
                }
            }
            if (threadIdx.x == 0) {
                next[turn] = int64_t{gridDim.x} * batch + static_cast<int64_t>(dealt);
            }
            __syncthreads();
            if (is_left && warp_index() + 1 == warps_in_block()) {
                finish(list, parts[lane_index()]);
            }
            first = next[turn];
        }
    }
};

Typical plan_typical(Call &call, const Fit &first, const Fit &second, int64_t lists,
                     bool is_narrow);

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
