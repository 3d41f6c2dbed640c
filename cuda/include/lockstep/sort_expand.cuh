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
        bool gives_value = false, is_own_key = false;
        if constexpr (Value::may_be_key && is_float<K>) {
            // Only a NaN has the key 0. Asking is_nan again would make the loads wait for
            // predicates.
            gives_value = (bit_cast<Bits<K>>(key + 0) == bit_cast<Bits<K>>(value)) & (ordered != 0);
            is_own_key = bit_cast<Bits<K>>(key) == bit_cast<Bits<K>>(value);
        } else if constexpr (Value::may_be_key && std::is_same_v<Given, T>) {
            gives_value = is_own_key = static_cast<T>(key) == value;
        }
        return {value, ordered, reverse, gives_value, is_own_key};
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

// Several items may set one mark, which is no race that matters.
struct HeldMark {
    int64_t *mark; // or null

    LS_FN void make() const {
        if (mark != nullptr) {
            *mark = 1;
        }
    }
};

template <class Entry> struct HeldKey {
    static constexpr Holding holding = {sizeof(typename Entry::Key), true, false};
    Held<typename Entry::Key> key;
    HeldMark mark;

    template <class Visit> LS_FN void each(Visit visit) const {
        visit(key);
        visit(mark);
    }
};

enum class LongCopy {
    keys,
    values, // from their origins, if there are any
    values_of_keys
};

template <LongCopy what, class E> struct CopyLong {
    using Entry = EntryOf<E>;
    struct State {
        typename E::State entries;
        int64_t first;
        bool reverse;
    };
    E entries;
    LongLists<Entry> to;

    LS_FN int64_t open(int64_t k, State &state) const {
        const int64_t length = entries.open(to.lists[k], state.entries);
        state.first = to.first[k];
        state.reverse = what == LongCopy::values_of_keys && length > 0 &&
                        entries.item(state.entries, 0).reverse;
        return length;
    }
    LS_FN auto ls_hold(const State &state, int64_t rank) const {
        const int64_t at = state.first + rank;
        if constexpr (what == LongCopy::keys) {
            const Entry entry = entries.item(state.entries, rank);
            const bool is_marked = Entry::may_be_key && !entry.gives_value;
            return HeldKey<Entry>{held(to.keys, at, entry.key),
                                  {is_marked ? to.marks + at / LS_SPLIT_TILE : nullptr}};
        } else if constexpr (what == LongCopy::values_of_keys) {
            return held(to.values, at, Entry::value_of(to.keys[at], state.reverse));
        } else {
            const uint32_t origin =
                to.origins == nullptr ? static_cast<uint32_t>(at) : to.origins[at];
            return held(
                to.values, at,
                entries.item(state.entries, origin - static_cast<uint32_t>(state.first)).value);
        }
    }
    LS_FN void item(const State &state, int64_t rank) const {
        make_stores(ls_hold(state, rank));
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
    template <class G = F>
    LS_FN typename G::ls_Stores ls_hold(const State &state, int64_t rank) const {
        return f.ls_hold(state, rank);
    }
};

// Fills `values`, in order.
template <class E>
void sort_long(Call &call, int64_t lists, int64_t total, const E &entries,
               LongLists<EntryOf<E>> &scratch) {
    using Entry = EntryOf<E>;
    const auto copy_values = [&] {
        scratch.values = call.scratch<typename Entry::Value>(total);
        expand(call, lists, CopyLong<LongCopy::values, E>{entries, scratch});
    };
    scratch.keys = call.scratch<typename Entry::Key>(total);
    // One mark for all would have every warp store to the same word.
    const int64_t tiles = total / LS_SPLIT_TILE + 1;
    scratch.marks = Entry::may_be_key ? call.zeros<int64_t>(tiles + 1) : nullptr;
    expand(call, lists, CopyLong<LongCopy::keys, E>{entries, scratch});
    // Values that come after the sort take the place of its own memory.
    if constexpr (Entry::may_be_key) {
        scan_in_place(call, scratch.marks, tiles);
        if (call.read(scratch.marks + tiles) == 0) {
            sort_keys(call, lists, scratch.first, total, scratch.keys, {nullptr, false});
            scratch.values = call.scratch<typename Entry::Value>(total);
            expand(call, lists, CopyLong<LongCopy::values_of_keys, E>{entries, scratch});
            return;
        }
    }
    if (sizeof(typename Entry::Value) == sizeof(uint32_t)) {
        copy_values();
        sort_keys(call, lists, scratch.first, total, scratch.keys,
                  {reinterpret_cast<uint32_t *>(scratch.values), true});
    } else {
        scratch.origins = call.scratch<uint32_t>(total);
        sort_keys(call, lists, scratch.first, total, scratch.keys, {scratch.origins, false});
        copy_values();
    }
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
