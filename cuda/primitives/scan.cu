// The scans over arrays.
#include "cuda/primitives/context.h"
#include "lockstep/primitives/compiled.h"
#include "lockstep/primitives/map.cuh"
#include "lockstep/primitives/reduce.cuh"
#include "lockstep/primitives/scan.cuh"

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
};

struct AnyBits {
    using Value = int64_t;
    static constexpr bool ordered = false;
    __device__ static Value identity() {
        return 0;
    }
    __device__ static Value join(Value a, Value b) {
        return a | b;
    }
};

struct DifferenceFromFirst {
    const int64_t *keys;
    __device__ int64_t operator()(int64_t k) const {
        return keys[k] ^ keys[0];
    }
};

// How many low bits tell the keys apart. Keys are usually small, and each 8 bits cost a radix sort
// one pass, so for many keys this is worth its wait.
int telling_bits(Call &call, int64_t n, const int64_t *keys) {
    if (n <= LS_RADIX_SORT) {
        return 64;
    }
    int64_t *differences = call.scratch<int64_t>(1);
    reduce<AnyBits>(call, n, DifferenceFromFirst{keys}, Overwrite{differences});
    const auto bits = static_cast<uint64_t>(call.read(differences));
    return bits == 0 ? 0 : 64 - __builtin_clzll(bits);
}

// The items of a keyed scan, sorted by key as one list.
struct Grouped {
    int64_t n;
    const int64_t *keys;
    uint64_t *order;
    uint64_t mask; // of the bits that they are sorted by

    __device__ uint64_t key(int64_t i) const {
        return static_cast<uint64_t>(keys[order[i]]) & mask;
    }
};

struct StartGrouping {
    Grouped items;
    uint64_t *sort_keys;
    int64_t *bounds;
    __device__ void operator()(int64_t k) const {
        sort_keys[k] = static_cast<uint64_t>(items.keys[k]);
        items.order[k] = static_cast<uint64_t>(k);
        if (k == 0) {
            bounds[0] = 0;
            bounds[1] = items.n;
        }
    }
};

struct GroupedAmount {
    const uint64_t *order;
    const int64_t *amounts;
    __device__ int64_t operator()(int64_t i) const {
        return amounts[order[i]];
    }
};

// Takes the sum at the start of an item's group from the item's own.
struct SumWithinGroup {
    Grouped items;
    const int64_t *sums;
    int64_t *before;
    bool *last;

    __device__ void operator()(int64_t i) const {
        const uint64_t key = items.key(i);
        // Searching the same range from every thread keeps the first probes in the cache.
        int64_t start = 0;
        for (int64_t high = items.n; start < high;) {
            const int64_t middle = start + (high - start) / 2;
            if (items.key(middle) < key) {
                start = middle + 1;
            } else {
                high = middle;
            }
        }
        const uint64_t k = items.order[i];
        before[k] = static_cast<int64_t>(static_cast<uint64_t>(sums[i]) - sums[start]);
        last[k] = i + 1 == items.n || items.key(i + 1) != key;
    }
};

} // namespace

void scan_in_place(Call &call, int64_t *values, int64_t n) {
    if (call.ok()) {
        scan(call, n, Element{values}, Overwrite{values}, values + detail::greater<int64_t>(n, 0));
    }
}

void keyed_scan(Call &call, int64_t n, const int64_t *keys, const int64_t *amounts, int64_t *before,
                bool *last) {
    if (!call.ok() || n <= 0) {
        return;
    }
    detail::Temporaries temporaries(call);
    const int bits = telling_bits(call, n, keys);
    const Grouped items = {n, keys, temporaries.take<uint64_t>(n), low_bits_mask(bits)};
    uint64_t *sort_keys = temporaries.take<uint64_t>(n);
    int64_t *bounds = temporaries.take<int64_t>(2);
    map(call, n, StartGrouping{items, sort_keys, bounds});
    sort_lists(call, 1, bounds, n, sort_keys, bits, items.order);

    // The sort is done with its keys and bounds, which now take the sums and their total.
    auto *sums = reinterpret_cast<int64_t *>(sort_keys);
    scan(call, n, GroupedAmount{items.order, amounts}, Overwrite{sums}, bounds);
    map(call, n, SumWithinGroup{items, sums, before, last});
}

} // namespace ls::on_cuda
