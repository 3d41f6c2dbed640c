// map on CUDA. Each warp takes a few rows of neighbouring items, and holds their stores.
#ifndef LOCKSTEP_PRIMITIVES_MAP_CUH
#define LOCKSTEP_PRIMITIVES_MAP_CUH

#include "lockstep/primitives/held.h"
#include "lockstep/primitives/launch.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Tuned on an H100.
constexpr int map_bytes = 16;
constexpr int map_least_rows = 4;
constexpr int map_most_rows = 16;

template <class F>
constexpr int map_rows = items_to_hold<HeldBy<F, int64_t>>(map_bytes, map_least_rows,
                                                           map_most_rows);

template <class F> __global__ void __launch_bounds__(LS_BLOCK) map_kernel(int64_t n, const F f) {
    const int64_t stride = int64_t{gridDim.x} * blockDim.x;
#pragma unroll 1
    for (int64_t k = int64_t{blockIdx.x} * blockDim.x + threadIdx.x; k < n; k += stride) {
        f(k);
    }
}

template <class F> __global__ void __launch_bounds__(LS_BLOCK) map_holding(int64_t n, const F f) {
    using Stores = HeldBy<F, int64_t>;
    constexpr int rows = map_rows<F>, per_warp = rows * LS_WARP;
    const auto make = [](const auto &part) { part.make_in_block(); };
    if constexpr (Stores::holding.updates) {
        Stores{}.each([](const auto &part) { part.open_block(); });
        __syncthreads();
    }
    const unsigned warps = gridDim.x * warps_in_block();
    const int64_t batches = static_cast<uint64_t>(n) / per_warp;
    int64_t batch = blockIdx.x * warps_in_block() + warp_index();
#pragma unroll 1
    for (; batch < batches; batch += warps) {
        const int64_t k = batch * per_warp + lane_index();
        Stores stores[rows];
#pragma unroll
        for (int i = 0; i < rows; i++) {
            stores[i] = f.ls_hold(k + i * LS_WARP);
        }
#pragma unroll
        for (int i = 0; i < rows; i++) {
            stores[i].each(make);
        }
    }
    // Only the warp that stopped at the end has anything left.
#pragma unroll 1
    for (int64_t k = batch * per_warp + lane_index(); k < n; k += LS_WARP) {
        f.ls_hold(k).each(make);
    }
    if constexpr (Stores::holding.updates) {
        __syncthreads();
        Stores{}.each([](const auto &part) { part.close_block(); });
    }
}

} // namespace detail

template <class F> void map(Call &call, int64_t n, const F &f) {
    using namespace detail;
    if (!call.ok() || n <= 0) {
        return;
    }
    if constexpr (map_rows<F> == 1) {
        const Kernel kernel(call, map_kernel<F>, LS_BLOCK);
        kernel.launch(call, kernel.striding_blocks(divide_up(n, kernel.threads)), n, f);
    } else {
        const Kernel kernel(call, map_holding<F>, LS_BLOCK);
        const int blocks = kernel.striding_blocks(divide_up(n, kernel.threads * map_rows<F>));
        // Each block passes its updates on as it ends.
        constexpr bool updates = HeldBy<F, int64_t>::holding.updates;
        kernel.launch(call, updates ? lesser(blocks, kernel.resident) : blocks, n, f);
    }
}

} // namespace LS_BACK_END
} // namespace ls

#endif
