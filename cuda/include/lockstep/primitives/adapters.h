// Functors that turn one primitive into another. CUDA and the model share them.
#ifndef LOCKSTEP_PRIMITIVES_ADAPTERS_H
#define LOCKSTEP_PRIMITIVES_ADAPTERS_H

#include "lockstep/primitives/partition.h"

#include <type_traits>
#include <utility>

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

// Whether the items of an expand are given a running sum.
template <class F, class = void> constexpr bool has_amounts = false;
template <class F>
inline constexpr bool has_amounts<F, std::void_t<decltype(&F::ls_amount)>> = true;

// Whether those whose amount is false do nothing, which F may say in `ls_skips_unmarked`.
template <class F, class = void> constexpr bool skips_unmarked = false;
template <class F>
inline constexpr bool skips_unmarked<F, std::void_t<decltype(F::ls_skips_unmarked)>> =
    F::ls_skips_unmarked;

template <class F> using AmountOf = decltype(std::declval<F>().ls_amount({}, 0));

template <class F>
LS_FN void visit_item(const F &f, const typename F::State &state, int64_t rank,
                      const int64_t &sum) {
#ifndef __CUDACC__
    // The model always leaves them out, so that a wrong claim shows without a GPU.
    if constexpr (skips_unmarked<F>) {
        if (!f.ls_amount(state, rank)) {
            return;
        }
    }
#endif
    if constexpr (has_amounts<F>) {
        f.item(state, rank, sum);
    } else {
        f.item(state, rank);
    }
}

// The lists of scan_expand, which must be told the sum before each.
template <class F> struct Placed : F {};

template <class F>
LS_FN int64_t open_at(const F &f, int64_t list, typename F::State &state, int64_t) {
    return f.open(list, state);
}

template <class F>
LS_FN int64_t open_at(const Placed<F> &f, int64_t list, typename F::State &state, int64_t before) {
    return f.open(list, state, before);
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
