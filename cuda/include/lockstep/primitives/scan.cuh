// The scans on CUDA, in one pass: each block sums a tile and looks back for what precedes it. The
// amounts and sums go through shared memory, so that both f and the sink see neighbouring elements
// in neighbouring threads.
#ifndef LOCKSTEP_PRIMITIVES_SCAN_CUH
#define LOCKSTEP_PRIMITIVES_SCAN_CUH

#include "lockstep/primitives/look_back.cuh"

#include <cub/warp/warp_scan.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

constexpr int scan_items = LS_SCAN_TILE / LS_SCAN_BLOCK;

struct ScanPass {
    int64_t n;
    int tile; // elements for each block
    int tiles;
    TileStatus *statuses; // null for a lone tile

    __device__ int64_t first() const {
        return int64_t{blockIdx.x} * tile;
    }
};

ScanPass plan_scan(Call &call, Temporaries &temporaries, int64_t n, int tile);

// scan_expand reads a list's bounds again. A larger tile would have lost them from the cache.
constexpr int scan_lists_items = 5;

// How many lists a block should take, if each warp opens `lists_per_warp` at once.
int lists_per_tile(const Fit &fit, int64_t lists, int lists_per_warp);

// A sink's type may overload this, to take from `f` what the two have in common.
template <class Sink, class F> LS_FN const Sink &beside(const Sink &sink, const F &) {
    return sink;
}

struct ScannedTile {
    uint64_t total; // up to the end of `count`
    int count;      // the elements before any stop
    bool finishes;  // true in one thread, of the tile where the scan stops or ends
};

// Zeroes the block's amounts from the least of the threads' stops on, and returns that.
template <int items> __device__ __forceinline__ int cut_tile(int stop) {
    __shared__ int least;
    if (threadIdx.x == 0) {
        least = stop;
    }
    __syncthreads();
    atomicMin(&least, stop);
    __syncthreads();
#pragma unroll 1
    for (unsigned at = least + threadIdx.x; at < blockDim.x * items; at += blockDim.x) {
        shared_memory<uint64_t>()[at] = 0;
    }
    __syncthreads();
    return least;
}

// Turns the block's amounts, which are zero after `count`, into the sums of all that precedes each.
// `stop` is the first that this thread saw stop, or else `count`.
template <int items>
__device__ __noinline__ ScannedTile scan_tile(TileStatus *statuses, int count, int stop) {
    static_assert(items % 2 == 1, "an odd stride keeps threads off each other's memory banks");
    using Scan = cub::WarpScan<uint64_t>;
    __shared__ Scan::TempStorage storage[LS_SCAN_BLOCK / LS_WARP];
    __shared__ uint64_t of_warp[LS_SCAN_BLOCK / LS_WARP];
    __shared__ TileReport through_tile;

    const bool stops = __syncthreads_or(stop < count);
    if (stops) {
        count = cut_tile<items>(stop);
    }
    uint64_t *mine = shared_memory<uint64_t>() + threadIdx.x * items;
    uint64_t in_thread = 0;
#pragma unroll
    for (int i = 0; i < items; i++) {
        in_thread += mine[i];
    }
    uint64_t sum;
    Scan(storage[warp_index()]).InclusiveSum(in_thread, sum);
    if (lane_index() == LS_WARP - 1) {
        of_warp[warp_index()] = sum;
    }
    sum -= in_thread;
    __syncthreads();

    if (warp_index() == 0) {
        const bool has_warp = lane_index() < warps_in_block();
        uint64_t before_warp, in_tile;
        Scan(storage[0]).ExclusiveSum(has_warp ? of_warp[lane_index()] : 0, before_warp, in_tile);
        const TileReport before = exchange_reports(statuses, in_tile, stops);
        if (has_warp) {
            of_warp[lane_index()] = before.sum + before_warp;
        }
        if (threadIdx.x == 0) {
            through_tile = {before.known, before.sum + in_tile};
        }
    }
    __syncthreads();
    if (through_tile.known == Known::stopped) {
        return {0, 0, false};
    }

    sum += of_warp[warp_index()];
#pragma unroll
    for (int i = 0; i < items; i++) {
        const uint64_t amount = mine[i];
        mine[i] = sum;
        sum += amount;
    }
    __syncthreads();
    return {through_tile.sum, count, threadIdx.x == 0 && (stops || blockIdx.x + 1 == gridDim.x)};
}

// Leaves the sums of the block's tile in shared memory. Returns how many come before any stop.
// Each thread takes `items` steps, whose loads are issued together.
template <int items, class F, class Finish>
__device__ __forceinline__ int scan_steps(const ScanPass &pass, const F &f, const Finish &finish) {
    constexpr int span = items * LS_WARP; // of a warp
    uint64_t *tile = shared_memory<uint64_t>();
    const int64_t first = pass.first();
    const int count = static_cast<int>(lesser<int64_t>(pass.n - first, pass.tile));
    const int start = warp_index() * span + lane_index();

    // As a rule all of a thread's steps are there, and none stops.
    bool plain = start + span - LS_WARP < count;
    if (plain) {
        Step steps[items];
#pragma unroll
        for (int i = 0; i < items; i++) {
            steps[i] = f(first + start + i * LS_WARP);
        }
#pragma unroll
        for (int i = 0; i < items; i++) {
            tile[start + i * LS_WARP] = static_cast<uint64_t>(steps[i].amount);
            plain &= !steps[i].stops;
        }
    }
    int stop = count;
#pragma unroll 1
    for (int at = start; !plain && at < start + span; at += LS_WARP) {
        const Step step = at < stop ? f(first + at) : Step{0, false};
        tile[at] = static_cast<uint64_t>(step.amount);
        stop = step.stops ? at : stop;
    }

    const ScannedTile scanned = scan_tile<items>(pass.statuses, count, stop);
    if (scanned.finishes) {
        finish(scanned.count < count ? first + scanned.count : int64_t{-1},
               static_cast<int64_t>(scanned.total));
    }
    return scanned.count;
}

template <class F, class Sink, class Finish>
__global__ void __launch_bounds__(LS_SCAN_BLOCK)
    scan_kernel(const ScanPass pass, const F f, const Sink sink, const Finish finish) {
    const int count = scan_steps<scan_items>(pass, f, finish);
#pragma unroll 1
    for (int at = threadIdx.x; at < count; at += blockDim.x) {
        sink(pass.first() + at, shared_memory<int64_t>()[at]);
    }
}

} // namespace detail

template <class F, class Sink, class Finish>
void scan_until(Call &call, int64_t n, const F &f, const Sink &sink, const Finish &finish) {
    using namespace detail;
    if (!call.ok()) {
        return;
    }
    Temporaries temporaries(call);
    const Kernel kernel(call, scan_kernel<F, Sink, Finish>, LS_SCAN_BLOCK,
                        scan_items * sizeof(uint64_t), Inputs::read_twice);
    const ScanPass pass = plan_scan(call, temporaries, n, kernel.threads * scan_items);
    kernel.launch(call, pass.tiles, pass, f, sink, finish);
}

template <class F, class Sink>
void scan(Call &call, int64_t n, const F &f, const Sink &sink, int64_t *total) {
    scan_until(call, n, detail::NeverStops<F>{f}, sink, detail::StoreTotal{total});
}

} // namespace LS_BACK_END
} // namespace ls

#endif
