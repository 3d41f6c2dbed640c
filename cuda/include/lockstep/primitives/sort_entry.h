// What goes into sort_short, and what it leaves. CUDA and the model share it.
#ifndef LOCKSTEP_PRIMITIVES_SORT_ENTRY_H
#define LOCKSTEP_PRIMITIVES_SORT_ENTRY_H

#include "lockstep/bits.cuh"

#include <utility>

namespace ls {
inline namespace LS_BACK_END {

// One element. Its key is the sort_key of a K, and ties keep their order.
template <class T, class K> struct Entry {
    using Value = T;
    using Key = Bits<K>;
    static constexpr int key_bits = 8 * sizeof(K);
    // A narrow integer is widened as a value, but not as a key.
    static constexpr bool may_be_key =
        std::is_same_v<T, K> ||
        (std::is_same_v<T, int64_t> && std::is_integral_v<K> && !std::is_same_v<K, bool>);
    Value value;
    Key key;
    bool reverse;     // the same throughout a list
    bool gives_value; // by value_of; if all of a list do, only its keys need sorting
    bool is_own_key;  // which also holds of a NaN and of -0

    // Undoes sort_key, except for a NaN or -0.
    LS_FN static Value value_of(Key key, bool reversed) {
        Value value{};
        if constexpr (may_be_key) {
            constexpr Key top = Key{1} << (key_bits - 1);
            key ^= reversed ? top | (top - 1) : 0;
            if constexpr (is_float<K>) {
                value = bit_cast<K>(key ^ (((key >> (key_bits - 1)) - 1) | top));
            } else {
                // NOLINTNEXTLINE(bugprone-signed-char-misuse,cert-str34-c): an int8 is a number
                value = static_cast<K>(key ^ (std::is_signed_v<K> ? top : 0));
            }
        }
        return value;
    }
};

// The lists that sort_short leaves, in no order. `lengths` has room for one more.
struct LeftLists {
    int64_t count;
    int64_t *lists, *lengths;
};

namespace detail {

template <class E> using EntryOf = decltype(std::declval<E>().item({}, 0));

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
