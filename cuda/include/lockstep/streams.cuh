// An outer loop in one pass: its checks, a counter, its stores and those of an inner loop.
#ifndef LOCKSTEP_STREAMS_CUH
#define LOCKSTEP_STREAMS_CUH

#include "lockstep/failures.cuh"

namespace ls {
inline namespace LS_BACK_END {

// Stops the pass at the first iteration that fails a check. Collecting the failure waits.
template <class F> struct Gate {
    Outer<F> check;
    Failure *result;

    LS_FN bool stops(int64_t k) const {
        return check(k, nullptr);
    }
    LS_FN void finish(int64_t stop) const {
        *result = detail::describe(check.f, 0, stop);
    }
    void collect(Call &call, Failure &known) const {
        detail::keep_earlier(known, call.read(result));
    }
};

template <class F> Gate<F> gate(Call &call, const F &check) {
    return {{check}, call.scratch<Failure>(1)};
}

struct NoGate {
    LS_FN bool stops(int64_t) const {
        return false;
    }
    LS_FN void finish(int64_t) const {}
    void collect(Call &, Failure &) const {}
};

// All stages have the same frame. With one copy of it, the compiler sees that two of them load the
// same elements.
template <class A, class F> LS_FN Outer<A> beside(const Outer<A> &, const F &f) {
    return {{static_cast<const typename F::ls_Frame &>(f)}};
}

namespace detail {

template <class G, class Amount> struct GatedSteps {
    G gate;
    Amount amount;

    LS_FN Step operator()(int64_t k) const {
        const bool stops = gate.stops(k);
        return {stops ? 0 : amount(k), stops};
    }
};

template <class F, class A> struct GatedSteps<Gate<F>, Outer<A>> {
    Gate<F> gate;
    Outer<A> amount;

    LS_FN Step operator()(int64_t k) const {
        const bool stops = gate.stops(k);
        return {stops ? 0 : beside(amount, gate.check.f)(k), stops};
    }
};

template <class G> struct FinishStream {
    G gate;
    int64_t *total;

    LS_FN void operator()(int64_t stop, int64_t sum) const {
        gate.finish(stop);
        if (total != nullptr) {
            *total = sum;
        }
    }
};

struct NoAmount {
    LS_FN int64_t operator()(int64_t) const {
        return 0;
    }
};

template <class F> struct IgnoreSum {
    F f;

    LS_FN void operator()(int64_t k, int64_t) const {
        f(k);
    }
};

} // namespace detail

template <class G, class Amount, class Sink>
void stream(Call &call, const G &gate, Failure &known, int64_t n, const Amount &amount,
            const Sink &sink, int64_t *total) {
    scan_until(call, n, detail::GatedSteps<G, Amount>{gate, amount}, sink,
               detail::FinishStream<G>{gate, total});
    gate.collect(call, known);
}

// With an inner loop, whose `open` is given the counter.
template <class G, class Amount, class Sink, class F>
void stream(Call &call, const G &gate, Failure &known, int64_t n, const Amount &amount,
            const Sink &sink, int64_t *total, const F &inner) {
    scan_expand(call, n, detail::GatedSteps<G, Amount>{gate, amount}, inner, sink,
                detail::FinishStream<G>{gate, total});
    gate.collect(call, known);
}

// With no counter.
template <class G, class F>
void stream(Call &call, const G &gate, Failure &known, int64_t n, const F &stores) {
    stream(call, gate, known, n, detail::NoAmount{}, detail::IgnoreSum<F>{stores}, nullptr);
}

} // namespace LS_BACK_END
} // namespace ls

#endif
