// Joining the values of an unordered fold: within a thread, a warp, a block and a set of blocks.
#ifndef LOCKSTEP_PRIMITIVES_JOIN_CUH
#define LOCKSTEP_PRIMITIVES_JOIN_CUH

#include "lockstep/folds.cuh"
#include "lockstep/primitives/launch.cuh"

#include <cub/warp/warp_reduce.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

constexpr bool x_clamp = false;
// Folds `loads` items that lie `stride` apart, from `begin` and then from every `step` after it, up
// to `end`. Each step's loads are issued before any is used.
template <class Op, int loads, int stride, class Rank, class F>
__device__ __forceinline__ typename Op::Value
fold_strided(typename Op::Value value, const F &f, const typename F::State &state, Rank begin,
             Rank end, int step = loads * stride) {
#pragma unroll 1
    for (Rank rank = begin; rank < end; rank += step) {
        __builtin_assume(rank >= 0);
        const int left = static_cast<int>(lesser<Rank>(end - rank, loads * stride));
        typename Op::Value items[loads];
#pragma unroll
        for (int i = 0; i < loads; i++) {
            if constexpr (x_clamp) {
                items[i] = f.item(state, rank + (i * stride < left ? i * stride : 0));
                items[i] = i == 0 || i * stride < left ? items[i] : Op::identity();
            } else {
                items[i] = i == 0 || i * stride < left ? f.item(state, int64_t{rank} + i * stride)
                                                       : Op::identity();
            }
        }
#pragma unroll
        for (int i = 0; i < loads; i++) {
            value = append<Op>(value, items[i]);
        }
    }
    return value;
}

template <class Op> struct Join {
    using Value = typename Op::Value;
    __device__ __forceinline__ Value operator()(const Value &a, const Value &b) const {
        return Op::join(a, b);
    }
};

// The result is in lane 0.
template <class Op>
__device__ __forceinline__ typename Op::Value join_warp(typename Op::Value value) {
    using Reduce = cub::WarpReduce<typename Op::Value>;
    __shared__ typename Reduce::TempStorage storage[LS_BLOCK / LS_WARP];
    return Reduce(storage[warp_index()]).Reduce(value, Join<Op>());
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
