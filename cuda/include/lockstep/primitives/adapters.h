// Functors that turn one primitive into another. CUDA and the model share them.
#ifndef LOCKSTEP_PRIMITIVES_ADAPTERS_H
#define LOCKSTEP_PRIMITIVES_ADAPTERS_H

#include "lockstep/primitives/partition.h"

namespace ls {
inline namespace LS_BACK_END {

// What one iteration gives to scan_until.
struct Step {
    int64_t amount;
    bool stops;
};

namespace detail {

// Makes a flat index space into one list.
template <class F> struct OneList {
    struct State {};
    int64_t length;
    F f;
    LS_FN int64_t open(int64_t, State &) const {
        return greater<int64_t>(length, 0);
    }
    LS_FN auto item(const State &, int64_t rank) const {
        return f(rank);
    }
};

template <class F> struct NeverStops {
    F f;
    LS_FN Step operator()(int64_t k) const {
        return {static_cast<int64_t>(f(k)), false};
    }
};

struct StoreTotal {
    int64_t *to;
    LS_FN void operator()(int64_t, int64_t total) const {
        store(to, 0, total);
    }
};

// The lengths of lists, as the steps of a scan.
template <class F> struct Lengths {
    F f;
    LS_FN Step operator()(int64_t list) const {
        typename F::State state;
        const int64_t length = f.open(list, state);
        return {length, length < 0};
    }
};

// The lists of scan_expand, as those of expand. Whoever opens one then calls place().
template <class F> struct Packed {
    struct State {
        typename F::State inner;
        int64_t first;
    };
    F f;
    LS_FN int64_t open(int64_t list, State &state) const {
        return f.open(list, state.inner);
    }
    LS_FN void item(const State &state, int64_t rank) const {
        const uint64_t position = static_cast<uint64_t>(state.first) + static_cast<uint64_t>(rank);
        f.item(state.inner, rank, static_cast<int64_t>(position));
    }
};

template <class F> LS_FN void place(const F &, typename F::State &, int64_t) {}

template <class F>
LS_FN void place(const Packed<F> &, typename Packed<F>::State &state, int64_t first) {
    state.first = first;
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
