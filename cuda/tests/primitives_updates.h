// The part of primitives.cu that tests carried variables and colliding stores, against plain loops.
#ifndef LOCKSTEP_CUDA_TESTS_PRIMITIVES_UPDATES_H
#define LOCKSTEP_CUDA_TESTS_PRIMITIVES_UPDATES_H

#include "cuda/tests/primitives_fixture.h"
#include "lockstep/adapters.cuh"
#include "lockstep/carries.cuh"
#include "lockstep/counters.cuh"
#include "lockstep/keyed.cuh"
#include "lockstep/update_log.cuh"
#include "lockstep/updates.cuh"

#include <cmath>
#include <map>

// An element whose `kind` is 0 does nothing, and one whose kind is 1 assigns.
template <class Op, class V> struct CarriedItems {
    struct State {
        int64_t ls_first;
    };
    const int64_t *offsets;
    const V *values;
    const uint8_t *kinds;
    int64_t cut; // where a failure cuts the items off

    LS_FN int64_t open(int64_t list, State &state) const {
        state.ls_first = offsets[list];
        return ls::max<int64_t>(ls::min(offsets[list + 1], cut) - state.ls_first, 0);
    }
    LS_FN typename Op::Value item(const State &state, int64_t rank) const {
        return (*this)(state.ls_first + rank);
    }
    LS_FN typename Op::Value operator()(int64_t k) const {
        return kinds[k] == 0   ? Op::identity()
               : kinds[k] == 1 ? Op::set(values[k])
                               : Op::make(values[k]);
    }
};

// Writes what each iteration starts from, and in `ends` what each list leaves.
template <class Op, class V> struct ReadCarried : Jagged {
    ls::Carried<Op> carried;
    V entry, *seen, *ends;

    LS_FN void item(const State &state, int64_t rank) const {
        seen[state.start + rank] = Op::apply(entry, carried.before(state.start + rank, rank));
    }
    LS_FN void operator()(int64_t list) const {
        ends[list] = Op::apply(entry, carried.total(offsets[list], offsets[list + 1]));
    }
};

// One list is scanned as an outer loop. If `cuts`, the last list stops half way.
template <class Op, class V, class Step>
void test_carried(const Ints &offsets, const std::vector<V> &values, V entry, bool cuts,
                  Step step) {
    const int64_t n = offsets.back(), lists = static_cast<int64_t>(offsets.size()) - 1;
    const int64_t cut = cuts && lists > 1 ? (offsets[lists - 1] + n + 1) / 2 : n;
    const auto kinds = generate<uint8_t>(n, [&](int64_t) {
        return random_below(3) == 0 ? 0 : random_below(n < 200 ? 4 : 9000) == 0 ? 1 : 2;
    });
    std::vector<V> seen(n), ends(lists, entry);
    for (int64_t list = 0; list < lists; list++) {
        for (int64_t k = offsets[list]; k < offsets[list + 1]; k++) {
            V &held = ends[list];
            seen[k] = held;
            held = k >= cut || kinds[k] == 0 ? held
                   : kinds[k] == 1           ? values[k]
                                             : step(held, values[k]);
        }
    }
    const Array<int64_t> bounds(offsets);
    const Array<uint8_t> on_kinds(kinds);
    const Array<V> on_values(values), on_seen(std::vector<V>(n, 0)),
        on_ends(std::vector<V>(lists, 0));
    const CarriedItems<Op, V> items = {bounds, on_values, on_kinds, cut};
    ls::Call call(context);
    ls::Carried<Op> carried{};
    lists == 1 ? carried.scan(call, n, items) : carried.scan_lists(call, n, lists, items, cut < n);
    const ReadCarried<Op, V> read = {{bounds}, carried, entry, on_seen, on_ends};
    ls::expand(call, lists, read);
    ls::map(call, lists, read);
    EXPECT(on_seen.holds(seen));
    EXPECT(on_ends.holds(ends));
}

// Ties between the zeros, NaNs of several kinds, and now and then a new extreme.
template <class T> std::vector<T> awkward_floats(int64_t n) {
    const T common[] = {0, -T{0}, static_cast<T>(std::nan("7")), -static_cast<T>(std::nan(""))};
    return generate<T>(n, [&](int64_t k) {
        const bool is_rare = random_below(n < 200 ? 5 : 20000) == 0;
        return is_rare ? static_cast<T>(random_below(2 * k + 2) - k) : common[random_below(4)];
    });
}

// Counts the marked elements, and writes how many precede each in its list.
struct MarkedItems {
    struct State {
        int64_t ls_first;
    };
    const int64_t *offsets;
    const uint8_t *marks;

