// reduce_lists on CUDA.
//
// In the first pass a thread folds a short list, and a group of lanes or the whole warp a medium
// one; in the second, blocks share the long ones. An ordered fold is one chain of joins however
// long its list is, so there a thread keeps medium lists too, and a long list gets a warp.
#ifndef LOCKSTEP_PRIMITIVES_REDUCE_LISTS_CUH
#define LOCKSTEP_PRIMITIVES_REDUCE_LISTS_CUH

#include "lockstep/primitives/chain.cuh"
#include "lockstep/primitives/join.cuh"
#include "lockstep/primitives/tree_sum.cuh"
#include "lockstep/primitives/typical.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Whether an item takes one register, so that a thread can hold more of them.
template <class Op, class = void> constexpr bool is_narrow = sizeof(typename Op::Value) <= 4;
template <class Op>
constexpr bool is_narrow<Op, std::void_t<typename Op::Key>> = sizeof(typename Op::Key) <= 4;

template <class Op>
constexpr int group_loads = is_narrow<Op> ? narrow_group_loads : wide_group_loads;

// The first pass counts in 32 bits, which halves its arithmetic.
constexpr int64_t longest_for_a_warp = INT32_MAX;

// Folds each lane's list, and calls deliver(that lane, value) in any one lane. Holding no value
// while the warp helps other lanes leaves the registers to keep their loads in flight.
template <class Op, class F, class Deliver>
__device__ __forceinline__ void fold_in_warp(const F &f, const typename F::State &state, bool mine,
                                             unsigned length, const Deliver &deliver) {
    constexpr int crowded_list = input_bytes<F> < 8 ? LS_CROWDED_LIST
                                 : has_append<Op>   ? LS_CROWDED_WIDE_BEST
                                                    : LS_CROWDED_WIDE_LIST;
    const Helped helped(length, is_narrow<Op>, crowded_list);
    if (mine && !helped.has_me()) {
        deliver(lane_index(), fold_in_lane<Op>(f, state, length));
    }
    const auto help = [&](auto group, int holder, bool has_list) {
        constexpr int width = decltype(group)::value;
        const auto its_state = cub::ShuffleIndex<LS_WARP>(state, holder, all_lanes);
        const unsigned its_length = __shfl_sync(all_lanes, length, holder);
        const auto part =
            fold_in_group<Op, group_loads<Op>, width>(f, its_state, has_list ? its_length : 0);
        const auto whole = WarpJoin<Op>::of(part, width);
        if (has_list && lane_index() % width == 0) {
            deliver(holder, whole);
        }
    };
    help_in_groups<4>(helped.by_fours, help);
    help_in_groups<8>(helped.by_eights, help);
    help_in_groups<LS_WARP>(helped.by_warp, help);
}

template <class Op, class F, class Sink>
__global__ void __launch_bounds__(LS_BLOCK, (is_light<Op, F> ? blocks_to_fill(LS_BLOCK) : 1))
    fold_lists(const Batches pass, const Queue queue, const Typical typical, const F f,
               const Sink sink) {
    take_turn();
    // Waiting for each list's first item pays only if it often decides. The first list is a sample.
    bool tries_first = false;
    if constexpr (may_settle<Op>) {
        typename F::State sample{};
        tries_first = f.open(0, sample) > 0 && is_settled<Op>(f.item(sample, 0));
    }
#pragma unroll 1
    for (unsigned batch = pass.first_batch(); batch < pass.batches; batch += pass.warps) {
        bool mine = pass.has_list(batch);
        typename F::State state{};
        int64_t length = mine ? f.open(pass.list(batch), state) : 0;
        if (tries_first && length > short_loads && length <= LS_LONG_LIST &&
            is_settled<Op>(f.item(state, 0))) {
            length = 1;
        }
        auto kept = static_cast<unsigned>(length);
        if (Op::ordered ? length > LS_LONG_LIST : __any_sync(all_lanes, length > LS_LONG_LIST)) {
            if (Op::ordered ? enqueue(queue, pass.list(batch), length)
                            : typical.pass_on(queue, f, pass.list(batch), length)) {
                mine = false;
            } else if (length > longest_for_a_warp) {
                // The last resort, for a huge list that finds the queue full.
                sink(pass.list(batch), fold_whole_list<Op, 1>(f, state, length));
                mine = false;
            }
            kept = mine ? kept : 0;
        }
        const auto deliver = [&](int holder, const typename Op::Value &value) {
            sink(int64_t{batch} * pass.lists_per_warp + holder, value);
        };
        if constexpr (!Op::ordered) {
            fold_in_warp<Narrowed<Op>>(f, state, mine, kept, deliver);
        } else if (mine) {
            deliver(lane_index(), fold_strided<Op, short_loads, 1, unsigned>(f, state, 0, kept));
        }
    }
}

