// pass_lists against plain loops.
#ifndef LOCKSTEP_CUDA_TESTS_PRIMITIVES_PASSES_H
#define LOCKSTEP_CUDA_TESTS_PRIMITIVES_PASSES_H

#include "cuda/tests/primitives_fixture.h"
#include "lockstep/passes.cuh"

#include <cmath>

namespace passes {

using Top = ls::Best<float, true, false>;
using Least = ls::BestKey<float, false>;
using Total = ls::TreeSum<float>;

struct Frame {
    const int64_t *offsets;
    const float *x;
    float *y;
    int64_t elements;
    ls::Results<Top::Value> tops;
    ls::Results<float> totals;
    ls::Results<Top::Value> keys;
};

struct Opened {
    int64_t start;
    float known;
};

struct FindTop : Frame {
    using State = Opened;
    LS_FN int64_t open(int64_t list, State &state) const {
        state = {ls::input(offsets, list), 0};
        return ls::input(offsets, list + 1) - state.start;
    }
    LS_FN Top::Value item(const State &state, int64_t rank) const {
        return Top::make(ls::input(x, state.start + rank), rank);
    }
};

// Every third list is empty here alone.
struct AddUp : Frame {
    using State = Opened;
    LS_FN int64_t open(int64_t list, State &state) const {
        state = {ls::input(offsets, list), static_cast<float>(Top::rank(tops[list]))};
        return list % 3 == 2 ? 0 : ls::input(offsets, list + 1) - state.start;
    }
    LS_FN float item(const State &state, int64_t rank) const {
        return ls::input(x, state.start + rank) + state.known;
    }
};

struct Spread : Frame {
    using State = Opened;
    LS_FN int64_t open(int64_t list, State &state) const {
        state = {ls::input(offsets, list), totals[list]};
        return ls::input(offsets, list + 1) - state.start;
    }
    LS_FN void item(const State &state, int64_t rank) const {
        AddTo<float>{y}(state.start + rank, state.known + static_cast<float>(rank));
    }
};

struct Report : Frame {
    using State = Opened;
    LS_FN int64_t open(int64_t, State &) const {
        return 1;
    }
    LS_FN void item(const State &, int64_t list, float total) const {
        AddTo<float>{y}(list, total + 1);
    }
};

// Two held stores of the least key. The second's go backwards.
struct Repeat : Frame {
    using State = Opened;
    struct Stores {
        ls::Held<float> forth, back;
        static constexpr ls::Holding holding = {2 * sizeof(float), true, false};
        template <class Visit> LS_FN void each(Visit visit) const {
            visit(forth);
            visit(back);
        }
    };
    LS_FN int64_t open(int64_t list, State &state) const {
        state = {ls::input(offsets, list), Least::key(keys[list])};
        return ls::input(offsets, list + 1) - state.start;
    }
    LS_FN Stores ls_hold(const State &state, int64_t rank) const {
        const int64_t at = state.start + rank;
        return {ls::held(y, elements + at, rank == 1 ? state.known : ls::input(x, at)),
                ls::held(y, elements - 1 - at, state.known)};
    }
    LS_FN void item(const State &state, int64_t rank) const {
        ls::make_stores(ls_hold(state, rank));
    }
};

template <class... Parts>
void run(const Ints &offsets, const std::vector<float> &x, const std::vector<float> &expected) {
    const Array<int64_t> bounds(offsets);
    const Array<float> content(x), y(std::vector<float>(expected.size(), 0));
    ls::Call call(context);
    ls::pass_lists(call, static_cast<int64_t>(offsets.size()) - 1,
                   Frame{bounds, content, y, offsets.back(), {}, {}, {}},
                   ls::Unwritten<&Frame::offsets, &Frame::x>{}, ls::Pass<Parts...>{});
    EXPECT(y.holds(expected));
}

// Of two zeros the earlier wins, and a NaN only if it leads.
inline void test_least_keys(const Ints &offsets) {
    const int64_t n = offsets.back();
    const float odd[] = {0.0F, -0.0F, std::nanf("9"), -3};
    std::vector<float> x(n), expected(2 * n);
    for (size_t list = 0; list + 1 < offsets.size(); list++) {
        const int64_t begin = offsets[list], end = offsets[list + 1], kinds = 3 + random_below(2);
        float least = 0;
        for (int64_t k = begin; k < end; k++) {
            const bool is_odd = random_below(k == begin ? 3 : end - begin) < 2 + (k > begin) * 2;
            x[k] = is_odd ? odd[random_below(kinds)] : static_cast<float>(1 + random_below(999));
            least = k == begin || x[k] < least ? x[k] : least;
        }
        for (int64_t k = begin; k < end; k++) {
            expected[n + k] = k == begin + 1 ? least : x[k];
            expected[n - 1 - k] = least;
        }
    }
    run<ls::Keeps<Least, FindTop, &Frame::keys>, ls::Visits<Repeat>>(offsets, x, expected);
}

} // namespace passes

inline void test_passes(const Ints &offsets) {
    using namespace passes;
    // The largest is tied, and sums round differently under any other bracketing.
    const auto x = generate<float>(offsets.back(), [](int64_t k) {
        return random_below(40) == 0 ? 1e6F : static_cast<float>(random_below(999) << k % 10) / 7;
    });
    std::vector<float> spread, trees;
    for (size_t list = 0; list + 1 < offsets.size(); list++) {
        const auto begin = x.begin() + offsets[list], end = x.begin() + offsets[list + 1];
        const auto top = static_cast<float>(std::max_element(begin, end) - begin);
        ls::Tree<float> tree;
        for (auto at = begin; at < end && list % 3 != 2; ++at) {
            ls::tree_add(tree, *at + top);
        }
        for (auto at = begin; at < end; ++at) {
            spread.push_back(ls::tree_total(tree) + static_cast<float>(at - begin));
        }
        trees.push_back(ls::tree_total(tree) + 1);
    }
    using First = ls::Keeps<Top, FindTop, &Frame::tops>;
    run<First, ls::Keeps<Total, AddUp, &Frame::totals>, ls::Visits<Spread>>(offsets, x, spread);
    run<First, ls::Delivers<Total, AddUp, Report>>(offsets, x, trees);
    test_least_keys(offsets);
}

// Both ends of each class of lists, and one length too long for any, three times each.
inline Ints team_sizes() {
    Ints lengths;
    for (int64_t power = 1; power <= 4096; power *= 2) {
        for (const int64_t length : {power * 3 / 4, power * 3 / 4 + 1, power, power + 1}) {
            lengths.insert(lengths.end(), 3, length);
        }
    }
    return lengths;
}

#endif
