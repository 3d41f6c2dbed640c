// The second pass of sort_short on CUDA: a block takes each list that the first has passed on. The
// lists are binned by the warps that they fill, and each bin is a launch with blocks of that size.
#ifndef LOCKSTEP_PRIMITIVES_SORT_BLOCKS_CUH
#define LOCKSTEP_PRIMITIVES_SORT_BLOCKS_CUH

#include "lockstep/primitives/sort_team.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

static_assert(LS_WARP_SORT == LS_WARP * LS_SORT_ROW, "a warp sorts a row in each lane");
constexpr int left_bin = 0;

// The lists that the first pass has not finished, in no order.
struct PassedLists {
    struct List {
        int64_t number, length;
    };
    List *lists;
    SortTally *tally;
    int longest; // that a block can sort

    // One that a warp could sort is here for its many items, which are too many for a block too.
    __device__ int bin_of(int64_t length) const {
        return length <= LS_WARP_SORT || length > longest
                   ? left_bin
                   : (static_cast<int>(length) + LS_WARP_SORT - 1) / LS_WARP_SORT;
    }
};

// For a whole warp. Counts each lane in its bin, if that is not negative, and gives it the count so
// far. The lanes of one bin share an atomic.
__device__ __forceinline__ unsigned long long take_number(unsigned long long *counts, int bin) {
    const unsigned alike = __match_any_sync(all_lanes, bin);
    const int leader = __ffs(alike) - 1;
    const unsigned long long first =
        bin >= 0 && lane_index() == leader ? atomicAdd(counts + bin, __popc(alike)) : 0;
    return __shfl_sync(all_lanes, first, leader) + __popc(alike & ~(all_lanes << lane_index()));
}

// For a whole warp.
__device__ __forceinline__ void pass_on(const PassedLists &passed, bool passes, int64_t list,
                                        int64_t length) {
    if (__any_sync(all_lanes, passes)) {
        take_number(passed.tally->bins.counts, passes ? passed.bin_of(length) : -1);
        const unsigned long long at = take_number(&passed.tally->count, passes ? 0 : -1);
        if (passes) {
            passed.lists[at] = {list, length};
        }
    }
}

// One launch: a list for each block, and where to append those that have too many items.
struct BlockLists {
    const int64_t *lists;
    LeftLists left;
    unsigned long long *left_count;
};

constexpr int block_sort_threads = LS_BLOCK_SORT / LS_SORT_ROW;

template <class Entry> constexpr int block_sort_bytes_per_thread() {
    constexpr int room = Entry::key_bits > 16 ? TeamRoom<typename Entry::Key>::bytes_per_word : 0;
    constexpr int value = sizeof(typename Entry::Value), word = sizeof(uint32_t);
    return LS_SORT_ROW * (word + room > value ? word + room : value);
}

// The bound leaves registers for two of the largest blocks, or one and a half if keys are wide.
template <class E, class F>
__global__ void __launch_bounds__(block_sort_threads *(EntryOf<E>::key_bits > 32 ? 3 : 4) / 2, 1)
    sort_in_blocks(const BlockLists pass, const E entries, const F f) {
    using Key = typename EntryOf<E>::Key;
    const int me = static_cast<int>(threadIdx.x), size = static_cast<int>(blockDim.x);
    const int64_t list = pass.lists[blockIdx.x];
    typename E::State state{};
    const int64_t length = entries.open(list, state);
    auto *keys = reinterpret_cast<Key *>(shared_memory<Words>() + size);
    auto *sorted = shared_memory<Row<typename EntryOf<E>::Value>>();
    sort_in_team(entries, state, static_cast<unsigned>(length), BlockTeam{me, size, size},
                 {keys, reinterpret_cast<uint16_t *>(keys + size * LS_SORT_ROW)}, sorted);

    typename F::State opened{};
    const int64_t items =
        f.open(list, opened, {shared_memory<typename EntryOf<E>::Value>(), length});
    if (items <= LS_BLOCK_SORT) {
#pragma unroll 1
        for (int rank = me; rank < static_cast<int>(items); rank += size) {
            f.item(opened, static_cast<unsigned>(rank));
        }
    } else if (me == 0) {
        const unsigned long long at = atomicAdd(pass.left_count, 1);
        pass.left.lists[at] = list;
        pass.left.lengths[at] = length;
    }
}

// As fit_kernel, with all the shared memory that the device lets a block ask for.
Fit fit_block_sort(Call &call, const void *kernel, int threads, int shared_per_thread);

// Waits for the first pass, launches the second over its lists, and then waits for that.
LeftLists sort_passed(Call &call, const PassedLists &passed, const Fit &fit, const void *entries,
                      const void *f);

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
