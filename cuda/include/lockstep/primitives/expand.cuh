// expand on CUDA. In both passes neighbouring threads take neighbouring elements, whatever the
// lengths of the lists, so that stores coalesce.
#ifndef LOCKSTEP_PRIMITIVES_EXPAND_CUH
#define LOCKSTEP_PRIMITIVES_EXPAND_CUH

#include "lockstep/primitives/queue.cuh"
#include "lockstep/primitives/running.cuh"
#include "lockstep/primitives/updating.cuh"
#include "lockstep/primitives/warp.cuh"

#include <cub/warp/warp_scan.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

template <class F, class State = const typename F::State &>
using HeldByItem = std::conditional_t<has_amounts<F>, HeldBy<F, State, int64_t, int64_t>,
                                      HeldBy<F, State, int64_t>>;

// The rows whose stores are held, so that their loads are issued together.
template <class Stores>
constexpr int expand_rows = Stores::holding.loads || Stores::holding.updates
                                ? items_to_hold<Stores>(expand_bytes, expand_least_rows,
                                                        expand_most_rows)
                                : 1;
template <> inline constexpr int expand_rows<void> = 1;

// How many lanes to leave idle before this element, so that each row's stores fill whole sectors.
template <class F>
__device__ __forceinline__ int lanes_before(const F &f, const typename F::State &state,
                                            int64_t rank) {
    int place = -1;
    if constexpr (!std::is_void_v<HeldByItem<F>> && !has_amounts<F>) {
        f.ls_hold(state, rank).each(PlaceInSector{place});
    }
    return greater(place, 0);
}

struct WarpOffsets {
    int start; // of this lane's length
    int total;
};

__device__ __forceinline__ WarpOffsets lay_end_to_end(int length) {
    using Scan = cub::WarpScan<int>;
    __shared__ Scan::TempStorage storage[LS_BLOCK / LS_WARP];
    WarpOffsets offsets;
    Scan(storage[warp_index()]).ExclusiveSum(length, offsets.start, offsets.total);
    return offsets;
}

// The open lists of a warp that have any elements, in shared memory.
template <class F> struct alignas(16) OpenLists {
    typename F::State states[LS_WARP];
    int starts[LS_WARP];
    Marks<F> marks;
};

template <class F> constexpr int open_list_bytes = (sizeof(OpenLists<F>) + LS_WARP - 1) / LS_WARP;

// Visits the elements of each lane's list. The lists are laid end to end, in rows of one element
// for each lane, which finds its list by counting the heads up to its place. `in_block` says that
// the block has opened its updates.
template <bool in_block = false, class F>
__device__ __forceinline__ void visit_in_warp(const F &f, OpenLists<F> &open,
                                              const typename F::State &state, int length) {
    // With its list's marks at hand, no element needs anything of the rows before.
    const bool has_marks = counts_by_ones<F> && __all_sync(all_lanes, length <= LS_WARP);
    [[maybe_unused]] unsigned marks = 0;
    if constexpr (counts_by_ones<F>) {
        marks = marks_of(f, state, has_marks ? length : 0);
        length = skips_unmarked<F> && has_marks ? __popc(marks) : length;
    }
    const WarpOffsets offsets = lay_end_to_end(length);
    const int start = offsets.start, total = offsets.total;
    const unsigned up_to_me = all_lanes >> (LS_WARP - 1 - lane_index());
    const int slot = __popc(__ballot_sync(all_lanes, length > 0) & up_to_me) - 1;
    if (length > 0) {
        open.states[slot] = state;
        open.starts[slot] = start;
        if constexpr (counts_by_ones<F>) {
            open.marks.note(slot, start, marks);
        }
    }
    __syncwarp();

    const int idle = uniform(total > 0 ? lanes_before(f, open.states[0], 0) : 0);
    const unsigned head = length > 0 && start > 0 ? 1U << (start + idle) % LS_WARP : 0;
    const int head_row = (start + idle) & -LS_WARP;
    int passed = 0; // the slot that the row before ended in
    const auto holder_in = [&](int row) {
        const unsigned heads = bits_in_warp(row == head_row ? head : 0);
        const int holder = passed + __popc(heads & up_to_me);
        passed += __popc(heads);
        return holder;
    };
    constexpr int rows =
        lesser(expand_rows<HeldByItem<F>>, has_amounts<F> ? expand_least_rows : expand_most_rows);
    [[maybe_unused]] Running running = {0};
#pragma unroll 1
    for (int row = 0; row < total + idle; row += rows * LS_WARP) {
        // Past either end this takes that end's item again, because a branch would make each load
        // wait for the one before.
        const int position = row + lane_index() - idle;
        const auto is_inside = [&](int i) {
            return static_cast<unsigned>(position + i * LS_WARP) < static_cast<unsigned>(total);
        };
        const typename F::State *states[rows];
        unsigned ranks[rows];
        [[maybe_unused]] int64_t sums[rows];
#pragma unroll
        for (int i = 0; i < rows; i++) {
            const int holder = holder_in(row + i * LS_WARP);
            const int nearest =
                lesser(i == 0 ? greater(position, 0) : position + i * LS_WARP, total - 1);
            states[i] = &open.states[holder];
            ranks[i] = (rows == 1 && !has_amounts<F> ? position : nearest) - open.starts[holder];
            if (has_marks) {
                sums[i] = open.marks.take(holder, nearest, ranks[i]);
            }
        }
        if constexpr (has_amounts<F>) {
            if (!has_marks) {
                sum_rows(running, f, states, ranks, total - 1 - position, sums);
            }
        }
        if constexpr (rows == 1) {
            if (is_inside(0)) {
                visit_item(f, *states[0], ranks[0], sums[0]);
            }
        } else {
            HeldByItem<F> stores[rows];
#pragma unroll
            for (int i = 0; i < rows; i++) {
                if constexpr (has_amounts<F>) {
                    stores[i] = f.ls_hold(*states[i], ranks[i], sums[i]);
                } else {
                    stores[i] = f.ls_hold(*states[i], ranks[i]);
                }
            }
            __syncwarp();
#pragma unroll
            for (int i = 0; i < rows; i++) {
                if (is_inside(i)) {
                    in_block ? make_in_block(stores[i]) : make_stores(stores[i]);
                }
            }
        }
    }
    __syncwarp();
}

