// scan_expand on CUDA: a scan of batches, whose second launch is the first pass of an expand.
#ifndef LOCKSTEP_PRIMITIVES_SCAN_EXPAND_CUH
#define LOCKSTEP_PRIMITIVES_SCAN_EXPAND_CUH

#include "lockstep/primitives/expand.cuh"
#include "lockstep/primitives/scan_batches.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

template <class Steps, class F, class Sink>
__global__ void __launch_bounds__(LS_LISTS_BLOCK)
    scan_lists(const Batches pass, const BatchMarks marks, const Queue queue, const Steps steps,
               const F f, const Sink sink) {
    take_turn();
    OpenLists<F> &open = shared_memory<OpenLists<F>>()[warp_index()];
    open_updates<HeldByItem<F>>();
#pragma unroll 1
    for (unsigned batch = pass.first_batch(); batch < pass.batches; batch += pass.warps) {
        const int64_t list = pass.list(batch);
        typename F::State state{};
        int64_t before = 0, length = 0;
        if (marks.recall(steps, list, pass.has_list(batch), before)) {
            length = f.open(list, state, before);
            beside(sink, f)(list, before);
        }
        expand_in_warp(f, open, queue, list, state, length, before);
    }
    close_updates<HeldByItem<F>>();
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
    const int each = spread_lists(call, lists);
    const BatchMarks marks = mark_batches(call, temporaries, lists, each, steps, finish);
    if (!call.ok() || lists <= 0) {
        return;
    }
    const auto kernel = with_grid_for<HeldByItem<F>>(
        Kernel(call, scan_lists<Steps, F, Sink>, LS_LISTS_BLOCK, open_list_bytes<F>));
    const Batches pass = plan_batches(call, kernel, lists, each);
    const Queue queue = make_queue(call, temporaries, lists);
    kernel.launch_early(call, pass.blocks, pass, marks, queue, steps, f, sink);
    expand_queued(call, queue, Placed<F>{f});
}

} // namespace LS_BACK_END
} // namespace ls

#endif
