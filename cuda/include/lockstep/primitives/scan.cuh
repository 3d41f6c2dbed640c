// The scans on CUDA, in one launch. A block's tile is a span for each of its warps. They sum their
// spans, the block looks back for what precedes it, and they go through the spans again with the
// sink. A span that is short, or has a stop, goes row by row.
#ifndef LOCKSTEP_PRIMITIVES_SCAN_CUH
#define LOCKSTEP_PRIMITIVES_SCAN_CUH

#include "lockstep/primitives/held.h"
#include "lockstep/primitives/look_back.cuh"
#include "lockstep/primitives/warp.cuh"

#include <cub/warp/warp_scan.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Looking back gets through only so many tiles a second, so narrow inputs need more rows in a tile.
// They wait in registers, beside the amounts. Bytes come in several batches, and are loaded again.
template <class F, class Sink> struct ScanShape {
    using Stores = HeldBy<Sink, int64_t, int64_t>;
    static constexpr int bytes = std::is_void_v<Stores> ? 16 : input_bytes<F>;
    static constexpr int batches = bytes <= 2 ? 4 : 1;
    static constexpr bool is_light =
        bytes <= 8 && !std::is_same_v<decltype(std::declval<F>()(0)), Step>;
    static constexpr int rows = batches == 1 && is_light ? 2 * summed_rows : summed_rows;
    static constexpr int span = batches * rows * LS_WARP;
};

struct ScanPass {
    int64_t n;
    int span; // steps for each warp
    int tiles;
    TileStatus *statuses; // null for a lone tile
};

ScanPass plan_scan(Call &call, Temporaries &temporaries, const Fit &fit, int64_t n, int span);

// How many lists a warp of scan_expand should take, if it opens `lists_per_warp` at once.
int lists_per_span(const Fit &fit, int64_t lists, int lists_per_warp);

// A sink's type may overload this, to take from `f` what the two have in common.
template <class Sink, class F> LS_FN const Sink &beside(const Sink &sink, const F &) {
    return sink;
}

