// The part of primitives.cu that is about the model alone: it must notice what a GPU might hide.
#ifndef LOCKSTEP_CUDA_TESTS_PRIMITIVES_MODEL_H
#define LOCKSTEP_CUDA_TESTS_PRIMITIVES_MODEL_H

#include "cuda/tests/primitives_fixture.h"

#include <array>
#include <set>

constexpr int64_t fills_the_device = 10000;

// Whether run(call, cells) ends in an error that holds `words`, whatever the order of iterations.
// If `declares`, the cells hold an array of 5 and, from the tenth on, an empty one.
template <class Run> bool always_reports(const char *words, const Run &run, bool declares = false) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        Ints cells(100000, 0);
        device.seed(context, seed);
        const ls_extent arrays[] = {{cells.data() + 10, 0, "empty"},
                                    {cells.data(), 5 * sizeof cells[0], "few"},
                                    {cells.data(), sizeof cells[0], "alias"}};
        device.declare(context, arrays, declares ? 3 : 0);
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
    EXPECT(
        always_reports("race between two iterations: stored", [](ls::Call &call, int64_t *cells) {
            ls::map(call, 20000, [=](int64_t k) { ls::store(cells, k % 19999 * 5, 1); });
        }));
    EXPECT(always_reports("loaded at", [](ls::Call &call, int64_t *cells) {
        ls::map(call, 3, [=](int64_t k) {
            if (ls::load(cells, 0) == 0 && k == 1) {
                ls::store(cells, 0, 0);
            }
        });
    }));
    EXPECT(always_reports("race between two iterations: stored", [](ls::Call &call,
                                                                    int64_t *cells) {
        ls::expand(call, 2, TwoLists{[=](int64_t list, int64_t) { ls::store(cells, list, 1); }});
    }));
    EXPECT(always_reports("loaded at", [](ls::Call &call, int64_t *cells) {
        const TwoLists others = {[=](int64_t list, int64_t) { return ls::load(cells, 1 - list); }};
        ls::reduce_lists<Sum>(call, 2, others, Put<int64_t>{cells});
    }));
    EXPECT(always_reports("loaded at", [](ls::Call &call, int64_t *cells) {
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

inline void test_races_are_named() {
    for (const char *words : {"`h[2]` has a race", "stored at line 7 in iteration 0.1",
                              "loaded at line 9 in iteration 1.2"}) {
        EXPECT(always_reports(words, [](ls::Call &call, int64_t *cells) {
            ls::expand(call, 2, TwoLists{[=](int64_t list, int64_t rank) {
                           if (list == 0 && rank == 1) {
                               ls::store(cells, 2, 1, {"h", 7});
                           } else if (list == 1 && rank == 2) {
                               ls::load(cells, 2, {"h", 9});
                           }
                       }});
        }));
    }
    EXPECT(always_reports("updated at line 4 in iteration", [](ls::Call &call, int64_t *cells) {
        ls::map(call, 3, [=](int64_t k) {
            ls::update<ls::Sum<int64_t>>(cells, 0, k == 1 ? ls::load(cells, 0) : 1, {"h", 4});
        });
    }));
}

// Whether access(cells, k), in a loop of six, is always reported so.
template <class Access> bool is_outside(const char *words, const Access &access) {
    return always_reports(
        words,
        [&](ls::Call &call, int64_t *cells) {
            ls::map(call, 6, [&](int64_t k) { access(cells, k); });
        },
        true);
}

inline void test_bounds() {
    EXPECT(is_outside("`few[5]` is outside its 5 elements: stored at line 3 in iteration 5",
                      [](int64_t *cells, int64_t k) {
                          ls::store(cells, k, 1, {"few", 3});
                      }));
    EXPECT(is_outside("`few[-1]`", [](int64_t *cells, int64_t k) { ls::load(cells + 2, k - 3); }));
    EXPECT(is_outside("`empty[0]`", [](int64_t *cells, int64_t) { ls::input(cells + 10, 0); }));
    EXPECT(is_outside("`few[5]`", [](int64_t *cells, int64_t k) { ls::slice(cells, 2, k + 1); }));
    // These would crash, wrap round to element 0, or never end.
    EXPECT(is_outside("outside", [](int64_t *cells, int64_t) { ls::store(cells, 1L << 50, 1); }));
    EXPECT(is_outside("outside", [](int64_t *cells, int64_t) { ls::input(cells, 1L << 61); }));
    EXPECT(is_outside("`few[5]`", [](int64_t *cells, int64_t) {
        for (int64_t at = 0; ls::input(cells, at) == 0;) {
            at++;
        }
    }));
    EXPECT(always_reports("`t[2]` is outside its 2 elements: used at line 8 in iteration 1.2",
                          [](ls::Call &call, int64_t *cells) {
                              const int64_t *temp = call.zeros<int64_t>(2);
                              const TwoLists items = {[=](int64_t list, int64_t rank) {
                                  return ls::input(temp, list * rank, {"t", 8});
                              }};
                              ls::reduce_lists<ls::Sum<int64_t>>(call, 2, items,
                                                                 Put<int64_t>{cells});
                          }));
}

inline void test_guarded_slices() {
    const int64_t cells[3] = {};
    for (int64_t from = -1; from <= 4; from++) {
        for (int64_t to = -1; to <= 4; to++) {
            bool lost = false;
            const auto view = ls::slice_inside<const int64_t>({cells, 3}, from, to, lost);
            EXPECT(lost == (to > from && (from < 0 || to > 3)));
            EXPECT(view.length == (lost || to < from ? 0 : to - from));
        }
    }
}

// Lists of three, with a State of many variables.
struct BulkyLists {
    using State = std::array<int64_t, 300>;
    int64_t *sum;
    static int64_t open(int64_t list, State &state) {
        state.fill(list);
        return 3;
    }
    void item(const State &state, int64_t) const {
        *sum += state.back();
    }
};

inline void test_large_state() {
    int64_t sum = 0;
    ls::Call call(context);
    ls::expand(call, 4, BulkyLists{&sum});
    EXPECT(sum == 18);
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

inline void test_random_order() {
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
    test_races_are_named();
    test_bounds();
    test_guarded_slices();
    test_large_state();
    test_what_is_no_race();
    test_random_order();
}

#endif
