// sort_short on CUDA, and its first pass. A warp goes through a span of lists, and sorts as many at
// once as its lanes have rows for. The sorted lists never leave shared memory.
#ifndef LOCKSTEP_PRIMITIVES_SORT_SHORT_CUH
#define LOCKSTEP_PRIMITIVES_SORT_SHORT_CUH

#include "lockstep/primitives/expand.cuh"
#include "lockstep/primitives/sort_blocks.cuh"
#include "lockstep/primitives/sort_thread.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// A warp's shared memory. Each array has gaps that keep the lists off each other's memory banks.
template <class Entry, class F> struct SortingWarp {
    static constexpr int stride = LS_SORT_ROW + 1;
    static constexpr int room_size = (Entry::key_bits > 16 ? LS_WARP : 1) * stride;
    static constexpr bool may_be_bare = Entry::may_be_key && Entry::key_bits <= 32;
    using Value = typename Entry::Value;
    union {
        struct {
            typename Entry::Key keys[room_size];
            uint16_t ranks[room_size];
        } room;
        uint4 rows[LS_WARP * (sizeof(Row<Value>) / sizeof(uint4) + 1)];
        Value counted[LS_WARP][LS_COUNTED_SORT + 1];
        uint4 bare[LS_WARP][may_be_bare ? (LS_THREAD_SORT * sizeof(Value) + 15) / 16 | 1 : 1];
    };
    OpenLists<F> open;

    __device__ Row<Value> *rows_of(int first_lane, int team) {
        return reinterpret_cast<Row<Value> *>(rows + team) + first_lane;
    }
};

// Which lanes sort which of the lists that a warp has opened.
struct Seating {
    int lists;      // the first so many have a team
    int first_lane; // of the team for this lane's own list
    int serves;     // the lane whose list this one helps to sort
    bool is_idle;
    LaneTeam team;
};

__device__ __forceinline__ Seating seat_teams(int length, int longest) {
    const int lane = lane_index();
    if (longest <= LS_SORT_ROW) {
        return {LS_WARP, lane, lane, false, {0, 1, 1}};
    }
    const int rows = greater((length + LS_SORT_ROW - 1) / LS_SORT_ROW, 1);
    const int start = lay_end_to_end(rows).start;
    const bool is_seated = start + rows <= LS_WARP;
    const unsigned heads =
        bits_in_warp(is_seated ? 1U << start : 0) & all_lanes >> (LS_WARP - 1 - lane);
    const int serves = __popc(heads) - 1, me = lane - (31 - __clz(heads));
    const int size = __shfl_sync(all_lanes, rows, serves);
    const int largest = uniform(static_cast<int>(greatest_in_warp(is_seated ? rows : 0)));
    const bool is_idle = me >= size;
    const LaneTeam team = {is_idle ? 0 : me, is_idle ? 1 : size, largest};
    return {__popc(__ballot_sync(all_lanes, is_seated)), start, serves, is_idle, team};
}

// Each of the first `lists` lanes has opened one. A few lanes visit each, or more if there are few.
template <class F>
__device__ __forceinline__ void visit_sorted(const F &f, OpenLists<F> &open,
                                             const typename F::State &state, int items, int lists) {
    const unsigned most = greatest_in_warp(items);
    // Narrow stores would fill too little of each sector, unless the lists are laid end to end.
    if constexpr (stored_bytes<HeldByItem<F>> <= 4) {
        if (lists > 16 && most > 4) {
            visit_in_warp(f, open, state, items);
            return;
        }
    }
    open.states[lane_index()] = state;
    open.starts[lane_index()] = items;
    __syncwarp();
    const int bits = lists <= 8 ? 5 : lists <= 16 ? 4 : most > 12 ? 3 : most > 2 ? 2 : most / 2;
    const unsigned first = lane_index() & ((1U << bits) - 1);
#pragma unroll 1
    for (int holder = lane_index() >> bits; holder < lists; holder += LS_WARP >> bits) {
        const typename F::State its = open.states[holder];
        const unsigned count = open.starts[holder];
#pragma unroll 1
        for (unsigned rank = first; rank < count; rank += 1U << bits) {
            f.item(its, rank);
        }
    }
    __syncwarp();
}

