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
    admit_next();
    Span span = scan_steps<summed_list_rows>(pass, steps);
    OpenLists<F> &open = shared_memory<OpenLists<F>>()[warp_index()];
    const int lane = lane_index();
#pragma unroll 1
    for (int at = 0; at < span.count; at += lists_per_warp) {
        const int64_t list = span.first + (at + lane);
        const bool has_list = lane < lists_per_warp && at + lane < span.count;
        const int64_t before = scan_row(span, steps, at + lane, has_list);
        typename F::State state{};
        int64_t length = 0;
        if (has_list) {
            length = f.open(list, state, before);
            beside(sink, f)(list, before);
        }
        expand_in_warp(f, open, queue, list, state, length, before);
    }
    span.end(finish);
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
                        open_list_bytes<F>);
    const int each = spread_lists(call, lists);
    const ScanPass pass =
        plan_scan(call, temporaries, kernel, lists, lists_per_span(kernel, lists, each));
    const Queue queue = make_queue(call, temporaries, pass.n);
    kernel.launch(call, pass.tiles, pass, each, queue, steps, f, sink, finish);
    expand_queued(call, queue, Placed<F>{f});
}

} // namespace LS_BACK_END
} // namespace ls

#endif
