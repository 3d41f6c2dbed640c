// The scans on CUDA, in one launch. A block's tile is a span for each of its warps. They sum their
// spans, and keep them in registers until the relay has told them what precedes each. A span that
// is short, or has a stop, goes row by row, and is loaded again for the sink.
#ifndef LOCKSTEP_PRIMITIVES_SCAN_CUH
#define LOCKSTEP_PRIMITIVES_SCAN_CUH

#include "lockstep/primitives/relay.cuh"
#include "lockstep/primitives/scan_rows.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// A turn takes about as long however little it loads, so spans are as long as the registers allow.
template <class F, class Sink> struct ScanShape {
    using Stores = HeldBy<Sink, int64_t, int64_t>;
    static constexpr int bytes = input_bytes<F>;
    // Then each step leaves only a bit, and the sink loads what it needs.
    static constexpr bool is_bits = !std::is_void_v<Stores> &&
                                    std::is_same_v<ScannedAmount<F>, bool> &&
                                    (bytes <= 2 || !recalls<Sink>);
    static constexpr int rows = bytes > (recalls<Sink> ? 8 : 16) ? summed_rows / 2 : summed_rows;
    // Many stores are quicker if those in hand lie close together.
    static constexpr int batches = is_bits && stored_bytes<Stores> <= 8 ? 32 / rows : 1;
    // For each multiprocessor, which caps the registers. More hide the wait for a sink's loads.
    static constexpr bool is_light =
        is_bits && (bytes <= 2 || input_bytes<Sink> > 0) && stored_bytes<Stores> <= 16;
    static constexpr int blocks = lesser(is_light ? 3 : 2, blocks_to_fill(LS_SCAN_BLOCK));
};

// For a whole warp: sums `count` steps from `first` on, and cuts that down to those before a stop.
template <class F, int rows>
__device__ __forceinline__ Partial sum_span(const F &f, int64_t first, int &count,
                                            Taken<F, rows> &taken) {
    const int lane = lane_index();
    int at = 0;
    Partial own = {};
    taken.bits = 0;
#pragma unroll 1
    while (at + rows * LS_WARP <= count && taken.take(f, first, at, own.sum)) {
        at += rows * LS_WARP;
    }
#pragma unroll 1
    for (; at < count; at += LS_WARP) {
        const auto step = at + lane < count ? f(first + (at + lane)) : decltype(f(0)){};
        if (const unsigned stopping = __ballot_sync(all_lanes, step.stops); stopping != 0) {
            count = at + __ffs(stopping) - 1;
            own.stops = true;
        }
        own.sum += at + lane < count ? step.amount : 0;
    }
    own.sum = taken.are_bits ? sum_in_warp(static_cast<unsigned>(own.sum)) : sum_in_warp(own.sum);
    return own;
}

template <class F, class Sink, class Finish>
__global__ void __launch_bounds__(LS_SCAN_BLOCK, (ScanShape<F, Sink>::blocks))
    scan_kernel(const ScanPass pass, const F f, const Sink sink, const Finish finish) {
    take_turn();
    using Shape = ScanShape<F, Sink>;
    const int whole = Shape::batches > 1 ? pass.span : Shape::rows * LS_WARP;
    const int warp = uniform(warp_index());
    const auto first_in = [&](int tile) {
        return (int64_t{tile} * warps_in_block() + warp) * whole;
    };
    // Unset at first, so that the compiler settles what is the same in every later turn.
    Taken<F, Shape::rows> waiting;
    Relay relay(pass);
#pragma unroll 1
    do {
        const int next = relay.draw(pass);
        const int64_t first = first_in(relay.tile);
        int count = static_cast<int>(lesser<int64_t>(greater<int64_t>(pass.n - first, 0), whole));
        Taken<F, Shape::rows> taken;
        const Partial own = sum_span(f, first, count, taken);
        const Partial before = relay.exchange(pass, own, count, next);
        if (relay.waiting >= 0 && !before.stops) {
            Span span = {first_in(relay.waiting), relay.waiting_count(), before.sum};
            if (span.count < whole) {
                deliver_again(span, f, sink);
            } else if constexpr (Shape::is_bits) {
                waiting.deliver_bits(span, sink);
            } else {
                waiting.deliver(span, sink);
            }
            const bool is_last = relay.waiting + 1 == pass.tiles && warp + 1 == warps_in_block();
            if (lane_index() == 0 && (relay.waiting_stops() || is_last)) {
                finish(relay.waiting_stops() ? span.first + span.count : int64_t{-1},
                       static_cast<int64_t>(span.sum));
            }
        }
        waiting = taken;
    } while (relay.go_on(pass));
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
    using Shape = ScanShape<F, Sink>;
    const ScanPass pass =
        plan_scan(call, temporaries, kernel, n, Shape::rows * LS_WARP, Shape::batches);
    kernel.launch_early(call, pass.blocks, pass, f, sink, finish);
}

template <class F, class Sink>
void scan(Call &call, int64_t n, const F &f, const Sink &sink, int64_t *total) {
    scan_until(call, n, detail::NeverStops<F>{f}, sink, detail::StoreTotal{total});
}

} // namespace LS_BACK_END
} // namespace ls

#endif
