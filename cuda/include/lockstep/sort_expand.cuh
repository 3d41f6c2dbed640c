// A `sorted` whose lists only feed the stores of an inner loop. Short lists are sorted and stored
// in one pass, and only the rest go through scratch memory.
#ifndef LOCKSTEP_SORT_EXPAND_CUH
#define LOCKSTEP_SORT_EXPAND_CUH

#include "lockstep/primitives/sort_entry.h"
#include "lockstep/primitives/sort_keys.h"
#include "lockstep/sorting.cuh"
#include "lockstep/tiles.h"

namespace ls {
inline namespace LS_BACK_END {

// Makes the entries for lists of T, by keys of type K.
template <class T, class K> struct Sorting {
    using Value = Entry<T, K>;

    LS_FN static Value identity() {
        return {};
    }
    template <class Given> LS_FN static Value make(T value, Given given, bool reverse) {
        const auto key = static_cast<K>(given);
        const Bits<K> ordered = sort_key(key, reverse);
        bool gives_value = false;
        if constexpr (Value::may_be_key && is_float<K>) {
            // Only a NaN has the key 0. Asking is_nan again would make the loads wait for
            // predicates.
            gives_value = (bit_cast<Bits<K>>(key + 0) == bit_cast<Bits<K>>(value)) & (ordered != 0);
        } else if constexpr (Value::may_be_key && std::is_same_v<Given, T>) {
            gives_value = static_cast<T>(key) == value;
        }
        return {value, ordered, reverse, gives_value};
    }
};

namespace detail {

// The lists that were left, numbered from 0 and laid end to end in scratch memory.
template <class Entry> struct LongLists {
    const int64_t *lists, *first;
    typename Entry::Key *keys;
    int64_t *marks; // 1 for each tile in which some key does not give its value
    uint32_t *origins;
    typename Entry::Value *values;
};

enum class LongCopy {
    keys,
    values,
    values_of_keys,
    values_of_origins
};

// One functor for all of these makes fewer kernels.
template <class E> struct CopyLong {
    struct State {
        typename E::State entries;
        int64_t first;
        bool reverse;
    };
    E entries;
    LongLists<EntryOf<E>> to;
    LongCopy what;

    LS_FN int64_t open(int64_t k, State &state) const {
        const int64_t length = entries.open(to.lists[k], state.entries);
        state.first = to.first[k];
        state.reverse = length > 0 && entries.item(state.entries, 0).reverse;
        return length;
    }
    LS_FN void item(const State &state, int64_t rank) const {
        const int64_t at = state.first + rank;
        if (what == LongCopy::keys) {
            const EntryOf<E> entry = entries.item(state.entries, rank);
            to.keys[at] = entry.key;
            if (EntryOf<E>::may_be_key && !entry.gives_value) {
                to.marks[at / LS_SPLIT_TILE] = 1;
            }
        } else if (EntryOf<E>::may_be_key && what == LongCopy::values_of_keys) {
            to.values[at] = EntryOf<E>::value_of(to.keys[at], state.reverse);
        } else {
            const uint32_t origin = what == LongCopy::values
                                        ? static_cast<uint32_t>(rank)
                                        : to.origins[at] - static_cast<uint32_t>(state.first);
            to.values[at] = entries.item(state.entries, origin).value;
        }
    }
};

template <class F, class Entry> struct VisitLong {
    using State = typename F::State;
    F f;
    LongLists<Entry> from;

    LS_FN int64_t open(int64_t k, State &state) const {
        const int64_t first = from.first[k];
        return f.open(from.lists[k], state, {from.values + first, from.first[k + 1] - first});
    }
    LS_FN void item(const State &state, int64_t rank) const {
        f.item(state, rank);
    }
};

// Fills `values`, in order.
template <class E>
void sort_long(Call &call, int64_t lists, int64_t total, const E &entries,
               LongLists<EntryOf<E>> &scratch) {
    using Entry = EntryOf<E>;
    const auto copy = [&](LongCopy what) {
        expand(call, lists, CopyLong<E>{entries, scratch, what});
    };
    scratch.keys = call.scratch<typename Entry::Key>(total);
    // One mark for all would have every warp store to the same word.
    const int64_t tiles = total / LS_SPLIT_TILE + 1;
    scratch.marks = Entry::may_be_key ? call.zeros<int64_t>(tiles + 1) : nullptr;
    copy(LongCopy::keys);
    bool keys_suffice = false;
    if constexpr (Entry::may_be_key) {
        scan_in_place(call, scratch.marks, tiles);
        keys_suffice = call.read(scratch.marks + tiles) == 0;
    }
    if (!keys_suffice && sizeof(typename Entry::Value) == sizeof(uint32_t)) {
        scratch.values = call.scratch<typename Entry::Value>(total);
        copy(LongCopy::values);
        sort_keys(call, lists, scratch.first, total, scratch.keys,
                  {reinterpret_cast<uint32_t *>(scratch.values), true});
        return;
    }
    scratch.origins = keys_suffice ? nullptr : call.scratch<uint32_t>(total);
    sort_keys(call, lists, scratch.first, total, scratch.keys, {scratch.origins, false});
    // Only now, so that these take the place of the sort's own memory.
    scratch.values = call.scratch<typename Entry::Value>(total);
    copy(keys_suffice ? LongCopy::values_of_keys : LongCopy::values_of_origins);
}

} // namespace detail

// As sort_short, for lists of any length. It waits once, and more often if any list is long.
template <class Op, class E, class F>
void sort_expand(Call &call, int64_t lists, const E &entries, const F &f) {
    using Entry = typename Op::Value;
    LeftLists left = {};
    sort_short(call, lists, entries, f, left);
    if (left.count == 0) {
        return;
    }
    scan_in_place(call, left.lengths, left.count);
    detail::LongLists<Entry> scratch{};
    scratch.lists = left.lists;
    scratch.first = left.lengths;
    detail::sort_long(call, left.count, call.read(left.lengths + left.count), entries, scratch);
    expand(call, left.count, detail::VisitLong<F, Entry>{f, scratch});
}

} // namespace LS_BACK_END
} // namespace ls

#endif
