// The second pass of a fold from left to right, on CUDA. Each long list gets a warp.
#ifndef LOCKSTEP_PRIMITIVES_CHAIN_CUH
#define LOCKSTEP_PRIMITIVES_CHAIN_CUH

#include "lockstep/folds.cuh"
#include "lockstep/primitives/queue.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Lane 0 joins a tile from shared memory
// while the warp's loads for the next tile are in flight.
template <class Op, class F>
__device__ __forceinline__ typename Op::Value fold_chain(const F &f, const typename F::State &state,
                                                         int64_t length, typename Op::Value *tile) {
    constexpr int per_lane = LS_ORDERED_TILE / LS_WARP;
    const int lane = lane_index();
    typename Op::Value value = Op::identity();
    int ready = 0;
#pragma unroll 1
    for (int64_t rank = 0; rank < length || ready > 0; rank += LS_ORDERED_TILE) {
        typename Op::Value ahead[per_lane];
#pragma unroll
        for (int i = 0; i < per_lane; i++) {
            ahead[i] = f.item(state, lesser(rank + i * LS_WARP + lane, length - 1));
        }
        if (lane == 0) {
#pragma unroll 16
            for (int i = 0; i < ready; i++) {
                value = Op::join(value, tile[i]);
            }
        }
        __syncwarp();
#pragma unroll
        for (int i = 0; i < per_lane; i++) {
            tile[i * LS_WARP + lane] = ahead[i];
        }
        __syncwarp();
        ready = static_cast<int>(lesser<int64_t>(length - rank, LS_ORDERED_TILE));
    }
    return value;
}

// The last bit of the sum before this lane, if the sum before lane 0 ends in `first`, and each lane
// turns one that ends in 0 or 1 into one that ends in `after_0` or `after_1`.
__device__ __forceinline__ unsigned last_bit_before(unsigned first, bool after_0, bool after_1) {
    const unsigned earlier = (1U << lane_index()) - 1;
    const unsigned flips = __ballot_sync(all_lanes, after_0) & earlier;
    const unsigned resets = __ballot_sync(all_lanes, after_0 == after_1) & earlier;
    return (resets != 0 ? __popc(flips >> (31 - __clz(resets))) : first + __popc(flips)) & 1;
}

// Adds each lane's run to `sum`, one lane after another, but most often in two rounds.
//
// Every lane adds its run to a guess at the sum before it. Where each ends with the next one's
// guess, these were the very additions of the plain loop. Otherwise the later guesses move by the
// differences, which is exact while the sum keeps its exponent. Ties round by the last bit, so a
// lane tries both. Each round puts at least one more guess right.
template <class T, int rows> __device__ __forceinline__ T add_runs(T sum, const T (&run)[rows]) {
    const auto bits = bit_cast<Bits<T>, T>;
    const int lane = lane_index();
#pragma unroll 1
    for (T guess = sum;;) {
        const T even = bit_cast<T>(bits(guess) & ~Bits<T>{1}), odd = bit_cast<T>(bits(guess) | 1);
        T after_even = even, after_odd = odd;
#pragma unroll
        for (const T x : run) {
            after_even += x;
            after_odd += x;
        }
        const bool is_odd =
            last_bit_before(bits(sum) & 1, bits(after_even) & 1, bits(after_odd) & 1);
        guess = is_odd ? odd : even;
        const T after = is_odd ? after_odd : after_even;
        const T before = __shfl_up_sync(all_lanes, after, 1);
        const bool is_off = lane > 0 && bits(before) != bits(guess);
        const unsigned off = __ballot_sync(all_lanes, is_off);
        if (off == 0) {
            return __shfl_sync(all_lanes, after, LS_WARP - 1);
        }
        T shift = is_off ? before - guess : 0;
#pragma unroll
        for (int distance = 1; distance < LS_WARP; distance *= 2) {
            const T earlier = __shfl_up_sync(all_lanes, shift, distance);
            shift += lane >= distance ? earlier : 0;
        }
        const int first_off = __ffs(off) - 1;
        guess = lane < first_off ? guess : lane == first_off ? before : guess + shift;
    }
}

template <class T> constexpr int summed_run = chain_run_bytes / sizeof(T);

// The same as fold_chain, for a sum. It never is -0, so the zeros past the end change nothing.
template <class T, class F>
__device__ __forceinline__ T sum_chain(const F &f, const typename F::State &state, int64_t length,
                                       T *tile) {
    constexpr int rows = summed_run<T>;
    const int lane = lane_index();
    const auto put = [&](int i, T x) {
        const unsigned at = i * LS_WARP + lane;
        tile[at + at / rows] = x;
    };
    // The first tile is the one that is not whole.
    const int head = static_cast<int>(length % (rows * LS_WARP));
#pragma unroll 4
    for (int i = 0; i < rows; i++) {
        put(i, i * LS_WARP + lane < head ? f.item(state, i * LS_WARP + lane) : 0);
    }
    T sum = 0;
#pragma unroll 1
    for (int64_t first = head;; first += rows * LS_WARP) {
        T run[rows], ahead[rows];
        __syncwarp();
#pragma unroll
        for (int i = 0; i < rows; i++) {
            run[i] = tile[lane * (rows + 1) + i];
        }
        __syncwarp();
        if (first < length) {
#pragma unroll
            for (int i = 0; i < rows; i++) {
                ahead[i] = f.item(state, first + lane + i * LS_WARP);
            }
        }
        sum = add_runs(sum, run);
        if (first >= length) {
            return sum;
        }
#pragma unroll
        for (int i = 0; i < rows; i++) {
            put(i, ahead[i]);
        }
    }
}

// The values that a lane has room for in shared memory.
template <class Op> constexpr int chain_room = LS_ORDERED_TILE / LS_WARP;
template <class T> constexpr int chain_room<Sum<T>> = summed_run<T> + 1;

template <class Op, class F, class Sink>
__global__ void __launch_bounds__(LS_LISTS_BLOCK)
    chain_queue(const Queue queue, const F f, const Sink sink) {
    auto *tile = shared_memory<typename Op::Value>() + warp_index() * LS_WARP * chain_room<Op>;
    const int queued = take_queue(queue);
    // Consecutive lists go to different blocks, so that a few of them spread over the device.
#pragma unroll 1
    for (int slot = uniform(warp_index()) * gridDim.x + blockIdx.x; slot < queued;
         slot += warps_in_block() * gridDim.x) {
        const int64_t list = queue.lists[slot].list;
        typename F::State state;
        const int64_t length = uniform(f.open(list, state));
        typename Op::Value value;
        if constexpr (std::is_same_v<Op, Sum<typename Op::Value>>) {
            value = sum_chain(f, state, length, tile);
        } else {
            value = fold_chain<Op>(f, state, length, tile);
        }
        if (lane_index() == 0) {
            sink(list, value);
        }
    }
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
