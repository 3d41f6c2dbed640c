// reduce on CUDA, in one launch: blocks stride over tiles, and the last to finish joins the
// carries.
#ifndef LOCKSTEP_PRIMITIVES_REDUCE_CUH
#define LOCKSTEP_PRIMITIVES_REDUCE_CUH

#include "lockstep/primitives/held.h"
#include "lockstep/primitives/join.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Bytes need more loads in flight to keep memory busy.
template <class F>
constexpr int reduce_loads = LS_REDUCE_TILE / LS_BLOCK *(input_bytes<F> == 1 ? 2 : 1);

template <class Op, class F, class Sink>
__global__ void __launch_bounds__(LS_BLOCK)
    fold_tiles(int64_t n, const F f, const Sink sink, Counters *counters,
               typename Op::Value *carries) {
    admit_next();
    constexpr int per_warp = reduce_loads<F> * LS_WARP;
    const int stride = static_cast<int>(gridDim.x * blockDim.x) * reduce_loads<F>;
    typename Op::Value value = Op::identity();
    int64_t k = (blockIdx.x * warps_in_block() + warp_index()) * per_warp + lane_index();
#pragma unroll 1
    for (; k + per_warp - LS_WARP < n; k += stride) {
        __builtin_assume(k >= 0);
#pragma unroll
        for (int i = 0; i < per_warp; i += LS_WARP) {
            value = append<Op>(value, f(k + i));
        }
    }
    // Only the warp that stopped at the end has anything left.
#pragma unroll 1
    for (; k < n; k += LS_WARP) {
        value = append<Op>(value, f(k));
    }
    const Sharers sharers = {0, static_cast<int>(gridDim.x)};
    const auto joined = join_blocks<Op>(value, sharers, &counters->blocks_done, carries);
    if (joined.whole) {
        sink(int64_t{0}, joined.value);
    }
}

} // namespace detail

template <class Op, class F, class Sink>
void reduce_lists(Call &call, int64_t lists, const F &f, const Sink &sink);

template <class Op, class F, class Sink>
void reduce(Call &call, int64_t n, const F &f, const Sink &sink) {
    using namespace detail;
    if constexpr (Op::ordered) {
        reduce_lists<Op>(call, 1, OneList<F>{n, f}, sink);
    } else if (call.ok()) {
        const Kernel kernel(call, fold_tiles<Op, F, Sink>, LS_BLOCK);
        const int64_t blocks = lesser<int64_t>(
            divide_up(greater<int64_t>(n, 1), kernel.threads * reduce_loads<F>), kernel.resident);
        Temporaries temporaries(call);
        auto *carries = temporaries.take<typename Op::Value>(carries_per_worker * blocks);
        kernel.launch(call, blocks, n, f, sink, counters(call), carries);
    }
}

} // namespace LS_BACK_END
} // namespace ls

#endif
