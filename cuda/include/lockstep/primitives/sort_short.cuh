// sort_short on CUDA, and its first pass. A warp goes through a span of lists, and sorts as many at
// once as its lanes have rows for. The sorted lists never leave shared memory.
#ifndef LOCKSTEP_PRIMITIVES_SORT_SHORT_CUH
#define LOCKSTEP_PRIMITIVES_SORT_SHORT_CUH

#include "lockstep/primitives/expand.cuh"
#include "lockstep/primitives/sort_blocks.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// A warp's shared memory. Each array has gaps that keep the lists off each other's memory banks.
template <class Entry, class F> struct SortingWarp {
    static constexpr int stride = LS_SORT_ROW + 1;
    static constexpr int room_size = Entry::key_bits > 16 ? LS_WARP *stride : 1;
    using Value = typename Entry::Value;
    union {
        struct {
            typename Entry::Key keys[room_size];
            uint16_t ranks[room_size];
        } room;
        uint4 rows[LS_WARP * (sizeof(Row<Value>) / sizeof(uint4) + 1)];
        Value counted[LS_WARP * (LS_THREAD_SORT + 1)];
    };
    OpenLists<F> open;

    __device__ Row<Value> *rows_of(int first_lane, int team) {
        return reinterpret_cast<Row<Value> *>(rows + team) + first_lane;
    }
};

// Where every lane's list is tiny, an element's place is the count of those that go before it.
template <class E>
__device__ __forceinline__ void sort_in_thread(const E &entries, const typename E::State &state,
                                               int length, int longest,
                                               typename EntryOf<E>::Value *sorted) {
    static_assert(LS_THREAD_SORT == 8, "one word holds eight places");
    constexpr int batch = 4; // the warp skips one that no lane needs
    using Entry = EntryOf<E>;
    Entry mine[LS_THREAD_SORT] = {};
    unsigned places = 0x76543210; // a field may borrow until all pairs have been counted
#pragma unroll
    for (int first = 0; first < LS_THREAD_SORT && first < longest; first += batch) {
#pragma unroll
        for (int i = first; i < first + batch; i++) {
            mine[i] = entries.item(state, lesser<unsigned>(i, length - 1));
        }
#pragma unroll
        for (int later = first; later < first + batch; later++) {
            mine[later].key = later < length ? mine[later].key : ~typename Entry::Key{0};
#pragma unroll
            for (int earlier = 0; earlier < later; earlier++) {
                if (mine[later].key < mine[earlier].key) {
                    places += (1U << 4 * earlier) - (1U << 4 * later);
                }
            }
        }
    }
#pragma unroll
    for (int first = 0; first < LS_THREAD_SORT && first < longest; first += batch) {
#pragma unroll
        for (int i = first; i < first + batch; i++) {
            sorted[places >> 4 * i & 15] = mine[i].value;
        }
    }
}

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

// With few lists, taking them in turn spares each element the search for its own.
template <class F>
__device__ __forceinline__ void visit_sorted(const F &f, OpenLists<F> &open,
                                             const typename F::State &state, int items, int lists) {
    if (lists > LS_WARP / 4) {
        visit_in_warp(f, open, state, items);
        return;
    }
#pragma unroll 1
    for (int holder = 0; holder < lists; holder++) {
        visit_together(f, cub::ShuffleIndex<LS_WARP>(state, holder, all_lanes),
                       static_cast<unsigned>(__shfl_sync(all_lanes, items, holder)));
    }
    __syncwarp();
}

template <class E, class F>
__global__ void __launch_bounds__(LS_LISTS_BLOCK, EntryOf<E>::key_bits > 32 ? 5 : 7)
    sort_in_warps(int64_t lists, int span, const E entries, const F f, const PassedLists passed) {
    using Warp = SortingWarp<EntryOf<E>, F>;
    Warp &warp = shared_memory<Warp>()[warp_index()];
    const int lane = lane_index();
    const int64_t first = int64_t{uniform(blockIdx.x * warps_in_block() + warp_index())} * span;
    const int count = static_cast<int>(lesser<int64_t>(lists - first, span));
#pragma unroll 1
    for (int done = 0, taken = 0; done < count; done += taken) {
        const int64_t list = first + done + lane;
        typename E::State state{};
        const int64_t whole = done + lane < count ? entries.open(list, state) : 0;
        const int length = whole <= LS_WARP_SORT ? static_cast<int>(whole) : 0;
        const int longest = uniform(static_cast<int>(greatest_in_warp(length)));

        auto *sorted = warp.counted + lane * (LS_THREAD_SORT + 1);
        taken = LS_WARP;
        if (longest > LS_THREAD_SORT) {
            const Seating seating = seat_teams(length, longest);
            const int first_lane = lane - seating.team.me, at = first_lane * Warp::stride;
            const int its_length = __shfl_sync(all_lanes, length, seating.serves);
            sort_in_team(entries, cub::ShuffleIndex<LS_WARP>(state, seating.serves, all_lanes),
                         seating.is_idle ? 0 : its_length, seating.team,
                         {warp.room.keys + at, warp.room.ranks + at},
                         warp.rows_of(first_lane, seating.serves));
            sorted = warp.rows_of(seating.first_lane, lane)->at;
            taken = seating.lists;
        } else if (length > 0) {
            sort_in_thread(entries, state, length, longest, sorted);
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
int sort_span(const Fit &fit, int64_t lists);

template <class E, class F> Fit fit_blocks(Call &call) {
    return fit_block_sort(call, reinterpret_cast<const void *>(sort_in_blocks<E, F>),
                          block_sort_threads<EntryOf<E>>(),
                          block_sort_bytes_per_thread<EntryOf<E>>());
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
    const PassedLists passed = {call.scratch<PassedLists::List>(lists),
                                call.zeros<PassedLists::Tally>(1), blocks.threads * LS_SORT_ROW};
    const int span = sort_span(warps, lists);
    warps.launch(call, divide_up(lists, span * warps.warps()), lists, span, entries, f, passed);
    left = sort_passed(call, passed, blocks, &entries, &f);
}

} // namespace LS_BACK_END
} // namespace ls

#endif
