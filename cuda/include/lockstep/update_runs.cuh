// Applies logged updates, once those of each element are a run in program order.
#ifndef LOCKSTEP_UPDATE_RUNS_CUH
#define LOCKSTEP_UPDATE_RUNS_CUH

#include "lockstep/operations.cuh"
#include "lockstep/primitives.cuh"
#include "lockstep/primitives/held.h"
#include "lockstep/primitives/sort_keys.h"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

template <class Op> constexpr bool is_last = false;
template <class V> constexpr bool is_last<Last<V>> = true;

// An update as it is logged. The bits of an integer that the element has no room for cannot show.
template <class T, class Op> struct Logged {
    using Value = std::conditional_t<is_last<Op> || (std::is_integral_v<T> && !Op::ordered), T,
                                     typename Op::Value>;

    LS_FN static Value pack(typename Op::Value update) {
        if constexpr (is_last<Op>) {
            return static_cast<T>(Op::value(update));
        } else {
            return static_cast<Value>(update);
        }
    }
    LS_FN static typename Op::Value unpack(Value logged) {
        if constexpr (is_last<Op>) {
            return Op::make(logged);
        } else {
            // NOLINTNEXTLINE(bugprone-signed-char-misuse,cert-str34-c): an int8 is a number
            return logged;
        }
    }
};

template <class Op, class T> LS_FN void apply_update(T *element, typename Op::Value update) {
    if constexpr (is_last<Op>) {
        store(element, 0, static_cast<T>(Op::value(update)));
    } else {
        store(element, 0, static_cast<T>(Op::apply(load(element, 0), update)));
    }
}

// Updates that are sorted by their elements' addresses. As lists, k is the run that starts at k, or
// else empty.
template <class T, class Op> struct SortedRuns {
    int64_t count;
    const uint64_t *addresses, *slots;
    const typename Logged<T, Op>::Value *values;

    LS_FN T *element(int64_t k) const {
        return reinterpret_cast<T *>(addresses[k]); // NOLINT(performance-no-int-to-ptr)
    }
    LS_FN typename Op::Value value(int64_t k) const {
        return Logged<T, Op>::unpack(values[slots[k]]);
    }
    LS_FN bool starts(int64_t k) const {
        return k == 0 || addresses[k] != addresses[k - 1];
    }
    LS_FN bool ends(int64_t k) const {
        return k + 1 == count || addresses[k + 1] != addresses[k];
    }
    // Most are short, so the search widens before it narrows.
    LS_FN Piece run(int64_t k) const {
        const auto reaches = [&](int64_t offset) {
            return offset < count - k && addresses[k + offset] == addresses[k];
        };
        int64_t step = 1;
        while (reaches(step)) {
            step *= 2;
        }
        int64_t last = step / 2;
        for (step /= 4; step > 0; step /= 2) {
            last += reaches(last + step) ? step : 0;
        }
        return {k, last + 1};
    }
};

// Updates that group_by_key has moved. List k is those of the element k.
template <class T, class Op> struct GroupedRuns {
    T *base;
    const Piece *groups;
    const typename Op::Value *values;

    LS_FN T *element(int64_t k) const {
        return base + k;
    }
    LS_FN typename Op::Value value(int64_t at) const {
        return values[at];
    }
    LS_FN bool starts(int64_t k) const {
        return groups[k].length > 0;
    }
    LS_FN Piece run(int64_t k) const {
        return groups[k];
    }
};

template <class T, class Op> struct StoreLast : SortedRuns<T, Op> {
    LS_FN void operator()(int64_t k) const {
        if (this->ends(k)) {
            apply_update<Op>(this->element(k), this->value(k));
        }
    }
};

// The items and the sink of a scan that starts afresh with each run.
template <class T, class Op> struct ScanRuns : SortedRuns<T, Op> {
    using Value = typename Resetting<Op>::Value;

    LS_FN Value operator()(int64_t k) const {
        return {this->value(k), this->starts(k)};
    }
    LS_FN void operator()(int64_t k, const Value &through) const {
        if (this->ends(k)) {
            apply_update<Op>(this->element(k), through.value);
        }
    }
};

// The ordered fold of a run, whose first item has taken in the element's old value.
template <class T, class Op> struct Chain {
    enum class Holds {
        nothing,
        element,
        update
    };
    struct Value {
        typename Op::Value update;
        T element;
        Holds holds;
    };
    using Fold = Chain;
    static constexpr bool ordered = true;

    LS_FN static Value identity() {
        return {};
    }
    LS_FN static Value first(T element, typename Op::Value update) {
        return {{}, static_cast<T>(Op::apply(element, update)), Holds::element};
    }
    LS_FN static Value later(typename Op::Value update) {
        return {update, {}, Holds::update};
    }
    LS_FN static Value join(Value a, Value b) {
        const Value after = first(a.element, b.update);
        return b.holds == Holds::update ? after : b.holds == Holds::element ? b : a;
    }
    LS_FN static T result(Value fold) {
        return fold.element;
    }
};

// A sum in the element's own type has a far quicker chain.
template <class T> struct Chain<T, Sum<T>> {
    using Fold = SignedSum<T>;

    LS_FN static T first(T element, T update) {
        return element + update;
    }
    LS_FN static T later(T update) {
        return update;
    }
    LS_FN static T result(T fold) {
        return Fold::result(fold);
    }
};

// The lists and the sink of that fold.
template <class T, class Op, class Runs> struct ChainRuns {
    struct State {
        int64_t begin;
        T element; // as it was before
    };
    using Links = Chain<T, Op>;
    using Value = typename Links::Fold::Value;
    Runs runs;

    LS_FN int64_t open(int64_t k, State &state) const {
        state = {};
        if (!runs.starts(k)) {
            return 0;
        }
        const Piece run = runs.run(k);
        state = {run.begin, load(runs.element(k), 0)};
        return run.length;
    }
    LS_FN Value item(const State &state, int64_t rank) const {
        const typename Op::Value update = runs.value(state.begin + rank);
        return rank == 0 ? Links::first(state.element, update) : Links::later(update);
    }
    LS_FN void operator()(int64_t k, const Value &fold) const {
        if (runs.starts(k)) {
            store(runs.element(k), 0, Links::result(fold));
        }
    }
};

template <class T, class Op, class Runs>
void chain_runs(Call &call, int64_t lists, const Runs &runs) {
    const ChainRuns<T, Op, Runs> chains = {runs};
    reduce_lists<typename Chain<T, Op>::Fold>(call, lists, chains, chains);
}

template <class T, class Op> void apply_runs(Call &call, const SortedRuns<T, Op> &runs) {
    if constexpr (is_last<Op>) {
        map(call, runs.count, StoreLast<T, Op>{runs});
    } else if constexpr (Op::ordered) {
        chain_runs<T, Op>(call, runs.count, runs);
    } else {
        const ScanRuns<T, Op> scanned = {runs};
        scan_with<Resetting<Op>>(call, runs.count, scanned, scanned);
    }
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
