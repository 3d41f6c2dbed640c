// map on CUDA.
#ifndef LOCKSTEP_PRIMITIVES_MAP_CUH
#define LOCKSTEP_PRIMITIVES_MAP_CUH

#include "lockstep/primitives/launch.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

template <class F> __global__ void __launch_bounds__(LS_BLOCK) map_kernel(int64_t n, const F f) {
    const int64_t stride = int64_t{gridDim.x} * blockDim.x;
#pragma unroll 1
    for (int64_t k = int64_t{blockIdx.x} * blockDim.x + threadIdx.x; k < n; k += stride) {
        f(k);
    }
}

} // namespace detail

template <class F> void map(Call &call, int64_t n, const F &f) {
    using namespace detail;
    if (call.ok() && n > 0) {
        const Kernel kernel(call, map_kernel<F>, LS_BLOCK);
        kernel.launch(call, kernel.striding_blocks(divide_up(n, kernel.threads)), n, f);
    }
}

} // namespace LS_BACK_END
} // namespace ls

#endif
