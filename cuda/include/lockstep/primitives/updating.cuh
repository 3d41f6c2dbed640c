// A kernel's blocks join the atomic updates that their items hold, and pass them on as they end.
#ifndef LOCKSTEP_PRIMITIVES_UPDATING_CUH
#define LOCKSTEP_PRIMITIVES_UPDATING_CUH

#include "lockstep/primitives/held.h"
#include "lockstep/primitives/launch.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

template <class Stores> constexpr bool has_updates = Stores::holding.updates;
template <> inline constexpr bool has_updates<void> = false;

// These two are for a whole block, and `make_in_block` belongs between them.
template <class Stores> __device__ __forceinline__ void open_updates() {
    if constexpr (has_updates<Stores>) {
        Stores{}.each([](const auto &part) { part.open_block(); });
        __syncthreads();
    }
}

template <class Stores> __device__ __forceinline__ void close_updates() {
    if constexpr (has_updates<Stores>) {
        __syncthreads();
        Stores{}.each([](const auto &part) { part.close_block(); });
    }
}

template <class Stores> __device__ __forceinline__ void make_in_block(const Stores &stores) {
    if constexpr (has_updates<Stores>) {
        stores.each([](const auto &part) { part.make_in_block(); });
    } else {
        make_stores(stores);
    }
}

// The fewer the blocks, the more each joins.
template <class Stores, class K> K with_grid_for(K kernel) {
    kernel.waves = has_updates<Stores> ? 1 : kernel.waves;
    return kernel;
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