// For a whole warp, with one list.
template <class F>
__device__ __forceinline__ void visit_together(const F &f, const typename F::State &state,
                                               int64_t length) {
    if constexpr (has_amounts<F>) {
        visit_running<1>(f, state, {0, length}, 0);
    } else {
#pragma unroll 1
        for (int64_t rank = lane_index(); rank < length; rank += LS_WARP) {
            f.item(state, rank);
        }
    }
}

// Visits the elements of the lists that the lanes have opened, or queues them. The block has opened
// its updates.
template <class F>
__device__ __forceinline__ void expand_in_warp(const F &f, OpenLists<F> &open, const Queue &queue,
                                               int64_t list, const typename F::State &state,
                                               int64_t length, int64_t first) {
    const bool is_long = length > LS_LONG_LIST;
    const bool queue_is_full = is_long && !enqueue(queue, list, length, first);
#pragma unroll 1
    for (unsigned rest = __ballot_sync(all_lanes, queue_is_full); rest != 0; rest &= rest - 1) {
        const int holder = __ffs(rest) - 1;
        visit_together(f, cub::ShuffleIndex<LS_WARP>(state, holder, all_lanes),
                       __shfl_sync(all_lanes, length, holder));
    }
    visit_in_warp<true>(f, open, state, is_long ? 0 : static_cast<int>(length));
}

template <class F>
__global__ void __launch_bounds__(LS_LISTS_BLOCK)
    expand_lists(const Batches pass, const Queue queue, const F f) {
    take_turn();
    OpenLists<F> &open = shared_memory<OpenLists<F>>()[warp_index()];
    open_updates<HeldByItem<F>>();
#pragma unroll 1
    for (unsigned batch = pass.first_batch(); batch < pass.batches; batch += pass.warps) {
        const int64_t list = pass.list(batch);
        typename F::State state{};
        const int64_t length = pass.has_list(batch) ? f.open(list, state) : 0;
        expand_in_warp(f, open, queue, list, state, length, 0);
    }
    close_updates<HeldByItem<F>>();
}

// For a whole block, with some elements of one list.
template <class F>
__device__ __forceinline__ void visit_piece(const F &f, const typename F::State &state,
                                            Ranks ranks) {
    constexpr int rows = expand_rows < HeldByItem < F >>> 1 ? expand_most_rows : 1;
    int64_t rank = ranks.begin + threadIdx.x - lanes_before(f, state, ranks.begin);
    rank += rank < ranks.begin ? blockDim.x : 0;
    __syncthreads(); // all have looked at the first item, which may load what it stores
    if constexpr (rows > 1) {
#pragma unroll 1
        for (; rank + (rows - 1) * blockDim.x < ranks.end; rank += rows * blockDim.x) {
            HeldByItem<F> stores[rows];
#pragma unroll
            for (int i = 0; i < rows; i++) {
                stores[i] = f.ls_hold(state, rank + i * blockDim.x);
            }
#pragma unroll
            for (const auto &each : stores) {
                make_in_block(each);
            }
        }
    }
#pragma unroll 1
    for (; rank < ranks.end; rank += blockDim.x) {
        if constexpr (has_updates<HeldByItem<F>>) {
            make_in_block(f.ls_hold(state, rank));
        } else {
            f.item(state, rank);
        }
    }
}

template <class F>
__global__ void __launch_bounds__(LS_BLOCK) expand_queue(const Queue queue, const F f) {
    const int queued = take_queue(queue);
    if (queued == 0) {
        return;
    }
    open_updates<HeldByItem<F>>();
    Share share = share_of(queue.lists, queued, blockIdx.x, gridDim.x);
#pragma unroll 1
    while (share.begin < share.end) {
        const QueuedList &entry = queue.lists[share.slot];
        typename F::State state;
        const Ranks ranks =
            take_piece(share, entry, open_at(f, entry.list, state, entry.first), LS_CHUNK);
        if (ranks.begin < ranks.end) {
            visit_piece(f, state, ranks);
        }
    }
    close_updates<HeldByItem<F>>();
}

template <class F> void expand_queued(Call &call, const Queue &queue, const F &f) {
    if constexpr (has_amounts<F>) {
        run_queued_sums(call, queue, f);
    } else {
        const Kernel kernel(call, expand_queue<F>, LS_BLOCK);
        kernel.launch_early(call, kernel.resident, queue, f);
    }
}

} // namespace detail

template <class F> void expand(Call &call, int64_t lists, const F &f) {
    using namespace detail;
    if (!call.ok() || lists <= 0) {
        return;
    }
    Temporaries temporaries(call);
    const auto kernel = with_grid_for<HeldByItem<F>>(
        Kernel(call, expand_lists<F>, LS_LISTS_BLOCK, open_list_bytes<F>));
    const Batches pass = plan_batches(call, kernel, lists, spread_lists(call, lists));
    const Queue queue = make_queue(call, temporaries, lists);
    kernel.launch_early(call, pass.blocks, pass, queue, f);
    expand_queued(call, queue, f);
}

} // namespace LS_BACK_END
} // namespace ls

#endif
