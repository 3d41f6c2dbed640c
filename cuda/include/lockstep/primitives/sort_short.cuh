// sort_short on CUDA, and its first pass. There an element's place is the count of those that go
// before it: a thread counts for a list that fits its registers, and the whole warp for a longer
// one. The sorted lists never leave shared memory.
#ifndef LOCKSTEP_PRIMITIVES_SORT_SHORT_CUH
#define LOCKSTEP_PRIMITIVES_SORT_SHORT_CUH

#include "lockstep/primitives/goes_before.cuh"
#include "lockstep/primitives/sort_medium.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Elements that a thread loads together. Its warp skips the batches that no lane needs.
constexpr int sort_batch = 4;

// An odd stride keeps the lanes' lists off each other's memory banks.
constexpr int sorted_stride = LS_THREAD_SORT + 1;

// A warp's shared memory.
template <class Entry, class F> struct SortingWarp {
    static_assert(LS_WARP_SORT <= LS_WARP * sorted_stride, "the warp's list takes the lanes' room");
    alignas(16) typename Entry::Key keys[LS_WARP_SORT];
    typename Entry::Value sorted[LS_WARP * sorted_stride];
    OpenLists<F> open;
};

// The places of a thread's elements, four bits for each, which spares its registers.
struct Places {
    static_assert(LS_THREAD_SORT == 16, "two words hold sixteen places");
    unsigned words[2] = {0x76543210, 0xfedcba98};

    // The later element passes the earlier. A field may borrow until all pairs have been counted.
    __device__ __forceinline__ void swap(int earlier, int later) {
        words[earlier / 8] += 1U << earlier % 8 * 4;
        words[later / 8] -= 1U << later % 8 * 4;
    }
    __device__ __forceinline__ unsigned of(int i) const {
        return words[i / 8] >> i % 8 * 4 & 15;
    }
};

// For every lane of a warp, each with its own list.
template <class E>
__device__ __forceinline__ void sort_in_thread(const E &entries, const typename E::State &state,
                                               int length, typename EntryOf<E>::Value *sorted) {
    using Entry = EntryOf<E>;
    const int longest = static_cast<int>(greatest_in_warp(length));
    if (length == 0) {
        return;
    }
    Entry mine[LS_THREAD_SORT];
    Places places;
#pragma unroll
    for (int first = 0; first < LS_THREAD_SORT && first < longest; first += sort_batch) {
        // Past the end this loads the last element again, so that no load waits behind a branch.
#pragma unroll
        for (int i = first; i < first + sort_batch; i++) {
            mine[i] = entries.item(state, lesser<unsigned>(i, length - 1));
        }
#pragma unroll
        for (int later = first; later < first + sort_batch; later++) {
            mine[later].key = later < length ? mine[later].key : ~typename Entry::Key{0};
#pragma unroll
            for (int earlier = 0; earlier < later; earlier++) {
                if (mine[later].key < mine[earlier].key) {
                    places.swap(earlier, later);
                }
            }
        }
    }
#pragma unroll
    for (int first = 0; first < LS_THREAD_SORT && first < longest; first += sort_batch) {
#pragma unroll
        for (int i = first; i < first + sort_batch; i++) {
            sorted[places.of(i)] = mine[i].value;
        }
    }
}

// For a whole warp, with one list.
template <class E, class F>
__device__ __forceinline__ void sort_in_warp(const E &entries, const typename E::State &state,
                                             int length, SortingWarp<EntryOf<E>, F> &warp) {
#pragma unroll 1
    for (int at = lane_index(); at < length; at += LS_WARP) {
        warp.keys[at] = entries.item(state, at).key;
    }
    __syncwarp();
#pragma unroll 1
    for (int at = lane_index(); at < length; at += LS_WARP) {
        const EntryOf<E> entry = entries.item(state, at);
        int place = 0;
#pragma unroll 4
        for (int i = 0; i < length; i++) {
            place += goes_before(warp.keys[i], i, entry.key, at);
        }
        warp.sorted[place] = entry.value;
    }
    __syncwarp();
}

template <class E, class F>
__global__ void __launch_bounds__(LS_LISTS_BLOCK)
    sort_short_lists(const Batches pass, const E entries, const F f, const LeftLists passed) {
    auto &warp = shared_memory<SortingWarp<EntryOf<E>, F>>()[warp_index()];
    const int lane = lane_index();
#pragma unroll 1
    for (unsigned batch = pass.first_batch(); batch < pass.batches; batch += pass.warps) {
        const int64_t list = pass.list(batch);
        typename E::State state{};
        const int64_t length = pass.has_list(batch) ? entries.open(list, state) : 0;
        const bool alone = pass.has_list(batch) && length <= LS_THREAD_SORT;
        bool is_left = length > LS_WARP_SORT;

        auto *sorted = warp.sorted + lane * sorted_stride;
        sort_in_thread(entries, state, alone ? static_cast<int>(length) : 0, sorted);
        typename F::State opened{};
        const int64_t items = alone ? f.open(list, opened, {sorted, length}) : 0;
        is_left |= items > LS_LONG_LIST;
        visit_in_warp(f, warp.open, opened, is_left ? 0 : static_cast<int>(items));

#pragma unroll 1
        for (unsigned rest = __ballot_sync(all_lanes, length > LS_THREAD_SORT && !is_left);
             rest != 0; rest &= rest - 1) {
            const int holder = __ffs(rest) - 1;
            const int its_length = __shfl_sync(all_lanes, static_cast<int>(length), holder);
            sort_in_warp(entries, cub::ShuffleIndex<LS_WARP>(state, holder, all_lanes), its_length,
                         warp);
            const int64_t its_items =
                f.open(list - lane + holder, opened, {warp.sorted, its_length});
            const bool too_many = its_items > LS_LONG_LIST;
            is_left |= too_many && lane == holder;
            visit_together(f, opened, too_many ? 0 : static_cast<int>(its_items));
            __syncwarp();
        }
        if (is_left) {
            leave(passed, list);
        }
    }
}

} // namespace detail

template <class E, class F>
void sort_short(Call &call, int64_t lists, const E &entries, const F &f, const LeftLists &left) {
    using namespace detail;
    if (!call.ok() || lists <= 0) {
        return;
    }
    const LeftLists passed = {call.scratch<int64_t>(lists), call.zeros<unsigned long long>(1)};
    const Kernel kernel(call, sort_short_lists<E, F>, LS_LISTS_BLOCK,
                        divide_up(sizeof(SortingWarp<EntryOf<E>, F>), LS_WARP));
    const Batches pass = plan_batches(call, kernel, lists, spread_lists(call, lists));
    kernel.launch(call, pass.blocks, pass, entries, f, passed);
    if (call.ok()) {
        sort_medium(call, lists, passed, entries, f, left);
    }
}

} // namespace LS_BACK_END
} // namespace ls

#endif
