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

constexpr int most_slots = 1 << (32 - count_bits);

struct KeyRange {
    int least, greatest; // far_key and -1, if there are none
    int has_amounts;
};

__device__ void load_codes(const Keyed &keyed, const KeySpan &span, int at,
                           uint32_t (&codes)[counted_rows]) {
#pragma unroll
    for (int i = 0; i < counted_rows; i++) {
        const int k = at + i * LS_WARP + lane_index();
        codes[i] = k < span.count ? keyed.codes[span.first + k] : adds_to_no_key;
    }
}

__global__ void __launch_bounds__(LS_LISTS_BLOCK)
    measure_keys(const Keyed keyed, KeyRange *ranges) {
    const KeySpan span(keyed.items, keyed.span_bits);
    uint32_t below_least = UINT32_MAX, greatest = 0, amounts = 0;
#pragma unroll 1
    for (int at = 0; at < span.count; at += counted_rows * LS_WARP) {
        uint32_t codes[counted_rows];
        load_codes(keyed, span, at, codes);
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

__device__ int slot_of(uint32_t code, const KeyWindow &window) {
    return code != adds_to_no_key ? static_cast<int>(code >> adds_bits) - window.least : -1;
}

// A count is small, so it stays in the low half of its cell.
template <class Cell>
__device__ __forceinline__ void count_ones(const Keyed &keyed, const KeySpan &span,
                                           const KeyWindow &window, const Cell &cell) {
#pragma unroll 1
    for (int at = 0; at < span.count; at += counted_rows * LS_WARP) {
        uint32_t codes[counted_rows], counts[counted_rows];
        int slots[counted_rows];
        load_codes(keyed, span, at, codes);
#pragma unroll
        for (int i = 0; i < counted_rows; i++) {
            slots[i] = slot_of(codes[i], window);
            counts[i] = codes[i] % (1U << adds_bits) == adds_one;
        }
        count_rows(slots, counts, window.size,
                   [&](int slot) { return reinterpret_cast<unsigned *>(cell(slot)); });
#pragma unroll
        for (int i = 0; i < counted_rows; i++) {
            if (const int k = at + i * LS_WARP + lane_index(); k < span.count) {
                keyed.codes[span.first + k] = greater(slots[i], 0) * (1U << count_bits) | counts[i];
            }
        }
    }
}

template <class Cell>
__device__ __forceinline__ void sum_amounts(const Keyed &keyed, const KeySpan &span,
                                            const KeyWindow &window, const Cell &cell) {
    const int lane = lane_index();
#pragma unroll 1
    for (int at = lane; at - lane < span.count; at += LS_WARP) {
        const int64_t k = span.first + at;
        const uint32_t code = at < span.count ? keyed.codes[k] : adds_to_no_key;
        const uint32_t adds = code % (1U << adds_bits);
        const int64_t amount = adds == adds_amount ? keyed.amounts[k] : adds == adds_one;
        const int slot = slot_of(code, window);
        const unsigned sharers = lanes_with(slot, slot >= 0, window.size);
        const unsigned earlier = slot >= 0 ? sharers & ((1U << lane) - 1) : 0;
        int64_t before = sub(join_lanes(earlier, amount, Sum<int64_t>::join), amount);
        before = slot >= 0 ? add(before, *cell(slot)) : 0;
        __syncwarp();
        if (slot >= 0 && sharers >> lane == 1) {
            *cell(slot) = add(before, amount);
        }
        __syncwarp();
        if (at < span.count) {
            keyed.codes[k] = greater(slot, 0) * (1U << count_bits);
            keyed.sums[k] = before;
        }
    }
}

template <bool has_amounts>
__global__ void __launch_bounds__(LS_LISTS_BLOCK, counting_blocks) count_keys(const Keyed keyed) {
    const KeySpan span(keyed.items, keyed.span_bits);
    if (span.count == 0) {
        return;
    }
    KeyWindow window = keyed.windows[span.number];
    window.size = uniform(window.size);
    const auto count_in = [&](const auto &cell) {
#pragma unroll 1
        for (int slot = lane_index(); slot < window.size; slot += LS_WARP) {
            *cell(slot) = 0;
        }
        __syncwarp();
        if constexpr (has_amounts) {
            sum_amounts(keyed, span, window, cell);
        } else {
            count_ones(keyed, span, window, cell);
        }
    };
    if (window.size > few_keys) {
        count_in([&](int slot) { return keyed.cell(window, slot); });
        return;
    }
    int64_t *cells = shared_memory<int64_t>() + warp_index() * few_keys;
    count_in([&](int slot) { return cells + slot; });
#pragma unroll 1
    for (int slot = lane_index(); slot < window.size; slot += LS_WARP) {
        *keyed.cell(window, slot) = cells[slot];
    }
}

// A block for each chain adds to each of its cells those before it.
__global__ void __launch_bounds__(chain_block) sum_chains(const Keyed keyed, int64_t spans) {
    using Scan = cub::WarpScan<uint64_t>;
    __shared__ Scan::TempStorage storage[chain_block / LS_WARP];
    __shared__ uint64_t of_warp[chain_block / LS_WARP];
    const int chain = static_cast<int>(blockIdx.x);
    int64_t span = 0;
#pragma unroll 1
    for (int64_t count = spans; count > 1; count -= count / 2) {
        span += keyed.windows[span + count / 2].chains_before <= chain ? count / 2 : 0;
    }
    const KeyWindow &start = keyed.windows[span];
    const int key =
        start.least + greater(start.inherited, start.finished) + (chain - start.chains_before);
    uint64_t sum = 0;
#pragma unroll 1
    for (span += threadIdx.x;; span += blockDim.x) {
        const KeyWindow window = keyed.windows[lesser(span, spans - 1)];
        const bool has_key = span < spans && window.least <= key;
        int64_t *cell = has_key ? keyed.cell(window, key - window.least) : keyed.table - 1;
        uint64_t through;
        Scan(storage[warp_index()]).InclusiveSum(*cell, through);
        if (lane_index() == LS_WARP - 1) {
            of_warp[warp_index()] = through;
        }
        __syncthreads();
        const uint64_t part = lane_index() < warps_in_block() ? of_warp[lane_index()] : 0;
        through += sum + sum_in_warp(lane_index() < warp_index() ? part : 0);
        sum += sum_in_warp(part);
        if (has_key) {
            *cell = static_cast<int64_t>(through);
        }
        if (__syncthreads_or(!has_key)) {
            return;
        }
    }
}

// The same where all windows are alike. A block takes the keys of one sector of the table, and each
// thread some consecutive spans for one of them.
constexpr int keys_abreast = LS_SECTOR / sizeof(int64_t);

__global__ void __launch_bounds__(chain_block) sum_few_chains(int64_t *table, int64_t spans) {
    __shared__ uint64_t parts[chain_block];
    const int64_t each = divide_up(spans, blockDim.x / keys_abreast);
    const int64_t first = threadIdx.x / keys_abreast * each, end = lesser(first + each, spans);
    int64_t *column = table + blockIdx.x * keys_abreast + threadIdx.x % keys_abreast;
    const auto cell = [&](int64_t span) -> int64_t & {
        return column[span + 1 < spans ? (span + 1) * few_keys : 0];
    };
    uint64_t sum = 0;
#pragma unroll chain_loads
    for (int64_t span = first; span < end; span++) {
        sum += cell(span);
    }
    parts[threadIdx.x] = sum;
    __syncthreads();
    sum = 0;
#pragma unroll chain_loads
    for (unsigned other = threadIdx.x % keys_abreast; other < threadIdx.x && first < end;
         other += keys_abreast) {
        sum += parts[other];
    }
#pragma unroll 1
    for (int64_t span = first; span < end; span += chain_loads) {
        uint64_t counts[chain_loads];
#pragma unroll
        for (int i = 0; i < chain_loads; i++) {
            counts[i] = span + i < end ? cell(span + i) : 0;
        }
#pragma unroll
        for (int i = 0; i < chain_loads; i++) {
            sum += counts[i];
            if (span + i < end) {
                cell(span + i) = static_cast<int64_t>(sum);
            }
        }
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
    plan.windows.reserve(ranges.size());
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

// Puts the windows on the device, beside a table that is clear where no window will write.
void place_windows(Call &call, Keyed &keyed, const WindowPlan &plan) {
    const auto spans = static_cast<int64_t>(plan.windows.size());
    auto *windows = call.scratch<KeyWindow>(spans);
    auto *zero = call.scratch<int64_t>(1 + plan.cells);
    if (!call.ok()) {
        return;
    }
    keyed.windows = windows;
    keyed.table = zero + 1;
    keyed.least = plan.least;
    keyed.totals = plan.totals;
    int64_t covered = 0;
    for (const KeyWindow &window : plan.windows) {
        covered += window.finished;
    }
    const int64_t cleared = 1 + (covered < plan.totals ? plan.totals : 0);
    const cudaStream_t stream = call.context().stream;
    check(call,
          cudaMemcpyAsync(windows, plan.windows.data(), spans * sizeof *windows,
                          cudaMemcpyHostToDevice, stream),
          "counting by key");
    check(call, cudaMemsetAsync(zero, 0, cleared * sizeof *zero, stream), "counting by key");
}

void launch_chains(Call &call, const Keyed &keyed, int64_t spans, int64_t chains) {
    if (chains > 0) {
        Kernel kernel(call, sum_chains, chain_block);
        kernel.threads = chains <= few_keys && spans > LS_WARP ? kernel.threads : LS_WARP;
        kernel.launch(call, chains, keyed, spans);
    }
}

// As plan_windows would, if every span had all of the few keys. That takes the host far longer.
struct PlaceFewWindows {
    KeyWindow *windows;
    int64_t spans;
    int64_t *zero;
    bool *others;

    __device__ void operator()(int64_t span) const {
        const bool is_first = span == 0;
        windows[span] = {span * few_keys + (is_first ? few_keys : 0),
                         is_first ? 0 : few_keys,
                         span + 1 == spans ? few_keys : 0,
                         0,
                         few_keys,
                         is_first ? 0 : few_keys};
        if (is_first) {
            *zero = 0;
            *others = false;
        }
    }
};

// Gives each warp of the device about one span. Returns how many there are.
int64_t divide_into_spans(Call &call, Keyed &keyed) {
    const int64_t warps = resident_threads(call) / LS_WARP;
    keyed.span_bits = least_span_bits;
    while (keyed.span_bits < count_bits && warps << keyed.span_bits < keyed.items) {
        keyed.span_bits++;
    }
    return divide_up(keyed.items, 1 << keyed.span_bits);
}

} // namespace

bool *Keyed::expect_few(Call &call) {
    if (!call.ok() || items <= 0) {
        return nullptr;
    }
    const int64_t spans = divide_into_spans(call, *this);
    const PlaceFewWindows place = {call.scratch<KeyWindow>(spans), spans,
                                   call.scratch<int64_t>(1 + spans * few_keys),
                                   call.scratch<bool>(1)};
    if (!call.ok()) {
        return nullptr;
    }
    map(call, spans, place);
    windows = place.windows;
    table = place.zero + 1;
    least = 0;
    totals = few_keys;
    return place.others;
}

bool Keyed::were_few(Call &call, const bool *others) {
    if (call.read(others)) {
        return false;
    }
    const int64_t spans = divide_up(items, 1 << span_bits);
    if (spans > 1) {
        Kernel kernel(call, sum_few_chains, chain_block);
        kernel.threads = spans > LS_WARP ? kernel.threads : LS_WARP;
        kernel.launch(call, few_keys / keys_abreast, table, spans);
    }
    return true;
}

void Keyed::sum(Call &call) {
    if (!call.ok() || items <= 0) {
        return;
    }
    const int64_t spans = divide_into_spans(call, *this);
    const std::vector<KeyRange> ranges = read_ranges(call, *this, spans);
    if (!call.ok()) {
        return;
    }
    const WindowPlan plan = plan_windows(ranges);
    if (plan.fits && plan.cells <= cells_per_item * items + few_keys &&
        plan.chains <= items / items_per_chain + few_keys) {
        place_windows(call, *this, plan);
        sums = plan.has_amounts ? call.scratch<int64_t>(items) : nullptr;
        const Kernel kernel(call, plan.has_amounts ? count_keys<true> : count_keys<false>,
                            LS_LISTS_BLOCK, few_keys * sizeof(int64_t) / LS_WARP);
        kernel.launch(call, divide_up(spans, kernel.warps()), *this);
        launch_chains(call, *this, spans, plan.chains);
        return;
    }
    leave_no_windows(call);
    sums = call.scratch<int64_t>(items);
    last = call.scratch<bool>(items);
    map(call, items, Decode{*this});
    keyed_scan(call, items, keys, amounts, sums, last);
}

} // namespace ls::on_cuda
