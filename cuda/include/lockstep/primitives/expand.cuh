// expand on CUDA. In both passes neighbouring threads take neighbouring elements, whatever the
// lengths of the lists, so that stores coalesce.
#ifndef LOCKSTEP_PRIMITIVES_EXPAND_CUH
#define LOCKSTEP_PRIMITIVES_EXPAND_CUH

#include "lockstep/primitives/queue.cuh"

#include <cub/warp/warp_scan.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Lays the lanes' lists end to end. Writes where each starts and returns where the last ends.
__device__ __forceinline__ int lay_end_to_end(int length, int *starts) {
    using Scan = cub::WarpScan<int>;
    __shared__ Scan::TempStorage storage[warps_per_lists_block];
    int start, total;
    Scan(storage[threadIdx.x / LS_WARP]).ExclusiveSum(length, start, total);
    starts[threadIdx.x % LS_WARP] = start;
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

template <class F>
__global__ void __launch_bounds__(LS_LISTS_BLOCK) expand_lists(const FirstPass pass, const F f) {
    using State = typename F::State;
    __shared__ cub::Uninitialized<State[LS_WARP]> all_states[warps_per_lists_block];
    __shared__ int all_starts[warps_per_lists_block][LS_WARP];
    State *states = all_states[threadIdx.x / LS_WARP].Alias();
    int *starts = all_starts[threadIdx.x / LS_WARP];
    const int lane = threadIdx.x % LS_WARP;

#pragma unroll 1
    for (int64_t first = pass.first_list(); first < pass.lists; first += pass.stride()) {
        const int64_t list = first + lane;
        int64_t length = 0;
        if (lane < pass.lists_per_warp && list < pass.lists) {
            State state;
            length = f.open(list, state);
            states[lane] = state;
        }
        if (length > LS_LONG_LIST && enqueue(pass.queue, list, length)) {
            length = 0;
        }
        // One round, unless the queue was too full for a long list.
#pragma unroll 1
        for (int64_t done = 0; __any_sync(all_lanes, length > done); done += LS_LONG_LIST) {
            const int64_t now = lesser<int64_t>(greater<int64_t>(length - done, 0), LS_LONG_LIST);
            const int total = lay_end_to_end(static_cast<int>(now), starts);
#pragma unroll 1
            for (int position = lane; position < total; position += LS_WARP) {
                const int holder = lane_holding(starts, position);
                f.item(states[holder], done + (position - starts[holder]));
            }
            __syncwarp();
        }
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
        const Ranks ranks = take_piece(share, entry, f.open(entry.list, state), LS_CHUNK);
#pragma unroll 1
        for (int64_t rank = ranks.begin + threadIdx.x; rank < ranks.end; rank += LS_BLOCK) {
            f.item(state, rank);
        }
    }
}

} // namespace detail

template <class F> void expand(Call &call, int64_t lists, const F &f) {
    using namespace detail;
    if (!call.ok() || lists <= 0) {
        return;
    }
    Temporaries temporaries(call);
    const FirstPass pass = plan_first_pass(call, temporaries, lists, true);
    const auto second = expand_queue<F>;
    const int workers = resident_blocks(call, reinterpret_cast<const void *>(second), LS_BLOCK);
    launch(call, expand_lists<F>, pass.blocks, LS_LISTS_BLOCK, pass, f);
    launch(call, second, workers, LS_BLOCK, pass.queue, f);
}

} // namespace LS_BACK_END
} // namespace ls

#endif
