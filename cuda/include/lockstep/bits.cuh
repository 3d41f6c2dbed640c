// Numbers as unsigned words.
#ifndef LOCKSTEP_BITS_CUH
#define LOCKSTEP_BITS_CUH

#include "lockstep/primitives/base.h"

#include <string.h>
#include <type_traits>

namespace ls {
inline namespace LS_BACK_END {

template <class T> constexpr bool is_float = std::is_floating_point_v<T>;

template <class T> using Bits = std::conditional_t<sizeof(T) <= 4, uint32_t, uint64_t>;

template <class To, class From> LS_FN To bit_cast(From from) {
    static_assert(sizeof(To) == sizeof(From), "only the type changes");
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

// A word that ascends with the number, and has only as many bits. The two zeros give the same one.
// Not for a NaN.
template <class T> LS_FN Bits<T> ascending_bits(T x) {
    static_assert(std::is_arithmetic_v<T>, "a half is compared as a float");
    constexpr int width = 8 * sizeof(T);
    constexpr Bits<T> top = Bits<T>{1} << (width - 1);
    if constexpr (is_float<T>) {
        const auto bits = bit_cast<Bits<T>>(x + T{0}); // -0 + 0 is +0
        return bits ^ (-(bits >> (width - 1)) | top);
    } else {
        return (static_cast<Bits<T>>(x) & (top | (top - 1))) ^ (std::is_signed_v<T> ? top : 0);
    }
}

} // namespace LS_BACK_END
} // namespace ls

#endif
