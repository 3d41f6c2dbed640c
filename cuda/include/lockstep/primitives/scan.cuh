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

constexpr int scan_items = LS_SCAN_TILE / LS_BLOCK;
constexpr int scan_loads = 5;
constexpr int scan_bytes_per_thread = scan_items * sizeof(uint64_t);
static_assert(scan_items % 2 == 1, "an odd stride keeps threads off each other's memory banks");
static_assert(scan_items % scan_loads == 0, "a tile is loaded in whole steps");

struct ScanPass {
    int64_t n;
    int tile; // elements for each block
    int tiles;
    TileNotice *notices; // null for a lone tile

    __device__ int64_t first() const {
        return int64_t{blockIdx.x} * tile;
    }
};

ScanPass plan_scan(Call &call, Temporaries &temporaries, int64_t n, int tile);

struct ScannedTile {
    uint64_t total; // up to the end of `count`
    int count;      // the elements before any stop
    bool finishes;  // true in one thread, of the tile where the scan stops or ends
};

// The least of the block's values.
__device__ __forceinline__ int least_in_block(int value) {
    __shared__ int least;
    if (threadIdx.x == 0) {
        least = value;
    }
    __syncthreads();
    atomicMin(&least, value);
    __syncthreads();
    return least;
}

// Turns the block's `count` amounts into the sums of all that precedes each. `stop` is the first
// that this thread saw stop, or else `count`.
static __device__ __noinline__ __attribute__((unused)) ScannedTile scan_tile(TileNotice *notices,
                                                                             int count, int stop) {
    using Scan = cub::WarpScan<uint64_t>;
    __shared__ Scan::TempStorage storage[LS_BLOCK / LS_WARP];
    __shared__ uint64_t in_warps[LS_BLOCK / LS_WARP];
    __shared__ TileReport before_tile;

    const bool stops = __syncthreads_or(stop < count);
    if (stops) {
        count = least_in_block(stop);
    }
    uint64_t *mine = shared_memory<uint64_t>() + threadIdx.x * scan_items;
    const int items = count - static_cast<int>(threadIdx.x) * scan_items;
    uint64_t in_thread = 0;
#pragma unroll
    for (int i = 0; i < scan_items; i++) {
        in_thread += i < items ? mine[i] : 0;
    }
    uint64_t sum;
    Scan(storage[warp_index()]).InclusiveSum(in_thread, sum);
    if (lane_index() == LS_WARP - 1) {
        in_warps[warp_index()] = sum;
    }
    sum -= in_thread;
    __syncthreads();
    uint64_t in_tile = 0;
#pragma unroll 1
    for (int warp = 0; warp < warps_in_block(); warp++) {
        sum += warp == warp_index() ? in_tile : 0;
        in_tile += in_warps[warp];
    }

    if (warp_index() == 0) {
        const bool posts = threadIdx.x == 0 && blockIdx.x + 1 < gridDim.x;
        if (posts) {
            notices[blockIdx.x].post({stops ? Known::stopped : Known::own_sum, in_tile});
        }
        const TileReport before = look_back(notices);
        if (posts && !stops) {
            notices[blockIdx.x].post({before.known, before.sum + in_tile});
        }
        if (threadIdx.x == 0) {
            before_tile = before;
        }
    }
    __syncthreads();
    if (before_tile.known == Known::stopped) {
        return {0, 0, false};
    }

    sum += before_tile.sum;
#pragma unroll
    for (int i = 0; i < scan_items; i++) {
        const uint64_t amount = i < items ? mine[i] : 0;
        mine[i] = sum;
        sum += amount;
    }
    __syncthreads();
    return {before_tile.sum + in_tile, count,
            threadIdx.x == 0 && (stops || blockIdx.x + 1 == gridDim.x)};
}

// Leaves the sums of the block's tile in shared memory. Returns how many come before any stop.
template <class F, class Finish>
__device__ __forceinline__ int scan_steps(const ScanPass &pass, const F &f, const Finish &finish) {
    uint64_t *tile = shared_memory<uint64_t>();
    const int64_t first = pass.first();
    const int count = static_cast<int>(lesser<int64_t>(pass.n - first, pass.tile));
    int stop = count;
#pragma unroll 1
    for (int at = warp_index() * scan_loads * LS_WARP + lane_index(); at < count;
         at += scan_loads * blockDim.x) {
        // A step past the end repeats an element: a branch would make each load wait for the last.
        Step steps[scan_loads];
#pragma unroll
        for (int i = 0; i < scan_loads; i++) {
            steps[i] = f(first + lesser(at + i * LS_WARP, count - 1));
        }
#pragma unroll
        for (int i = 0; i < scan_loads; i++) {
            tile[at + i * LS_WARP] = static_cast<uint64_t>(steps[i].amount);
            stop = steps[i].stops ? lesser(stop, at + i * LS_WARP) : stop;
        }
    }
    const ScannedTile scanned = scan_tile(pass.notices, count, stop);
    if (scanned.finishes) {
        finish(scanned.count < count ? first + scanned.count : int64_t{-1},
               static_cast<int64_t>(scanned.total));
    }
    return scanned.count;
}

template <class F, class Sink, class Finish>
__global__ void __launch_bounds__(LS_BLOCK)
    scan_kernel(const ScanPass pass, const F f, const Sink sink, const Finish finish) {
    const int count = scan_steps(pass, f, finish);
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
    const Kernel kernel(call, scan_kernel<F, Sink, Finish>, LS_BLOCK, scan_bytes_per_thread);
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
