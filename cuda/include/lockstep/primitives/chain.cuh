// The second pass of a fold from left to right, on CUDA. Each long list gets a warp, and a very
// long one of a sum gets a block.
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

// Where a block shares a list, what each warp tells the later ones in the three steps of a round.
template <class T> struct Handover {
    unsigned last_bit_after[2];
    T last, shift;
    unsigned off;
};

// Adds each thread's run to `sum`, one thread after another, but most often in two rounds.
//
// Every thread adds its run to a guess at the sum before it. Where each ends with the next one's
// guess, these were the very additions of the plain loop. Otherwise the later guesses move by the
// differences, which is exact while the sum keeps its exponent. Ties round by the last bit, so a
// thread tries both. Each round puts at least one more guess right.
template <bool is_shared, class T, int rows>
__device__ __forceinline__ T add_runs(T sum, const T (&run)[rows]) {
    __shared__ Handover<T> from[LS_LISTS_BLOCK / LS_WARP];
    const auto bits = bit_cast<Bits<T>, T>;
    const int lane = lane_index(), me = is_shared ? warp_index() : 0;
    const bool hands_over = is_shared && lane == LS_WARP - 1;
#pragma unroll 1
    for (T guess = sum;;) {
        const T even = bit_cast<T>(bits(guess) & ~Bits<T>{1}), odd = bit_cast<T>(bits(guess) | 1);
        T after_even = even, after_odd = odd;
#pragma unroll
        for (const T x : run) {
            after_even += x;
            after_odd += x;
        }
        const bool after_0 = bits(after_even) & 1, after_1 = bits(after_odd) & 1;
        if (is_shared) {
            const bool from_0 = last_bit_before(0, after_0, after_1),
                       from_1 = last_bit_before(1, after_0, after_1);
            if (hands_over) {
                from[me].last_bit_after[0] = from_0 ? after_1 : after_0;
                from[me].last_bit_after[1] = from_1 ? after_1 : after_0;
            }
            __syncthreads();
        }
        unsigned first = bits(sum) & 1;
#pragma unroll 1
        for (int warp = 0; warp < me; warp++) {
            first = from[warp].last_bit_after[first];
        }
        const bool is_odd = last_bit_before(first, after_0, after_1);
        guess = is_odd ? odd : even;

        const T after = is_odd ? after_odd : after_even;
        T before = __shfl_up_sync(all_lanes, after, 1);
        if (hands_over) {
            from[me].last = after;
        }
        if (is_shared) {
            __syncthreads();
        }
        before = lane > 0 ? before : me > 0 ? from[me - 1].last : guess;
        const bool is_off = bits(before) != bits(guess);
        const unsigned off = __ballot_sync(all_lanes, is_off);
        if (!is_shared && off == 0) {
            return __shfl_sync(all_lanes, after, LS_WARP - 1);
        }

        T shift = is_off ? before - guess : 0;
#pragma unroll
        for (int distance = 1; distance < LS_WARP; distance *= 2) {
            const T earlier = __shfl_up_sync(all_lanes, shift, distance);
            shift += lane >= distance ? earlier : 0;
        }
        if (hands_over) {
            from[me].shift = shift;
            from[me].off = off;
        }
        if (is_shared && !__syncthreads_or(is_off)) {
            return from[warps_in_block() - 1].last;
        }
        unsigned off_earlier = off & ((1U << lane) - 1);
#pragma unroll 1
        for (int warp = 0; warp < me; warp++) {
            shift += from[warp].shift;
            off_earlier |= from[warp].off;
        }
        guess = off_earlier != 0 ? guess + shift : before;
    }
}

template <class T> constexpr int summed_run = chain_run_bytes / sizeof(T);
static_assert((chain_run_bytes & (chain_run_bytes - 1)) == 0, "a step is a power of two");

template <class Op, class T = typename Op::Value>
constexpr bool is_sum = std::is_same_v<Op, Sum<T>> || std::is_same_v<Op, SignedSum<T>>;

// The same as fold_chain, for a sum. Adding the identity past the end changes nothing.
template <class Op, bool is_shared, class T, class F>
__device__ __forceinline__ T sum_chain(const F &f, const typename F::State &state, int64_t length,
                                       T *tile) {
    constexpr int rows = summed_run<T>;
    const int lane = lane_index();
    const auto put = [&](int i, T x) {
        const unsigned at = i * LS_WARP + lane;
        tile[at + at / rows] = x;
    };
    // The first step is the one that is not whole.
    const int step = (is_shared ? warps_in_block() : 1) * rows * LS_WARP;
    const int own = (is_shared ? warp_index() : 0) * rows * LS_WARP + lane;
    const int head = static_cast<int>(length & (step - 1));
#pragma unroll 16
    for (int i = 0; i < rows; i++) {
        put(i, own + i * LS_WARP < head ? f.item(state, own + i * LS_WARP) : Op::identity());
    }
    T sum = Op::identity();
#pragma unroll 1
    for (int64_t first = head;; first += step) {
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
                ahead[i] = f.item(state, first + own + i * LS_WARP);
            }
        }
        sum = add_runs<is_shared>(sum, run);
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
template <class Op>
constexpr int chain_room =
    is_sum<Op> ? summed_run<typename Op::Value> + 1 : LS_ORDERED_TILE / LS_WARP;

template <class Op, class F, class Sink>
__global__ void __launch_bounds__(LS_LISTS_BLOCK)
    chain_queue(const Queue queue, int resident, const F f, const Sink sink) {
    auto *tile = shared_memory<typename Op::Value>() + warp_index() * LS_WARP * chain_room<Op>;
    const int queued = take_queue(queue);
    using Value = typename Op::Value;
    if (queued == 0) {
        return;
    }
    // A block ends a list sooner, but does more work. That pays for one that would hold up the
    // rest.
    const int64_t most_alone = greater(chunks_for(LS_SHARED_CHAIN, LS_CHUNK, LS_LIST_OVERHEAD),
                                       queue.lists[queued - 1].end / resident);
    const auto gets_block = [&](int slot) {
        return is_sum<Op> && queue.lists[slot].end - queue.lists[slot].begin > most_alone;
    };
    if constexpr (is_sum<Op>) {
#pragma unroll 1
        for (int first = blockIdx.x; first < queued; first += LS_WARP * gridDim.x) {
            const int own = first + lane_index() * gridDim.x;
#pragma unroll 1
            for (unsigned rest = __ballot_sync(all_lanes, own < queued && gets_block(own));
                 rest != 0; rest &= rest - 1) {
                const int64_t list = queue.lists[first + (__ffs(rest) - 1) * gridDim.x].list;
                typename F::State state;
                const Value sum = sum_chain<Op, true>(f, state, uniform(f.open(list, state)), tile);
                if (threadIdx.x == 0) {
                    sink(list, sum);
                }
            }
        }
    }
    // Consecutive lists go to different blocks, so that a few of them spread over the device.
#pragma unroll 1
    for (int slot = uniform(warp_index()) * gridDim.x + blockIdx.x; slot < queued;
         slot += warps_in_block() * gridDim.x) {
        if (uniform(gets_block(slot))) {
            continue;
        }
        const int64_t list = queue.lists[slot].list;
        typename F::State state;
        const int64_t length = uniform(f.open(list, state));
        Value value;
        if constexpr (is_sum<Op>) {
            value = sum_chain<Op, false>(f, state, length, tile);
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
