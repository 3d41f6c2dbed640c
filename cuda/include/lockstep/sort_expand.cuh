// A `sorted` whose lists only feed the stores of an inner loop. Short lists are sorted and stored
// in one pass, and only the rest go through scratch memory.
#ifndef LOCKSTEP_SORT_EXPAND_CUH
#define LOCKSTEP_SORT_EXPAND_CUH

#include "lockstep/sorting.cuh"

namespace ls {
inline namespace LS_BACK_END {

// Makes the entries for lists of T, by keys of type K.
template <class T, class K> struct Sorting {
    using Value = Entry<T, 8 * sizeof(K)>;
    using Scratch = Sorted<T, K>;

    LS_FN static Value identity() {
        return {};
    }
    template <class Given> LS_FN static Value make(T value, Given key, bool reverse) {
        return {value, sort_key(static_cast<K>(key), reverse)};
    }
};

namespace detail {

// These three go over the lists that were left, and number them from 0.

template <class E> struct MeasureLeft {
    using State = typename E::State;
    E entries;
    const int64_t *left;

    LS_FN int64_t open(int64_t k, State &state) const {
        return entries.open(left[k], state);
    }
};

template <class E, class Scratch> struct PutLeft {
    struct State {
        typename E::State entries;
        int64_t first;
    };
    E entries;
    const int64_t *left;
    Scratch scratch;

    LS_FN int64_t open(int64_t k, State &state) const {
        state.first = scratch.first[k];
        return entries.open(left[k], state.entries);
    }
    LS_FN void item(const State &state, int64_t rank) const {
        const auto entry = entries.item(state.entries, rank);
        scratch.keys[state.first + rank] = entry.key;
        scratch.put_value(state.first + rank, entry.value);
    }
};

template <class F, class Scratch> struct VisitLeft {
    using State = typename F::State;
    F f;
    const int64_t *left;
    Scratch scratch;

    LS_FN int64_t open(int64_t k, State &state) const {
        return f.open(left[k], state, scratch.list(k));
    }
    LS_FN void item(const State &state, int64_t rank) const {
        f.item(state, rank);
    }
};

} // namespace detail

// As sort_short, for lists of any length. It waits once, and again if any list is long.
template <class Op, class E, class F>
void sort_expand(Call &call, int64_t lists, const E &entries, const F &f) {
    using Scratch = typename Op::Scratch;
    const LeftLists left = {call.scratch<int64_t>(lists), call.zeros<unsigned long long>(1)};
    sort_short(call, lists, entries, f, left);
    const auto count = static_cast<int64_t>(call.read(left.count));
    if (count == 0) {
        return;
    }
    Ragged layout{};
    layout.measure(call, count, detail::MeasureLeft<E>{entries, left.lists});
    Scratch scratch{};
    scratch.reserve(call, layout, nullptr, false);
    expand(call, count, detail::PutLeft<E, Scratch>{entries, left.lists, scratch});
    scratch.sort(call, false);
    expand(call, count, detail::VisitLeft<F, Scratch>{f, left.lists, scratch});
}

} // namespace LS_BACK_END
} // namespace ls

#endif
