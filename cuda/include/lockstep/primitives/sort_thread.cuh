// Two ways in which each lane of a warp sorts a list of its own. Both take the elements in batches,
// and skip those that no lane needs, so they do less than the network where lists are tiny.
#ifndef LOCKSTEP_PRIMITIVES_SORT_THREAD_CUH
#define LOCKSTEP_PRIMITIVES_SORT_THREAD_CUH

#include "lockstep/folds.cuh"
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
template <int count, class Key, class Load>
__device__ __forceinline__ void merge_batches(Key *keys, int batches, const Load &load) {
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

// Turns entries into keys that give their values back, and notes whether all of them do.
template <class Entry, bool = is_float<typename Entry::Value>> struct BareKeys {
    using Key = uint32_t;
    static constexpr Key last = UINT32_MAX;
    bool are_own = true, reverse = false;

    __device__ __forceinline__ Key take(const Entry &entry) {
        are_own &= entry.is_own_key;
        reverse = entry.reverse;
        return entry.key;
    }
    __device__ __forceinline__ bool suffice() const {
        return are_own;
    }
    __device__ __forceinline__ typename Entry::Value value_of(Key key) const {
        return Entry::value_of(key, reverse);
    }
};

// Floats are compared as they are. The unit that compares is the busiest, so the rest is products.
template <class Entry> struct BareKeys<Entry, true> {
    using Key = float;
    static constexpr Key last = highest_value<float>;
    bool are_own = true, has_minus_zero = false;
    float sign = 1, squares = 0;

    __device__ __forceinline__ Key take(const Entry &entry) {
        are_own &= entry.is_own_key;
        has_minus_zero |= __float_as_int(entry.value) == INT32_MIN;
        sign = entry.reverse ? -1 : 1;
        squares = __fmaf_rn(entry.value, entry.value, squares);
        return entry.value * sign;
    }
    __device__ __forceinline__ bool suffice() const {
        return are_own && !is_nan(squares);
    }
    __device__ __forceinline__ float value_of(Key key) const {
        return key * sign;
    }
};

// The zeros tie, so they go back into the order in which they came. The list has some.
template <class E>
__device__ __forceinline__ void restore_zeros(const E &entries, const typename E::State &state,
                                              unsigned length, float *sorted) {
    unsigned zeros = 0, signs = 0, place = 0;
#pragma unroll sort_batch
    for (unsigned rank = length; rank-- > 0;) {
        if (const float value = entries.item(state, rank).value; value == 0) {
            signs = __funnelshift_l(__float_as_uint(value), signs, 1);
            zeros++;
        }
        place = sorted[rank] == 0 ? rank : place;
    }
#pragma unroll 1
    for (unsigned k = 0; k < zeros; k++) {
        sorted[place + k] = __uint_as_float(signs >> k << 31);
    }
}

// For 32-bit keys. Returns whether they gave the values. The list is not empty.
template <class E>
__device__ __forceinline__ bool sort_bare_keys(const E &entries, const typename E::State &state,
                                               unsigned length, int longest,
                                               SortedBatch<typename EntryOf<E>::Value> *sorted) {
    using Entry = EntryOf<E>;
    // Most often the compiler can tell, and then drops the rest.
    if (!entries.item(state, 0).is_own_key) {
        return false;
    }
    const int batches = (longest + sort_batch - 1) / sort_batch;
    BareKeys<Entry> bare;
    typename BareKeys<Entry>::Key keys[LS_THREAD_SORT] = {};
    merge_batches<0>(keys, batches, [&](unsigned rank) {
        const auto key = bare.take(entries.item(state, min(rank, length - 1)));
        return rank < length ? key : BareKeys<Entry>::last;
    });
    if (!bare.suffice()) {
        return false;
    }
#pragma unroll
    for (int batch = 0; batch < LS_THREAD_SORT / sort_batch && batch < batches; batch++) {
        SortedBatch<typename Entry::Value> values;
#pragma unroll
        for (int i = 0; i < sort_batch; i++) {
            values.at[i] = bare.value_of(keys[batch * sort_batch + i]);
        }
        sorted[batch] = values;
    }
    if constexpr (is_float<typename Entry::Value>) {
        static_assert(LS_THREAD_SORT <= 32, "one word holds the signs of the zeros");
        if (bare.has_minus_zero) {
            restore_zeros(entries, state, length, sorted->at);
        }
    }
    return true;
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
