// scan_with on CUDA. Each warp takes one span of the items. A first launch joins each span, one
// warp scans those totals, and a last launch scans each span from what precedes it. The relay would
// save a pass, but has room for a Value of only 8 bytes.
#ifndef LOCKSTEP_PRIMITIVES_SCAN_WITH_CUH
#define LOCKSTEP_PRIMITIVES_SCAN_WITH_CUH

#include "lockstep/primitives/launch.cuh"

#include <cub/warp/warp_scan.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

constexpr int span_loads = LS_SPAN_STEP / LS_WARP;

// Both the items and the sink of the scan of the totals.
template <class Value> struct SpanTotals {
    Value *totals;
    __device__ Value operator()(int64_t span) const {
        return totals[span];
    }
    __device__ void operator()(int64_t span, const Value &through) const {
        totals[span] = through;
    }
};

// With `delivers`, `totals` holds the join through each span. Otherwise it gets each span's own.
template <class Op, bool delivers, class F, class Sink>
__global__ void __launch_bounds__(LS_LISTS_BLOCK)
    scan_spans(int64_t n, int64_t length, typename Op::Value *totals, const F f, const Sink sink) {
    using Value = typename Op::Value;
    using Scan = cub::WarpScan<Value>;
    __shared__ typename Scan::TempStorage storage[LS_LISTS_BLOCK / LS_WARP];
    const int64_t span = uniform(blockIdx.x * warps_in_block() + warp_index());
    const int64_t end = lesser(n, (span + 1) * length);
    if (span * length >= n) {
        return;
    }
    Value before = delivers && span > 0 ? totals[span - 1] : Op::identity();
#pragma unroll 1
    for (int64_t first = span * length; first < end; first += LS_SPAN_STEP) {
        Value items[span_loads];
#pragma unroll
        for (int i = 0; i < span_loads; i++) {
            const int64_t k = first + i * LS_WARP + lane_index();
            items[i] = k < end ? f(k) : Op::identity();
        }
#pragma unroll
        for (int i = 0; i < span_loads; i++) {
            Value row;
            Scan(storage[warp_index()])
                .InclusiveScan(
                    items[i], items[i], [](Value a, Value b) { return Op::join(a, b); }, row);
            if (const int64_t k = first + i * LS_WARP + lane_index(); delivers && k < end) {
                sink(k, Op::join(before, items[i]));
            }
            before = Op::join(before, row);
        }
    }
    if (!delivers && lane_index() == 0) {
        totals[span] = before;
    }
}

template <class Op, bool delivers, class F, class Sink>
void launch_spans(Call &call, int64_t n, int64_t length, typename Op::Value *totals, const F &f,
                  const Sink &sink) {
    const Kernel kernel(call, scan_spans<Op, delivers, F, Sink>, LS_LISTS_BLOCK);
    kernel.launch(call, divide_up(divide_up(n, length), kernel.warps()), n, length, totals, f,
                  sink);
}

} // namespace detail

template <class Op, class F, class Sink>
void scan_with(Call &call, int64_t n, const F &f, const Sink &sink) {
    using namespace detail;
    static_assert(!Op::ordered, "an ordered Op cannot be bracketed");
    if (!call.ok() || n <= 0) {
        return;
    }
    const int64_t length = greater<int64_t>(
        divide_up(divide_up(n, LS_MOST_SPANS), LS_SPAN_STEP) * LS_SPAN_STEP, LS_SHORTEST_SPAN);
    const int64_t spans = divide_up(n, length);
    Temporaries temporaries(call);
    const SpanTotals<typename Op::Value> all = {temporaries.take<typename Op::Value>(spans)};
    if (spans > 1) {
        launch_spans<Op, false>(call, n, length, all.totals, f, sink);
        launch_spans<Op, true>(call, spans, spans, nullptr, all, all);
    }
    launch_spans<Op, true>(call, n, length, all.totals, f, sink);
}

} // namespace LS_BACK_END
} // namespace ls

#endif
