// Updates whose subscripts may collide, by atomics. update_log.cuh has those whose order shows.
#ifndef LOCKSTEP_UPDATES_CUH
#define LOCKSTEP_UPDATES_CUH

#include "lockstep/operations.cuh"
#include "lockstep/primitives.cuh"
#include "lockstep/primitives/held.h"

#ifdef __CUDACC__
#include "lockstep/primitives/atomics.cuh"
#endif

namespace ls {
inline namespace LS_BACK_END {

// Where the order cannot show. The stage may update the array by this Op, and not otherwise touch
// it. A narrower element is refused, because its atomics would reach past the ends of an array.
template <class Op, class T>
LS_FN void update(T *array, int64_t i, typename Op::Value value, Site site = {}) {
    static_assert(std::is_integral_v<T> && sizeof(T) >= 4, "other types go through Updates");
    note_access(Access::update, array, i, sizeof(T), site);
#ifdef __CUDA_ARCH__
    detail::update_atomically<Op>(array + i, static_cast<T>(value));
#else
    array[i] = static_cast<T>(Op::apply(array[i], value));
#endif
}

template <class Op, class T> struct HeldUpdate {
    static constexpr Holding holding = {sizeof(T), true, true};
    Held<T> held;

    template <class Visit> LS_FN void each(Visit visit) const {
        visit(*this);
    }
    LS_FN void hold(T *array, int64_t i, typename Op::Value value, Site site = {}) {
        held.hold(array, i, static_cast<T>(value), site);
    }
    LS_FN void make() const {
        if (held.is_due) {
            update<Op>(held.array, held.i, held.value, held.site);
        }
    }
#ifdef __CUDACC__
    __device__ static void open_block() {
        detail::UpdateCache<Op, T>::open();
    }
    __device__ void make_in_block() const {
        if (held.is_due) {
            detail::UpdateCache<Op, T>::update(held.array + held.i, held.value);
        }
    }
    __device__ static void close_block() {
        detail::UpdateCache<Op, T>::close();
    }
#endif
};

} // namespace LS_BACK_END
} // namespace ls

#endif
