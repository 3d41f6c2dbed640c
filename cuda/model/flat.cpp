// The model of the primitives over one flat index space: map and the scans.
#include "cuda/model/scanned.h"
#include "lockstep/counters.cuh"
#include "lockstep/keyed.cuh"
#include "lockstep/primitives/sorts.h"
#include "lockstep/tiles.h"

#include <algorithm>

namespace ls {
inline namespace on_model {
namespace {

// Adds to a wrapping sum, and returns what it was before.
int64_t advance(uint64_t &sum, int64_t amount) {
    const uint64_t before = sum;
    sum += static_cast<uint64_t>(amount);
    return static_cast<int64_t>(before);
}

} // namespace

void detail::run_map(Call &call, int64_t n, const void *functor,
                     void (*apply)(const void *, int64_t)) {
    if (!call.ok() || n <= 0) {
        return;
    }
    Monitor monitor(call);
    const uint64_t first = monitor.new_iterations(n);
    monitor.run([&] {
        call.context().random.in_any_order(0, n, [&](int64_t k) {
            monitor.enter(first + k);
            apply(functor, k);
        });
    });
}

detail::Scanned detail::scan_and_deliver(Call &call, Monitor &monitor, int64_t n,
                                         const ErasedScan &scan, uint64_t steps, uint64_t sinks) {
    int64_t *sums = call.scratch<int64_t>(n);
    if (!call.ok()) {
        return {nullptr, 0};
    }
    Random &random = call.context().random;
    int64_t count = n;
    random.in_any_order(0, n, [&](int64_t k) {
        monitor.enter_pure(steps + k);
        const Step step = scan.step(scan.functor, k);
        sums[k] = step.amount;
        count = step.stops ? std::min(count, k) : count;
    });
    uint64_t total = 0;
    for (int64_t k = 0; k < count; k++) {
        sums[k] = advance(total, sums[k]);
    }
    // Finishing is one more iteration: no sink can count on coming after it.
    random.in_any_order(0, count + 1, [&](int64_t k) {
        if (k == count) {
            monitor.enter(monitor.new_iterations(1, -1, count));
            scan.conclude(scan.finish, count < n ? count : -1, &total);
        } else {
            monitor.enter(sinks + k);
            scan.deliver(scan.sink, k, &sums[k]);
        }
    });
    return {sums, count};
}

void detail::run_scan(Call &call, int64_t n, const ErasedScan &scan) {
    if (call.ok()) {
        n = std::max<int64_t>(n, 0);
        Monitor monitor(call);
        const uint64_t first = monitor.new_iterations(n);
        monitor.run([&] { scan_and_deliver(call, monitor, n, scan, first, first); });
    }
}

void detail::run_scan_with(Call &call, int64_t n, const ErasedItems &items,
                           const ErasedFold &fold) {
    auto *values =
        call.scratch<char>(std::clamp<int64_t>(n, 0, INT64_MAX / sizeof(Slot)) * items.size);
    if (!call.ok()) {
        return;
    }
    const auto value = [&](int64_t k) { return values + k * items.size; };
    Random &random = call.context().random;
    Monitor monitor(call);
    const uint64_t first = monitor.new_iterations(std::max<int64_t>(n, 0));
    monitor.run([&] {
        random.in_any_order(0, n, [&](int64_t k) {
            monitor.enter_pure(first + k);
            items.evaluate(items.functor, k, value(k));
        });
        // Spans of random lengths are joined on their own, and then to what precedes them.
        Slot before, in_span;
        fold.identity(&before);
        fold.identity(&in_span);
        for (int64_t k = 0; k < n; k++) {
            fold.join(&in_span, &in_span, value(k));
            fold.join(value(k), &before, &in_span);
            if (random.below(LS_MODEL_CHUNK) == 0) {
                std::memcpy(&before, value(k), items.size);
                fold.identity(&in_span);
            }
        }
        random.in_any_order(0, n, [&](int64_t k) {
            monitor.enter(first + k);
            fold.deliver(fold.sink, k, value(k));
        });
    });
}

void scan_in_place(Call &call, int64_t *values, int64_t n) {
    if (!call.ok()) {
        return;
    }
    n = std::max<int64_t>(n, 0);
    uint64_t sum = 0;
    for (int64_t k = 0; k < n; k++) {
        values[k] = advance(sum, values[k]);
    }
    values[n] = static_cast<int64_t>(sum);
}

void tally_marks(Call &call, bool *marks, int64_t n, Tally *tallies) {
    int64_t count = 0;
    for (int64_t k = 0; k <= n && call.ok(); k++) {
        Tally &tally = tallies[k / Tally::items];
        if (k % Tally::items == 0) {
            tally = {count, 0};
        }
        if (k < n && marks[k]) {
            tally.bits |= 1U << k % Tally::items;
            count++;
        }
    }
}

void Keyed::sum(Call &call) {
    leave_no_windows(call);
    sums = call.scratch<int64_t>(items);
    last = call.scratch<bool>(items);
    map(call, items, detail::Decode{*this});
    keyed_scan(call, items, keys, amounts, sums, last);
}

void keyed_scan(Call &call, int64_t n, const int64_t *keys, const int64_t *amounts, int64_t *before,
                bool *last) {
    if (n <= 0) {
        return;
    }
    struct Item {
        int64_t key, position;
    };
    Item *items = call.scratch<Item>(n);
    if (!call.ok()) {
        return;
    }
    for (int64_t k = 0; k < n; k++) {
        items[k] = {keys[k], k};
    }
    std::stable_sort(items, items + n, [](Item a, Item b) { return a.key < b.key; });
    uint64_t sum = 0;
    for (int64_t i = 0; i < n; i++) {
        const int64_t k = items[i].position;
        before[k] = advance(sum, amounts[k]);
        last[k] = i + 1 == n || items[i + 1].key != items[i].key;
        if (last[k]) {
            sum = 0;
        }
    }
}

} // namespace on_model
} // namespace ls
