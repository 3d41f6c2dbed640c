// The part of primitives.cu that tests a thread's own memory, and copies of aliased inputs.
#ifndef LOCKSTEP_CUDA_TESTS_PRIMITIVES_HEAP_H
#define LOCKSTEP_CUDA_TESTS_PRIMITIVES_HEAP_H

#include "cuda/tests/primitives_sorts.h"
#include "lockstep/heap.cuh"

// For each list, adds its positions in sorted order to `sums`, by way of a temp. A store that was
// not undone, or a temp that was not cleared, would show in them.
template <class K> struct SortInOneThread {
    ls::Heap heap;
    int64_t lists;
    const int64_t *offsets;
    const uint8_t *keys;
    bool reverse;
    int32_t *sums;

    LS_FN void operator()(int64_t) const {
        ls::Temp<int32_t> temp{};
        ls::Sorter<int32_t, K> sorter{};
        for (int64_t list = 0; list < lists; list++) {
            const int64_t start = offsets[list], length = offsets[list + 1] - start;
            if (!temp.make(heap, length) || !sorter.start(heap, length)) {
                return;
            }
            for (int64_t at = start; at < start + length; at++) {
                if constexpr (std::is_same_v<K, ls::Bytes>) {
                    sorter.put(static_cast<int32_t>(at), ls::slice(keys, at, at + 1), reverse);
                } else {
                    sorter.put(static_cast<int32_t>(at), keys[at], reverse);
                }
            }
            const ls::View<const int32_t> sorted = sorter.sort(reverse);
            for (int64_t k = 0; k < 2 * sorted.length; k++) {
                const int64_t rank = k / 2;
                AddTo<int32_t>{temp.view.data}(rank, k % 2 == 0 ? 0 : sorted.data[rank]);
                if (!heap.store(sums, start + rank,
                                sums[start + rank] + temp.view.data[rank] + 1)) {
                    return;
                }
            }
        }
    }
};

template <class K> void test_heap(const Ints &offsets, bool reverse) {
    const int64_t n = offsets.back(), lists = static_cast<int64_t>(offsets.size()) - 1;
    const auto keys = generate<uint8_t>(n, [](int64_t) { return random_below(6) * 50; });
    const auto order = stable_order(offsets, [&](uint64_t a, uint64_t b) {
        return reverse ? keys[b] < keys[a] : keys[a] < keys[b];
    });
    const Array<int64_t> bounds(offsets);
    const Array<uint8_t> on_keys(keys);
    const Array<int32_t> sums(std::vector<int32_t>(n, 7));
    ls::Call call(context);
    ls::Heap heap{};
    int launches = 0;
    ls::with_heap(call, heap, [&] {
        launches++;
        ls::map(call, 1, SortInOneThread<K>{heap, lists, bounds, on_keys, reverse, sums});
    });
    EXPECT(sums.holds(generate<int32_t>(n, [&](int64_t k) { return order[k] + 9; })));
    EXPECT(launches > 1 || n * int64_t{sizeof(ls::Heap::Overwritten)} < LS_FIRST_HEAP);
}

struct MakeTemp {
    ls::Heap heap;
    int64_t length, *made;

    LS_FN void operator()(int64_t) const {
        ls::Temp<double> temp{};
        if (temp.make(heap, length)) {
            heap.store(made, 0, temp.view.length);
        }
    }
};

inline void test_temp_of(int64_t length, int64_t expected, bool fits) {
    const Array<int64_t> made(Ints{-1});
    {
        ls::Call call(context);
        ls::Heap heap{};
        ls::with_heap(call, heap, [&] { ls::map(call, 1, MakeTemp{heap, length, made}); });
        EXPECT(call.ok() == fits);
    }
    const char *problem = device.wait(context);
    EXPECT(fits || (problem != nullptr && std::strstr(problem, "out of memory") != nullptr));
    EXPECT(made.holds({expected}));
}

inline void test_heaps() {
    for (const bool reverse : {false, true}) {
        test_heap<uint8_t>({0, 0, 3, 4, 21, 23, 2500, 2501, 12000}, reverse);
        test_heap<ls::Bytes>({0, 5, 5, 70}, reverse);
    }
    test_temp_of(-5, 0, true);
    test_temp_of(300000, 300000, true);
    test_temp_of(INT64_MAX, -1, false);
}

inline void test_unaliased() {
    const Array<int16_t> both(std::vector<int16_t>{4, 5, 6}), other(std::vector<int16_t>{1});
    const int16_t *input = both, *output = other;
    ls::Call call(context);
    EXPECT(ls::unaliased(call, input, 3, output) == input);
    const int16_t *copy = ls::unaliased(call, input, 3, output, input);
    EXPECT(copy != input && call.read(copy) == 4 && call.read(copy + 2) == 6);
}

#endif