    LS_FN int64_t open(int64_t list, State &state) const {
        state.ls_first = offsets[list];
        return offsets[list + 1] - state.ls_first;
    }
    LS_FN bool item(const State &state, int64_t rank) const {
        return marks[state.ls_first + rank] != 0;
    }
};

struct ReadMarks {
    ls::Counter counter;
    int64_t *before;

    LS_FN ls::Held<int64_t> ls_hold(int64_t k) const {
        return ls::held(before, k, counter.marks_between(0, k));
    }
    LS_FN void operator()(int64_t k) const {
        ls_hold(k).make();
    }
};

inline void test_marks(const Ints &offsets) {
    const int64_t n = offsets.back();
    const auto marks = generate<uint8_t>(n, [](int64_t k) { return random_below(2 + k / 99 % 3); });
    int64_t count = 0;
    const Ints expected = generate<int64_t>(
        n + 1, [&](int64_t k) { return count += k > 0 && marks[k - 1] != 0 ? 1 : 0; });
    const Array<int64_t> bounds(offsets), before(Ints(n + 1, -1));
    const Array<uint8_t> on_marks(marks);
    ls::Call call(context);
    ls::Counter counter{};
    counter.count_lists(call, n, static_cast<int64_t>(offsets.size()) - 1,
                        MarkedItems{bounds, on_marks}, false);
    ls::map(call, n + 1, ReadMarks{counter, before});
    EXPECT(before.holds(expected));
}

// Each quotient is tried just below and at a multiple, from the least to the greatest.
inline void test_divisor(int64_t by) {
    const ls::Divisor divisor = ls::divisor(by);
    bool is_exact = divisor.quotient(0) == 0 && divisor.quotient(INT64_MAX) == INT64_MAX / by;
    for (int64_t quotient = INT64_MAX / by; quotient > 0; quotient /= 3) {
        is_exact &= divisor.quotient(quotient * by) == quotient &&
                    divisor.quotient(quotient * by - 1) == quotient - 1;
    }
    EXPECT(is_exact);
}

inline void test_carries(const Ints &offsets, bool cuts) {
    using ls::Resetting;
    const int64_t n = offsets.back();
    test_marks(offsets);
    for (const int64_t by : {n + 1, (n + 1) << 31, INT64_MAX - n}) {
        test_divisor(by);
    }
    const auto words = generate<uint64_t>(n, [](int64_t) { return random_bits() | 1; });
    test_carried<Resetting<ls::Product<uint64_t>>>(offsets, words, uint64_t{3}, cuts,
                                                   std::multiplies<>());
    test_carried<ls::Last<uint64_t>>(offsets, words, uint64_t{3}, cuts,
                                     [](auto, auto x) { return x; });
    test_carried<Resetting<ls::Max<float>>>(offsets, awkward_floats<float>(n), -HUGE_VALF, cuts,
                                            [](float m, float x) { return x > m ? x : m; });
}

// A negative key is an iteration that updates nothing.
template <class T, class Op> struct UpdateByKey {
    ls::Updates<T, Op> updates;
    T *array;
    const int64_t *keys;
    const typename Op::Value *values;
    const int64_t *slots;

    LS_FN ls::HeldRecord<T, Op> ls_hold(int64_t k) const {
        ls::HeldRecord<T, Op> record;
        if (keys[k] >= 0) {
            record.hold(updates, slots[k], array, keys[k], values[k]);
        }
        return record;
    }
    LS_FN void operator()(int64_t k) const {
        ls_hold(k).make();
    }
};

template <class T, class Op> struct UpdateAtomically : UpdateByKey<T, Op> {
    LS_FN ls::HeldUpdate<Op, T> ls_hold(int64_t k) const {
        ls::HeldUpdate<Op, T> update;
        if (this->keys[k] >= 0) {
            update.hold(this->array, this->keys[k], this->values[k]);
        }
        return update;
    }
    LS_FN void operator()(int64_t k) const {
        ls_hold(k).make();
    }
};

// The same items, as the elements of lists.
template <class F> struct InLists : Jagged {
    F f;

    LS_FN auto ls_hold(const State &state, int64_t rank) const {
        return f.ls_hold(state.start + rank);
    }
    LS_FN void item(const State &state, int64_t rank) const {
        f(state.start + rank);
    }
};

inline void test_updates_in_lists(const Ints &offsets) {
    const Ints keys = generate<int64_t>(offsets.back(), [](int64_t k) {
        return random_below(k % 4 == 0 ? 2 * ls::tuning::cached_elements : 6) - 1;
    });
    const auto values = generate<uint64_t>(offsets.back(), [](int64_t) { return random_bits(); });
    std::vector<uint64_t> expected(size_t{2} * ls::tuning::cached_elements, 7);
    const Array<uint64_t> sums(expected), amounts(values);
    for (size_t k = 0; k < keys.size(); k++) {
        if (keys[k] >= 0) {
            expected[keys[k]] += values[k];
        }
    }
    const Array<int64_t> bounds(offsets), on_keys(keys);
    using Update = UpdateAtomically<uint64_t, ls::Sum<uint64_t>>;
    ls::Call call(context);
    ls::expand(call, static_cast<int64_t>(offsets.size()) - 1,
               InLists<Update>{{bounds}, {{{}, sums, on_keys, amounts, nullptr}}});
    EXPECT(sums.holds(expected));
}

