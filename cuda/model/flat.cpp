// The model of the primitives over one flat index space: map and the scans.
#include "cuda/model/scanned.h"
#include "lockstep/primitives/compiled.h"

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
    Watch watch(call, "map");
    const uint64_t first = watch.new_iterations(n);
    call.context().chance.in_any_order(0, n, [&](int64_t k) {
        watch.enter(first + k);
        apply(functor, k);
    });
}

detail::Scanned detail::scan_and_deliver(Call &call, Watch &watch, int64_t n,
                                         const ErasedScan &scan, uint64_t steps, uint64_t sinks) {
    int64_t *sums = call.scratch<int64_t>(n);
    if (!call.ok()) {
        return {nullptr, 0};
    }
    Chance &chance = call.context().chance;
    int64_t count = n;
    chance.in_any_order(0, n, [&](int64_t k) {
        watch.enter_pure(steps + k);
        const Step step = scan.step(scan.functor, k);
        sums[k] = step.amount;
        count = step.stops ? std::min(count, k) : count;
    });
    uint64_t total = 0;
    for (int64_t k = 0; k < count; k++) {
        sums[k] = advance(total, sums[k]);
    }
    // Finishing is one more iteration: no sink can count on coming after it.
    chance.in_any_order(0, count + 1, [&](int64_t k) {
        if (k == count) {
            watch.enter(watch.new_iterations(1));
            scan.conclude(scan.finish, count < n ? count : -1, &total);
        } else {
            watch.enter(sinks + k);
            scan.deliver(scan.sink, k, &sums[k]);
        }
    });
    return {sums, count};
}

void detail::run_scan(Call &call, int64_t n, const ErasedScan &scan) {
    if (call.ok()) {
        n = std::max<int64_t>(n, 0);
        Watch watch(call, "scan");
        const uint64_t first = watch.new_iterations(n);
        scan_and_deliver(call, watch, n, scan, first, first);
    }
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
