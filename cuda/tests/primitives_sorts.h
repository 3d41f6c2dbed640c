// The part of primitives.cu that tests the sorts, against std::stable_sort.
#ifndef LOCKSTEP_CUDA_TESTS_PRIMITIVES_SORTS_H
#define LOCKSTEP_CUDA_TESTS_PRIMITIVES_SORTS_H

#include "cuda/tests/primitives_fixture.h"
#include "lockstep/sort_expand.cuh"

#include <string>

inline std::vector<uint64_t> positions(int64_t n) {
    return generate<uint64_t>(n, [](int64_t k) { return k; });
}

template <class Less> std::vector<uint64_t> stable_order(const Ints &offsets, const Less &less) {
    std::vector<uint64_t> order = positions(offsets.back());
    for (size_t list = 0; list + 1 < offsets.size(); list++) {
        std::stable_sort(order.begin() + offsets[list], order.begin() + offsets[list + 1], less);
    }
    return order;
}

inline void test_sort(const Ints &offsets, int key_bits) {
    const int64_t n = offsets.back();
    const auto keys = generate<uint64_t>(n, [](int64_t) { return random_bits(); });
    const Array<int64_t> bounds(offsets);
    const Array<uint64_t> on_keys(keys), payload(positions(n));
    ls::Call call(context);
    ls::sort_lists(call, static_cast<int64_t>(offsets.size()) - 1, bounds, n, on_keys, key_bits,
                   payload);
    EXPECT(payload.holds(stable_order(offsets, [&](uint64_t a, uint64_t b) {
        return keys[a] << (64 - key_bits) < keys[b] << (64 - key_bits);
    })));
}

inline void test_sort_by_bytes(const Ints &offsets, bool descending) {
    const int64_t n = offsets.back();
    const auto text = generate<uint8_t>(300, [](int64_t) { return random_below(3) * 127; });
    const Array<uint8_t> on_text(text);
    std::vector<std::string> words;
    const Array<ls::Bytes> keys(generate<ls::Bytes>(n, [&](int64_t) {
        const int64_t start = random_below(290), length = random_below(7);
        words.emplace_back(text.begin() + start, text.begin() + start + length);
        return ls::Bytes{on_text + start, length};
    }));
    const Array<int64_t> bounds(offsets);
    const Array<uint64_t> payload(positions(n));
    ls::Call call(context);
    ls::sort_lists_by_bytes(call, static_cast<int64_t>(offsets.size()) - 1, bounds, n, keys,
                            descending, payload);
    EXPECT(payload.holds(stable_order(offsets, [&](uint64_t a, uint64_t b) {
        return descending ? words[b] < words[a] : words[a] < words[b];
    })));
}

template <class T, class K> struct KeysAndValues : Jagged {
    const T *values, *keys;
    bool reverse;
    LS_FN auto item(const State &state, int64_t rank) const {
        const int64_t at = state.start + rank;
        return ls::Sorting<T, K>::make(ls::input(values, at), ls::input(keys, at), reverse);
    }
};

// Writes the bits of each sorted list, plus 1, backwards and over and over into a room of its own.
template <class T> struct FillRooms {
    struct State {
        int64_t start;
        ls::View<const T> sorted;
    };
    const int64_t *rooms;
    AddTo<uint64_t> add;
    LS_FN static uint64_t filling(T value) {
        return uint64_t{ls::bit_cast<ls::Bits<T>>(value)} + 1;
    }
    LS_FN int64_t open(int64_t list, State &state, ls::View<const T> sorted) const {
        state = {ls::input(rooms, list), sorted};
        return ls::input(rooms, list + 1) - state.start;
    }
    LS_FN void item(const State &state, int64_t rank) const {
        const int64_t length = state.sorted.length;
        add(state.start + rank,
            length > 0 ? filling(state.sorted.data[length - 1 - rank % length]) : 7);
    }
};

