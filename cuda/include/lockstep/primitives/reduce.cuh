// reduce on CUDA, in one launch: blocks stride over tiles, and the last to finish joins the
// carries.
#ifndef LOCKSTEP_PRIMITIVES_REDUCE_CUH
#define LOCKSTEP_PRIMITIVES_REDUCE_CUH

#include "lockstep/primitives/bytes.cuh"
#include "lockstep/primitives/join.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

template <class F>
constexpr int reduce_loads = input_bytes<F> == 1 ? byte_rows : LS_REDUCE_TILE / LS_BLOCK;

template <class Op, class F, class Sink>
__global__ void __launch_bounds__(LS_BLOCK)
    fold_tiles(int64_t n, const F f, const Sink sink, Counters *counters,
               typename Op::Value *carries) {
    take_turn();
    constexpr int per_warp = reduce_loads<F> * LS_WARP;
    typename Op::Value value = Op::identity();
    const int stride = static_cast<int>(gridDim.x * blockDim.x) * reduce_loads<F>;
    int64_t k = (blockIdx.x * warps_in_block() + warp_index()) * per_warp + lane_index();
    with_aligned_bytes(f, [&](const F &aligned) {
        constexpr int side = bytes_side_by_side;
#pragma unroll 1
        for (int64_t batch = k / per_warp; batch < n / per_warp && !is_settled<Op>(value);
             batch += gridDim.x * warps_in_block(), k += stride) {
            __builtin_assume(batch >= 0);
            const int64_t mine = batch * per_warp + lane_index() * side;
#pragma unroll
            for (int i = 0; i < reduce_loads<F>; i++) {
                value = append<Op>(value, aligned(mine + i / side * side * LS_WARP + i % side));
            }
        }
    });
#pragma unroll 1
    for (; k + per_warp - LS_WARP < n && !is_settled<Op>(value); k += stride) {
        __builtin_assume(k >= 0);
#pragma unroll
        for (int i = 0; i < per_warp; i += LS_WARP) {
            value = append<Op>(value, f(k + i));
        }
    }
    // Only the warp that stopped at the end has anything left.
#pragma unroll 1
    for (; k < n && !is_settled<Op>(value); k += LS_WARP) {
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
        kernel.launch_early(call, blocks, n, f, sink, counters(call), carries);
    }
}

} // namespace LS_BACK_END
} // namespace ls

#endif
