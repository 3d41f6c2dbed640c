// The primitives against plain loops. This one file is built for CUDA and for the model.
// With --quick it leaves out the largest cases, for runs under compute-sanitizer.
#include "cuda/tests/primitives_bits.h"
#include "cuda/tests/primitives_fixture.h"
#include "cuda/tests/primitives_heap.h"
#include "cuda/tests/primitives_passes.h"
#include "cuda/tests/primitives_running.h"
#include "cuda/tests/primitives_sorts.h"
#include "cuda/tests/primitives_updates.h"

#include <cmath>
#include <limits>
#include <map>
#include <numeric>

namespace {

template <class T> struct Put {
    T *values;
    LS_FN void operator()(int64_t k, T value) const {
        ls::store(values, k, value);
    }
};

struct Get {
    const int64_t *values;
    LS_FN int64_t operator()(int64_t k) const {
        return ls::load(values, k);
    }
};

struct Number {
    AddTo<int64_t> add;
    LS_FN void operator()(int64_t k) const {
        add(k, k + 1);
    }
};

void test_map(int64_t n) {
    const Array<int64_t> numbers(Ints(n, 0));
    ls::Call call(context);
    ls::map(call, n, Number{{numbers}});
    EXPECT(numbers.holds(generate<int64_t>(n, [](int64_t k) { return k + 1; })));
}

struct Label : Jagged {
    AddTo<int64_t> add;
    LS_FN void item(const State &state, int64_t rank) const {
        add(state.start + rank, (state.list << 32) + rank + 1);
    }
};

// What labelling the first few lists leaves in an array of zeros.
Ints labels_of(const Ints &offsets, int64_t lists) {
    Ints labels(offsets.back(), 0);
    for (int64_t list = 0; list < lists; list++) {
        std::iota(labels.begin() + offsets[list], labels.begin() + offsets[list + 1],
                  (list << 32) + 1);
    }
    return labels;
}

void test_expand(const Ints &offsets) {
    const int64_t lists = static_cast<int64_t>(offsets.size()) - 1;
    const Ints expected = labels_of(offsets, lists);
    const Array<int64_t> bounds(offsets), labels(Ints(expected.size(), 0));
    ls::Call call(context);
    ls::expand(call, lists, Label{{bounds}, {labels}});
    EXPECT(labels.holds(expected));
}

// Elements for a fold. If `filtered`, every third one is dropped.
template <class Op, class T, bool filtered> struct Elements : Jagged {
    const T *values;
    LS_FN typename Op::Value item(const State &state, int64_t rank) const {
        const auto value = Op::make(ls::input(values, state.start + rank), rank);
        return filtered && (state.start + rank) % 3 == 0 ? Op::identity() : value;
    }
    LS_FN typename Op::Value operator()(int64_t k) const {
        return item({0, 0}, k);
    }
};

template <class T> LS_FN uint64_t bits_of(T value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    return bits;
}

// Both sinks add one to their answer and add that to zero, so that a missed or second call shows.
template <class Op> struct AddResult {
    AddTo<uint64_t> add;
    LS_FN void operator()(int64_t list, typename Op::Value value) const {
        add(list, bits_of(Op::result(value)) + 1);
    }
};

LS_FN uint64_t best_answer(int64_t rank, uint64_t key) {
    return rank < 0 ? 0 : (static_cast<uint64_t>(rank) + 1) * 1000003 + key;
}

template <class Op> struct AddBest {
    AddTo<uint64_t> add;
    LS_FN void operator()(int64_t list, typename Op::Value value) const {
        add(list, best_answer(Op::rank(value), bits_of(Op::key(value))) + 1);
    }
};

// Checks reduce_lists on each list, and reduce on all the elements, against loop(begin, end).
template <class Op, class Sink, bool filtered, class T, class Loop>
void test_fold(const Ints &offsets, const std::vector<T> &values, const Loop &loop) {
    const int64_t lists = static_cast<int64_t>(offsets.size()) - 1;
    const Array<int64_t> bounds(offsets);
    const Array<T> content(values);
    const Array<uint64_t> each(std::vector<uint64_t>(lists, 0)), whole(std::vector<uint64_t>{0});
    const Elements<Op, T, filtered> elements = {{bounds}, content};
    ls::Call call(context);
    ls::reduce_lists<Op>(call, lists, elements, Sink{{each}});
    ls::reduce<Op>(call, offsets.back(), elements, Sink{{whole}});
    EXPECT(each.holds(generate<uint64_t>(
        lists, [&](int64_t list) { return loop(offsets[list], offsets[list + 1]) + 1; })));
    EXPECT(whole.holds(std::vector<uint64_t>(1, loop(0, offsets.back()) + 1)));
}

template <class Op, class T, class Result, class Step>
void test_accumulation(const Ints &offsets, const std::vector<T> &values, Result start, Step step) {
    test_fold<Op, AddResult<Op>, false>(offsets, values, [&](int64_t begin, int64_t end) {
        const Result result = std::accumulate(values.begin() + begin, values.begin() + end, start,
                                              [&](Result a, T b) -> Result { return step(a, b); });
        return bits_of(std::isnan(static_cast<double>(result))
                           ? std::numeric_limits<Result>::quiet_NaN()
                           : result);
    });
}

// The first two letters are rare, so that the winner of a long list can be anywhere.
template <class T> std::vector<T> text_of(const std::vector<T> &alphabet, int64_t length) {
    const auto letters = static_cast<int64_t>(alphabet.size());
    return generate<T>(length, [&](int64_t k) {
        return alphabet[k < 200 || random_below(3000) == 0 ? random_below(letters)
                                                           : 2 + random_below(letters - 2)];
    });
}

template <class T, bool largest>
void test_best_beyond(const Ints &offsets, T worst, const std::vector<T> &alphabet) {
    const auto values = text_of(alphabet, offsets.back());
    using Op = ls::BestBeyond<T, largest>;
    test_fold<Op, AddBest<Op>, false>(offsets, values, [&](int64_t begin, int64_t end) {
        T best = worst;
        int64_t rank = -1;
        for (int64_t k = begin; k < end; k++) {
            if (largest ? values[k] > best : values[k] < best) {
                best = values[k];
                rank = k - begin;
            }
        }
        return best_answer(rank, bits_of(best));
    });
}

template <class T, bool largest, bool filtered>
void test_best(const Ints &offsets, const std::vector<T> &alphabet) {
    const auto values = text_of(alphabet, offsets.back());
    using Op = ls::Best<T, largest, filtered>;
    test_fold<Op, AddBest<Op>, filtered>(offsets, values, [&](int64_t begin, int64_t end) {
        int64_t best = -1;
        for (int64_t k = begin; k < end; k++) {
            if (!(filtered && k % 3 == 0) &&
                (best < 0 || (largest ? values[k] > values[best] : values[k] < values[best]))) {
                best = k;
            }
        }
        return best < 0 ? 0 : best_answer(best - begin, bits_of(values[best]));
    });
}

// Sums of these round differently under any other bracketing.
void test_tree_sums(const Ints &offsets) {
    using Op = ls::TreeSum<float>;
    const auto x = generate<float>(offsets.back(), [](int64_t k) {
        return static_cast<float>(random_below(999) << k % 10) / 7;
    });
    test_fold<Op, AddResult<Op>, false>(offsets, x, [&](int64_t begin, int64_t end) {
        ls::Tree<float> tree;
        std::for_each(x.begin() + begin, x.begin() + end, [&](float v) { ls::tree_add(tree, v); });
        return bits_of(ls::tree_total(tree));
    });
}

void test_folds(const Ints &offsets) {
    const int64_t n = offsets.back();
    const auto odd = generate<uint64_t>(n, [](int64_t) { return random_bits() | 1; });
    test_accumulation<ls::Sum<int64_t>>(offsets, odd, uint64_t{0}, std::plus<>());
    test_accumulation<ls::Product<uint64_t>>(offsets, odd, uint64_t{1}, std::multiplies<>());

    // Sums of these round differently under any other bracketing, and early ones reach inf - inf.
    const auto uneven = generate<float>(n, [&](int64_t k) {
        const double size = n < 200 && k % 5 == 0 ? HUGE_VAL : std::ldexp(1.1, k % 20);
        return size * static_cast<double>(2 * random_below(100) - 99);
    });
    test_accumulation<ls::Sum<float>>(offsets, uneven, 0.0F, std::plus<>());
    // This one wanders across 0 and powers of two, and meets many ties.
    const auto steps = generate<float>(n, [](int64_t k) {
        return std::ldexp(static_cast<float>(random_below(1 << 24) - (1 << 23)), k % 3 - 23);
    });
    test_accumulation<ls::Sum<float>>(offsets, steps, 0.0F, std::plus<>());
    const auto near_one = generate<double>(
        n, [](int64_t) { return 1 + static_cast<double>(random_below(201) - 100) / 99991; });
    test_accumulation<ls::Product<double>>(offsets, near_one, 1.0, std::multiplies<>());

    test_tree_sums(offsets);

    const auto rare = [&](int64_t) { return random_below(n < 200 ? 4 : 5000) == 0; };
    test_accumulation<ls::Any>(offsets, generate<uint8_t>(n, rare), false, std::logical_or<>());
    test_accumulation<ls::All>(offsets, generate<uint8_t>(n, [&](int64_t k) { return !rare(k); }),
                               true, std::logical_and<>());
    // The first item of all settles its list, and so do those of some others.
    const auto common = [&](int64_t k) { return k == offsets[0] || random_below(9) == 0; };
    test_accumulation<ls::Any>(offsets, generate<uint8_t>(n, common), false, std::logical_or<>());

    test_best<int64_t, true, false>(offsets, {INT64_MAX, 7, INT64_MIN, INT64_MIN, -1});
    test_best<uint64_t, false, true>(offsets, {0, 1, UINT64_MAX, uint64_t{1} << 63});
    test_best<int8_t, false, false>(offsets, {INT8_MIN, -1, INT8_MAX, 0});
    test_best<double, true, false>(offsets, {HUGE_VAL, 1, -HUGE_VAL, -0.0, 0, -std::nan("5")});
    test_best<double, true, true>(offsets, {HUGE_VAL, 1, -HUGE_VAL, -0.0, 0});
    test_best<float, false, true>(offsets, {-HUGE_VALF, -1, HUGE_VALF, 0, -0.0F, std::nanf("9")});
    test_best<float, false, false>(offsets,
                                   {-HUGE_VALF, -1e-45F, HUGE_VALF, 0, -0.0F, std::nanf("9")});
    test_best_beyond<float, true>(offsets, -HUGE_VALF,
                                  {1e-45F, -0.0F, 0, -HUGE_VALF, std::nanf("9")});
    test_best_beyond<int64_t, false>(offsets, INT64_MAX, {-2, -1, INT64_MAX, INT64_MAX, 1L << 32});
}

void test_scans(int64_t n) {
    Ints amounts = generate<int64_t>(n + 1, [](int64_t) { return random_bits(); });
    uint64_t sum = 0;
    const Ints expected = generate<int64_t>(n + 1, [&](int64_t k) {
        sum += static_cast<uint64_t>(amounts[k]);
        return sum - static_cast<uint64_t>(amounts[k]);
    });
    const Array<int64_t> source(amounts), sums(Ints(n + 1, 0)), in_place(amounts);
    ls::Call call(context);
    ls::scan(call, n, Get{source}, AddTo<int64_t>{sums}, sums + n);
    EXPECT(sums.holds(expected));
    ls::scan(call, n, Get{source}, Put<int64_t>{source}, source + n);
    EXPECT(source.holds(expected));
    ls::scan_in_place(call, in_place, n);
    EXPECT(call.read<int64_t>(in_place + n) == expected[n]);
    EXPECT(in_place.holds(expected));
}

// Amounts or lengths, of which the negative ones stop the scan.
struct Stopping {
    using State = Jagged::State;
    const int64_t *amounts;
    AddTo<int64_t> add;
    LS_FN ls::Step operator()(int64_t k) const {
        return {ls::input(amounts, k), ls::input(amounts, k) < 0};
    }
    LS_FN int64_t open(int64_t list, State &state, int64_t before) const {
        state = {list, before};
        return ls::input(amounts, list);
    }
    LS_FN void item(const State &state, int64_t rank) const {
        add(state.start + rank, (state.list << 32) + rank + 1);
    }
};

struct AddEnding {
    AddTo<int64_t> add;
    LS_FN void operator()(int64_t stop, int64_t total) const {
        add(0, stop);
        add(1, total);
    }
};

// Runs scan_until and scan_expand on lists that stop at `stop` and at some later ones, or nowhere.
void test_stopping(const Ints &offsets, int64_t stop) {
    const int64_t lists = static_cast<int64_t>(offsets.size()) - 1;
    const int64_t reached = stop < 0 ? lists : stop;
    const Array<int64_t> lengths(generate<int64_t>(lists, [&](int64_t list) {
        const bool stops = list == reached || (list > reached && random_below(700) == 0);
        return stops ? -1 - random_below(9) : offsets[list + 1] - offsets[list];
    }));
    const Ints firsts = generate<int64_t>(
        lists, [&](int64_t list) { return list < reached ? offsets[list] + 1 : 1; });
    for (const bool expands : {false, true}) {
        const Array<int64_t> sums(Ints(lists, 1)), ending(Ints(2, 0));
        const Array<int64_t> labels(Ints(expands ? offsets.back() : 0, 0));
        const Stopping f = {lengths, {labels}};
        ls::Call call(context);
        if (expands) {
            ls::scan_expand(call, lists, f, f, AddTo<int64_t>{sums}, AddEnding{{ending}});
            EXPECT(labels.holds(labels_of(offsets, reached)));
        } else {
            ls::scan_until(call, lists, f, AddTo<int64_t>{sums}, AddEnding{{ending}});
        }
        EXPECT(sums.holds(firsts));
        EXPECT(ending.holds(Ints{stop, offsets[reached]}));
    }
}

void test_stops(const Ints &offsets) {
    const int64_t lists = static_cast<int64_t>(offsets.size()) - 1;
    for (const int64_t stop : Ints{-1, 0, lists / 2, lists - 1, LS_SCAN_TILE - 1, LS_SCAN_TILE}) {
        if (stop < lists) {
            test_stopping(offsets, stop);
        }
    }
}

// Only the keys' bits in `varying` differ. The rest are set.
void test_keyed_scan(int64_t n, int64_t varying) {
    const Ints alphabet = {INT64_MIN, -1, 0, INT64_MAX, int64_t{1} << 32};
    const Ints keys = generate<int64_t>(n, [&](int64_t k) {
        return ~varying | (k % 2 ? alphabet[random_below(5)] : random_below(n / 3 + 1));
    });
    const Ints amounts = generate<int64_t>(n, [](int64_t) { return random_bits(); });
    std::map<int64_t, uint64_t> sums;
    std::map<int64_t, int64_t> latest;
    const Ints expected = generate<int64_t>(n, [&](int64_t k) {
        latest[keys[k]] = k;
        sums[keys[k]] += static_cast<uint64_t>(amounts[k]);
        return sums[keys[k]] - static_cast<uint64_t>(amounts[k]);
    });
    const Array<int64_t> on_keys(keys), on_amounts(amounts), before(Ints(n, -7));
    const Array<uint8_t> last(std::vector<uint8_t>(n, 9));
    ls::Call call(context);
    ls::keyed_scan(call, n, on_keys, on_amounts, before, reinterpret_cast<bool *>(last + 0));
    EXPECT(before.holds(expected));
    EXPECT(last.holds(generate<uint8_t>(n, [&](int64_t k) { return latest[keys[k]] == k; })));
}

void test_scratch() {
    // Twice, since the second call gets the first one's memory in one piece.
    for (int round = 0; round < 2; round++) {
        ls::Call call(context);
        std::vector<std::pair<int64_t *, int64_t>> arrays;
        for (const int64_t count : {1, 200000, 3, 300000}) {
            arrays.emplace_back(call.zeros<int64_t>(count), count);
            ls::map(call, count, Number{{arrays.back().first}});
        }
        for (const auto &[array, count] : arrays) {
            EXPECT(call.read(array) == 1 && call.read(array + count - 1) == count);
        }
        EXPECT(call.read(call.scratch<int64_t>(1)) != 0);
        call.scratch<int64_t>(0);
        EXPECT(call.finish().str == nullptr && !lockstep_cuda_is_runtime_error(call.finish()));
    }
}

void test_no_room_for(int64_t count) {
    const Array<int64_t> untouched(Ints{5, 5});
    {
        ls::Call call(context);
        EXPECT(call.scratch<int64_t>(count) == nullptr && !call.ok());
        ls::map(call, 2, Number{{untouched}});
        ls::scan_in_place(call, untouched, 1);
        EXPECT(call.read<int64_t>(untouched) == 0);
        EXPECT(lockstep_cuda_is_runtime_error(call.finish()));
        EXPECT(std::strstr(call.finish().str, "out of memory") != nullptr);
    }
    EXPECT(device.wait(context) != nullptr);
    EXPECT(untouched.holds({5, 5}));
    test_expand({0, 3, 9000});
}

void test_null_context() {
    ls::Call call(nullptr);
    ls::map(call, 1, Number{{nullptr}});
    ls::expand(call, 1, Label{{nullptr}, {nullptr}});
    ls::scan_with<ls::Sum<int64_t>>(call, 1, Get{nullptr}, Put<int64_t>{nullptr});
    ls::Updates<float, ls::Last<float>> updates{};
    updates.reserve(call, LS_RADIX_SORT + 1, nullptr);
    updates.commit(call);
    ls::scan_in_place(call, call.zeros<int64_t>(2), 1);
    EXPECT(lockstep_cuda_is_runtime_error(call.finish()));
}

// `large` is a count of lists or elements that fills the device.
void test_every_primitive(int64_t large, bool few) {
    uint64_t seed = 0;
    Ints sizes =
        few ? Ints{0, 1, LS_WARP + 1, LS_SCAN_TILE, LS_SCAN_TILE + 1} : boundary_sizes(INT64_MAX);
    sizes.push_back(large * 8);
    for (const int64_t n : sizes) {
        device.seed(context, seed++);
        test_map(n);
        test_scans(n);
        test_bytes(n);
        test_keyed_scan(std::min(n, large), -1);
        test_carries({0, n}, false);
    }
    test_saved_counts();
    for (const int longest : {+LS_WARP, LS_WARP + 1}) {
        test_running_sums(offsets_of({longest, 0, 3, LS_WARP - 1, longest, 1}), true);
    }
    for (const Ints &offsets : shapes(large, few)) {
        device.seed(context, seed++);
        test_expand(offsets);
        test_running_sums(offsets, true);
        test_running_sums(offsets, false);
        test_updates_in_lists(offsets);
        test_stops(offsets);
        test_folds(offsets);
        test_passes(offsets);
        test_carries(offsets, seed % 2 == 0);
        test_sorts(offsets, seed % 2 == 0);
    }
    for (const int64_t n : {int64_t{0}, int64_t{1}, int64_t{40}, int64_t{3000}, large}) {
        for (const int64_t width : {int64_t{1}, int64_t{7}, n + 1}) {
            test_collisions(n, width, 9);
        }
    }
}

} // namespace

