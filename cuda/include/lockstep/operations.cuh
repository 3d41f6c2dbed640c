// The operations that carry a variable from one iteration to the next, or update an element.
//
// Each is an Op as in folds.cuh, as are Sum and Product there, but for two things. `join(earlier,
// later)` need not commute. And `apply(old, value)` is what the variable holds after the updates
// that `value` stands for. V is a widened type. Those of plain integers commute, so they also fold.
#ifndef LOCKSTEP_OPERATIONS_CUH
#define LOCKSTEP_OPERATIONS_CUH

#include "lockstep/scalar.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// For an Op whose Value is the variable's own type.
template <class Op, class V> struct Plain {
    using Value = V;
    static constexpr bool ordered = false;

    LS_FN static V make(V x, int64_t = 0) {
        return x;
    }
    LS_FN static V apply(V old, V value) {
        return Op::join(old, value);
    }
    LS_FN static V result(V value) {
        return value;
    }
};

template <class V> struct Unchanged : Plain<Unchanged<V>, V> {
    LS_FN static V identity() {
        return 0;
    }
    LS_FN static V join(V a, V) {
        return a;
    }
};

// As `m = max(m, x)` has it: the earlier of two zeros wins, and a NaN `x` is skipped.
template <class V, bool largest> struct Extreme : Plain<Extreme<V, largest>, V> {
    LS_FN static V identity() {
        return largest ? lowest_value<V> : highest_value<V>;
    }
    LS_FN static V make(V x, int64_t = 0) {
        return is_nan(x) ? identity() : x;
    }
    LS_FN static V join(V a, V b) {
        return largest ? max(a, b) : min(a, b);
    }
};

} // namespace detail

template <class V> using Max = detail::Extreme<V, true>;
template <class V> using Min = detail::Extreme<V, false>;

// NOLINTBEGIN(bugprone-macro-parentheses): `sign` is an operator
#define LS_BITWISE(Name, sign, start)                                                              \
    template <class V> struct Name : detail::Plain<Name<V>, V> {                                   \
        LS_FN static V identity() {                                                                \
            return static_cast<V>(start);                                                          \
        }                                                                                          \
        LS_FN static V join(V a, V b) {                                                            \
            return a sign b;                                                                       \
        }                                                                                          \
    };
// NOLINTEND(bugprone-macro-parentheses)
LS_BITWISE(BitAnd, &, -1)
LS_BITWISE(BitOr, |, 0)
LS_BITWISE(BitXor, ^, 0)
#undef LS_BITWISE

// Op's updates with plain assignments among them, which `set` makes. They do not commute.
template <class Op> struct Resetting {
    static_assert(!Op::ordered, "an ordered Op cannot be bracketed");
    using V = typename Op::Value;
    struct Value {
        V value;
        std::conditional_t<alignof(V) < 8, uint32_t, uint64_t> replaces;
    };
    static constexpr bool ordered = false;

    LS_FN static Value identity() {
        return {Op::identity(), 0};
    }
    LS_FN static Value make(V x) {
        return {Op::make(x), 0};
    }
    LS_FN static Value set(V x) {
        return {x, 1};
    }
    LS_FN static Value join(Value a, Value b) {
        return {replaces(b) ? b.value : Op::join(a.value, b.value), replaces(a) || replaces(b)};
    }
    LS_FN static V apply(V old, Value b) {
        return replaces(b) ? b.value : Op::apply(old, b.value);
    }
    LS_FN static V value(Value a) {
        return a.value;
    }
    LS_FN static bool replaces(Value a) {
        return a.replaces != 0;
    }
};

// Assignments alone.
template <class V> struct Last : Resetting<detail::Unchanged<V>> {
    LS_FN static auto make(V x) {
        return Last::set(x);
    }
};

} // namespace LS_BACK_END
} // namespace ls

#endif
