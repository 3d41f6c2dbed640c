// How a warp takes the rows of its span of a scan, keeps them, and gives them to the sink.
#ifndef LOCKSTEP_PRIMITIVES_SCAN_ROWS_CUH
#define LOCKSTEP_PRIMITIVES_SCAN_ROWS_CUH

#include "lockstep/primitives/held.h"
#include "lockstep/primitives/warp.cuh"

#include <cub/warp/warp_scan.cuh>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

template <class F> using ScannedAmount = decltype(std::declval<F>()(0).amount);

// A sink's type may overload this, to take from `f` what the two have in common.
template <class Sink, class F> LS_FN const Sink &beside(const Sink &sink, const F &) {
    return sink;
}

// The types of `f` and of a sink may overload these, to pass on what the step has loaded.
template <class F> LS_FN auto remembering(const F &f, Remembered &memory) {
    return f(memory.k);
}
template <class Sink> LS_FN auto recalling(const Sink &sink, int64_t before, Remembered &memory) {
    return sink.ls_hold(memory.k, before);
}

// The sum of the lanes' amounts before this lane's. Adds them all to `sum`.
template <class T> __device__ __forceinline__ int64_t advance(uint64_t &sum, T amount) {
    using Scan = cub::WarpScan<T>;
    __shared__ typename Scan::TempStorage storage[LS_SCAN_BLOCK / LS_WARP];
    T through, in_row;
    Scan(storage[warp_index()]).InclusiveSum(amount, through, in_row);
    const uint64_t before = sum + (through - amount);
    sum += in_row;
    return static_cast<int64_t>(before);
}

__device__ __forceinline__ int64_t advance(uint64_t &sum, int64_t amount) {
    return advance(sum, static_cast<uint64_t>(amount));
}

__device__ __forceinline__ int64_t advance(uint64_t &sum, bool amount) {
    const unsigned ones = __ballot_sync(all_lanes, amount);
    const uint64_t before = sum + static_cast<unsigned>(__popc(ones & ((1U << lane_index()) - 1)));
    sum += static_cast<unsigned>(__popc(ones));
    return static_cast<int64_t>(before);
}

// For a whole warp. Most amounts are so small that a row's sum has 32 bits, which halves the
// shuffles.
template <class Amount> __device__ __forceinline__ bool is_small(Amount amount) {
    return !std::is_same_v<Amount, bool> &&
           __all_sync(all_lanes, static_cast<uint64_t>(amount) <= UINT32_MAX / LS_WARP);
}

// A warp's steps in one tile.
struct Span {
    int64_t first;
    int count;    // those before any stop
    uint64_t sum; // of all before the next row
};

// For a whole warp: gives the sink some rows, from the step `at` of the span on.
template <class Amount, int rows, class Sink>
__device__ __forceinline__ void deliver_rows(Span &span, const Sink &sink, int at,
                                             Remembered *memories) {
    int64_t befores[rows];
    const auto scan_as = [&](auto narrowed) {
#pragma unroll
        for (int i = 0; i < rows; i++) {
            befores[i] = advance(span.sum, static_cast<decltype(narrowed)>(memories[i].amount));
        }
    };
    uint64_t bits = 0;
#pragma unroll
    for (int i = 0; i < rows; i++) {
        memories[i].k = span.first + (at + lane_index()) + i * LS_WARP;
        bits |= memories[i].amount;
    }
    if (is_small(static_cast<Amount>(bits))) {
        scan_as(0U);
    } else {
        scan_as(Amount{});
    }
    HeldBy<Sink, int64_t, int64_t> stores[rows];
#pragma unroll
    for (int i = 0; i < rows; i++) {
        stores[i] = recalling(sink, befores[i], memories[i]);
    }
#pragma unroll
    for (const auto &each : stores) {
        make_stores(each);
    }
}

// The whole rows that a lane has taken of a span: the last `rows` of them, with what they have
// loaded, and up to 32 amounts that are bools.
template <class F, int rows> struct Taken {
    static constexpr bool are_bits = std::is_same_v<ScannedAmount<F>, bool>;
    Remembered memories[rows];
    unsigned bits;

    // For a whole warp. False, and adds nothing to `sum`, if any of them stops.
    __device__ __forceinline__ bool take(const F &f, int64_t first, int at, uint64_t &sum) {
        bool stops = false;
        unsigned ones = 0;
        uint64_t in_rows = 0;
#pragma unroll
        for (int i = 0; i < rows; i++) {
            memories[i] = recollection(first + (at + lane_index()) + i * LS_WARP);
            const auto step = remembering(f, memories[i]);
            if constexpr (are_bits) {
                ones |= unsigned{step.amount} << i;
            } else {
                in_rows += memories[i].amount = step.amount;
            }
            stops |= step.stops;
        }
        if (__any_sync(all_lanes, stops)) {
            return false;
        }
        bits |= ones << at / LS_WARP % 32;
        sum += are_bits ? __popc(ones) : in_rows;
        return true;
    }

    // For a whole warp, if the last rows are all of the span.
    template <class Sink> __device__ __forceinline__ void deliver(Span &span, const Sink &sink) {
#pragma unroll
        for (int i = 0; i < rows && are_bits; i++) {
            memories[i].amount = bits >> i & 1;
        }
        if constexpr (std::is_void_v<HeldBy<Sink, int64_t, int64_t>>) {
#pragma unroll 1
            for (int at = 0; at < rows * LS_WARP; at += LS_WARP) {
                sink(span.first + (at + lane_index()),
                     advance(span.sum, static_cast<ScannedAmount<F>>(memories[0].amount)));
#pragma unroll
                for (int i = 1; i < rows; i++) {
                    memories[i - 1].amount = memories[i].amount; // registers have no subscripts
                }
            }
        } else {
#pragma unroll
            for (int i = 0; i < rows; i += delivered_rows) {
                deliver_rows<ScannedAmount<F>, delivered_rows>(span, sink, i * LS_WARP,
                                                               memories + i);
            }
        }
    }

    // The same, for a span of any whole rows.
    template <class Sink>
    __device__ __forceinline__ void deliver_bits(Span &span, const Sink &sink) {
        constexpr int group = input_bytes<Sink> <= 1 ? rows : delivered_rows;
#pragma unroll 1
        for (int at = 0; at < span.count; at += group * LS_WARP) {
            Remembered blanks[group];
#pragma unroll
            for (int i = 0; i < group; i++) {
                blanks[i] = recollection(0);
                blanks[i].amount = bits >> i & 1;
            }
            bits >>= group;
            deliver_rows<bool, group>(span, sink, at, blanks);
        }
    }
};

// For a whole warp: gives the sink a span that was not kept.
template <class F, class Sink>
__device__ __forceinline__ void deliver_again(Span &span, const F &f, const Sink &sink) {
#pragma unroll 1
    for (int row = 0; row < span.count; row += LS_WARP) {
        const int64_t k = span.first + (row + lane_index());
        const bool has_step = row + lane_index() < span.count;
        const int64_t before = advance(span.sum, has_step ? f(k).amount : ScannedAmount<F>{});
        if (has_step) {
            sink(k, before);
        }
    }
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
