// An outer loop in one pass: its checks, a counter, its stores and those of an inner loop.
#ifndef LOCKSTEP_STREAMS_CUH
#define LOCKSTEP_STREAMS_CUH

#include "lockstep/failures.cuh"

namespace ls {
inline namespace LS_BACK_END {

// Stops the pass at the first iteration that fails a check. Collecting the failure waits.
template <class F> struct Gate {
    static constexpr int ls_input_bytes = detail::input_bytes<F>;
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
    static constexpr int ls_input_bytes = 0;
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

// A check and an amount mostly load the same.
template <class A, class B>
constexpr int wider_input = input_bytes<A> < input_bytes<B> ? input_bytes<B> : input_bytes<A>;

template <class Amount>
using StepOf =
    std::conditional_t<std::is_same_v<decltype(std::declval<Amount>()(0)), bool>, UnitStep, Step>;

template <class G, class Amount> struct GatedSteps {
    static constexpr int ls_input_bytes = wider_input<G, Amount>;
    G gate;
    Amount amount;

    LS_FN StepOf<Amount> operator()(int64_t k) const {
        const bool stops = gate.stops(k);
        return {stops ? false : amount(k), stops};
    }
};

template <class F, class A> struct GatedSteps<Gate<F>, Outer<A>> {
    static constexpr int ls_input_bytes = wider_input<F, A>;
    Gate<F> gate;
    Outer<A> amount;

    LS_FN StepOf<Outer<A>> operator()(int64_t k) const {
        const bool stops = gate.stops(k);
        return {stops ? false : ls::beside(amount, gate.check.f)(k), stops};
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
    static constexpr int ls_input_bytes = 0;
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

template <class F> LS_FN typename F::State state_with(const Outer<F> &stage, Remembered &memory) {
    typename F::State state{};
    stage.f.open(0, state);
    state.ls_memory = &memory;
    return state;
}

template <class A> LS_FN auto amount_with(const A &amount, Remembered &memory) {
    return amount(memory.k);
}

template <class A> LS_FN auto amount_with(const Outer<A> &amount, Remembered &memory) {
    return amount.f.item(state_with(amount, memory), memory.k);
}

template <class Amount>
LS_FN StepOf<Amount> remembering(const GatedSteps<NoGate, Amount> &steps, Remembered &memory) {
    return {amount_with(steps.amount, memory), false};
}

template <class F, class Amount>
LS_FN StepOf<Amount> remembering(const GatedSteps<Gate<F>, Amount> &steps, Remembered &memory) {
    const Outer<F> &check = steps.gate.check;
    const bool stops = check.f.item(state_with(check, memory), memory.k, nullptr);
    return {stops ? false : amount_with(steps.amount, memory), stops};
}

template <class F>
LS_FN auto recalling(const IgnoreSum<Outer<F>> &sink, int64_t, Remembered &memory) {
    return sink.f.f.ls_hold(state_with(sink.f, memory), memory.k);
}

} // namespace detail

template <class F> LS_FN auto recalling(const Outer<F> &sink, int64_t before, Remembered &memory) {
    return sink.f.ls_hold(detail::state_with(sink, memory), memory.k, before);
}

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
