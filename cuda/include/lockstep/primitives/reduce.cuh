// reduce on CUDA, in one launch: blocks stride over tiles, and the last to finish joins the
// carries.
#ifndef LOCKSTEP_PRIMITIVES_REDUCE_CUH
#define LOCKSTEP_PRIMITIVES_REDUCE_CUH

#include "lockstep/primitives/reduce_lists.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

template <class Op, class F, class Sink>
__global__ void __launch_bounds__(LS_BLOCK)
    fold_tiles(int64_t n, const F f, const Sink sink, Counters *counters,
               typename Op::Value *carries) {
    typename Op::Value value = Op::identity();
    int64_t tile = int64_t{blockIdx.x} * LS_REDUCE_TILE;
#pragma unroll 1
    for (; tile + LS_REDUCE_TILE <= n; tile += int64_t{gridDim.x} * LS_REDUCE_TILE) {
#pragma unroll
        for (int i = 0; i < LS_REDUCE_TILE; i += LS_BLOCK) {
            value = Op::join(value, f(tile + threadIdx.x + i));
        }
    }
    // Only the block that stopped at the last, partial tile has anything left.
#pragma unroll 1
    for (int64_t k = tile + threadIdx.x; k < n; k += LS_BLOCK) {
        value = Op::join(value, f(k));
    }
    const Sharers sharers = {0, static_cast<int>(gridDim.x)};
    const auto settled = settle<Op>(value, sharers, &counters->blocks_done, carries);
    if (settled.whole) {
        sink(int64_t{0}, settled.value);
    }
}

} // namespace detail

template <class Op, class F, class Sink>
void reduce(Call &call, int64_t n, const F &f, const Sink &sink) {
    using namespace detail;
    if constexpr (Op::ordered) {
        reduce_lists<Op>(call, 1, OneList<F>{n, f}, sink);
    } else if (call.ok()) {
        const auto kernel = fold_tiles<Op, F, Sink>;
        const int64_t blocks = lesser<int64_t>(
            divide_up(greater<int64_t>(n, 1), LS_REDUCE_TILE),
            resident_blocks(call, reinterpret_cast<const void *>(kernel), LS_BLOCK));
        Temporaries temporaries(call);
        auto *carries = temporaries.take<typename Op::Value>(carries_per_worker * blocks);
        launch(call, kernel, blocks, LS_BLOCK, n, f, sink, counters(call), carries);
    }
}

} // namespace LS_BACK_END
} // namespace ls

#endif
