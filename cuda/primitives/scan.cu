// Sizing the tiles of a scan, and the scans over arrays.
#include "cuda/primitives/context.h"
#include "lockstep/counters.cuh"
#include "lockstep/operations.cuh"
#include "lockstep/primitives/scan.cuh"
#include "lockstep/primitives/scan_with.cuh"
#include "lockstep/primitives/sorts.h"

#include <cinttypes>
#include <utility>

namespace ls::on_cuda {
namespace {

struct Element {
    const int64_t *values;
    __device__ int64_t operator()(int64_t k) const {
        return values[k];
    }
};

struct Overwrite {
    int64_t *values;
    __device__ void operator()(int64_t k, int64_t value) const {
        values[k] = value;
    }
    __device__ Held<int64_t> ls_hold(int64_t k, int64_t value) const {
        return held(values, k, value);
    }
};

// The items and the sink of a scan that fills the tallies.
struct FillTallies {
    const bool *marks;
    Tally *tallies;

    __device__ uint32_t bits(int64_t k) const {
        const int64_t first = k * Tally::items;
        const auto *both = reinterpret_cast<const uint4 *>(marks + first);
        const uint4 a = both[0], b = both[1];
        uint32_t bits = 0;
        for (const uint32_t four : {b.w, b.z, b.y, b.x, a.w, a.z, a.y, a.x}) {
            bits = bits << 4 | four * 0x01020408 >> 24; // the bytes' low bits, side by side
        }
        return bits;
    }
    __device__ int64_t operator()(int64_t k) const {
        return __popc(bits(k));
    }
    __device__ Held<Tally> ls_hold(int64_t k, int64_t before) const {
        return held(tallies, k, {before, bits(k)});
    }
    __device__ void operator()(int64_t k, int64_t before) const {
        ls_hold(k, before).make();
    }
};

using SumOfRun = Resetting<Sum<int64_t>>;

// The items and the sink of a scan over sorted keys, which starts afresh with each key.
struct SumWithinKeys {
    int64_t n;
    const uint64_t *keys, *positions;
    const int64_t *amounts;
    int64_t *before;
    bool *last;

    __device__ SumOfRun::Value operator()(int64_t i) const {
        return {amounts[positions[i]], i == 0 || keys[i] != keys[i - 1]};
    }
    __device__ void operator()(int64_t i, SumOfRun::Value through) const {
        const uint64_t k = positions[i];
        before[k] = sub(through.value, amounts[k]);
        last[k] = i + 1 == n || keys[i + 1] != keys[i];
    }
};

} // namespace

detail::ScanPass detail::plan_scan(Call &call, Temporaries &temporaries, const Fit &fit, int64_t n,
                                   int batch, int most_batches) {
    Context &context = call.context();
    // Otherwise only a check's largest cases would have long spans, or blocks with several tiles.
    const int crowding = context.poisons ? static_cast<int>(context.poison_seed % 4) : 0;
    const int64_t even = n / (int64_t{batch} * fit.warps() * fit.resident * tiles_per_block);
    const int64_t batches = crowding % 2 != 0 ? most_batches : greater<int64_t>(even, 1);
    const int span = batch * static_cast<int>(lesser<int64_t>(batches, most_batches));
    const int tile = span * fit.warps();
    constexpr int64_t most_tiles = INT32_MAX / 2;
    const int64_t tiles = divide_up(greater<int64_t>(n, 1), tile);
    if (tiles > most_tiles) {
        call.fail("out of memory: a scan takes at most %" PRId64 " elements", most_tiles * tile);
        return {};
    }
    ScanPass pass = {greater<int64_t>(n, 0), span, static_cast<int>(tiles),
                     lesser(static_cast<int>(divide_up(tiles, crowding + 1)), fit.resident)};
    if (tiles == 1) {
        return pass;
    }
    // The first status counts the tiles that are drawn.
    const int needed = pass.tiles + 1;
    TileStatus *zeros = nullptr;
    if (needed <= kept_statuses) {
        auto &sets = counters(call)->statuses;
        pass.spent = sets[context.scan_turn];
        pass.spent_count = std::exchange(context.spent_statuses, needed);
        zeros = sets[context.scan_turn ^= 1];
    } else if (zeros = temporaries.take<TileStatus>(needed); zeros != nullptr) {
        check(call, cudaMemsetAsync(zeros, 0, needed * sizeof *zeros, context.stream),
              "preparing a scan");
    }
    pass.drawn = reinterpret_cast<unsigned *>(zeros);
    pass.statuses = call.ok() ? zeros + 1 : nullptr;
    return pass;
}

void scan_in_place(Call &call, int64_t *values, int64_t n) {
    if (call.ok()) {
        scan(call, n, Element{values}, Overwrite{values}, values + detail::greater<int64_t>(n, 0));
    }
}

void tally_marks(Call &call, bool *marks, int64_t n, Tally *tallies) {
    const int64_t count = Tally::needed(n);
    if (call.ok()) {
        detail::check(
            call, cudaMemsetAsync(marks + n, 0, count * Tally::items - n, call.context().stream),
            "counting");
    }
    const FillTallies fill = {marks, tallies};
    scan(call, count, fill, fill, call.scratch<int64_t>(1));
}

void keyed_scan(Call &call, int64_t n, const int64_t *keys, const int64_t *amounts, int64_t *before,
                bool *last) {
    if (!call.ok() || n <= 0) {
        return;
    }
    detail::Temporaries temporaries(call);
    uint64_t *sorted = temporaries.take<uint64_t>(n), *positions = temporaries.take<uint64_t>(n);
    if (call.ok()) {
        detail::check(call,
                      cudaMemcpyAsync(sorted, keys, n * sizeof *keys, cudaMemcpyDeviceToDevice,
                                      call.context().stream),
                      "sorting");
    }
    sort_addresses(call, n, sorted, 1, positions);
    const SumWithinKeys sums = {n, sorted, positions, amounts, before, last};
    scan_with<SumOfRun>(call, n, sums, sums);
}

} // namespace ls::on_cuda
