// scan_expand on CUDA: a block scans the steps of a tile of lists, and its warps then go through
// them as the first pass of expand does.
#ifndef LOCKSTEP_PRIMITIVES_SCAN_EXPAND_CUH
#define LOCKSTEP_PRIMITIVES_SCAN_EXPAND_CUH

#include "lockstep/primitives/expand.cuh"
#include "lockstep/primitives/scan.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// A list's bounds are read again after the scan. A larger tile would have lost them from the cache.
constexpr int scan_lists_items = 5;

// How many lists a block should take, if each warp opens `lists_per_warp` at once.
int lists_per_tile(const Fit &fit, int64_t lists, int lists_per_warp);

// A sink's type may overload this, to take from `f` what the two have in common.
template <class Sink, class F> LS_FN const Sink &beside(const Sink &sink, const F &) {
    return sink;
}

template <class Steps, class F, class Sink, class Finish>
__global__ void __launch_bounds__(LS_SCAN_BLOCK)
    scan_lists(const ScanPass pass, int lists_per_warp, const Queue queue, const Steps steps,
               const F f, const Sink sink, const Finish finish, bool thread_per_list) {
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
        if (thread_per_list) {
            visit_whole_list(f, state, length);
        } else {
            expand_in_warp(f, open, queue, list, state, length, before);
        }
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
    const bool thread_per_list = uses_thread_per_list(call);
    const int each = thread_per_list ? LS_WARP : spread_lists(call, lists);
    const ScanPass pass = plan_scan(call, temporaries, lists, lists_per_tile(kernel, lists, each));
    const Queue queue = make_queue(call, temporaries, pass.n);
    kernel.launch(call, pass.tiles, pass, each, queue, steps, f, sink, finish, thread_per_list);
    expand_queued(call, queue, Placed<F>{f});
}

} // namespace LS_BACK_END
} // namespace ls

#endif
