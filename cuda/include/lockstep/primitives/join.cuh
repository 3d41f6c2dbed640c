// Joining the values of an unordered fold: within a thread, a warp, a block and a set of blocks.
#ifndef LOCKSTEP_PRIMITIVES_JOIN_CUH
#define LOCKSTEP_PRIMITIVES_JOIN_CUH

#include "lockstep/folds.cuh"
#include "lockstep/primitives/held.h"
#include "lockstep/primitives/warp.cuh"

#include <cub/util_type.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Folds `loads` items that lie `stride` apart, from `begin` and then from every `step` after it, up
// to `end`. Each step's loads are issued before any is used.
template <class Op, int loads, int stride, class Rank, class F>
__device__ __forceinline__ typename Op::Value
fold_strided(const F &f, const typename F::State &state, Rank begin, Rank end,
             Rank step = loads * stride) {
    typename Op::Value value = Op::identity(), items[loads];
    Rank rank = begin;
#pragma unroll 1
    for (; rank + (loads - 1) * stride < end && !is_settled<Op>(value); rank += step) {
#pragma unroll
        for (int i = 0; i < loads; i++) {
            items[i] = f.item(state, int64_t{rank} + i * stride);
        }
#pragma unroll
        for (int i = 0; i < loads; i++) {
            value = append<Op>(value, items[i]);
        }
    }
    // Less than a step is left. Past the end this takes the last item again, because a branch would
    // make each load wait for the one before.
#pragma unroll 1
    for (; rank < end && !is_settled<Op>(value); rank += last_loads * stride) {
#pragma unroll
        for (int i = 0; i < last_loads; i++) {
            items[i] = f.item(state, i == 0 ? rank : lesser<Rank>(rank + i * stride, end - 1));
        }
#pragma unroll
        for (int i = 0; i < last_loads; i++) {
            const bool counts = has_append<Op> || i == 0 || rank + i * stride < end;
            value = append<Op>(value, counts ? items[i] : Op::identity());
        }
    }
    return value;
}

// The same for a group of `width` lanes and one list, in steps that its lanes take together.
template <class Op, int loads, int width, class F>
__device__ __forceinline__ typename Op::Value
fold_in_group(const F &f, const typename F::State &state, int length) {
    typename Op::Value value = Op::identity(), items[loads];
    const int column = lane_index() % width;
    int left = length;
    const auto step = [&](bool is_whole) {
        const int64_t rank = static_cast<unsigned>(length - left + column);
#pragma unroll
        for (int i = 0; i < loads; i++) {
            const bool counts = is_whole || i == 0 || i * width < left - column;
            items[i] = counts ? f.item(state, rank + i * width) : Op::identity();
        }
#pragma unroll
        for (int i = 0; i < loads; i++) {
            value = append<Op>(value, items[i]);
        }
        left -= loads * width;
    };
    // Under a condition, an item that does more than load may wait for the one before. A Best has
    // no registers to spare for this second loop.
#pragma unroll 1
    while (width == LS_WARP && !has_append<Op> && left >= loads * width && !is_settled<Op>(value)) {
        step(true);
    }
#pragma unroll 1
    while (left > column && !(width == LS_WARP && is_settled<Op>(value))) {
        step(false);
    }
    return value;
}

// For a lane with a short list of its own. All lanes load their first items in the same step, which
// fetches most of what the later steps need.
template <class Op, class F>
__device__ __forceinline__ typename Op::Value
fold_in_lane(const F &f, const typename F::State &state, unsigned length) {
    typename Op::Value value = Op::identity(), items[short_loads];
    const auto step = [&](unsigned rank) {
#pragma unroll
        for (unsigned i = 0; i < short_loads; i++) {
            const bool counts = i == 0 || i < length - rank;
            items[i] = counts ? f.item(state, int64_t{rank} + i) : Op::identity();
        }
#pragma unroll
        for (const auto &item : items) {
            value = append<Op>(value, item);
        }
    };
    if (length > 0) {
        step(0);
    }
#pragma unroll 1
    for (unsigned rank = short_loads; rank < length; rank += short_loads) {
        step(rank);
    }
    return value;
}

