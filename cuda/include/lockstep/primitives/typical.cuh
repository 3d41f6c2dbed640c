// Long lists that are many and alike need no queue, whose claims would wait on each other. Either
// the warps of a fold's first pass keep them, or the blocks of its second take them whole.
#ifndef LOCKSTEP_PRIMITIVES_TYPICAL_CUH
#define LOCKSTEP_PRIMITIVES_TYPICAL_CUH

#include "lockstep/primitives/queue.cuh"

#include <cub/util_type.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

struct Typical {
    int64_t lists; // 0 if they are too few to keep the device busy that way
    int batch;     // lists that a block takes at once
    int kept; // warps keep them unless many are longer than this; 0 if they are too few for that
    bool must_be_even; // they are too few to even out each other

    struct Verdict {
        unsigned longest; // that is typical, or 0
        bool go_to_blocks;
    };

    // For a whole warp. Every warp takes the same sample.
    template <class F> __device__ __forceinline__ Verdict judge(const F &f) const {
        if (lists == 0) {
            return {0, false};
        }
        // Evenly spaced lists might fall in step with some period of the lengths.
        const unsigned lane = fresh_lane();
        const uint64_t fraction = uint64_t{lane << 27 | (lane + 1) * 0x9e3779b9 >> 5} << 32;
        typename F::State state{};
        const int64_t length = f.open(static_cast<int64_t>(__umul64hi(fraction, lists)), state);
        const bool is_long = length > LS_LONG_LIST && length <= INT32_MAX / typical_range;
        const unsigned least = least_in_warp(is_long ? static_cast<unsigned>(length) : UINT32_MAX);
        if (must_be_even) {
            const unsigned longest = least + least / 8;
            const bool are_even = __all_sync(all_lanes, is_long && length <= longest);
            return {are_even ? longest : 0, are_even};
        }
        const int long_ones = __popc(__ballot_sync(all_lanes, is_long));
        const int longer_ones = __popc(__ballot_sync(all_lanes, is_long && length > kept));
        if (long_ones < (kept > 0 ? LS_WARP / 8 : LS_WARP / 4)) {
            return {0, false};
        }
        // Where some are not long, the first pass has work anyway.
        const bool go_to_blocks =
            kept == 0 || longer_ones > LS_WARP / (long_ones < LS_WARP ? 2 : 4);
        return {(go_to_blocks ? least : lesser<unsigned>(least, kept)) * typical_range,
                go_to_blocks};
    }

    // For a whole warp of the first pass: whether the second is to fold this lane's list.
    template <class F>
    __device__ __forceinline__ bool pass_on(const Queue &queue, const F &f, int64_t list,
                                            int64_t length) const {
        if (!__any_sync(all_lanes, length > LS_LONG_LIST)) {
            return false;
        }
        const Verdict verdict = judge(f);
        return length > LS_LONG_LIST &&
               (length <= verdict.longest ? verdict.go_to_blocks : enqueue(queue, list, length));
    }

    // For a whole block of the second pass, which need not have waited for the first. Each warp
    // gives its part(state, length) of a list, and then one thread calls finish(list, the parts).
    template <class Value, class F, class Part, class Finish>
    __device__ __forceinline__ void deal(const Queue &queue, const F &f, const Part &part,
                                         const Finish &finish) const {
        // Batches take two sets of places by turns, which saves each a second barrier.
        __shared__ cub::Uninitialized<Value[2][typical_batch][LS_BLOCK / LS_WARP]> storage;
        __shared__ int64_t next[2];
        const Verdict verdict = judge(f);
        int64_t first = verdict.go_to_blocks ? int64_t{blockIdx.x} * batch : lists;
#pragma unroll 1
        for (int turn = 0; first < lists; turn ^= 1) {
            const unsigned long long dealt =
                threadIdx.x == 0 ? atomicAdd(&queue.counters->dealt, batch) : 0;
            auto &parts = storage.Alias()[turn];
            typename F::State state{};
            const int64_t list = first + lane_index();
            const int64_t own = lane_index() < batch && list < lists ? f.open(list, state) : 0;
            const bool is_left = own > LS_LONG_LIST && own <= verdict.longest;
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

Typical plan_typical(Call &call, const Fit &first, const Fit &second, int64_t lists, bool is_narrow,
                     bool is_tree);

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
