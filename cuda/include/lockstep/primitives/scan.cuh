// The scans on CUDA, in one launch. A block's tile is a span for each of its warps. They sum their
// spans, the block looks back for what precedes it, and they go through the spans again with the
// sink. Nothing is kept in between but what the caches keep, so a tile may have any size.
#ifndef LOCKSTEP_PRIMITIVES_SCAN_CUH
#define LOCKSTEP_PRIMITIVES_SCAN_CUH

#include "lockstep/primitives/held.h"
#include "lockstep/primitives/look_back.cuh"
#include "lockstep/primitives/warp.cuh"

#include <cub/warp/warp_scan.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// The rows of a span whose loads are issued together. Tuned on an H100.
constexpr int summed_rows = 8;
constexpr int summed_list_rows = 4;
constexpr int delivered_rows = 4;

struct ScanPass {
    int64_t n;
    int span; // steps for each warp
    int tiles;
    TileStatus *statuses; // null for a lone tile
};

ScanPass plan_scan(Call &call, Temporaries &temporaries, const Fit &fit, int64_t n, int span);

// How many steps a warp should take.
int steps_per_span(Call &call, const Fit &fit, int64_t n);

// The same for scan_expand, if each warp opens `lists_per_warp` at once.
int lists_per_span(const Fit &fit, int64_t lists, int lists_per_warp);

// A sink's type may overload this, to take from `f` what the two have in common.
template <class Sink, class F> LS_FN const Sink &beside(const Sink &sink, const F &) {
    return sink;
}

__device__ __forceinline__ uint64_t sum_through_lane(uint64_t amount, uint64_t &in_warp) {
    using Scan = cub::WarpScan<uint64_t>;
    __shared__ Scan::TempStorage storage[LS_SCAN_BLOCK / LS_WARP];
    Scan(storage[warp_index()]).InclusiveSum(amount, amount, in_warp);
    return amount;
}

struct Span {
    int64_t first;
    int count;    // the steps before any stop
    uint64_t sum; // of all before the next row

    // For a whole warp: the sum of all that precedes each amount of the next row.
    __device__ __forceinline__ int64_t advance(int64_t amount) {
        uint64_t in_row;
        const uint64_t before = sum + sum_through_lane(amount, in_row) - amount;
        sum += in_row;
        return static_cast<int64_t>(before);
    }
    __device__ __forceinline__ int64_t advance(bool amount) {
        const unsigned ones = __ballot_sync(all_lanes, amount);
        const uint64_t before =
            sum + static_cast<unsigned>(__popc(ones & ((1U << lane_index()) - 1)));
        sum += static_cast<unsigned>(__popc(ones));
        return static_cast<int64_t>(before);
    }
};

struct PlacedSpan {
    uint64_t before, through;
    bool is_reached;
};

// For a whole block: sums what each thread has added up to its warp's stop, and looks back.
static __device__ __noinline__ PlacedSpan place_span(TileStatus *statuses, uint64_t in_thread,
                                                     bool stops) {
    __shared__ TileReport of_warp[LS_SCAN_BLOCK / LS_WARP];
    uint64_t in_span;
    sum_through_lane(in_thread, in_span);
    const int lane = lane_index();
    if (lane == 0) {
        of_warp[warp_index()] = {stops ? Known::stopped : Known::own_sum, in_span};
    }
    __syncthreads();

    if (warp_index() == 0) {
        const bool has_warp = lane < warps_in_block();
        const TileReport own = has_warp ? of_warp[lane] : TileReport{Known::own_sum, 0};
        const unsigned stopping = __ballot_sync(all_lanes, own.known == Known::stopped);
        uint64_t in_tile;
        const uint64_t before_warp = sum_through_lane(own.sum, in_tile) - own.sum;
        const TileReport before = exchange_reports(statuses, in_tile, stopping != 0);
        const bool follows_stop = (stopping & ((1U << lane) - 1)) != 0;
        if (has_warp) {
            of_warp[lane] = {follows_stop ? Known::stopped : before.known,
                             before.sum + before_warp};
        }
    }
    __syncthreads();
    const TileReport before = of_warp[warp_index()];
    return {before.sum, before.sum + in_span, before.known != Known::stopped};
}

