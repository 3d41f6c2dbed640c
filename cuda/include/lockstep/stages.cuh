// All that a generated .cu file includes. This part keeps counters.
#ifndef LOCKSTEP_STAGES_CUH
#define LOCKSTEP_STAGES_CUH

#include "lockstep/carries.cuh"
#include "lockstep/heap.cuh"
#include "lockstep/sort_expand.cuh"
#include "lockstep/streams.cuh"
#include "lockstep/updates.cuh"

namespace ls {
inline namespace LS_BACK_END {

namespace detail {

template <class F> struct SaveAmounts {
    using State = typename F::State;
    F f;
    int64_t *amounts;

    LS_FN int64_t open(int64_t list, State &state) const {
        return f.open(list, state);
    }
    LS_FN void item(const State &state, int64_t rank) const {
        amounts[state.ls_first + rank] = f.item(state, rank);
    }
};

} // namespace detail

// A counter that items read: `before` each item, and then the total.
struct Counter {
    int64_t *before;
    int64_t *total;

    // Unless `keeps`, only the sink learns what precedes each item.
    void reserve(Call &call, int64_t items, bool keeps) {
        const int64_t kept = keeps ? items : 0;
        before = call.scratch<int64_t>(kept + 1);
        total = call.ok() ? before + kept : nullptr;
    }
    // For an inner loop. Items that a failure cuts off are not visited, and count nothing.
    template <class F>
    void count_lists(Call &call, int64_t items, int64_t lists, const F &f, bool is_cut) {
        before = is_cut ? call.zeros<int64_t>(items + 1) : call.scratch<int64_t>(items + 1);
        total = call.ok() ? before + items : nullptr;
        expand(call, lists, detail::SaveAmounts<F>{f, before});
        scan_in_place(call, before, items);
    }
    LS_FN int64_t between(int64_t from, int64_t to) const {
        return sub(before[to], before[from]);
    }
};

// A keyed counter. An item that does not touch it adds 0 to key 0.
struct Keyed {
    int64_t items;
    int64_t *keys, *amounts, *before;
    bool *last;

    void reserve(Call &call, int64_t count) {
        items = count;
        keys = call.zeros<int64_t>(items);
        amounts = call.zeros<int64_t>(items);
        before = call.scratch<int64_t>(items);
        last = call.scratch<bool>(items);
    }
    LS_FN void record(int64_t flat, int64_t key, int64_t amount) const {
        keys[flat] = key;
        amounts[flat] = amount;
    }
    void sum(Call &call) const {
        keyed_scan(call, items, keys, amounts, before, last);
    }
};

template <class T> struct Commit {
    Keyed keyed;
    T *array;

    LS_FN void operator()(int64_t k) const {
        const int64_t total = add(keyed.before[k], keyed.amounts[k]);
        if (keyed.last[k] && total != 0) {
            const int64_t key = keyed.keys[k];
            store(array, key, static_cast<T>(add(static_cast<int64_t>(load(array, key)), total)));
        }
    }
};

template <class T> void commit(Call &call, const Keyed &keyed, T *array) {
    map(call, keyed.items, Commit<T>{keyed, array});
}

} // namespace LS_BACK_END
} // namespace ls

#endif
