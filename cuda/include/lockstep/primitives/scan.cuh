// scan on CUDA, in one pass: each block sums a tile and learns what precedes it by CUB's decoupled
// look-back. The amounts and sums go through shared memory, so that both f and the sink see
// neighbouring elements in neighbouring threads.
#ifndef LOCKSTEP_PRIMITIVES_SCAN_CUH
#define LOCKSTEP_PRIMITIVES_SCAN_CUH

#include "lockstep/primitives/launch.cuh"

#include <cub/agent/single_pass_scan_operators.cuh>
#include <cub/block/block_scan.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

using TileSums = cub::ScanTileState<unsigned long long>;

// What tiles tell their successors, ready for one scan. A lone tile needs nothing.
TileSums prepare_tile_sums(Call &call, Temporaries &temporaries, int64_t tiles);

constexpr int scan_items = LS_SCAN_TILE / LS_BLOCK;
constexpr int scan_loads_in_flight = 5;
static_assert(scan_items % 2 == 1, "an odd stride keeps threads off each other's memory banks");
static_assert(scan_items % scan_loads_in_flight == 0, "a tile is loaded in whole steps");

// Turns the block's first `count` amounts into the sums of all that precedes each.
static __device__ __noinline__ __attribute__((unused)) void
scan_tile(unsigned long long *tile, int count, TileSums tile_sums, int64_t *total) {
    using Sum = unsigned long long;
    using Scan = cub::BlockScan<Sum, LS_BLOCK, cub::BLOCK_SCAN_WARP_SCANS>;
    using LookBack = cub::TilePrefixCallbackOp<Sum, cuda::std::plus<>, TileSums>;
    __shared__ Scan::TempStorage scan_storage;
    __shared__ LookBack::TempStorage look_back_storage;
    __shared__ Sum before_tile;
    __builtin_assume(__isShared(tile));

    __syncthreads();
    const int first = threadIdx.x * scan_items;
    Sum in_thread = 0;
#pragma unroll
    for (int i = first; i < first + scan_items; i++) {
        in_thread += i < count ? tile[i] : 0;
    }
    Sum sum, in_tile;
    Scan(scan_storage).ExclusiveSum(in_thread, sum, in_tile);

    if (threadIdx.x < LS_WARP) {
        Sum before = 0;
        if (blockIdx.x > 0) {
            before = LookBack(tile_sums, look_back_storage, {}, blockIdx.x)(in_tile);
        } else if (gridDim.x > 1 && threadIdx.x == 0) {
            tile_sums.SetInclusive(0, in_tile);
        }
        if (threadIdx.x == 0) {
            before_tile = before;
            if (blockIdx.x == gridDim.x - 1) {
                *total = static_cast<int64_t>(before + in_tile);
            }
        }
    }
    __syncthreads();

    sum += before_tile;
#pragma unroll
    for (int i = first; i < first + scan_items; i++) {
        const Sum amount = i < count ? tile[i] : 0;
        tile[i] = sum;
        sum += amount;
    }
    __syncthreads();
}

template <class F, class Sink>
__global__ void __launch_bounds__(LS_BLOCK)
    scan_kernel(int64_t n, const F f, const Sink sink, TileSums tile_sums, int64_t *total) {
    __shared__ unsigned long long tile[LS_SCAN_TILE];
    const int64_t first = int64_t{blockIdx.x} * LS_SCAN_TILE;
    const int count = static_cast<int>(lesser<int64_t>(n - first, LS_SCAN_TILE));
#pragma unroll 1
    for (int at = threadIdx.x; at < count; at += scan_loads_in_flight * LS_BLOCK) {
        // A step past the end repeats an element: a branch would make each load wait for the last.
        int64_t amounts[scan_loads_in_flight];
#pragma unroll
        for (int i = 0; i < scan_loads_in_flight; i++) {
            amounts[i] = f(first + lesser(at + i * LS_BLOCK, count - 1));
        }
#pragma unroll
        for (int i = 0; i < scan_loads_in_flight; i++) {
            tile[at + i * LS_BLOCK] = amounts[i];
        }
    }
    scan_tile(tile, count, tile_sums, total);
#pragma unroll 1
    for (int at = threadIdx.x; at < count; at += LS_BLOCK) {
        sink(first + at, static_cast<int64_t>(tile[at]));
    }
}

} // namespace detail

template <class F, class Sink>
void scan(Call &call, int64_t n, const F &f, const Sink &sink, int64_t *total) {
    using namespace detail;
    if (!call.ok()) {
        return;
    }
    const int64_t tiles = divide_up(greater<int64_t>(n, 1), LS_SCAN_TILE);
    Temporaries temporaries(call);
    const TileSums tile_sums = prepare_tile_sums(call, temporaries, tiles);
    launch(call, scan_kernel<F, Sink>, tiles, LS_BLOCK, greater<int64_t>(n, 0), f, sink, tile_sums,
           total);
}

} // namespace LS_BACK_END
} // namespace ls

#endif
