// Joining the values of an unordered fold: within a thread, a warp, a block and a set of blocks.
#ifndef LOCKSTEP_PRIMITIVES_JOIN_CUH
#define LOCKSTEP_PRIMITIVES_JOIN_CUH

#include "lockstep/folds.cuh"
#include "lockstep/primitives/launch.cuh"

#include <cub/util_ptx.cuh>
#include <cub/util_type.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Folds `loads` items that lie `stride` apart, from `begin` and then from every `step` after it, up
// to `end`. Past the end it takes the last item again, because a branch would make each load wait
// for the one before.
template <class Op, int loads, int stride, class Rank, class F>
__device__ __forceinline__ typename Op::Value
fold_strided(typename Op::Value value, const F &f, const typename F::State &state, Rank begin,
             Rank end, Rank step = loads * stride) {
#pragma unroll 1
    for (Rank rank = begin; rank < end; rank += step) {
        typename Op::Value items[loads];
#pragma unroll
        for (int i = 0; i < loads; i++) {
            items[i] = f.item(state, i == 0 ? rank : lesser<Rank>(rank + i * stride, end - 1));
        }
#pragma unroll
        for (int i = 0; i < loads; i++) {
            const bool counts = has_append<Op> || i == 0 || rank + i * stride < end;
            value = append<Op>(value, counts ? items[i] : Op::identity());
        }
    }
    return value;
}

// The same for consecutive ranks from 0. Whole steps, which need no bounds, cost half as much.
template <class Op, int loads, class F>
__device__ __forceinline__ typename Op::Value
fold_in_thread(const F &f, const typename F::State &state, unsigned length) {
    typename Op::Value value = Op::identity();
    unsigned rank = 0;
#pragma unroll 1
    for (; rank + loads <= length; rank += loads) {
        typename Op::Value items[loads];
#pragma unroll
        for (int i = 0; i < loads; i++) {
            items[i] = f.item(state, int64_t{rank} + i);
        }
#pragma unroll
        for (int i = 0; i < loads; i++) {
            value = append<Op>(value, items[i]);
        }
    }
    return fold_strided<Op, 3, 1, unsigned>(value, f, state, rank, length);
}

// Every lane gets the result. Unlike CUB's WarpReduce, a butterfly has no branch in its steps.
template <class Op>
__device__ __forceinline__ typename Op::Value join_warp(typename Op::Value value) {
#pragma unroll
    for (int distance = 1; distance < LS_WARP; distance *= 2) {
        value =
            Op::join(value, cub::ShuffleIndex<LS_WARP>(value, lane_index() ^ distance, all_lanes));
    }
    return value;
}

template <class Value> struct Settled {
    Value value;
    bool whole; // true in one thread of one block, whose value is the whole fold
};

// Joins the values of all threads in the blocks that share a fold. Each block leaves its carry, and
// the last to arrive joins them and zeroes `*arrived` again.
template <class Op>
__device__ __noinline__ Settled<typename Op::Value>
settle(typename Op::Value value, Sharers sharers, unsigned long long *arrived,
       typename Op::Value *carries) {
    using Value = typename Op::Value;
    __shared__ cub::Uninitialized<Value[LS_BLOCK / LS_WARP]> storage;
    Value *of_warp = storage.Alias();

#pragma unroll 1
    for (bool whole = sharers.count == 1;; whole = true) {
        value = join_warp<Op>(value);
        if (lane_index() == 0) {
            of_warp[warp_index()] = value;
        }
        __syncthreads();
        bool last = false;
        if (threadIdx.x == 0) {
#pragma unroll 1
            for (int warp = 1; warp < warps_in_block(); warp++) {
                value = Op::join(value, of_warp[warp]);
            }
            if (!whole) {
                carries[carry_slot(sharers, blockIdx.x)] = value;
                __threadfence();
                last = static_cast<int>(atomicAdd(arrived, 1)) == sharers.count - 1;
                __threadfence();
            }
        }
        if (!__syncthreads_or(last)) {
            return {value, whole && threadIdx.x == 0};
        }
        if (threadIdx.x == 0) {
            *arrived = 0;
        }
        value = Op::identity();
#pragma unroll 1
        for (int i = threadIdx.x; i < sharers.count; i += blockDim.x) {
            value = Op::join(value, carries[carry_slot(sharers, sharers.first + i)]);
        }
    }
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
