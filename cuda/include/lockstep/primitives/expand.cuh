// expand on CUDA. In both passes neighbouring threads take neighbouring elements, whatever the
// lengths of the lists, so that stores coalesce.
#ifndef LOCKSTEP_PRIMITIVES_EXPAND_CUH
#define LOCKSTEP_PRIMITIVES_EXPAND_CUH

#include "lockstep/primitives/map.cuh"
#include "lockstep/primitives/queue.cuh"

#include <cub/warp/warp_scan.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Lays the lanes' lists end to end. Writes where each starts and returns where the last ends.
__device__ __forceinline__ int lay_end_to_end(int length, int *starts) {
    using Scan = cub::WarpScan<int>;
    __shared__ Scan::TempStorage storage[LS_SCAN_BLOCK / LS_WARP];
    int start, total;
    Scan(storage[warp_index()]).ExclusiveSum(length, start, total);
    starts[lane_index()] = start;
    __syncwarp();
    return total;
}

// The last lane whose list starts at or before this position.
__device__ __forceinline__ int lane_holding(const int *starts, int position) {
    int lane = 0;
#pragma unroll
    for (int step = LS_WARP / 2; step > 0; step /= 2) {
        lane += starts[lane + step] <= position ? step : 0;
    }
    return lane;
}

// A warp's open lists, in shared memory.
template <class F> struct OpenLists {
    typename F::State states[LS_WARP];
    int starts[LS_WARP];
};

template <class F> constexpr int open_list_bytes = sizeof(OpenLists<F>) / LS_WARP;

// Visits the elements of the lists that the lanes have opened, or queues them.
template <class F>
__device__ __forceinline__ void expand_in_warp(const F &f, OpenLists<F> &open, const Queue &queue,
                                               int64_t list, int64_t length, int64_t first) {
    if (length > LS_LONG_LIST && enqueue(queue, list, length, first)) {
        length = 0;
    }
    // One round, unless the queue was too full for a long list.
#pragma unroll 1
    for (int64_t done = 0; __any_sync(all_lanes, length > done); done += LS_LONG_LIST) {
        const int64_t now = lesser<int64_t>(greater<int64_t>(length - done, 0), LS_LONG_LIST);
        const int total = lay_end_to_end(static_cast<int>(now), open.starts);
#pragma unroll 1
        for (int position = lane_index(); position < total; position += LS_WARP) {
            const int holder = lane_holding(open.starts, position);
            f.item(open.states[holder], done + (position - open.starts[holder]));
        }
        __syncwarp();
    }
}

template <class F>
__global__ void __launch_bounds__(LS_LISTS_BLOCK) expand_lists(const FirstPass pass, const F f) {
    OpenLists<F> &open = shared_memory<OpenLists<F>>()[warp_index()];
#pragma unroll 1
    for (unsigned turn = pass.first_turn(); turn < pass.turns; turn += pass.warps) {
        const int64_t list = pass.list(turn);
        int64_t length = 0;
        if (pass.has_list(turn)) {
            typename F::State state;
            length = f.open(list, state);
            open.states[lane_index()] = state;
        }
        expand_in_warp(f, open, pass.queue, list, length, 0);
    }
}

template <class F>
__global__ void __launch_bounds__(LS_BLOCK) expand_queue(const Queue queue, const F f) {
    const int queued = take_queue(queue);
    if (queued == 0) {
        return;
    }
    Share share = share_of(queue.lists, queued, blockIdx.x, gridDim.x);
#pragma unroll 1
    while (share.begin < share.end) {
        const QueuedList &entry = queue.lists[share.slot];
        typename F::State state;
        const Ranks ranks =
            take_piece(share, entry, open_at(f, entry.list, state, entry.first), LS_CHUNK);
#pragma unroll 1
        for (int64_t rank = ranks.begin + threadIdx.x; rank < ranks.end; rank += blockDim.x) {
            f.item(state, rank);
        }
    }
}

template <class F> void expand_queued(Call &call, const Queue &queue, const F &f) {
    const Kernel kernel(call, expand_queue<F>, LS_BLOCK);
    kernel.launch(call, kernel.resident, queue, f);
}

// The benchmark's peer.
template <class F>
__device__ __forceinline__ void visit_whole_list(const F &f, const typename F::State &state,
                                                 int64_t length) {
#pragma unroll 1
    for (int64_t rank = 0; rank < length; rank++) {
        f.item(state, rank);
    }
}

template <class F> struct VisitWholeList {
    F f;
    __device__ void operator()(int64_t list) const {
        typename F::State state;
        const int64_t length = f.open(list, state);
        visit_whole_list(f, state, length);
    }
};

} // namespace detail

template <class F> void expand(Call &call, int64_t lists, const F &f) {
    using namespace detail;
    if (!call.ok() || lists <= 0) {
        return;
    }
    if (uses_thread_per_list(call)) {
        map(call, lists, VisitWholeList<F>{f});
        return;
    }
    Temporaries temporaries(call);
    const Kernel kernel(call, expand_lists<F>, LS_LISTS_BLOCK, open_list_bytes<F>);
    const FirstPass pass =
        plan_first_pass(call, temporaries, kernel, lists, spread_lists(call, lists));
    kernel.launch(call, pass.blocks, pass, f);
    expand_queued(call, pass.queue, f);
}

} // namespace LS_BACK_END
} // namespace ls

#endif
