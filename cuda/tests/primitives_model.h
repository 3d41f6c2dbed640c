// The part of primitives.cu that is about the model alone: it must notice what a GPU might hide.
#ifndef LOCKSTEP_CUDA_TESTS_PRIMITIVES_MODEL_H
#define LOCKSTEP_CUDA_TESTS_PRIMITIVES_MODEL_H

#include "cuda/tests/primitives_fixture.h"

#include <set>

constexpr int64_t fills_the_device = 10000;

// Whether run(call, cells) ends in an error that holds `words`, whatever the order of iterations.
template <class Run> bool always_reports(const char *words, const Run &run) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        Ints cells(100000, 0);
        device.seed(context, seed);
        ls::Call call(context);
        run(call, cells.data());
        const char *problem = device.wait(context);
        if (call.ok() || problem == nullptr || std::strstr(problem, words) == nullptr) {
            return false;
        }
    }
    return true;
}

// Two lists of three elements, whose items are item(list, rank).
template <class Item> struct TwoLists {
    using State = int64_t;
    Item visit;
    int64_t open(int64_t list, State &state) const {
        state = list;
        return 3;
    }
    auto item(const State &list, int64_t rank) const {
        return visit(list, rank);
    }
};
template <class Item> TwoLists(Item) -> TwoLists<Item>;

inline void test_races() {
    using Sum = ls::Sum<int64_t>;
    EXPECT(always_reports("store to the same", [](ls::Call &call, int64_t *cells) {
        ls::map(call, 20000, [=](int64_t k) { ls::store(cells, k % 19999 * 5, 1); });
    }));
    EXPECT(always_reports("loads an element", [](ls::Call &call, int64_t *cells) {
        ls::map(call, 3, [=](int64_t k) {
            if (ls::load(cells, 0) == 0 && k == 1) {
                ls::store(cells, 0, 0);
            }
        });
    }));
    EXPECT(always_reports("store to the same", [](ls::Call &call, int64_t *cells) {
        ls::expand(call, 2, TwoLists{[=](int64_t list, int64_t) { ls::store(cells, list, 1); }});
    }));
    EXPECT(always_reports("loads an element", [](ls::Call &call, int64_t *cells) {
        const TwoLists others = {[=](int64_t list, int64_t) { return ls::load(cells, 1 - list); }};
        ls::reduce_lists<Sum>(call, 2, others, Put<int64_t>{cells});
    }));
    EXPECT(always_reports("loads an element", [](ls::Call &call, int64_t *cells) {
        ls::scan(call, 2, Get{cells + 1}, Put<int64_t>{cells}, cells + 9);
    }));
    EXPECT(always_reports("must be pure", [](ls::Call &call, int64_t *cells) {
        const auto impure = [=](int64_t k) {
            ls::store(cells, k + 1, 1);
            return k;
        };
        ls::reduce<Sum>(call, 2, impure, Put<int64_t>{cells});
    }));
    EXPECT(always_reports("bounds of a sort", [](ls::Call &call, int64_t *cells) {
        ls::sort_lists(call, 1, cells, 2, call.zeros<uint64_t>(2), 64, call.zeros<uint64_t>(2));
    }));
}

inline void test_what_is_no_race() {
    int64_t cells[2] = {1, 2};
    uint8_t neighbours[9] = {};
    ls::Call call(context);
    ls::map(call, 9, [&](int64_t k) { ls::store(neighbours, k, ls::load(cells, 0) != 0); });
    const TwoLists own = {[&](int64_t list, int64_t) { return ls::load(cells, list); }};
    ls::reduce_lists<ls::Sum<int64_t>>(call, 2, own, Put<int64_t>{cells});
    EXPECT(call.ok() && cells[0] == 3 && cells[1] == 6 && neighbours[8] == 1);
}

// A float sum that wrongly claims that it may be bracketed freely.
struct CarelessSum : ls::Sum<float> {
    static constexpr bool ordered = false;
};

inline void test_chance() {
    const auto run = [](uint64_t seed) {
        std::pair<Ints, float> seen;
        device.seed(context, seed);
        ls::Call call(context);
        ls::map(call, 3, [&](int64_t k) { seen.first.push_back(k); });
        ls::reduce<CarelessSum>(
            call, 9, [](int64_t k) { return k == 0 ? 0x1p24F : 1.0F; }, Put<float>{&seen.second});
        return seen;
    };
    std::set<Ints> orders;
    std::set<float> sums;
    for (uint64_t seed = 0; seed < 60; seed++) {
        const auto seen = run(seed);
        EXPECT(run(seed) == seen);
        orders.insert(seen.first);
        sums.insert(seen.second);
    }
    EXPECT(orders.size() == 6);
    EXPECT(sums.size() > 1);
}

inline void test_this_back_end(bool) {
    test_races();
    test_what_is_no_race();
    test_chance();
}

#endif
