// An atomic update on CUDA, for the Ops of integers that the hardware has.
#ifndef LOCKSTEP_PRIMITIVES_ATOMICS_CUH
#define LOCKSTEP_PRIMITIVES_ATOMICS_CUH

#include "lockstep/operations.cuh"
#include "lockstep/primitives/launch.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

template <class T> using Word = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;
template <class T>
using Number = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<Word<T>>, Word<T>>;

// NOLINTBEGIN(bugprone-macro-parentheses): these are templates
#define LS_ATOMIC(Op, function, As)                                                                \
    template <class V, class T>                                                                    \
    __device__ __forceinline__ void issue(Op<V>, T *element, T value) {                            \
        function(reinterpret_cast<As<T> *>(element), static_cast<As<T>>(value));                   \
    }
// NOLINTEND(bugprone-macro-parentheses)
LS_ATOMIC(Sum, atomicAdd, Word)
LS_ATOMIC(BitAnd, atomicAnd, Word)
LS_ATOMIC(BitOr, atomicOr, Word)
LS_ATOMIC(BitXor, atomicXor, Word)
LS_ATOMIC(Min, atomicMin, Number)
LS_ATOMIC(Max, atomicMax, Number)
#undef LS_ATOMIC

// Updates of one element queue up in the memory system, so the lanes that share an element
// join their values first: in each round every other one of them hands its value to the one below.
template <class Op, class T>
__device__ __forceinline__ void update_atomically(T *element, T value) {
    const unsigned active = __activemask();
    const unsigned sharers = __match_any_sync(active, reinterpret_cast<uintptr_t>(element));
    const unsigned below = (1U << lane_index()) - 1;
    unsigned place = __popc(sharers & below);
    const bool leads = place == 0;
    for (unsigned above = sharers & ~below << 1; __any_sync(active, above != 0); place /= 2) {
        const T next = __shfl_sync(active, value, above != 0 ? __ffs(above) - 1 : lane_index());
        value = above != 0 ? static_cast<T>(Op::join(value, next)) : value;
        above &= ~__ballot_sync(active, place % 2 == 1);
    }
    if (leads) {
        issue(Op{}, element, value);
    }
}

} // namespace detail

} // namespace LS_BACK_END
} // namespace ls

#endif
