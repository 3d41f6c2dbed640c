// Keyed counters on CUDA. Each warp measures the keys of its span, and the host lays out a window
// for each. Each warp then counts its span in order, and the counts of the keys that several
// windows have are summed along those windows.
#include "lockstep/keyed.cuh"

#include "cuda/primitives/context.h"
#include "lockstep/primitives/sorts.h"

#include <algorithm>
#include <vector>

namespace ls::on_cuda {
namespace {

using namespace detail;

// Tuned on an H100.
constexpr int least_span_bits = 8;
constexpr int shared_slots = 256;   // a larger window is counted in the table itself
constexpr int loaded_rows = 8;      // whose loads are issued together
constexpr int cells_per_item = 4;   // a larger table is slower than a sort
constexpr int items_per_chain = 16; // and so are more chains

constexpr int most_slots = 1 << (32 - count_bits);

struct KeyRange {
    int least, greatest; // far_key and -1, if there are none
    int has_amounts;
};

// The items of this warp.
struct KeySpan {
    int64_t number, first;
    int count;

    __device__ explicit KeySpan(const Keyed &keyed)
        : number(uniform(blockIdx.x * warps_in_block() + warp_index())),
          first(number << keyed.span_bits),
          count(static_cast<int>(
              lesser<int64_t>(greater<int64_t>(keyed.items - first, 0), 1 << keyed.span_bits))) {}

