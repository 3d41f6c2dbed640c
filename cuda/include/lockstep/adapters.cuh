// Every generated stage is a list functor. These fit one to the primitives that take a flat index,
// and to their sinks.
#ifndef LOCKSTEP_ADAPTERS_CUH
#define LOCKSTEP_ADAPTERS_CUH

#include "lockstep/primitives.cuh"
#include "lockstep/scalar.cuh"

namespace ls {
inline namespace LS_BACK_END {

// The items of an outer loop, which are one list. As a sink, it hands the value on to the item.
template <class F> struct Outer {
    F f;

    template <class... Value> LS_FN auto operator()(int64_t k, const Value &...value) const {
        typename F::State state{};
        f.open(0, state);
        return f.item(state, k, value...);
    }
};

template <class F> Outer<F> outer(const F &f) {
    return {f};
}

// The items of lists that all have the same length.
template <class F> struct Grid {
    F f;
    int64_t width;

    LS_FN auto operator()(int64_t k) const {
        const int64_t list = static_cast<int64_t>(floordiv<uint64_t>(k, width));
        typename F::State state{};
        f.open(list, state);
        return f.item(state, k - list * width);
    }
};

template <class F> Grid<F> grid(const F &f, int64_t width) {
    return {f, width};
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
