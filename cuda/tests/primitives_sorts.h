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

template <class K> struct Positions : Jagged {
    const K *keys;
    LS_FN auto item(const State &state, int64_t rank) const {
        const int64_t at = state.start + rank;
        return ls::Sorting<int64_t, K>::make(at, ls::input(keys, at), false);
    }
};

// Writes each sorted list backwards, over and over, into a room of its own length.
struct FillRooms {
    struct State {
        int64_t start;
        ls::View<const int64_t> sorted;
    };
    const int64_t *rooms;
    AddTo<int64_t> add;
    LS_FN int64_t open(int64_t list, State &state, ls::View<const int64_t> sorted) const {
        state = {ls::input(rooms, list), sorted};
        return ls::input(rooms, list + 1) - state.start;
    }
    LS_FN void item(const State &state, int64_t rank) const {
        const int64_t length = state.sorted.length;
        add(state.start + rank,
            length > 0 ? state.sorted.data[length - 1 - rank % length] + 1 : -1);
    }
};

template <class K> void test_sort_expand(const Ints &offsets, const Ints &rooms) {
    const int64_t lists = static_cast<int64_t>(offsets.size()) - 1;
    // The greatest key is also what pads a thread's list. All keys have their second byte in
    // common.
    const auto keys = generate<K>(offsets.back(), [](int64_t) {
        return random_below(2) == 0 ? random_bits() | 0xff00
                                    : ~static_cast<uint64_t>(random_below(3));
    });
    const auto order =
        stable_order(offsets, [&](uint64_t a, uint64_t b) { return keys[a] < keys[b]; });
    Ints expected;
    for (int64_t list = 0; list < lists; list++) {
        const int64_t length = offsets[list + 1] - offsets[list];
        for (int64_t rank = 0; rank < rooms[list + 1] - rooms[list]; rank++) {
            expected.push_back(
                length > 0 ? static_cast<int64_t>(order[offsets[list + 1] - 1 - rank % length]) + 1
                           : -1);
        }
    }
    const Array<int64_t> bounds(offsets), on_rooms(rooms), filled(Ints(rooms.back(), 0));
    const Array<K> on_keys(keys);
    ls::Call call(context);
    ls::sort_expand<ls::Sorting<int64_t, K>>(call, lists, Positions<K>{{bounds}, on_keys},
                                             FillRooms{on_rooms, {filled}});
    EXPECT(filled.holds(expected));
}

template <class T> struct OwnKeys : Jagged {
    const T *values;
    bool reverse;
    LS_FN auto item(const State &state, int64_t rank) const {
        const T value = ls::input(values, state.start + rank);
        return ls::Sorting<T, T>::make(value, value, reverse);
    }
};

template <class T> struct CopySorted {
    struct State {
        int64_t start;
        const T *sorted;
    };
    const int64_t *offsets;
    T *values;
    LS_FN int64_t open(int64_t list, State &state, ls::View<const T> sorted) const {
        state = {ls::input(offsets, list), sorted.data};
        return sorted.length;
    }
    LS_FN void item(const State &state, int64_t rank) const {
        ls::store(values, state.start + rank, state.sorted[rank]);
    }
};

// Each list has one of three kinds of values: spread out, in close clusters that swaps can mend, or
// in one cluster, with an outlier, that they cannot. `rare` is a value that some lists have too.
template <class T> void test_sort_values(const Ints &offsets, bool reverse, T rare) {
    const int64_t lists = static_cast<int64_t>(offsets.size()) - 1;
    const auto number = [](uint64_t bits) { // a float is finite
        return ls::bit_cast<T>(static_cast<ls::Bits<T>>(bits & ~(uint64_t{1} << 29)));
    };
    std::vector<T> values;
    for (int64_t list = 0; list < lists; list++) {
        const int64_t length = offsets[list + 1] - offsets[list], kind = (list + reverse) % 3;
        uint64_t cluster = random_bits();
        for (int64_t rank = 0; rank < length; rank++) {
            cluster = kind == 0 || (kind == 1 && rank % 4 == 0) ? random_bits() : cluster;
            const uint64_t near = cluster + random_below(kind == 1 ? 9 : length * length);
            const bool is_rare = (list % 2 == 0 || length > LS_BLOCK_SORT) && random_below(20) == 0;
            values.push_back(is_rare && rank % 2 == 0 ? rare
                                                      : number(is_rare ? 0
                                                               : rank  ? near
                                                                       : ~near));
        }
    }
    const auto order = stable_order(offsets, [&](uint64_t a, uint64_t b) {
        return reverse ? values[b] < values[a] : values[a] < values[b];
    });
    const Array<int64_t> bounds(offsets);
    const Array<T> unsorted(values), sorted(std::vector<T>(values.size(), 7));
    ls::Call call(context);
    ls::sort_expand<ls::Sorting<T, T>>(call, lists, OwnKeys<T>{{bounds}, unsorted, reverse},
                                       CopySorted<T>{bounds, sorted});
    EXPECT(sorted.holds(generate<T>(offsets.back(), [&](int64_t k) { return values[order[k]]; })));
}

inline void test_sorts(const Ints &offsets, bool descending) {
    test_sort(offsets, 64);
    test_sort(offsets, 3);
    test_sort_by_bytes(offsets, descending);
    test_sort_expand<uint32_t>(offsets, offsets);
    test_sort_expand<int8_t>(offsets, offsets);
    test_sort_values<float>(offsets, descending, 1);
    test_sort_values<float>(offsets, !descending, -0.0F); // which its key does not give back
    test_sort_values<int64_t>(offsets, descending, INT64_MAX);
    const int64_t lists = static_cast<int64_t>(offsets.size()) - 1;
    test_sort_expand<uint64_t>(offsets, offsets_of(generate<int64_t>(lists, [](int64_t list) {
                                   return list < 200 && list % 3 == 0 ? LS_LONG_LIST + list % 2
                                                                      : random_below(4);
                               })));
}

#endif
