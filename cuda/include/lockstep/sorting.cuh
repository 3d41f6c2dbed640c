// The scratch memory of a `sorted`, and how keys and elements get into and out of it.
#ifndef LOCKSTEP_SORTING_CUH
#define LOCKSTEP_SORTING_CUH

#include "lockstep/layouts.cuh"

namespace ls {
inline namespace LS_BACK_END {

// An unsigned number, of K's width, that ascends in the order asked for. NaNs are 0 either way.
template <class K> LS_FN Bits<K> sort_key(K key, bool reverse) {
    constexpr Bits<K> all = ~Bits<K>{0} >> 8 * (sizeof(Bits<K>) - sizeof(K));
    const Bits<K> ordered = ascending_bits(key) ^ (reverse ? all : 0);
    return detail::is_nan(key) ? 0 : ordered;
}

namespace detail {

template <class T> struct Unpack {
    const uint64_t *payload;

    LS_FN T operator()(int64_t k) const {
        T value;
        memcpy(&value, payload + k, sizeof value);
        return value;
    }
};

struct Gather {
    const int64_t *values, *positions;

    LS_FN int64_t operator()(int64_t k) const {
        return values[positions[k]];
    }
};

} // namespace detail

// Lists of T, by keys of type K or by Bytes.
template <class T, class K> struct Sorted {
    static constexpr bool by_bytes = std::is_same_v<K, Bytes>;
    using Key = std::conditional_t<by_bytes, Bytes, uint64_t>;

    int64_t lists, total;
    const int64_t *first;
    Key *keys;
    uint64_t *payload;
    const T *values;

    // With a filter, `kept` is the scan of it over all items, and finding their number waits.
    void reserve(Call &call, const Ragged &layout, const int64_t *kept, bool is_cut) {
        lists = layout.lists;
        first = layout.first;
        total = layout.size;
        if (kept != nullptr && call.ok()) {
            int64_t *bounds = call.scratch<int64_t>(lists + 1);
            map(call, lists + 1, Tabulate<detail::Gather, int64_t>{{kept, first}, bounds});
            first = bounds;
            total = call.read(kept + total);
        }
        // A failure may cut off items that were counted.
        keys = is_cut ? call.zeros<Key>(total) : call.scratch<Key>(total);
        payload = is_cut ? call.zeros<uint64_t>(total) : call.scratch<uint64_t>(total);
    }

    template <class Given> LS_FN void put(int64_t at, T value, Given key, bool reverse) const {
        if constexpr (by_bytes) {
            keys[at] = {key.data, key.length};
        } else {
            keys[at] = sort_key(static_cast<K>(key), reverse);
        }
        put_value(at, value);
    }

    LS_FN void put_value(int64_t at, T value) const {
        uint64_t bits = 0;
        memcpy(&bits, &value, sizeof value);
        payload[at] = bits;
    }

    void sort(Call &call, bool descending) {
        if constexpr (by_bytes) {
            sort_lists_by_bytes(call, lists, first, total, keys, descending, payload);
        } else {
            sort_lists(call, lists, first, total, keys, 8 * sizeof(K), payload);
        }
        if constexpr (sizeof(T) == sizeof *payload) {
            values = reinterpret_cast<const T *>(payload);
        } else {
            T *narrow = call.scratch<T>(total);
            map(call, total, Tabulate<detail::Unpack<T>, T>{{payload}, narrow});
            values = narrow;
        }
    }

    LS_FN View<const T> list(int64_t k) const {
        return {values + first[k], first[k + 1] - first[k]};
    }
};

} // namespace LS_BACK_END
} // namespace ls

#endif
