// A byte takes a register while it is loaded, which leaves too few in flight to keep memory busy.
// The compiler loads a thread's neighbouring bytes as words, if it knows that they are aligned. So
// a functor may have `ls_byte_inputs(visit)`, which visits its pointers to bytes.
#ifndef LOCKSTEP_PRIMITIVES_BYTES_CUH
#define LOCKSTEP_PRIMITIVES_BYTES_CUH

#include "lockstep/primitives/held.h"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

constexpr int bytes_side_by_side = 8;

struct TestAlignment {
    uintptr_t &bits;
    template <class T> __device__ __forceinline__ void operator()(T *pointer) const {
        bits |= reinterpret_cast<uintptr_t>(pointer);
    }
};

struct AssumeAlignment {
    template <class T> __device__ __forceinline__ void operator()(T *&pointer) const {
        pointer = static_cast<T *>(__builtin_assume_aligned(pointer, bytes_side_by_side));
    }
};

template <class F, class = void> constexpr bool loads_bytes = false;
template <class F>
inline constexpr bool
    loads_bytes<F, decltype(std::declval<F>().ls_byte_inputs(AssumeAlignment{}))> =
        input_bytes<F> <= 2;

// Calls use(a copy of f) and returns true, if it loads bytes and they are all aligned.
template <class F, class Use>
__device__ __forceinline__ bool with_aligned_bytes(F f, const Use &use) {
    if constexpr (loads_bytes<F>) {
        uintptr_t bits = 0;
        f.ls_byte_inputs(TestAlignment{bits});
        if (bits % bytes_side_by_side == 0) {
            f.ls_byte_inputs(AssumeAlignment{});
            use(f);
            return true;
        }
    }
    return false;
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
