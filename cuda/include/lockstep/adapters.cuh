// Every generated stage is a list functor. These fit one to the primitives that take a flat index,
// and to their sinks.
#ifndef LOCKSTEP_ADAPTERS_CUH
#define LOCKSTEP_ADAPTERS_CUH

#include "lockstep/primitives.cuh"
#include "lockstep/primitives/held.h"
#include "lockstep/scalar.cuh"

namespace ls {
inline namespace LS_BACK_END {

// Division by a product and a shift, since a GPU has no instruction for it.
struct Divisor {
    uint64_t reciprocal; // rounded up, which is exact for dividends of 63 bits
    int shift;

    LS_FN int64_t quotient(int64_t dividend) const {
        const uint64_t twice = static_cast<uint64_t>(dividend) * 2;
#ifdef __CUDA_ARCH__
        return static_cast<int64_t>(__umul64hi(twice, reciprocal) >> shift);
#else
        return static_cast<int64_t>(__uint128_t{twice} * reciprocal >> 64 >> shift);
#endif
    }
};

// Below 1, every quotient is 0.
inline Divisor divisor(int64_t by) {
    if (by < 1) {
        return {0, 0};
    }
    const int shift = by == 1 ? 0 : 64 - __builtin_clzll(by - 1);
    return {static_cast<uint64_t>((__uint128_t{1} << (63 + shift)) / by + 1), shift};
}

// The items of an outer loop, which are one list. As a sink, it hands the value on to the item.
template <class F> struct Outer {
    static constexpr int ls_input_bytes = detail::input_bytes<F>;
    static constexpr bool ls_recalls = detail::recalls<F>;
    F f;

    template <class... Value> LS_FN auto operator()(int64_t k, const Value &...value) const {
        typename F::State state{};
        f.open(0, state);
        return f.item(state, k, value...);
    }
    template <class G = F, class... Value>
    LS_FN typename G::ls_Stores ls_hold(int64_t k, const Value &...value) const {
        typename F::State state{};
        f.open(0, state);
        return f.ls_hold(state, k, value...);
    }
    template <class Visit, class G = F>
    LS_FN auto ls_byte_inputs(Visit visit) -> decltype(std::declval<G>().ls_byte_inputs(visit)) {
        f.ls_byte_inputs(visit);
    }
};

template <class F> Outer<F> outer(const F &f) {
    return {f};
}

// The items of lists that all have the same length.
template <class F> struct Grid {
    F f;
    int64_t width;
    Divisor by_width;

    LS_FN auto operator()(int64_t k) const {
        const int64_t list = by_width.quotient(k);
        typename F::State state{};
        f.open(list, state);
        return f.item(state, k - list * width);
    }
    template <class G = F> LS_FN typename G::ls_Stores ls_hold(int64_t k) const {
        const int64_t list = by_width.quotient(k);
        typename F::State state{};
        f.open(list, state);
        return f.ls_hold(state, k - list * width);
    }
};

template <class F> Grid<F> grid(const F &f, int64_t width) {
    return {f, width, divisor(width)};
}

// The length of each list.
template <class F> struct Lengths {
    F f;

    LS_FN int64_t operator()(int64_t list) const {
        typename F::State state{};
        return f.open(list, state);
    }
};

// A sink that saves each value.
template <class T> struct Keep {
    T *values;

    LS_FN void operator()(int64_t k, const T &value) const {
        values[k] = value;
    }
    LS_FN Held<T> ls_hold(int64_t k, const T &value) const {
        return held(values, k, value);
    }
};

template <class T> Keep<T> keep(T *values) {
    return {values};
}

// For a scan of which only the total is read.
struct Discard {
    LS_FN void operator()(int64_t, int64_t) const {}
};

template <class First, class Second> struct Both {
    First first;
    Second second;

    template <class T> LS_FN void operator()(int64_t k, const T &value) const {
        first(k, value);
        second(k, value);
    }
};

template <class First, class Second> Both<First, Second> both(const First &a, const Second &b) {
    return {a, b};
}

// A map that saves what `f` gives.
template <class F, class T> struct Tabulate {
    F f;
    T *values;

    LS_FN void operator()(int64_t k) const {
        values[k] = f(k);
    }
};

namespace detail {

template <class T> struct Copy {
    const T *from;
    T *to;

    LS_FN void operator()(int64_t k) const {
        to[k] = input(from, k);
    }
    LS_FN Held<T> ls_hold(int64_t k) const {
        return held(to, k, input(from, k));
    }
};

} // namespace detail

// The input itself, or a copy of it if the caller has also passed it as one of these outputs.
template <class T, class... Outputs>
const T *unaliased(Call &call, const T *array, int64_t length, const Outputs *...outputs) {
    if (length <= 0 || ((static_cast<const void *>(array) != outputs) && ...)) {
        return array;
    }
    T *copy = call.scratch<T>(length);
    map(call, length, detail::Copy<T>{array, copy});
    return copy;
}

} // namespace LS_BACK_END
} // namespace ls

#endif
