// The model of sort_short, as a map that sorts and an expand that visits.
#ifndef LOCKSTEP_MODEL_SORT_SHORT_H
#define LOCKSTEP_MODEL_SORT_SHORT_H

#include "lockstep/model/primitives.h"
#include "lockstep/primitives/sort_entry.h"
#include "lockstep/tiles.h"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

template <class T> struct ShortList {
    int64_t length;
    bool is_left;
    T values[LS_MODEL_WARP_SORT];
};

template <class E, class T> void sort_one(const E &entries, int64_t list, ShortList<T> &sorted) {
    typename E::State state{};
    sorted.length = entries.open(list, state);
    sorted.is_left = sorted.length > LS_MODEL_WARP_SORT;
    typename EntryOf<E>::Key keys[LS_MODEL_WARP_SORT];
    for (int64_t rank = 0; rank < sorted.length && !sorted.is_left; rank++) {
        const EntryOf<E> entry = entries.item(state, rank);
        int64_t place = rank;
        for (; place > 0 && entry.key < keys[place - 1]; place--) {
            keys[place] = keys[place - 1];
            sorted.values[place] = sorted.values[place - 1];
        }
        keys[place] = entry.key;
        sorted.values[place] = entry.value;
    }
}

template <class F, class T> struct VisitShort {
    using State = typename F::State;
    F f;
    const ShortList<T> *sorted;

    int64_t open(int64_t list, State &state) const {
        const ShortList<T> &mine = sorted[list];
        return mine.is_left ? 0 : f.open(list, state, {mine.values, mine.length});
    }
    void item(const State &state, int64_t rank) const {
        f.item(state, rank);
    }
};

} // namespace detail

template <class E, class F>
void sort_short(Call &call, int64_t lists, const E &entries, const F &f, LeftLists &left) {
    using T = typename detail::EntryOf<E>::Value;
    if (lists <= 0) {
        return;
    }
    auto *sorted = call.scratch<detail::ShortList<T>>(lists);
    left = {0, call.scratch<int64_t>(lists), call.scratch<int64_t>(lists + 1)};
    const detail::VisitShort<F, T> visit = {f, sorted};
    map(call, lists, [&](int64_t list) {
        detail::sort_one(entries, list, sorted[list]);
        typename F::State state{};
        sorted[list].is_left |= visit.open(list, state) > LS_MODEL_LONG_LIST;
        if (sorted[list].is_left) {
            left.lists[left.count] = list;
            left.lengths[left.count++] = sorted[list].length;
        }
    });
    expand(call, lists, visit);
    left.count = call.ok() ? left.count : 0;
}

} // namespace LS_BACK_END
} // namespace ls

#endif
