// The spec language's numbers and views, for generated stages. Compile without contraction.
#ifndef LOCKSTEP_SCALAR_CUH
#define LOCKSTEP_SCALAR_CUH

#include "lockstep/folds.cuh"

namespace ls {
inline namespace LS_BACK_END {

// Processors differ in the NaN that arithmetic gives.
template <class T> LS_FN T settled(T x) {
    return x == x ? x : detail::quiet_nan<T>; // NOLINT(misc-redundant-expression)
}

// Floats are rounded and settled, and integers wrap.
// NOLINTBEGIN(bugprone-macro-parentheses): `sign` is an operator
#define LS_ARITHMETIC(name, sign)                                                                  \
    template <class T> LS_FN T name(T a, T b) {                                                    \
        if constexpr (is_float<T>) {                                                               \
            return settled<T>(a sign b);                                                           \
        } else {                                                                                   \
            return static_cast<T>(static_cast<uint64_t>(a) sign static_cast<uint64_t>(b));         \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)
LS_ARITHMETIC(add, +)
LS_ARITHMETIC(sub, -)
LS_ARITHMETIC(mul, *)
#undef LS_ARITHMETIC

template <class T> LS_FN T div(T a, T b) {
#ifdef __CUDA_ARCH__
    // nvcc would make two divisions of 1 / settled(x), and take the slow way for the NaN.
    if constexpr (std::is_same_v<T, float>) {
        return settled(__fdiv_rn(a, b));
    }
#endif
    return settled<T>(a / b);
}

template <class T> LS_FN T neg(T a) {
    if constexpr (is_float<T>) {
        return settled<T>(-a);
    } else {
        return sub<T>(0, a);
    }
}

template <class T> LS_FN T abs(T a) {
    if constexpr (is_float<T>) {
        return settled(bit_cast<T>(static_cast<Bits<T>>(bit_cast<Bits<T>>(a) << 1) >> 1));
    } else {
        return a > 0 ? a : std::is_signed_v<T> ? neg(a) : a;
    }
}

// Of an integer, by repeated squaring, from the lowest bit of n.
template <class T> LS_FN T power(T a, int64_t n) {
    T result = 1;
    T square = a;
    for (auto rest = static_cast<uint64_t>(abs(n)); rest != 0; rest >>= 1) {
        result = (rest & 1) != 0 ? mul(result, square) : result;
        square = mul(square, square);
    }
    return n >= 0 || abs(a) == 1 ? result : 0;
}

template <class T> LS_FN T min(T a, T b) {
    return b < a ? b : a;
}

template <class T> LS_FN T max(T a, T b) {
    return a < b ? b : a;
}

template <class T> LS_FN bool same(T a, T b) {
    if constexpr (is_float<T>) {
        return bit_cast<Bits<T>>(a) == bit_cast<Bits<T>>(b);
    } else {
        return a == b;
    }
}

// A bool argument. Told that it is one, nvcc keeps it as a byte and takes longer to compare it.
LS_FN bool truth(const bool &argument) {
    return reinterpret_cast<const unsigned char &>(argument) != 0;
}

// A GPU takes dozens of instructions to divide.
template <class T> LS_FN bool is_power_of_two(T b) {
    return b > 0 && (b & (b - 1)) == 0;
}

template <class T> LS_FN T mod(T a, T b) {
    if (is_power_of_two(b)) {
        return a & (b - 1);
    }
    if constexpr (std::is_signed_v<T>) {
        const T rest = b == 0 || b == -1 ? 0 : a % b;
        return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
    } else {
        return b == 0 ? 0 : a % b;
    }
}

template <class T> LS_FN T floordiv(T a, T b) {
    if (is_power_of_two(b)) {
#ifdef __CUDA_ARCH__
        return a >> __popcll(b - 1);
#else
        return a >> __builtin_popcountll(b - 1);
#endif
    }
    if (b == 0) {
        return 0;
    }
    if constexpr (std::is_signed_v<T>) {
        if (b == -1) {
            return neg(a);
        }
        const T towards_zero = a / b;
        return (a ^ b) < 0 && towards_zero * b != a ? towards_zero - 1 : towards_zero;
    } else {
        return a / b;
    }
}

template <class T> LS_FN T shl(T a, T by) {
    return static_cast<uint64_t>(by) < 64 ? static_cast<T>(static_cast<uint64_t>(a) << by) : 0;
}

template <class T> LS_FN T shr(T a, T by) {
    return static_cast<uint64_t>(by) < 64 ? a >> by : (a >> 63) >> 1;
}

// A float as an int64 or a uint64.
template <class T> LS_FN T truncated(double x) {
    if (x >= static_cast<double>(detail::highest_value<T>)) {
        return detail::highest_value<T>;
    }
    if (x > static_cast<double>(detail::lowest_value<T>)) {
        return static_cast<T>(x);
    }
    return x == x ? detail::lowest_value<T> : 0;
}

// The length of range(start, stop, stride), up to INT64_MAX.
LS_FN int64_t trips(int64_t start, int64_t stop, int64_t stride) {
    // The rest is slow on a GPU, and most strides are 1 even where the spec cannot say so.
    if (stride == 1) {
        const uint64_t span = stop > start ? sub<uint64_t>(stop, start) : 0;
        return static_cast<int64_t>(min<uint64_t>(span, INT64_MAX));
    }
    const bool rises = stride > 0;
    if (stride == 0 || (rises ? stop <= start : start <= stop)) {
        return 0;
    }
    const uint64_t span = rises ? sub<uint64_t>(stop, start) : sub<uint64_t>(start, stop);
    const uint64_t width = rises ? stride : neg<uint64_t>(stride);
    const uint64_t count = width == 1 ? span : (span - 1) / width + 1;
    return static_cast<int64_t>(min<uint64_t>(count, INT64_MAX));
}

// A loop in one thread.
class Range {
  public:
    LS_FN Range(int64_t start, int64_t stop, int64_t stride)
        : next_(start), stride_(stride), left_(trips(start, stop, stride)) {}

    LS_FN bool next(int64_t &value) {
        value = next_;
        next_ = add(next_, stride_);
        return left_-- > 0;
    }

  private:
    int64_t next_, stride_, left_;
};

// An argument or a row, whose length nothing asks for.
template <class T> LS_FN View<T> whole(T *data) {
    return {data, 0};
}

// An empty slice may start anywhere, but a pointer may not.
template <class T> LS_FN View<T> slice(T *data, int64_t from, int64_t to, Site site = {}) {
#ifdef __CUDA_ARCH__
    // With a choice of two pointers, nvcc would forget that they are global memory.
    // Counting in bytes keeps it from adding `from` to every subscript, in 64 bits.
    using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
    return {reinterpret_cast<T *>(reinterpret_cast<Byte *>(data) +
                                  (mul<int64_t>(from, sizeof(T)) & INT64_MAX)),
            to > from ? sub(to, from) & INT64_MAX : 0};
#else
    if (to <= from) {
        return {data, 0};
    }
    note_access(Access::check, data, from, sizeof(T), site);
    note_access(Access::check, data, to - 1, sizeof(T), site);
    return {data + from, sub(to, from)};
#endif
}

// These guard an iteration that C may never reach, which is `lost` once it leaves an array.
LS_FN bool inside(int64_t k, int64_t length, bool &lost) {
    const bool is_inside = k >= 0 && k < length;
    lost |= !is_inside;
    return is_inside;
}

template <class T> LS_FN View<T> slice_inside(View<T> view, int64_t from, int64_t to, bool &lost) {
    const bool is_inside =
        to > from && inside(from, view.length, lost) && inside(to - 1, view.length, lost);
    return is_inside ? slice(view.data, from, to) : View<T>{view.data, 0};
}

template <class T> LS_FN auto input_inside(View<T> view, int64_t k, bool &lost, Site site) {
    return inside(k, view.length, lost) ? input(view.data, k, site) : std::remove_const_t<T>{};
}

template <class T> LS_FN auto load_inside(View<T> view, int64_t k, bool &lost, Site site) {
    return inside(k, view.length, lost) ? load(view.data, k, site) : std::remove_const_t<T>{};
}

// A row that input_inside did not find is null, and has no elements.
template <class T> LS_FN View<T> measured(T *data, int64_t length) {
    return {data, data != nullptr ? length : 0};
}

} // namespace LS_BACK_END
} // namespace ls

#endif