    __device__ void load(const Keyed &keyed, int at, uint32_t (&codes)[loaded_rows]) const {
#pragma unroll
        for (int i = 0; i < loaded_rows; i++) {
            const int k = at + i * LS_WARP + lane_index();
            codes[i] = k < count ? keyed.codes[first + k] : adds_to_no_key;
        }
    }
};

__global__ void __launch_bounds__(LS_LISTS_BLOCK)
    measure_keys(const Keyed keyed, KeyRange *ranges) {
    const KeySpan span(keyed);
    uint32_t below_least = UINT32_MAX, greatest = 0, amounts = 0;
#pragma unroll 1
    for (int at = 0; at < span.count; at += loaded_rows * LS_WARP) {
        uint32_t codes[loaded_rows];
        span.load(keyed, at, codes);
#pragma unroll
        for (const uint32_t code : codes) {
            below_least = lesser(below_least, code - 1); // which takes 0 out of the running
            greatest = greater(greatest, code);
            amounts |= code & code >> 1;
        }
    }
    below_least = least_in_warp(below_least);
    greatest = greatest_in_warp(greatest);
    amounts = bits_in_warp(amounts & 1);
    if (span.count > 0 && lane_index() == 0) {
        ranges[span.number] = {static_cast<int>(below_least >> adds_bits),
                               greatest != 0 ? static_cast<int>(greatest >> adds_bits) : -1,
                               static_cast<int>(amounts)};
    }
}

// The last window that has a key counts it among the totals. The others' cells follow those.
__device__ int64_t *cell_of(const Keyed &keyed, const KeyWindow &window, int slot) {
    return keyed.table + (slot < window.finished
                              ? window.least - keyed.least + slot
                              : window.earlier + window.inherited + (slot - window.finished));
}

// The lanes that count, and have this lane's slot.
__device__ __forceinline__ unsigned lanes_with(unsigned slot, bool counts) {
    unsigned lanes = __ballot_sync(all_lanes, counts);
    const unsigned varying = bits_in_warp(counts ? slot : 0) & bits_in_warp(counts ? ~slot : 0);
#pragma unroll 1
    for (unsigned rest = varying; rest != 0; rest &= rest - 1) {
        const bool is_set = (slot & rest & -rest) != 0;
        const unsigned set = __ballot_sync(all_lanes, is_set);
        lanes &= is_set ? set : ~set;
    }
    return lanes;
}

// Of the amounts of the `earlier` lanes. In each round a lane doubles how many of them it has.
__device__ __forceinline__ int64_t sum_of_lanes(unsigned earlier, int64_t amount) {
    int64_t sum = amount;
    for (int next = 31 - __clz(earlier); __any_sync(all_lanes, next >= 0);) {
        const int from = next >= 0 ? next : lane_index();
        const int64_t theirs = __shfl_sync(all_lanes, sum, from);
        sum = next >= 0 ? add(sum, theirs) : sum;
        next = __shfl_sync(all_lanes, next, from);
    }
    return sub(sum, amount);
}

template <bool has_amounts, class Cell>
__device__ __forceinline__ void count_span(const Keyed &keyed, const KeySpan &span,
                                           const KeyWindow &window, const Cell &cell) {
    const int lane = lane_index();
#pragma unroll 1
    for (int slot = lane; slot < window.size; slot += LS_WARP) {
        *cell(slot) = 0;
    }
#pragma unroll 1
    for (int at = 0; at < span.count; at += loaded_rows * LS_WARP) {
        uint32_t codes[loaded_rows];
        span.load(keyed, at, codes);
#pragma unroll
        for (int i = 0; i < loaded_rows; i++) {
            const int k = at + i * LS_WARP + lane;
            const uint32_t adds = codes[i] % (1U << adds_bits);
            const bool counts = adds != adds_to_no_key;
            const unsigned slot = counts ? (codes[i] >> adds_bits) - window.least : 0;
            const unsigned sharers = lanes_with(slot, counts);
            const unsigned earlier = counts ? sharers & ((1U << lane) - 1) : 0;
            int64_t amount = adds == adds_one, before;
            if constexpr (has_amounts) {
                amount = adds == adds_amount ? keyed.amounts[span.first + k] : amount;
                before = sum_of_lanes(earlier, amount);
            } else {
                before = __popc(earlier & __ballot_sync(all_lanes, amount != 0));
            }
            __syncwarp();
            before = counts ? add(before, *cell(slot)) : 0;
            __syncwarp();
            if (counts && sharers >> lane == 1) {
                *cell(slot) = add(before, amount);
            }
            if (k < span.count) {
                const auto count = static_cast<uint32_t>(has_amounts ? 0 : before);
                keyed.codes[span.first + k] = slot << count_bits | count;
                if constexpr (has_amounts) {
                    keyed.sums[span.first + k] = before;
                }
            }
        }
    }
    __syncwarp();
}

template <bool has_amounts>
__global__ void __launch_bounds__(LS_LISTS_BLOCK) count_keys(const Keyed keyed) {
    const KeySpan span(keyed);
    if (span.count == 0) {
        return;
    }
    const KeyWindow window = keyed.windows[span.number];
    if (uniform(window.size) > shared_slots) {
        count_span<has_amounts>(keyed, span, window,
                                [&](int slot) { return cell_of(keyed, window, slot); });
        return;
    }
    int64_t *cells = shared_memory<int64_t>() + warp_index() * shared_slots;
    count_span<has_amounts>(keyed, span, window, [&](int slot) { return cells + slot; });
#pragma unroll 1
    for (int slot = lane_index(); slot < window.size; slot += LS_WARP) {
        *cell_of(keyed, window, slot) = cells[slot];
    }
}

// A warp for each chain adds to each of its cells those before it.
__global__ void __launch_bounds__(LS_LISTS_BLOCK)
    sum_chains(const Keyed keyed, int64_t spans, int chains) {
    const int chain = static_cast<int>(uniform(blockIdx.x * warps_in_block() + warp_index()));
    if (chain >= chains) {
        return;
    }
    int64_t first = 0;
    for (int64_t count = spans; count > 1; count -= count / 2) {
        first += keyed.windows[first + count / 2].chains_before <= chain ? count / 2 : 0;
    }
    const KeyWindow &start = keyed.windows[first];
    const int key =
        start.least + greater(start.inherited, start.finished) + (chain - start.chains_before);
    uint64_t sum = 0;
#pragma unroll 1
    for (bool goes_on = true; goes_on; first += loaded_rows * LS_WARP) {
        int64_t *cells[loaded_rows], counts[loaded_rows];
#pragma unroll
        for (int i = 0; i < loaded_rows; i++) {
            const int64_t span = first + i * LS_WARP + lane_index();
            const KeyWindow window = keyed.windows[lesser(span, spans - 1)];
            goes_on = span < spans && window.least <= key;
            cells[i] = goes_on ? cell_of(keyed, window, key - window.least) : nullptr;
        }
#pragma unroll
        for (int i = 0; i < loaded_rows; i++) {
            counts[i] = cells[i] != nullptr ? *cells[i] : 0;
        }
#pragma unroll
        for (int i = 0; i < loaded_rows; i++) {
            uint64_t in_row;
            const uint64_t through = sum + sum_through_lane(counts[i], in_row);
            sum += in_row;
            if (cells[i] != nullptr) {
                *cells[i] = static_cast<int64_t>(through);
            }
        }
        goes_on = __all_sync(all_lanes, goes_on);
    }
}

struct WindowPlan {
    std::vector<KeyWindow> windows;
    int64_t least, totals, cells, chains;
    bool has_amounts, fits;
};

WindowPlan plan_windows(std::vector<KeyRange> ranges) {
    for (size_t span = ranges.size() - 1; span > 0; span--) {
        ranges[span - 1].least = lesser(ranges[span - 1].least, ranges[span].least);
    }
    for (size_t span = 1; span < ranges.size(); span++) {
        ranges[span].greatest = greater(ranges[span].greatest, ranges[span - 1].greatest);
    }
    WindowPlan plan = {};
    plan.least = ranges.front().least;
    plan.cells = plan.totals = greater<int64_t>(ranges.back().greatest + 1 - plan.least, 0);
    plan.fits = ranges.back().greatest != far_key;
    int inherited = 0;
    for (size_t span = 0; span < ranges.size(); span++) {
        const KeyRange range = ranges[span];
        const int size = greater(range.greatest + 1 - range.least, 0);
        const int finished =
            span + 1 < ranges.size() ? lesser(ranges[span + 1].least - range.least, size) : size;
        plan.windows.push_back({plan.cells - inherited, inherited, finished, range.least, size,
                                static_cast<int>(plan.chains)});
        plan.chains += size - greater(inherited, finished);
        inherited = size - finished;
        plan.cells += inherited;
        plan.has_amounts |= range.has_amounts != 0;
        plan.fits &= size <= most_slots;
    }
    return plan;
}

std::vector<KeyRange> read_ranges(Call &call, const Keyed &keyed, int64_t spans) {
    const cudaStream_t stream = call.context().stream;
    Temporaries temporaries(call);
    auto *on_device = temporaries.take<KeyRange>(spans);
    const Kernel kernel(call, measure_keys, LS_LISTS_BLOCK);
    kernel.launch(call, divide_up(spans, kernel.warps()), keyed, on_device);
    std::vector<KeyRange> ranges(spans);
    if (call.ok() && check(call,
                           cudaMemcpyAsync(ranges.data(), on_device, spans * sizeof(KeyRange),
                                           cudaMemcpyDeviceToHost, stream),
                           "reading from the device")) {
        check(call, cudaStreamSynchronize(stream), "waiting for the stream");
    }
    return ranges;
}

void count_in_windows(Call &call, Keyed &keyed, const WindowPlan &plan) {
    const auto spans = static_cast<int64_t>(plan.windows.size());
    auto *windows = call.scratch<KeyWindow>(spans);
    keyed.windows = windows;
    keyed.least = plan.least;
    keyed.totals = plan.totals;
    keyed.table = call.scratch<int64_t>(plan.cells);
    keyed.sums = plan.has_amounts ? call.scratch<int64_t>(keyed.items) : nullptr;
    const cudaStream_t stream = call.context().stream;
    if (!call.ok() || !check(call,
                             cudaMemcpyAsync(windows, plan.windows.data(), spans * sizeof *windows,
                                             cudaMemcpyHostToDevice, stream),
                             "counting by key")) {
        return;
    }
    int64_t covered = 0;
    for (const KeyWindow &window : plan.windows) {
        covered += window.finished;
    }
    if (covered < plan.totals) {
        check(call, cudaMemsetAsync(keyed.table, 0, plan.totals * sizeof(int64_t), stream),
              "counting by key");
    }
    const Kernel count(call, plan.has_amounts ? count_keys<true> : count_keys<false>,
                       LS_LISTS_BLOCK, shared_slots * sizeof(int64_t) / LS_WARP);
    count.launch(call, divide_up(spans, count.warps()), keyed);
    if (plan.chains > 0) {
        const Kernel sum(call, sum_chains, LS_LISTS_BLOCK);
        sum.launch(call, divide_up(plan.chains, sum.warps()), keyed, spans,
                   static_cast<int>(plan.chains));
    }
}

} // namespace

void Keyed::sum(Call &call) {
    if (!call.ok() || items <= 0) {
        return;
    }
    const int64_t warps = resident_threads(call) / LS_WARP;
    for (span_bits = least_span_bits; span_bits < count_bits && warps << span_bits < items;) {
        span_bits++;
    }
    const std::vector<KeyRange> ranges = read_ranges(call, *this, divide_up(items, 1 << span_bits));
    if (!call.ok()) {
        return;
    }
    const WindowPlan plan = plan_windows(ranges);
    if (plan.fits && plan.cells <= cells_per_item * items + shared_slots &&
        plan.chains <= items / items_per_chain + shared_slots) {
        count_in_windows(call, *this, plan);
        return;
    }
    sums = call.scratch<int64_t>(items);
    last = call.scratch<bool>(items);
    map(call, items, Decode{*this});
    keyed_scan(call, items, keys, amounts, sums, last);
}

} // namespace ls::on_cuda
