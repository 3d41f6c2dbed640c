// Joining the values of an unordered fold: within a thread, a warp, a block and a set of blocks.
#ifndef LOCKSTEP_PRIMITIVES_JOIN_CUH
#define LOCKSTEP_PRIMITIVES_JOIN_CUH

#include "lockstep/primitives/launch.cuh"

#include <cub/warp/warp_reduce.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

constexpr int loads_in_flight = 4;

// Joins the items at begin, begin + stride ... before end onto `value`, from left to right. A step
// past the end repeats an item and drops it, because a branch would make each load wait for the
// last.
template <class Op, int stride, class Rank, class F>
__device__ __forceinline__ typename Op::Value fold_strided(typename Op::Value value, const F &f,
                                                           const typename F::State &state,
                                                           Rank begin, Rank end) {
    constexpr int step = loads_in_flight * stride;
#pragma unroll 1
    for (Rank rank = begin; rank < end; rank += step) {
        const int left = static_cast<int>(lesser<Rank>(end - rank, step));
        typename Op::Value items[loads_in_flight];
#pragma unroll
        for (int i = 0; i < loads_in_flight; i++) {
            items[i] = f.item(state, rank + (i * stride < left ? i * stride : 0));
        }
#pragma unroll
        for (int i = 0; i < loads_in_flight; i++) {
            value = Op::join(value, i == 0 || i * stride < left ? items[i] : Op::identity());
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
    return Reduce(storage[threadIdx.x / LS_WARP]).Reduce(value, Join<Op>());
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
    constexpr int warps = LS_BLOCK / LS_WARP;
    __shared__ cub::Uninitialized<Value[warps]> storage;
    Value *of_warp = storage.Alias();

#pragma unroll 1
    for (bool whole = sharers.count == 1;; whole = true) {
        value = join_warp<Op>(value);
        if (threadIdx.x % LS_WARP == 0) {
            of_warp[threadIdx.x / LS_WARP] = value;
        }
        __syncthreads();
        bool last = false;
        if (threadIdx.x == 0) {
#pragma unroll 1
            for (int warp = 1; warp < warps; warp++) {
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
        for (int i = threadIdx.x; i < sharers.count; i += LS_BLOCK) {
            value = Op::join(value, carries[carry_slot(sharers, sharers.first + i)]);
        }
    }
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
