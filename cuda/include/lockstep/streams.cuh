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
template <class A, class F> LS_FN Outer<A> beside(Outer<A> stage, const F &f) {
    static_cast<typename F::ls_Frame &>(stage.f) = f;
    return stage;
}

// A Step of 0 or 1, which is quicker to scan.
struct UnitStep {
    bool amount;
    bool stops;

    LS_FN operator Step() const {
        return {amount, stops};
    }
};

namespace detail {

template <class Amount>
using StepOf =
    std::conditional_t<std::is_same_v<decltype(std::declval<Amount>()(0)), bool>, UnitStep, Step>;

template <class G, class Amount> struct GatedSteps {
    G gate;
    Amount amount;

    LS_FN StepOf<Amount> operator()(int64_t k) const {
        const bool stops = gate.stops(k);
        return {stops ? false : amount(k), stops};
    }
};

template <class F, class A> struct GatedSteps<Gate<F>, Outer<A>> {
    Gate<F> gate;
    Outer<A> amount;

    LS_FN StepOf<Outer<A>> operator()(int64_t k) const {
        const bool stops = gate.stops(k);
        return {stops ? false : ls::beside(amount, gate.check.f)(k), stops};
    }
};

template <class S, class A>
LS_FN Outer<S> beside(const Outer<S> &sink, const GatedSteps<NoGate, Outer<A>> &steps) {
    return ls::beside(sink, steps.amount.f);
}

template <class S, class F, class A>
LS_FN Outer<S> beside(const Outer<S> &sink, const GatedSteps<Gate<F>, A> &steps) {
    return ls::beside(sink, steps.gate.check.f);
}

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
    LS_FN bool operator()(int64_t) const {
        return false;
    }
};

template <class F> struct IgnoreSum {
    F f;

    LS_FN void operator()(int64_t k, int64_t) const {
        f(k);
    }
    template <class G = F>
    LS_FN auto ls_hold(int64_t k, int64_t) const -> decltype(std::declval<G>().ls_hold(k)) {
        return f.ls_hold(k);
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