// For a whole block: each warp's span, and the sum before it.
template <int rows, class F, class Finish>
__device__ __forceinline__ Span scan_steps(const ScanPass &pass, const F &f, const Finish &finish) {
    const int warp = uniform(warp_index()), lane = lane_index();
    const int64_t first = (int64_t{blockIdx.x} * warps_in_block() + warp) * pass.span;
    const int count =
        static_cast<int>(lesser<int64_t>(greater<int64_t>(pass.n - first, 0), pass.span));
    using Own = decltype(f(first));
    using Sum = std::conditional_t<std::is_same_v<Own, Step>, uint64_t, unsigned>;
    Sum sum = 0;
    int at = 0;
    // As a rule all of the rows are there, and none stops.
#pragma unroll 1
    for (; at + rows * LS_WARP <= count; at += rows * LS_WARP) {
        Sum in_rows = 0;
        bool stops = false;
#pragma unroll
        for (int i = 0; i < rows; i++) {
            const Own step = f(first + (at + lane) + i * LS_WARP);
            in_rows += step.amount;
            stops |= step.stops;
        }
        if (__any_sync(all_lanes, stops)) {
            break;
        }
        sum += in_rows;
    }
    int stop = count;
#pragma unroll 1
    for (; at < stop; at += LS_WARP) {
        const Own step = at + lane < count ? f(first + (at + lane)) : Own{};
        const unsigned stopping = __ballot_sync(all_lanes, step.stops);
        stop = stopping != 0 ? at + __ffs(stopping) - 1 : stop;
        sum += at + lane < stop ? step.amount : 0;
    }

    const PlacedSpan placed = place_span(pass.statuses, sum, stop < count);
    const bool is_last = blockIdx.x + 1 == gridDim.x && warp + 1 == warps_in_block();
    if (placed.is_reached && (stop < count || is_last) && lane == 0) {
        finish(stop < count ? first + stop : int64_t{-1}, static_cast<int64_t>(placed.through));
    }
    return {first, uniform(placed.is_reached ? stop : 0), placed.before};
}

// For a whole warp: the sum before the step `at` of the span, in those lanes that have one.
template <class F>
__device__ __forceinline__ int64_t scan_row(Span &span, const F &f, int at, bool has_step) {
    return span.advance((has_step ? f(span.first + at) : decltype(f(0)){}).amount);
}

template <class F, class Sink, class Finish>
__global__ void __launch_bounds__(LS_SCAN_BLOCK)
    scan_kernel(const ScanPass pass, const F f, const Sink given, const Finish finish) {
    using Stores = HeldBy<Sink, int64_t, int64_t>;
    Span span = scan_steps<summed_rows>(pass, f, finish);
    const auto &sink = beside(given, f);
    const int lane = lane_index();
    int at = 0;
    if constexpr (!std::is_void_v<Stores>) {
        constexpr int rows = delivered_rows;
#pragma unroll 1
        for (; at + rows * LS_WARP <= span.count; at += rows * LS_WARP) {
            const int64_t k = span.first + (at + lane);
            decltype(f(k)) steps[rows];
            Stores stores[rows];
#pragma unroll
            for (int i = 0; i < rows; i++) {
                steps[i] = f(k + i * LS_WARP);
            }
#pragma unroll
            for (int i = 0; i < rows; i++) {
                stores[i] = sink.ls_hold(k + i * LS_WARP, span.advance(steps[i].amount));
            }
#pragma unroll
            for (int i = 0; i < rows; i++) {
                make_stores(stores[i]);
            }
        }
    }
#pragma unroll 1
    for (; at < span.count; at += LS_WARP) {
        const bool has_step = at + lane < span.count;
        const int64_t before = scan_row(span, f, at + lane, has_step);
        if (has_step) {
            sink(span.first + (at + lane), before);
        }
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
    const Kernel kernel(call, scan_kernel<F, Sink, Finish>, LS_SCAN_BLOCK);
    const ScanPass pass = plan_scan(call, temporaries, kernel, n, steps_per_span(call, kernel, n));
    kernel.launch(call, pass.tiles, pass, f, sink, finish);
}

template <class F, class Sink>
void scan(Call &call, int64_t n, const F &f, const Sink &sink, int64_t *total) {
    scan_until(call, n, detail::NeverStops<F>{f}, sink, detail::StoreTotal{total});
}

} // namespace LS_BACK_END
} // namespace ls

#endif
