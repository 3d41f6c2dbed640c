// scan_expand on CUDA: a block scans the steps of a tile of lists, and its warps then go through
// them as the first pass of expand does.
#ifndef LOCKSTEP_PRIMITIVES_SCAN_EXPAND_CUH
#define LOCKSTEP_PRIMITIVES_SCAN_EXPAND_CUH

#include "lockstep/primitives/expand.cuh"
#include "lockstep/primitives/scan.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

template <class Steps, class F, class Sink, class Finish>
__global__ void __launch_bounds__(LS_SCAN_BLOCK)
    scan_lists(const ScanPass pass, int lists_per_warp, const Queue queue, const Steps steps,
               const F f, const Sink sink, const Finish finish) {
    const int count = uniform(scan_steps<scan_lists_items>(pass, steps, finish));
    int64_t *sums = shared_memory<int64_t>();
    auto &open =
        reinterpret_cast<OpenLists<F> *>(sums + blockDim.x * scan_lists_items)[warp_index()];
    const int lane = lane_index();
#pragma unroll 1
    for (int at = uniform(warp_index()) * lists_per_warp; at < count;
         at += warps_in_block() * lists_per_warp) {
        const int64_t list = pass.first() + at + lane;
        typename F::State state{};
        int64_t length = 0, before = 0;
        if (lane < lists_per_warp && at + lane < count) {
            before = sums[at + lane];
            length = f.open(list, state, before);
            beside(sink, f)(list, before);
        }
        expand_in_warp(f, open, queue, list, state, length, before);
    }
}

} // namespace detail

template <class Steps, class F, class Sink, class Finish>
void scan_expand(Call &call, int64_t lists, const Steps &steps, const F &f, const Sink &sink,
                 const Finish &finish) {
    using namespace detail;
    if (!call.ok()) {
        return;
    }
    Temporaries temporaries(call);
    const Kernel kernel(call, scan_lists<Steps, F, Sink, Finish>, LS_SCAN_BLOCK,
                        scan_lists_items * sizeof(uint64_t) + open_list_bytes<F>);
    const int each = spread_lists(call, lists);
    const ScanPass pass = plan_scan(call, temporaries, lists, lists_per_tile(kernel, lists, each));
    const Queue queue = make_queue(call, temporaries, pass.n);
    kernel.launch(call, pass.tiles, pass, each, queue, steps, f, sink, finish);
    expand_queued(call, queue, Placed<F>{f});
}

} // namespace LS_BACK_END
} // namespace ls

#endif