template <class Op, int unrolled, class F>
__device__ __forceinline__ typename Op::Value
fold_whole_list(const F &f, const typename F::State &state, int64_t length) {
    typename Op::Value value = Op::identity();
#pragma unroll unrolled
    for (int64_t rank = 0; rank < length; rank++) {
        value = append<Op>(value, f.item(state, rank));
    }
    return value;
}

// Every lane gets the value of its group of `width` lanes.
template <class Op> struct WarpJoin {
    using Value = typename Op::Value;
    __device__ __forceinline__ static Value of(Value value, int width = LS_WARP) {
        return butterfly(
            value, [](Value a, Value b) { return Op::join(a, b); }, width);
    }
};

// Narrows the lanes down word by word, to the best key and then its earliest rank. The only NaN
// that appending lets through is one that leads.
template <class Op> struct WarpJoin<NarrowedOp<Op>> {
    using Value = typename Op::Value;
    using Merit = Bits<typename Value::Key>;
    __device__ __forceinline__ static Value of(Value value, int width = LS_WARP) {
        const Merit ascending = ascending_bits(value.key);
        const Merit merit = is_nan(value.key)     ? ~Merit{0}
                            : Op::is_better(1, 0) ? ascending
                                                  : ~ascending;
        bool is_best = true;
#pragma unroll
        for (int shift = 8 * sizeof merit - 32; shift >= 0; shift -= 32) {
            const auto word = static_cast<unsigned>(merit >> shift);
            is_best &= word == greatest_in_warp(is_best ? word : 0, width);
        }
        const unsigned mine = is_best ? static_cast<unsigned>(value.rank) : UINT32_MAX;
        const unsigned earliest = least_in_warp(mine, width);
        // Equal keys may differ in their bits, as the two zeros do.
        const unsigned group = all_lanes >> (LS_WARP - width) << (lane_index() & -width);
        const int winner = 31 - __clz(__ballot_sync(all_lanes, mine == earliest) & group);
        return Op::narrowed({earliest, __shfl_sync(all_lanes, value.key, winner)});
    }
};

// Of a value for each warp of the block.
template <class Op>
__device__ __forceinline__ typename Op::Value join_warps(const typename Op::Value *of_warp) {
    typename Op::Value value = of_warp[0];
#pragma unroll 1
    for (int warp = 1; warp < warps_in_block(); warp++) {
        value = Op::join(value, of_warp[warp]);
    }
    return value;
}

template <class Value> struct Joined {
    Value value;
    bool whole; // true in one thread of one block, whose value is the whole fold
};

// Joins the values of all threads in the blocks that share a fold. Each block leaves its carry, and
// the last to arrive joins them and zeroes `*arrived` again.
template <class Op>
__device__ __noinline__ Joined<typename Op::Value>
join_blocks(typename Op::Value value, Sharers sharers, unsigned long long *arrived,
            typename Op::Value *carries) {
    using Value = typename Op::Value;
    __shared__ cub::Uninitialized<Value[LS_BLOCK / LS_WARP]> storage;
    Value *of_warp = storage.Alias();
    constexpr int loads = sizeof(Value) <= 16 ? carry_loads : 1;

#pragma unroll 1
    for (bool whole = sharers.count == 1;; whole = true) {
        value = WarpJoin<Op>::of(value);
        if (lane_index() == 0) {
            of_warp[warp_index()] = value;
        }
        __syncthreads();
        bool last = false;
        if (threadIdx.x == 0) {
            value = join_warps<Op>(of_warp);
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
        for (int i = threadIdx.x; i < sharers.count; i += loads * blockDim.x) {
            Value some[loads];
#pragma unroll
            for (int k = 0; k < loads; k++) {
                const int sharer = i + k * static_cast<int>(blockDim.x);
                some[k] = sharer < sharers.count
                              ? carries[carry_slot(sharers, sharers.first + sharer)]
                              : Op::identity();
            }
#pragma unroll
            for (const Value &carry : some) {
                value = Op::join(value, carry);
            }
        }
    }
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
