// The operations that reduce and reduce_lists fold with.
//
// An Op has a `Value`, `identity()`, `make(x, rank)` and `join(a, b)`. `rank` is the element's own.
// One that a filter drops is `identity()`. If `ordered`, values are joined strictly from left to
// right, starting from the identity. Otherwise join must be associative and commutative: the
// primitives use any order. An Op may add a cheaper `append(a, b)`, for one element b that no
// element of a comes after. Elements then enter by it alone, and appending one again must change
// nothing. A Best also has `narrowed(a)`, which equals a if the ranks are below 2^31 and lets the
// compiler count in 32 bits. A Value has no padding, so that every byte of a stored one is
// initialized.
#ifndef LOCKSTEP_FOLDS_CUH
#define LOCKSTEP_FOLDS_CUH

#include "lockstep/bits.cuh"

#include <limits>
#include <type_traits>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Variables, because device code may not call the functions of numeric_limits.
template <class T> constexpr T quiet_nan = std::numeric_limits<T>::quiet_NaN();
template <class T>
constexpr T highest_value = is_float<T> ? std::numeric_limits<T>::infinity()
                                        : std::numeric_limits<T>::max();
template <class T>
constexpr T lowest_value = is_float<T> ? static_cast<T>(-std::numeric_limits<T>::infinity())
                                       : std::numeric_limits<T>::lowest();

template <class T> LS_FN bool is_nan(T x) {
    if constexpr (is_float<T>) {
        return x != x; // NOLINT(misc-redundant-expression)
    } else {
        return false;
    }
}

template <class T> struct Arithmetic {
    static_assert(is_float<T> || sizeof(T) == 8, "integers fold in 64 bits");
    using Value = T;
    using Wrapping = std::conditional_t<is_float<T>, T, uint64_t>;
    static constexpr bool ordered = is_float<T>;

    LS_FN static Value make(T x, int64_t = 0) {
        return x;
    }
    LS_FN static T result(Value value) {
        return is_nan(value) ? quiet_nan<T> : value;
    }
};

struct Logical {
    using Value = uint32_t;
    static constexpr bool ordered = false;

    LS_FN static Value make(bool x, int64_t) {
        return x ? 1 : 0;
    }
    LS_FN static bool result(Value value) {
        return value != 0;
    }
};

// A key and where it was found. The rank is unsigned so that "nowhere", -1, loses every tie.
constexpr uint64_t nowhere = ~uint64_t{0};

template <class K, bool narrow = (sizeof(K) < 8)> struct Ranked {
    using Key = K;
    uint64_t rank;
    Key key;
};

template <class K> struct Ranked<K, true> {
    using Key = std::conditional_t<(sizeof(K) < 4), int32_t, K>;
    uint64_t rank;
    Key key;
    uint32_t padding = 0;
};

// What the kinds of Best share.
template <class K, bool largest> struct BestRanked {
    static_assert(std::is_arithmetic_v<K>, "a half is compared as a float");
    using Value = Ranked<K>;
    using Key = typename Value::Key;
    static constexpr bool ordered = false;

    LS_FN static Value identity() {
        return {nowhere, static_cast<Key>(largest ? lowest_value<K> : highest_value<K>)};
    }
    LS_FN static Value make(K x, int64_t rank) {
        return {static_cast<uint64_t>(rank), static_cast<Key>(x)};
    }
    LS_FN static Value narrowed(Value value) {
        return {static_cast<uint64_t>(int64_t{static_cast<int32_t>(value.rank)}), value.key};
    }
    LS_FN static bool is_better(Key a, Key than) {
        return largest ? a > than : a < than;
    }
    // Without short circuits its callers compile to selects, and loads can be issued ahead of them.
    LS_FN static Value choose(bool second, Value a, Value b) {
        return {second ? b.rank : a.rank, second ? b.key : a.key};
    }
    LS_FN static int64_t rank(Value value) {
        return static_cast<int64_t>(value.rank);
    }
    LS_FN static K key(Value value) {
        return static_cast<K>(value.key);
    }
};

// Best where rank 0 is always there, so that only a NaN of that rank leads.
template <class K, bool largest> struct BestFromRankZero : BestRanked<K, largest> {
    using Base = BestRanked<K, largest>;
    LS_FN static Ranked<K> join(Ranked<K> a, Ranked<K> b) {
        const bool better = Base::is_better(b.key, a.key);
        const bool tied = b.key == a.key;
        const bool earlier = b.rank < a.rank;
        const bool b_leads = is_nan(b.key) & (b.rank == 0);
        const bool a_is_skipped = is_nan(a.key) & (a.rank != 0);
        return Base::choose(better | (tied & earlier) | b_leads | a_is_skipped, a, b);
    }
    // This drops a later element that only ties with the identity: rank 0 will beat it anyway.
    LS_FN static Ranked<K> append(Ranked<K> a, Ranked<K> b) {
        const bool better = Base::is_better(b.key, a.key);
        const bool first = b.rank == 0;
        return Base::choose(better | first, a, b);
    }
};

// Best of filtered keys of which none is a NaN.
template <class K, bool largest> struct BestOfNumbers : BestRanked<K, largest> {
    using Base = BestRanked<K, largest>;
    LS_FN static Ranked<K> join(Ranked<K> a, Ranked<K> b) {
        const bool better = Base::is_better(b.key, a.key);
        const bool tied = b.key == a.key;
        const bool earlier = b.rank < a.rank;
        return Base::choose(better | (tied & earlier), a, b);
    }
    LS_FN static Ranked<K> append(Ranked<K> a, Ranked<K> b) {
        const bool better = Base::is_better(b.key, a.key);
        const bool first = a.rank == nowhere;
        return Base::choose(better | first, a, b);
    }
};