template <class E, class F>
__global__ void __launch_bounds__(LS_LISTS_BLOCK, EntryOf<E>::key_bits > 32 ? 5 : 7)
    sort_in_warps(int64_t lists, int span, const E entries, const F f, const PassedLists passed) {
    using Warp = SortingWarp<EntryOf<E>, F>;
    take_turn();
    Warp &warp = shared_memory<Warp>()[warp_index()];
    const int lane = lane_index();
    const int64_t first = int64_t{uniform(blockIdx.x * warps_in_block() + warp_index())} * span;
    const int count = static_cast<int>(lesser<int64_t>(lists - first, span));
    [[maybe_unused]] bool tries_bare = true;
#pragma unroll 1
    for (int done = 0, taken = 0; done < count; done += taken) {
        const int64_t list = first + done + lane;
        typename E::State state{};
        const int64_t whole = done + lane < count ? entries.open(list, state) : 0;
        const int length = whole <= LS_WARP_SORT ? static_cast<int>(whole) : 0;
        const int longest = uniform(static_cast<int>(greatest_in_warp(length)));

        const typename Warp::Value *sorted = nullptr;
        bool is_sorted = false;
        if constexpr (Warp::may_be_bare) {
            if (tries_bare && longest <= LS_THREAD_SORT) {
                auto *batches =
                    reinterpret_cast<SortedBatch<typename Warp::Value> *>(warp.bare[lane]);
                const bool gave_values =
                    length == 0 || sort_bare_keys(entries, state, length, longest, batches);
                __syncwarp();
                tries_bare = is_sorted = __all_sync(all_lanes, gave_values);
                sorted = batches->at;
            }
        }
        taken = LS_WARP;
        if (!is_sorted && longest > LS_COUNTED_SORT) {
            const Seating seating = seat_teams(length, longest);
            const int first_lane = lane - seating.team.me, at = first_lane * Warp::stride;
            const int its_length = __shfl_sync(all_lanes, length, seating.serves);
            sort_in_team(entries, cub::ShuffleIndex<LS_WARP>(state, seating.serves, all_lanes),
                         seating.is_idle ? 0 : its_length, seating.team,
                         {warp.room.keys + at, warp.room.ranks + at},
                         warp.rows_of(first_lane, seating.serves));
            sorted = warp.rows_of(seating.first_lane, lane)->at;
            taken = seating.lists;
        } else if (!is_sorted) {
            sorted = warp.counted[lane];
            if (length > 0) {
                sort_by_counting(entries, state, length, longest, warp.counted[lane]);
            }
        }

        taken = uniform(taken);
        const bool is_mine = lane < taken && done + lane < count;
        typename F::State opened{};
        const int64_t items =
            is_mine && whole <= LS_WARP_SORT ? f.open(list, opened, {sorted, length}) : 0;
        const bool passes = is_mine && (whole > LS_WARP_SORT || items > LS_LONG_LIST);
        visit_sorted(f, warp.open, opened, passes ? 0 : static_cast<int>(items), taken);
        pass_on(passed, passes, list, whole);
    }
}

// How many lists a warp of the first pass goes through.
int sort_span(const Fit &fit, int64_t lists, bool may_be_bare);

template <class E, class F> Fit fit_blocks(Call &call) {
    return fit_block_sort(call, reinterpret_cast<const void *>(sort_in_blocks<E, F>),
                          block_sort_threads, block_sort_bytes_per_thread<EntryOf<E>>());
}

} // namespace detail

template <class E, class F>
void sort_short(Call &call, int64_t lists, const E &entries, const F &f, LeftLists &left) {
    using namespace detail;
    if (!call.ok() || lists <= 0) {
        return;
    }
    const Kernel warps(call, sort_in_warps<E, F>, LS_LISTS_BLOCK,
                       divide_up(sizeof(SortingWarp<EntryOf<E>, F>), LS_WARP));
    const Fit blocks = fit_blocks<E, F>(call);
    const PassedLists passed = {call.scratch<PassedLists::List>(lists), &counters(call)->sorted,
                                blocks.threads * LS_SORT_ROW};
    const int span = sort_span(warps, lists, SortingWarp<EntryOf<E>, F>::may_be_bare);
    warps.launch_early(call, divide_up(lists, span * warps.warps()), lists, span, entries, f,
                       passed);
    left = sort_passed(call, passed, blocks, &entries, &f);
}

} // namespace LS_BACK_END
} // namespace ls

#endif
