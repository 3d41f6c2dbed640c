// Two ways in which each lane of a warp sorts a list of its own. Both take the elements in batches,
// and skip those that no lane needs, so they do less than the network where lists are tiny.
#ifndef LOCKSTEP_PRIMITIVES_SORT_THREAD_CUH
#define LOCKSTEP_PRIMITIVES_SORT_THREAD_CUH

#include "lockstep/primitives/sort_entry.h"
#include "lockstep/primitives/sort_network.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

constexpr int sort_batch = 4;

// An element's place is the count of those that go before it. The list is not empty.
template <class E>
__device__ __forceinline__ void sort_by_counting(const E &entries, const typename E::State &state,
                                                 int length, int longest,
                                                 typename EntryOf<E>::Value *sorted) {
    static_assert(LS_COUNTED_SORT == 8, "one word holds eight places");
    using Entry = EntryOf<E>;
    Entry mine[LS_COUNTED_SORT] = {};
    unsigned places = 0x76543210; // a field may borrow until all pairs have been counted
#pragma unroll
    for (int first = 0; first < LS_COUNTED_SORT && first < longest; first += sort_batch) {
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
                    places += (1U << 4 * earlier) - (1U << 4 * later);
                }
            }
        }
    }
#pragma unroll
    for (int first = 0; first < LS_COUNTED_SORT && first < longest; first += sort_batch) {
#pragma unroll
        for (int i = first; i < first + sort_batch; i++) {
            sorted[places >> 4 * i & 15] = mine[i].value;
        }
    }
}

template <class Value> struct alignas(sizeof(Value) < 4 ? 4 : 16) SortedBatch {
    Value at[sort_batch];
};

// Merges the remaining batches, one by one, into the `count` keys that are sorted.
template <int count, class Load>
__device__ __forceinline__ void merge_batches(uint32_t *keys, int batches, const Load &load) {
    if constexpr (count < LS_THREAD_SORT) {
        if (count == 0 || count / sort_batch < batches) {
#pragma unroll
            for (int i = 0; i < sort_batch; i++) {
                // The first batch spans the list, so that the others find it cached.
                keys[count + i] = load(count / sort_batch + i * batches);
            }
            sort_in_registers<sort_batch>(keys + count);
            merge_in_registers<count, sort_batch>(keys);
            merge_batches<count + sort_batch>(keys, batches, load);
        }
    }
}

// For 32-bit keys. Returns whether they gave the values. The list is not empty.
template <class E>
__device__ __forceinline__ bool sort_bare_keys(const E &entries, const typename E::State &state,
                                               unsigned length, int longest,
                                               SortedBatch<typename EntryOf<E>::Value> *sorted) {
    using Entry = EntryOf<E>;
    // Of integers the compiler can tell, and then drops the rest.
    if (!is_float<typename Entry::Value> && !entries.item(state, 0).gives_value) {
        return false;
    }
    const int batches = (longest + sort_batch - 1) / sort_batch;
    uint32_t keys[LS_THREAD_SORT] = {};
    bool gives_values = true, reverse = false;
    merge_batches<0>(keys, batches, [&](unsigned rank) {
        const Entry entry = entries.item(state, min(rank, length - 1));
        gives_values &= entry.gives_value;
        reverse = entry.reverse;
        return rank < length ? entry.key : ~0U;
    });
    if (!gives_values) {
        return false;
    }
#pragma unroll
    for (int batch = 0; batch < LS_THREAD_SORT / sort_batch && batch < batches; batch++) {
        SortedBatch<typename Entry::Value> values;
#pragma unroll
        for (int i = 0; i < sort_batch; i++) {
            values.at[i] = Entry::value_of(keys[batch * sort_batch + i], reverse);
        }
        sorted[batch] = values;
    }
    return true;
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