// Best of filtered floats. Any element may turn out to lead, so the first is carried as well.
template <class K, bool largest> struct BestAfterFirst {
    using Numbers = BestOfNumbers<K, largest>;
    struct Value {
        Ranked<K> first, best;
    };
    static constexpr bool ordered = false;

    LS_FN static Value identity() {
        return {Numbers::identity(), Numbers::identity()};
    }
    LS_FN static Value make(K x, int64_t rank) {
        const Ranked<K> element = {static_cast<uint64_t>(rank), x};
        return {element, is_nan(x) ? Numbers::identity() : element};
    }
    LS_FN static Value join(Value a, Value b) {
        return {b.first.rank < a.first.rank ? b.first : a.first, Numbers::join(a.best, b.best)};
    }
    LS_FN static int64_t rank(Value value) {
        return Numbers::rank(is_nan(value.first.key) ? value.first : value.best);
    }
    LS_FN static K key(Value value) {
        return is_nan(value.first.key) ? value.first.key : value.best.key;
    }
};

template <class Op, class = void> constexpr bool has_append = false;
template <class Op> constexpr bool has_append<Op, std::void_t<decltype(&Op::append)>> = true;

template <class Op, class = void> constexpr bool has_narrowed = false;
template <class Op> constexpr bool has_narrowed<Op, std::void_t<decltype(&Op::narrowed)>> = true;

template <class Op> constexpr bool may_settle = std::is_base_of_v<Logical, Op>;

// Whether no further element can change the fold, so that a thread need not load them.
template <class Op> LS_FN bool is_settled([[maybe_unused]] const typename Op::Value &value) {
    if constexpr (may_settle<Op>) {
        return value != Op::identity();
    } else {
        return false;
    }
}

template <class Op> LS_FN typename Op::Value append(typename Op::Value a, typename Op::Value b) {
    if constexpr (has_append<Op>) {
        return Op::append(a, b);
    } else {
        return Op::join(a, b);
    }
}

template <class Op> struct NarrowedOp : Op {
    using Value = typename Op::Value;
    LS_FN static Value join(Value a, Value b) {
        return Op::narrowed(Op::join(Op::narrowed(a), Op::narrowed(b)));
    }
    LS_FN static Value append(Value a, Value b) {
        return Op::narrowed(Op::append(Op::narrowed(a), Op::narrowed(b)));
    }
};

// The same Op, for a list of at most INT32_MAX elements.
template <class Op> using Narrowed = std::conditional_t<has_narrowed<Op>, NarrowedOp<Op>, Op>;

} // namespace detail

template <class T> struct Sum : detail::Arithmetic<T> {
    LS_FN static T identity() {
        return 0;
    }
    LS_FN static T join(T a, T b) {
        using Wrapping = typename detail::Arithmetic<T>::Wrapping;
        return static_cast<T>(static_cast<Wrapping>(a) + static_cast<Wrapping>(b));
    }
    LS_FN static T apply(T old, T value) {
        return detail::Arithmetic<T>::result(join(old, value));
    }
};

// A float sum that starts from its first term and not from 0, so that terms of -0 give -0.
template <class T> struct SignedSum : Sum<T> {
    LS_FN static T identity() {
        return -T{0};
    }
};

// A float sum in the fixed tree of primitives/tree.h. Only reduce and reduce_lists take it.
template <class T> struct TreeSum : Sum<T> {};

namespace detail {
template <class Op> constexpr bool is_tree = false;
template <class T> constexpr bool is_tree<TreeSum<T>> = true;
} // namespace detail

template <class T> struct Product : detail::Arithmetic<T> {
    LS_FN static T identity() {
        return 1;
    }
    LS_FN static T join(T a, T b) {
        using Wrapping = typename detail::Arithmetic<T>::Wrapping;
        return static_cast<T>(static_cast<Wrapping>(a) * static_cast<Wrapping>(b));
    }
    LS_FN static T apply(T old, T value) {
        return detail::Arithmetic<T>::result(join(old, value));
    }
};

struct Any : detail::Logical {
    LS_FN static Value identity() {
        return 0;
    }
    LS_FN static Value join(Value a, Value b) {
        return a | b;
    }
};

struct All : detail::Logical {
    LS_FN static Value identity() {
        return 1;
    }
    LS_FN static Value join(Value a, Value b) {
        return a & b;
    }
};

// The largest or smallest key: `rank(value)`, which is -1 if there was no element, and
// `key(value)`. The earliest tie wins, a leading NaN wins, and later NaNs are skipped. Unless
// `filtered`, the first element must be made with rank 0.
template <class K, bool largest, bool filtered>
using Best = std::conditional_t<!filtered, detail::BestFromRankZero<K, largest>,
                                std::conditional_t<is_float<K>, detail::BestAfterFirst<K, largest>,
                                                   detail::BestOfNumbers<K, largest>>>;

// An unfiltered Best, for a caller that asks of the rank only whether it is -1.
template <class K, bool largest> struct BestKey : detail::BestFromRankZero<K, largest> {};

// A cheaper Best that skips every NaN, and every key that is the worst of its type. Neither can be
// strictly beyond a bound, so a filter that asks for that need only test the winner.
template <class K, bool largest> struct BestBeyond : detail::BestOfNumbers<K, largest> {
    using Base = detail::BestRanked<K, largest>;
    using Value = typename Base::Value;
    LS_FN static Value append(Value a, Value b) {
        return Base::choose(Base::is_better(b.key, a.key), a, b);
    }
};

} // namespace LS_BACK_END
} // namespace ls

#endif