struct SaveCounts {
    ls::Counts counts;
    const int64_t *values;

    LS_FN void operator()(int64_t k) const {
        counts(k, values[k]);
    }
};

struct ReadCounts {
    ls::Counts counts;

    LS_FN int64_t operator()(int64_t k) const {
        return counts[k];
    }
};

inline void test_saved_counts() {
    const Ints values = {0, 1, 254, 255, 256, 511, 65536, int64_t{1} << 40};
    const auto n = static_cast<int64_t>(values.size());
    const Array<int64_t> given(values), read(Ints(n, -1));
    ls::Call call(context);
    ls::Counts counts{};
    counts.reserve(call, n);
    ls::map(call, n, SaveCounts{counts, given});
    ls::map(call, n, ls::Tabulate<ReadCounts, int64_t>{{counts}, read});
    EXPECT(read.holds(values));
}

// The array starts at an odd element, so that it has only its element's alignment.
template <class T, class Op, bool is_atomic = false, class V, class Step>
void test_updates(const Ints &keys, std::vector<T> cells, const std::vector<V> &values, Step step) {
    const auto n = static_cast<int64_t>(keys.size());
    const Array<T> array(cells);
    for (int64_t k = 0; k < n; k++) {
        if (keys[k] >= 0) {
            cells[keys[k] + 1] = static_cast<T>(step(cells[keys[k] + 1], values[k]));
        }
    }
    int64_t count = 0;
    const Array<int64_t> on_keys(keys),
        slots(generate<int64_t>(n, [&](int64_t k) { return keys[k] >= 0 ? count++ : -1; }));
    const Array<typename Op::Value> made(
        generate<typename Op::Value>(n, [&](int64_t k) { return Op::make(values[k]); }));
    ls::Call call(context);
    UpdateByKey<T, Op> f = {{}, array + 1, on_keys, made, slots};
    if constexpr (is_atomic) {
        ls::map(call, n, UpdateAtomically<T, Op>{f});
    } else {
        f.updates.reserve(call, count, f.array);
        ls::map(call, n, f);
        f.updates.commit(call);
    }
    EXPECT(array.holds(cells));
}

struct RecordKeys {
    ls::Keyed keyed;
    const int64_t *keys, *amounts;

    LS_FN ls::Keyed::Record ls_hold(int64_t k) const {
        return keyed.record(k, keys[k], amounts[k]);
    }
    LS_FN void operator()(int64_t k) const {
        ls_hold(k).make();
    }
};

struct ReadKeyed {
    ls::Keyed keyed;
    const int64_t *keys;
    int64_t *before;

    LS_FN void operator()(int64_t k) const {
        before[k] = keys[k] != -1 ? keyed.before(k) : 0;
    }
};

// Key -1 is an iteration that does not count. The totals are checked unless the keys are `far`.
inline void test_keyed_counter(const Ints &keys, Ints amounts, bool far = false) {
    const auto n = static_cast<int64_t>(keys.size());
    std::map<int64_t, uint64_t> sums;
    const Ints expected = generate<int64_t>(n, [&](int64_t k) {
        amounts[k] = keys[k] == -1 ? 0 : amounts[k];
        return (sums[keys[k]] += amounts[k]) - amounts[k];
    });
    const Ints totals = generate<int64_t>(far || n == 0 ? 0 : sums.rbegin()->first + 1,
                                          [&](int64_t key) { return sums[key] + 5; });
    const Array<int64_t> on_keys(keys), on_amounts(amounts), before(Ints(n, 0)),
        counters(Ints(totals.size(), 5));
    ls::Call call(context);
    ls::Keyed keyed{};
    keyed.reserve(call, n, false);
    keyed.sum(call, n, RecordKeys{keyed, on_keys, on_amounts});
    ls::map(call, n, ReadKeyed{keyed, on_keys, before});
    EXPECT(before.holds(expected));
    if (!far) {
        ls::commit<int64_t>(call, keyed, counters);
        EXPECT(counters.holds(totals));
    }
}

