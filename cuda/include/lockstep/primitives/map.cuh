// map on CUDA.
#ifndef LOCKSTEP_PRIMITIVES_MAP_CUH
#define LOCKSTEP_PRIMITIVES_MAP_CUH

#include "lockstep/primitives/launch.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

template <class F> __global__ void __launch_bounds__(LS_BLOCK) map_kernel(int64_t n, const F f) {
    const int64_t stride = int64_t{gridDim.x} * LS_BLOCK;
#pragma unroll 1
    for (int64_t k = int64_t{blockIdx.x} * LS_BLOCK + threadIdx.x; k < n; k += stride) {
        f(k);
    }
}

} // namespace detail

template <class F> void map(Call &call, int64_t n, const F &f) {
    using namespace detail;
    if (call.ok() && n > 0) {
        const int blocks = striding_blocks(call, divide_up(n, LS_BLOCK), LS_BLOCK);
        launch(call, map_kernel<F>, blocks, LS_BLOCK, n, f);
    }
}

} // namespace LS_BACK_END
} // namespace ls

#endif
