// The model of the sorts. A stable sort has one answer, so only their contract is modelled: the
// bounds must be sound, and the keys do not survive.
#include "cuda/model/context.h"
#include "lockstep/primitives/sort_keys.h"
#include "lockstep/primitives/sorts.h"

#include <algorithm>
#include <numeric>

namespace ls {
inline namespace on_model {
namespace {

template <class Order>
void sort_each(Call &call, int64_t lists, const int64_t *first, int64_t total,
               typename Order::Key *keys, Order precedes, uint64_t *payload) {
    if (lists <= 0 || total <= 0) {
        return;
    }
    struct Item {
        typename Order::Key key;
        uint64_t payload;
    };
    Item *items = call.scratch<Item>(total);
    if (!call.ok()) {
        return;
    }
    if (first[0] != 0 || first[lists] != total || !std::is_sorted(first, first + lists + 1)) {
        call.fail("the bounds of a sort do not rise from 0 to its total");
        return;
    }
    for (int64_t i = 0; i < total; i++) {
        items[i] = {keys[i], payload[i]};
    }
    for (int64_t list = 0; list < lists; list++) {
        if (first[list + 1] - first[list] > 1) {
            std::stable_sort(items + first[list], items + first[list + 1],
                             [&](const Item &a, const Item &b) { return precedes(a.key, b.key); });
        }
    }
    for (int64_t i = 0; i < total; i++) {
        payload[i] = items[i].payload;
    }
    call.context().random.poison(keys, static_cast<size_t>(total) * sizeof *keys);
}

template <class Key>
void sort_keys_of(Call &call, int64_t lists, const int64_t *first, int64_t total, Key *keys,
                  Tags tags) {
    auto *wide = call.scratch<uint64_t>(std::max<int64_t>(total, 0));
    auto *positions = call.scratch<uint64_t>(std::max<int64_t>(total, 0));
    if (!call.ok() || lists <= 0 || total <= 0) {
        return;
    }
    std::copy_n(keys, total, wide);
    std::iota(positions, positions + total, 0);
    sort_lists(call, lists, first, total, wide, 64, positions);
    if (tags.words != nullptr) {
        std::transform(positions, positions + total, wide,
                       [&](uint64_t k) { return tags.are_given ? tags.words[k] : k; });
        std::copy_n(wide, total, tags.words);
        call.context().random.poison(keys, static_cast<size_t>(total) * sizeof *keys);
    } else {
        std::transform(positions, positions + total, wide, [&](uint64_t k) { return keys[k]; });
        std::copy_n(wide, total, keys);
    }
}

} // namespace

void sort_keys(Call &call, int64_t lists, const int64_t *first, int64_t total, uint32_t *keys,
               Tags tags) {
    sort_keys_of(call, lists, first, total, keys, tags);
}

void sort_keys(Call &call, int64_t lists, const int64_t *first, int64_t total, uint64_t *keys,
               Tags tags) {
    sort_keys_of(call, lists, first, total, keys, tags);
}

void sort_lists(Call &call, int64_t lists, const int64_t *first, int64_t total, uint64_t *keys,
                int key_bits, uint64_t *payload) {
    sort_each(call, lists, first, total, keys, ScalarOrder{low_bits_mask(key_bits)}, payload);
}

void sort_lists_by_bytes(Call &call, int64_t lists, const int64_t *first, int64_t total,
                         Bytes *keys, bool descending, uint64_t *payload) {
    sort_each(call, lists, first, total, keys, BytesOrder{descending}, payload);
}

void sort_addresses(Call &call, int64_t n, uint64_t *addresses, size_t, uint64_t *positions) {
    auto *unsorted = call.scratch<uint64_t>(std::max<int64_t>(n, 0));
    if (!call.ok() || n <= 0) {
        return;
    }
    std::copy_n(addresses, n, unsorted);
    std::iota(positions, positions + n, 0);
    std::stable_sort(positions, positions + n,
                     [&](uint64_t a, uint64_t b) { return unsorted[a] < unsorted[b]; });
    std::transform(positions, positions + n, addresses, [&](uint64_t k) { return unsorted[k]; });
}

} // namespace on_model
} // namespace ls
