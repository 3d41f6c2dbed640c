// Finding a kernel's first failure, and keeping later stages from running past it.
#ifndef LOCKSTEP_FAILURES_CUH
#define LOCKSTEP_FAILURES_CUH

#include "lockstep/adapters.cuh"

namespace ls {
inline namespace LS_BACK_END {

constexpr int deepest_nest = 8;

// A failure and where it lies in program order: the place of its outer loop among the statements,
// its rank in that loop, the place of the next loop, and so on to the place of the `fail`.
//
// `on_path` says that the iteration in hand contains the failure. It starts as found().
struct Failure {
    int64_t site; // which `fail`; 0 for none
    int64_t at, attempt;
    int64_t ranks[deepest_nest];
    int32_t places[deepest_nest + 2];

    LS_FN bool found() const {
        return site != 0;
    }

    // Whether it comes before the statement at this place in the iteration in hand.
    LS_FN bool precedes(bool on_path, int depth, int place) const {
        return on_path && places[depth] < place;
    }

    // Steps into an iteration of the loop at this place, unless the failure comes before it.
    LS_FN bool admits(bool &on_path, int depth, int place, int64_t rank) const {
        if (!on_path || places[depth] != place) {
            const bool is_reached = !precedes(on_path, depth, place);
            on_path = false;
            return is_reached;
        }
        on_path = rank == ranks[depth];
        return rank <= ranks[depth];
    }

    // How many of that loop's iterations start.
    LS_FN int64_t clamp(bool on_path, int depth, int place, int64_t trips) const {
        if (on_path && places[depth] == place) {
            return min(trips, ranks[depth] + 1);
        }
        return precedes(on_path, depth, place) ? 0 : trips;
    }
};

// What a check's item returns at a `fail`.
LS_FN bool fails(Failure *failure, int64_t site, int depth, int place, int64_t at,
                 int64_t attempt) {
    if (failure != nullptr) {
        failure->site = site;
        failure->places[depth] = place;
        failure->at = at;
        failure->attempt = attempt;
    }
    return true;
}

inline lockstep_error refusal(const Call &call, const Failure &failure, const char *message,
                              const char *origin) {
    return call.ok() ? lockstep_error{message, origin, failure.at, failure.attempt} : call.finish();
}

namespace detail {

// The lowest rank, where -1 stands for none.
struct Earliest {
    using Value = uint64_t;
    static constexpr bool ordered = false;

    LS_FN static Value identity() {
        return nowhere;
    }
    LS_FN static Value join(Value a, Value b) {
        return min(a, b);
    }
};

template <class F> struct FailingRank {
    using State = typename F::State;
    static constexpr int ls_input_bytes = input_bytes<F>;
    F f;

    LS_FN int64_t open(int64_t list, State &state) const {
        return f.open(list, state);
    }
    LS_FN uint64_t item(const State &state, int64_t rank) const {
        return f.item(state, rank, nullptr) ? static_cast<uint64_t>(rank) : nowhere;
    }
};

// Runs the failing item again, this time for the details.
template <class F> LS_FN Failure describe(const F &f, int64_t list, uint64_t rank) {
    Failure failure{};
    if (rank != nowhere) {
        typename F::State state{};
        f.open(list, state);
        f.trace(list, static_cast<int64_t>(rank), failure);
        f.item(state, static_cast<int64_t>(rank), &failure);
    }
    return failure;
}

template <class F> struct Describe {
    F f;
    Failure *result;

    LS_FN void operator()(int64_t list, uint64_t rank = 0) const {
        *result = describe(f, list, rank);
    }
};

// Only a list that fails touches memory. `first` holds the complement of the first such list.
struct NoteFailingList {
    uint64_t *ranks;
    unsigned long long *first;

    LS_FN void operator()(int64_t list, uint64_t rank) const {
        const unsigned long long mark = ~static_cast<unsigned long long>(list);
        if (rank == nowhere || *static_cast<volatile unsigned long long *>(first) > mark) {
            return;
        }
        ranks[list] = rank;
#ifdef __CUDA_ARCH__
        atomicMax(first, mark);
#else
        *first = mark;
#endif
    }
};

template <class F> struct DescribeList {
    F f;
    int64_t list;
    const uint64_t *ranks;
    Failure *result;

    LS_FN void operator()(int64_t) const {
        *result = describe(f, list, ranks[list]);
    }
};

// A check runs only on what precedes the failure known so far, so its own is always the earlier.
inline void keep_earlier(Failure &known, const Failure &found) {
    if (found.found()) {
        known = found;
    }
}

} // namespace detail

// Each of these updates `known` with the stage's first failure, and all but the first wait for it.

template <class F> void check_on_host(const F &f, Failure &known) {
    detail::keep_earlier(known, detail::describe(f, 0, 0));
}

template <class F> void check_once(Call &call, const F &f, Failure &known) {
    Failure *result = call.scratch<Failure>(1);
    map(call, 1, detail::Describe<F>{f, result});
    detail::keep_earlier(known, call.read(result));
}

template <class F> void check_loop(Call &call, int64_t n, const F &f, Failure &known) {
    if (n <= 0) {
        return;
    }
    Failure *result = call.scratch<Failure>(1);
    reduce<detail::Earliest>(call, n, outer(detail::FailingRank<F>{f}),
                             detail::Describe<F>{f, result});
    detail::keep_earlier(known, call.read(result));
}

template <class F> void check_lists(Call &call, int64_t lists, const F &f, Failure &known) {
    const detail::NoteFailingList note = {call.scratch<uint64_t>(lists),
                                          call.zeros<unsigned long long>(1)};
    reduce_lists<detail::Earliest>(call, lists, detail::FailingRank<F>{f}, note);
    if (const unsigned long long mark = call.read(note.first); mark != 0) {
        Failure *result = call.scratch<Failure>(1);
        map(call, 1, detail::DescribeList<F>{f, static_cast<int64_t>(~mark), note.ranks, result});
        detail::keep_earlier(known, call.read(result));
    }
}

} // namespace LS_BACK_END
} // namespace ls

#endif