// A few keys are also tried rising: slowly, in leaps with idle stretches, and past 30 bits.
inline void test_keyed_counters(const Ints &keys, int64_t width) {
    const auto n = static_cast<int64_t>(keys.size());
    const auto risen = [&](const auto &rise) {
        return generate<int64_t>(
            n, [&](int64_t k) { return keys[k] < 0 || rise(k) < 0 ? -1 : keys[k] % 9 + rise(k); });
    };
    const Ints units = generate<int64_t>(n, [](int64_t) { return random_below(5) != 0; });
    const Ints any = generate<int64_t>(n, [](int64_t k) { return k % 3 ? random_bits() : k % 2; });
    test_keyed_counter(keys, units);
    if (width > 1 && width < 10) {
        const Ints leaping = risen([](int64_t k) { return k / 700 % 3 == 1 ? -1 : k / 90 * 140; });
        test_keyed_counter(keys, any);
        test_keyed_counter(risen([](int64_t k) { return 250 + k / 100; }), units);
        test_keyed_counter(leaping, n % 3 == 0 ? units : any);
        test_keyed_counter(risen([](int64_t) { return (1 << 30) - 5; }), any, true);
    }
}

// No bracketing of this gives the right answer.
struct Mix {
    using Value = int64_t;
    static constexpr bool ordered = true;
    static Value make(Value x) {
        return x;
    }
    LS_FN static int64_t apply(int64_t old, Value x) {
        return (old * 5 + 1) ^ x;
    }
};

// `n` updates of `width` elements, of which one in `skipped` does nothing.
inline void test_collisions(int64_t n, int64_t width, int64_t skipped) {
    const Ints keys = generate<int64_t>(n, [&](int64_t) {
        return random_below(skipped) == 0 ? -1
                                          : random_below(2) * (width - 1 - random_below(width));
    });
    test_keyed_counters(keys, width);
    const auto cells = [&](auto zero) {
        return generate<decltype(zero)>(width + 1, [](int64_t) { return random_bits() | 1; });
    };
    const auto odd = generate<uint64_t>(n, [](int64_t) { return random_bits() | 1; });
    const auto bits =
        generate<uint64_t>(n, [](int64_t k) { return uint64_t{k % 97 == 0} << k % 64; });
    const auto holes = generate<uint64_t>(n, [&](int64_t k) { return ~bits[k]; });
    const Ints small =
        generate<int64_t>(n, [](int64_t) { return static_cast<int32_t>(random_bits()); });
    const auto larger = [](auto a, auto b) { return b > a ? b : a; };
    const auto smaller = [](auto a, auto b) { return b < a ? b : a; };

    test_updates<int32_t, ls::Sum<uint64_t>, true>(keys, cells(0), odd, std::plus<>());
    test_updates<int64_t, ls::Sum<uint64_t>, true>(keys, cells(0L), odd, std::plus<>());
    test_updates<uint32_t, ls::BitXor<uint64_t>, true>(keys, cells(0U), odd, std::bit_xor<>());
    test_updates<int64_t, ls::BitOr<uint64_t>, true>(keys, cells(0L), bits, std::bit_or<>());
    test_updates<int32_t, ls::BitAnd<uint64_t>, true>(keys, cells(0), holes, std::bit_and<>());
    test_updates<int32_t, ls::Max<int64_t>, true>(keys, cells(0), small, larger);
    test_updates<int64_t, ls::Min<int64_t>, true>(keys, cells(0L), small, smaller);
    test_updates<uint64_t, ls::Max<uint64_t>, true>(keys, cells(0UL), odd, larger);

    test_updates<int8_t, ls::Product<uint64_t>>(keys, cells(int8_t{}), odd, std::multiplies<>());
    test_updates<uint16_t, ls::BitAnd<uint64_t>>(keys, cells(uint16_t{}), holes, std::bit_and<>());
    test_updates<int16_t, Mix>(keys, cells(int16_t{}), small, Mix::apply);
    test_updates<double, ls::Min<double>>(keys, awkward_floats<double>(width + 1),
                                          awkward_floats<double>(n), smaller);
    test_updates<float, ls::Last<float>>(keys, cells(0.0F), awkward_floats<float>(n),
                                         [](float, float x) { return x; });
    const auto add = [](float a, float b) { return std::isnan(a + b) ? NAN : a + b; };
    const auto uneven = generate<float>(
        n, [&](int64_t k) { return std::ldexp(small[k], -static_cast<int>(k % 30)); });
    test_updates<float, ls::Sum<float>>(keys, std::vector<float>(width + 1, 1), uneven, add);
    test_updates<float, ls::Sum<float>>(keys, awkward_floats<float>(width + 1),
                                        awkward_floats<float>(n), add);
    test_updates<double, ls::Sum<double>>(
        keys, std::vector<double>(width + 1, -0.0),
        generate<double>(n, [&](int64_t k) { return keys[k] % 2 == 0 ? -0.0 : uneven[k] / 3.0; }),
        std::plus<>());
}

#endif