#ifdef __CUDACC__
#include "cuda/tests/primitives_gpu.cuh"
#else
#include "cuda/tests/primitives_model.h"
#endif

int main(int argc, char **argv) {
    const bool quick = argc > 1 && std::strcmp(argv[1], "--quick") == 0;
    const char *why = nullptr;
    context = static_cast<lockstep_cuda_context *>(device.open(&why));
    if (context == nullptr) {
        std::printf("skipped: %s\n", why);
        return 77;
    }
    test_every_primitive(quick ? 5000 : fills_the_device, quick);
    // The seed decides how long the spans of a scan are, and how many tiles each block takes.
    for (int seed = 0; seed < 4; seed++) {
        device.seed(context, seed);
        test_bytes(13 * LS_SCAN_TILE + 77);
    }
    test_passes(offsets_of(team_sizes()));
    test_sort({0, LS_RADIX_SORT + 1}, 11);
    for (const int key_bits : {11, 61, 62}) {
        test_sort({0, 3, 3, 40000, 40001, LS_RADIX_SORT + 1}, key_bits);
    }
    for (const int64_t varying : {0, 1, 0x1f0}) {
        test_keyed_scan(LS_RADIX_SORT + 1, varying);
    }
    for (const int64_t width : {3, 256, 257}) {
        test_collisions(LS_RADIX_SORT + 2000, width, 100);
    }
    test_collisions(LS_RADIX_SORT + 1, 1, 1);
    test_heaps();
    test_unaliased();
    test_scratch();
    for (const int64_t count : {int64_t{-1}, INT64_MAX, int64_t{1} << 61}) {
        test_no_room_for(count);
    }
    test_null_context();
    test_this_back_end(quick);
    device.close(context);
    return expect_summary();
}