// Left to itself the compiler saves registers, and keeps too few loads in flight.
template <class Op, class F, class Sink>
__global__ void __launch_bounds__(LS_BLOCK,
                                  (is_light<Op, F> ? blocks_to_fill(LS_BLOCK) * 3 / 4 : 1))
    fold_queue(const Queue queue, const Typical typical, const F f, const Sink sink,
               typename Op::Value *carries) {
    using Value = typename Op::Value;
    constexpr int loads = is_narrow<Op> ? narrow_long_loads : wide_long_loads;
    const auto warps_part = [&](const typename F::State &state, unsigned length) {
        return WarpJoin<Narrowed<Op>>::of(fold_strided<Narrowed<Op>, loads, LS_WARP, unsigned>(
            f, state, warp_index() * loads * LS_WARP + lane_index(), length, loads * blockDim.x));
    };
    typical.deal<Value>(queue, f, warps_part, [&](int64_t list, const Value *parts) {
        sink(list, join_warps<Op>(parts));
    });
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
        const auto part = fold_strided<Op, loads, LS_WARP, int64_t>(
            f, state, ranks.begin + warp_index() * loads * LS_WARP + lane_index(), ranks.end,
            loads * blockDim.x);
        const auto joined =
            join_blocks<Op>(part, sharers_of(entry, share.span), &entry.workers_done, carries);
        if (joined.whole) {
            sink(entry.list, joined.value);
        }
    }
}

template <class Op, class F, class Sink> auto second_pass(Call &call) {
    if constexpr (is_tree<Op>) {
        return Kernel(call, sum_queue<typename Op::Value, F, Sink>, LS_BLOCK);
    } else if constexpr (Op::ordered) {
        return Kernel(call, chain_queue<Op, F, Sink>, LS_LISTS_BLOCK,
                      chain_room<Op> * sizeof(typename Op::Value));
    } else {
        return Kernel(call, fold_queue<Op, F, Sink>, LS_BLOCK);
    }
}

template <class Op, class F, class Sink>
void fold_queued(Call &call, const Queue &queue, const Typical &typical, const F &f,
                 const Sink &sink) {
    if (!call.ok()) {
        return;
    }
    Temporaries temporaries(call);
    const auto kernel = second_pass<Op, F, Sink>(call);
    if constexpr (is_tree<Op>) {
        auto *sums =
            temporaries.take<typename Op::Value>(unit_sums(kernel.resident, queue.capacity));
        kernel.launch_early(call, kernel.resident, queue, typical, f, sink, sums);
    } else if constexpr (Op::ordered) {
        kernel.launch_early(call, lesser(queue.capacity, kernel.resident), queue, kernel.resident,
                            f, sink);
    } else {
        auto *carries = temporaries.take<typename Op::Value>(carries_per_worker * kernel.resident);
        kernel.launch_early(call, kernel.resident, queue, typical, f, sink, carries);
    }
}

template <class Op, class F, class Sink> auto first_pass(Call &call, int lists_per_warp) {
    if constexpr (is_tree<Op>) {
        return Kernel(call, sum_lists<typename Op::Value, F, Sink>, LS_LISTS_BLOCK);
    } else {
        // Warps with few lists may have next to no work, and then starting blocks takes longest.
        Kernel kernel(call, fold_lists<Op, F, Sink>, LS_BLOCK);
        kernel.limit_threads(lists_per_warp <= few_lists_per_warp ? LS_BLOCK : LS_LISTS_BLOCK);
        return kernel;
    }
}

} // namespace detail

template <class Op, class F, class Sink>
void reduce_lists(Call &call, int64_t lists, const F &f, const Sink &sink) {
    using namespace detail;
    if (!call.ok() || lists <= 0) {
        return;
    }
    Temporaries temporaries(call);
    const int per_warp = Op::ordered && !is_tree<Op> ? LS_WARP : spread_lists(call, lists);
    const auto first = first_pass<Op, F, Sink>(call, per_warp);
    const Batches pass = plan_batches(call, first, lists, per_warp);
    const Queue queue = make_queue(call, temporaries, lists);
    const Typical typical = plan_typical(call, first, second_pass<Op, F, Sink>(call), lists,
                                         is_narrow<Op>, is_tree<Op>);
    first.launch_early(call, pass.blocks, pass, queue, typical, f, sink);
    fold_queued<Op>(call, queue, typical, f, sink);
}

} // namespace LS_BACK_END
} // namespace ls

#endif
