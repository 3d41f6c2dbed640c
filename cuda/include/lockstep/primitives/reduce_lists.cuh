// reduce_lists on CUDA.
//
// In the first pass a thread folds a short list and the whole warp a medium one; in the second,
// blocks share the long ones. An ordered fold is one chain of joins however long its list is, so
// there a thread keeps medium lists too, and a long list gets a warp that loads ahead of the chain.
#ifndef LOCKSTEP_PRIMITIVES_REDUCE_LISTS_CUH
#define LOCKSTEP_PRIMITIVES_REDUCE_LISTS_CUH

#include "lockstep/primitives/join.cuh"
#include "lockstep/primitives/queue.cuh"
#include "lockstep/primitives/tree_sum.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// How many loads a thread has in flight, in a short, a medium and a long list.
constexpr int short_loads = 4;
constexpr int medium_loads = 5;
constexpr int long_loads = 6;

// The first pass counts in 32 bits, which halves its arithmetic.
constexpr int64_t longest_for_a_warp = INT32_MAX;

// Folds each lane's list, and calls deliver(value) in that lane. Holding no value while the warp
// helps other lanes leaves the registers to keep their loads in flight.
template <class Op, class F, class Deliver>
__device__ __forceinline__ void fold_in_warp(const F &f, const typename F::State &state,
                                             unsigned length, const Deliver &deliver) {
    unsigned helped = lanes_to_help(length);
    if ((helped >> lane_index() & 1) == 0) {
        deliver(fold_strided<Op, short_loads, 1, unsigned>(f, state, 0, length));
    }
#pragma unroll 1
    while (helped != 0) {
        const int holder = 31 - __clz(helped);
        helped ^= 1U << holder;
        const auto whole = WarpJoin<Op>::of(fold_strided<Op, medium_loads, LS_WARP, unsigned>(
            f, cub::ShuffleIndex<LS_WARP>(state, holder, all_lanes), lane_index(),
            __shfl_sync(all_lanes, length, holder)));
        if (lane_index() == holder) {
            deliver(whole);
        }
    }
}

template <class Op, class F, class Sink>
__global__ void __launch_bounds__(LS_LISTS_BLOCK,
                                  (is_light<Op, F> ? blocks_to_fill(LS_LISTS_BLOCK) : 1))
    fold_lists(const Batches pass, const Queue queue, const F f, const Sink sink) {
#pragma unroll 1
    for (unsigned batch = pass.first_batch(); batch < pass.batches; batch += pass.warps) {
        bool mine = pass.has_list(batch);
        typename F::State state{};
        const int64_t length = mine ? f.open(pass.list(batch), state) : 0;
        if (length > LS_LONG_LIST) {
            mine = !enqueue(queue, pass.list(batch), length);
            if (mine && length > longest_for_a_warp) {
                // The last resort, for a huge list that finds the queue full.
                sink(pass.list(batch), fold_whole_list<Op, 1>(f, state, length));
                mine = false;
            }
        }
        const unsigned kept = mine ? static_cast<unsigned>(length) : 0;
        const auto deliver = [&](const typename Op::Value &value) {
            if (mine) {
                sink(pass.list(batch), value);
            }
        };
        if constexpr (Op::ordered) {
            deliver(fold_strided<Op, short_loads, 1, unsigned>(f, state, 0, kept));
        } else {
            fold_in_warp<Narrowed<Op>>(f, state, kept, deliver);
        }
    }
}

template <class Op, class F, class Sink>
__global__ void __launch_bounds__(LS_BLOCK)
    fold_queue(const Queue queue, const F f, const Sink sink, typename Op::Value *carries) {
    const int queued = take_queue(queue);
    if (queued == 0) {
        return;
    }
    Share share = share_of(queue.lists, queued, blockIdx.x, gridDim.x);
#pragma unroll 1
    while (share.begin < share.end) {
        QueuedList &entry = queue.lists[share.slot];
        typename F::State state;
        const Ranks ranks = take_piece(share, entry, f.open(entry.list, state), LS_CHUNK);
        const auto part = fold_strided<Op, long_loads, LS_WARP, int64_t>(
            f, state, ranks.begin + warp_index() * long_loads * LS_WARP + lane_index(), ranks.end,
            long_loads * blockDim.x);
        const auto joined =
            join_blocks<Op>(part, sharers_of(entry, share.span), &entry.workers_done, carries);
        if (joined.whole) {
            sink(entry.list, joined.value);
        }
    }
}

// Folds one list, which is not empty, from left to right. Lane 0 joins a tile from shared memory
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

template <class Op, class F, class Sink>
__global__ void __launch_bounds__(LS_LISTS_BLOCK)
    chain_queue(const Queue queue, const F f, const Sink sink) {
    auto *tile = shared_memory<typename Op::Value>() + warp_index() * LS_ORDERED_TILE;
    const int queued = take_queue(queue);
    // Consecutive lists go to different blocks, so that a few of them spread over the device.
#pragma unroll 1
    for (int slot = warp_index() * gridDim.x + blockIdx.x; slot < queued;
         slot += warps_in_block() * gridDim.x) {
        const int64_t list = queue.lists[slot].list;
        typename F::State state;
        const int64_t length = f.open(list, state);
        const auto value = fold_chain<Op>(f, state, length, tile);
        if (lane_index() == 0) {
            sink(list, value);
        }
    }
}

template <class Op, class F, class Sink>
void fold_in_two_passes(Call &call, int64_t lists, const F &f, const Sink &sink) {
    Temporaries temporaries(call);
    const Kernel first(call, fold_lists<Op, F, Sink>, LS_LISTS_BLOCK);
    const Batches pass =
        plan_batches(call, first, lists, Op::ordered ? LS_WARP : spread_lists(call, lists));
    const Queue queue = make_queue(call, temporaries, lists);
    first.launch(call, pass.blocks, pass, queue, f, sink);
    if constexpr (Op::ordered) {
        const Kernel second(call, chain_queue<Op, F, Sink>, LS_LISTS_BLOCK,
                            LS_ORDERED_TILE / LS_WARP * sizeof(typename Op::Value));
        second.launch(call, lesser<int64_t>(lists, second.resident), queue, f, sink);
    } else {
        const Kernel second(call, fold_queue<Op, F, Sink>, LS_BLOCK);
        auto *carries = temporaries.take<typename Op::Value>(carries_per_worker * second.resident);
        second.launch(call, second.resident, queue, f, sink, carries);
    }
}

} // namespace detail

template <class Op, class F, class Sink>
void reduce_lists(Call &call, int64_t lists, const F &f, const Sink &sink) {
    if (!call.ok() || lists <= 0) {
        return;
    }
    if constexpr (detail::is_tree<Op>) {
        detail::sum_in_tree<typename Op::Value>(call, lists, f, sink);
    } else {
        detail::fold_in_two_passes<Op>(call, lists, f, sink);
    }
}

} // namespace LS_BACK_END
} // namespace ls

#endif
