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

template <class T> __device__ __forceinline__ T peek(const T *shared) {
    const auto address = static_cast<unsigned>(__cvta_generic_to_shared(shared));
    T value;
    asm volatile("ld.relaxed.cta.shared.b64 %0, [%1];" : "=l"(value) : "r"(address) : "memory");
    return value;
}

// Shared memory has atomics of 32 bits. Wider ones are loops, which crawl if lanes compete.
template <class Op, class T> __device__ __forceinline__ void issue_shared(Op, T *cell, T value) {
    if constexpr (sizeof(T) == 4) {
        issue(Op{}, cell, value);
    } else {
        auto *halves = reinterpret_cast<unsigned *>(cell);
        issue(Op{}, halves, static_cast<unsigned>(value));
        issue(Op{}, halves + 1, static_cast<unsigned>(value >> 32));
    }
}

template <class V, class T> __device__ __forceinline__ void issue_shared(Sum<V>, T *cell, T value) {
    auto *halves = reinterpret_cast<unsigned *>(cell);
    const auto low = static_cast<unsigned>(value);
    const unsigned before = atomicAdd(halves, low);
    if constexpr (sizeof(T) == 8) {
        const unsigned high = static_cast<unsigned>(value >> 32) + (before + low < low);
        if (high != 0) {
            atomicAdd(halves + 1, high);
        }
    }
}

template <class V, bool largest, class T>
__device__ __forceinline__ void issue_shared(Extreme<V, largest> op, T *cell, T value) {
    if constexpr (sizeof(T) == 8) {
        if (largest ? value <= peek(cell) : peek(cell) <= value) {
            return;
        }
    }
    issue(op, cell, value);
}

template <class Op, class T> constexpr T idle_update = 0;
template <class V, class T> constexpr T idle_update<BitAnd<V>, T> = static_cast<T>(-1);
template <class V, class T> constexpr T idle_update<Max<V>, T> = lowest_value<T>;
template <class V, class T> constexpr T idle_update<Min<V>, T> = highest_value<T>;

// A block's updates of a few elements, joined in shared memory. Each cell goes to the first element
// that asks for it, and the others go past the cache. Barriers stand between the three calls.
template <class Op, class T> struct UpdateCache {
    unsigned long long owners[cached_elements];
    T cells[cached_elements];

    __device__ static UpdateCache &of_block() {
        __shared__ UpdateCache cache;
        return cache;
    }
    __device__ static void open() {
        UpdateCache &cache = of_block();
        for (unsigned i = threadIdx.x; i < cached_elements; i += blockDim.x) {
            cache.owners[i] = 0;
            cache.cells[i] = idle_update<Op, T>;
        }
    }
    __device__ __forceinline__ static void update(T *element, T value) {
        UpdateCache &cache = of_block();
        const auto address = reinterpret_cast<unsigned long long>(element);
        const unsigned i = static_cast<unsigned>(address) / sizeof(T) % cached_elements;
        if (peek(cache.owners + i) == address) {
            issue_shared(Op{}, cache.cells + i, value);
        } else {
            miss(element, value, cache.owners + i);
        }
    }
    __device__ __noinline__ static void miss(T *element, T value, unsigned long long *owner) {
        __builtin_assume(__isGlobal(element) && __isShared(owner));
        if (peek(owner) == 0) {
            atomicCAS(owner, 0, reinterpret_cast<unsigned long long>(element));
        }
        update_atomically<Op>(element, value);
    }
    // Two updates with one Op share a cache, so this may come twice.
    __device__ static void close() {
        UpdateCache &cache = of_block();
        for (unsigned i = threadIdx.x; i < cached_elements; i += blockDim.x) {
            if (cache.cells[i] != idle_update<Op, T>) {
                // NOLINTNEXTLINE(performance-no-int-to-ptr)
                issue(Op{}, reinterpret_cast<T *>(cache.owners[i]), cache.cells[i]);
                cache.cells[i] = idle_update<Op, T>;
            }
        }
    }
};

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