// The types of `f` and of a sink may overload these, to pass on what the step has loaded.
template <class F> LS_FN auto remembering(const F &f, int64_t k, Remembered &) {
    return f(k);
}
template <class Sink>
LS_FN auto recalling(const Sink &sink, int64_t k, int64_t before, Remembered &) {
    return sink.ls_hold(k, before);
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
    bool stops, finishes;

    // After its last row.
    template <class Finish> __device__ __forceinline__ void end(const Finish &finish) const {
        if (finishes && lane_index() == 0) {
            finish(stops ? first + count : int64_t{-1}, static_cast<int64_t>(sum));
        }
    }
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

// For a whole block: sums what each thread has added up to its warp's stop, and looks back.
static __device__ __noinline__ TileReport place_span(TileStatus *statuses, uint64_t in_thread,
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
    return of_warp[warp_index()];
}

template <int rows, class F, class Own>
__device__ __forceinline__ void take_rows(const F &f, int64_t first, Own (&steps)[rows],
                                          Remembered (&memories)[rows]) {
#pragma unroll
    for (int i = 0; i < rows; i++) {
        steps[i] = remembering(f, first + lane_index() + i * LS_WARP, memories[i]);
    }
}

// The steps of one warp, while it sums them.
template <class F> struct OwnSteps {
    using Own = decltype(std::declval<F>()(0));
    using Sum = std::conditional_t<std::is_same_v<Own, Step>, uint64_t, unsigned>;
    int warp;
    int64_t first;
    int count, stop;
    int at = 0;  // the rows before this are summed
    Sum sum = 0; // in this lane

    __device__ __forceinline__ OwnSteps(int64_t n, int span)
        : warp(uniform(warp_index())),
          first((int64_t{blockIdx.x} * warps_in_block() + warp) * span),
          count(static_cast<int>(lesser<int64_t>(greater<int64_t>(n - first, 0), span))),
          stop(count) {}

    // Takes whole rows, unless one of their steps stops.
    template <int rows>
    __device__ __forceinline__ bool add_rows(const F &f, Own (&steps)[rows],
                                             Remembered (&memories)[rows]) {
        take_rows(f, first + at, steps, memories);
        Sum in_rows = 0;
        bool stops = false;
#pragma unroll
        for (int i = 0; i < rows; i++) {
            in_rows += steps[i].amount;
            stops |= steps[i].stops;
        }
        if (__any_sync(all_lanes, stops)) {
            return false;
        }
        sum += in_rows;
        at += rows * LS_WARP;
        return true;
    }

    // For a whole block: takes the other rows, and learns what precedes the span.
    __device__ __forceinline__ Span place(const ScanPass &pass, const F &f) {
        const int lane = lane_index();
#pragma unroll 1
        for (; at < stop; at += LS_WARP) {
            const Own step = at + lane < count ? f(first + (at + lane)) : Own{};
            const unsigned stopping = __ballot_sync(all_lanes, step.stops);
            stop = stopping != 0 ? at + __ffs(stopping) - 1 : stop;
            sum += at + lane < stop ? step.amount : 0;
        }
        const TileReport before = place_span(pass.statuses, sum, stop < count);
        const bool is_last = blockIdx.x + 1 == gridDim.x && warp + 1 == warps_in_block();
        const bool is_reached = __all_sync(all_lanes, before.known != Known::stopped);
        return {first, is_reached ? stop : 0, before.sum, stop < count,
                is_reached && (stop < count || is_last)};
    }
};

// For a whole block: each warp's span, and the sum before it.
template <int rows, class F>
__device__ __forceinline__ Span scan_steps(const ScanPass &pass, const F &f) {
    OwnSteps<F> own(pass.n, pass.span);
#pragma unroll 1
    while (own.at + rows * LS_WARP <= own.count) {
        typename OwnSteps<F>::Own steps[rows];
        Remembered memories[rows];
        if (!own.add_rows(f, steps, memories)) {
            break;
        }
    }
    return own.place(pass, f);
}

// For a whole warp: the sum before the step `at` of the span, in those lanes that have one.
template <class F>
__device__ __forceinline__ int64_t scan_row(Span &span, const F &f, int at, bool has_step) {
    return span.advance((has_step ? f(span.first + at) : decltype(f(0)){}).amount);
}

// For a whole warp: gives the sink whole rows from `first` on.
template <int rows, class Sink, class Own>
__device__ __forceinline__ void deliver_rows(Span &span, const Sink &sink, int64_t first,
                                             Own (&steps)[rows], Remembered (&memories)[rows]) {
    using Stores = HeldBy<Sink, int64_t, int64_t>;
    const int64_t k = first + lane_index();
    if constexpr (std::is_void_v<Stores>) {
#pragma unroll 1
        for (int row = 0; row < rows; row++) {
            sink(k + row * LS_WARP, span.advance(steps[0].amount));
#pragma unroll
            for (int i = 1; i < rows; i++) {
                steps[i - 1] = steps[i]; // since registers have no subscripts
            }
        }
    } else {
#pragma unroll
        for (int row = 0; row < rows; row += delivered_rows) {
            Stores stores[delivered_rows];
#pragma unroll
            for (int i = row; i < row + delivered_rows; i++) {
                stores[i - row] =
                    recalling(sink, k + i * LS_WARP, span.advance(steps[i].amount), memories[i]);
            }
#pragma unroll
            for (const Stores &each : stores) {
                make_stores(each);
            }
        }
    }
}

template <class F, class Sink, class Finish>
__global__ void __launch_bounds__(LS_SCAN_BLOCK)
    scan_kernel(const ScanPass pass, const F f, const Sink sink, const Finish finish) {
    admit_next();
    using Shape = ScanShape<F, Sink>;
    using Own = typename OwnSteps<F>::Own;
    constexpr int rows = Shape::rows, batch = rows * LS_WARP;
    const int lane = lane_index();
    Span span;
    int at = 0;
    if constexpr (Shape::batches > 1) {
        span = scan_steps<rows>(pass, f);
#pragma unroll 1
        for (; at + batch <= span.count; at += batch) {
            Own steps[rows];
            Remembered memories[rows];
            take_rows(f, span.first + at, steps, memories);
            deliver_rows(span, sink, span.first + at, steps, memories);
        }
    } else if (OwnSteps<F> own(pass.n, batch);
               int64_t{blockIdx.x + 1} * blockDim.x * rows > pass.n) {
        span = own.place(pass, f);
    } else {
        Own steps[rows];
        Remembered memories[rows];
        own.add_rows(f, steps, memories);
        span = own.place(pass, f);
        if (span.count == batch) {
            deliver_rows(span, sink, own.first, steps, memories);
            at = batch;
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
    span.end(finish);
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
    const ScanPass pass = plan_scan(call, temporaries, kernel, n, ScanShape<F, Sink>::span);
    kernel.launch(call, pass.tiles, pass, f, sink, finish);
}

template <class F, class Sink>
void scan(Call &call, int64_t n, const F &f, const Sink &sink, int64_t *total) {
    scan_until(call, n, detail::NeverStops<F>{f}, sink, detail::StoreTotal{total});
}

} // namespace LS_BACK_END
} // namespace ls

#endif