// A list's keys are spread out, or in close clusters that swaps can mend, or in one cluster with an
// outlier, which they cannot. Some lists also have ties: zeros, and `rare`.
template <class T, class K>
std::vector<T> awkward_keys(const Ints &offsets, int first_kind, K rare) {
    const auto number = [](uint64_t bits) {
        if constexpr (std::is_same_v<K, float>) {
            return ls::bit_cast<K>(static_cast<uint32_t>(bits) & ~(1U << 29)); // finite
        } else {
            return static_cast<K>(bits);
        }
    };
    std::vector<T> keys;
    for (size_t list = 0; list + 1 < offsets.size(); list++) {
        const int64_t length = offsets[list + 1] - offsets[list];
        const size_t kind = (list + first_kind) % 3;
        const bool has_ties = list % 2 == 0 || length > LS_BLOCK_SORT;
        uint64_t cluster = random_bits();
        for (int64_t rank = 0; rank < length; rank++) {
            cluster = kind == 0 || (kind == 1 && rank % 4 == 0) ? random_bits() : cluster;
            const uint64_t near = cluster + random_below(kind == 1 ? 9 : length * length);
            if (has_ties && random_below(20) == 0) {
                keys.push_back(rank % 2 == 0 ? rare : 0);
            } else {
                keys.push_back(number(rank > 0 ? near : ~near));
            }
        }
    }
    return keys;
}

enum class Values {
    keys,
    positions
};

template <class T, class K>
void test_sort_expand(const Ints &offsets, const Ints &rooms, Values are, bool reverse, K rare) {
    const int64_t lists = static_cast<int64_t>(offsets.size()) - 1;
    const std::vector<T> keys = awkward_keys<T>(offsets, reverse, rare);
    const auto values = generate<T>(offsets.back(), [&](int64_t k) {
        return are == Values::keys ? keys[k] : static_cast<T>(k);
    });
    const auto order = stable_order(offsets, [&](uint64_t a, uint64_t b) {
        return reverse ? keys[b] < keys[a] : keys[a] < keys[b];
    });
    std::vector<uint64_t> expected;
    for (int64_t list = 0; list < lists; list++) {
        const int64_t length = offsets[list + 1] - offsets[list];
        for (int64_t rank = 0; rank < rooms[list + 1] - rooms[list]; rank++) {
            expected.push_back(
                length > 0
                    ? FillRooms<T>::filling(values[order[offsets[list + 1] - 1 - rank % length]])
                    : 7);
        }
    }
    const Array<int64_t> bounds(offsets), on_rooms(rooms);
    const Array<uint64_t> filled(std::vector<uint64_t>(rooms.back(), 0));
    const Array<T> on_values(values), on_keys(keys);
    ls::Call call(context);
    ls::sort_expand<ls::Sorting<T, K>>(call, lists,
                                       KeysAndValues<T, K>{{bounds}, on_values, on_keys, reverse},
                                       FillRooms<T>{on_rooms, {filled}});
    EXPECT(filled.holds(expected));
}

inline void test_fused_sorts(const Ints &offsets, bool descending) {
    // The greatest key is also what pads a list, and -0 is not given back by its key.
    test_sort_expand<float>(offsets, offsets, Values::keys, descending, 1.0F);
    test_sort_expand<float>(offsets, offsets, Values::keys, !descending, -0.0F);
    test_sort_expand<int64_t>(offsets, offsets, descending ? Values::keys : Values::positions,
                              descending, int8_t{INT8_MAX});
    test_sort_expand<int64_t>(offsets, offsets, Values::keys, descending, int64_t{INT64_MAX});
    const auto rooms =
        generate<int64_t>(static_cast<int64_t>(offsets.size()) - 1, [&](int64_t list) {
            const bool has_block = offsets[list + 1] - offsets[list] > LS_WARP_SORT;
            const int64_t most = has_block ? LS_BLOCK_SORT : LS_LONG_LIST;
            return list < 60 && list % 3 == 0 ? most + list % 2 : random_below(4);
        });
    test_sort_expand<int64_t>(offsets, offsets_of(rooms), Values::positions, !descending,
                              int64_t{INT64_MAX});
}

inline void test_sorts(const Ints &offsets, bool descending) {
    test_sort(offsets, 64);
    test_sort(offsets, 3);
    test_sort_by_bytes(offsets, descending);
    test_fused_sorts(offsets, descending);
}

#endif
