// An expand whose items are given a running sum.
#ifndef LOCKSTEP_CUDA_TESTS_PRIMITIVES_RUNNING_H
#define LOCKSTEP_CUDA_TESTS_PRIMITIVES_RUNNING_H

#include "cuda/tests/primitives_fixture.h"
#include "lockstep/primitives/held.h"

struct AddSums : Jagged {
    const int64_t *amounts;
    int64_t *sums;

    LS_FN int64_t ls_amount(const State &state, int64_t rank) const {
        return ls::input(amounts, state.start + rank);
    }
    LS_FN void item(const State &state, int64_t rank, int64_t sum) const {
        AddTo<int64_t>{sums}(state.start + rank, sum);
    }
};

// An item that is held may be worked out twice, and must get the right sum both times, since it
// may load by that.
struct HoldCounts : AddSums {
    const int64_t *expected;
    int64_t *wrong;

    LS_FN bool ls_amount(const State &state, int64_t rank) const {
        return AddSums::ls_amount(state, rank) != 0;
    }
    LS_FN ls::Held<int64_t> ls_hold(const State &state, int64_t rank, int64_t sum) const {
        if (sum != ls::input(expected, state.start + rank)) {
            *wrong = 1;
        }
        return ls::held(sums, state.start + rank, sum);
    }
    LS_FN void item(const State &state, int64_t rank, int64_t sum) const {
        ls_hold(state, rank, sum).make();
    }
};

struct HoldMarked : HoldCounts {
    static constexpr bool ls_skips_unmarked = true;

    LS_FN ls::Held<int64_t> ls_hold(const State &state, int64_t rank, int64_t sum) const {
        const ls::Held<int64_t> store = HoldCounts::ls_hold(state, rank, sum);
        return ls_amount(state, rank) ? store : ls::Held<int64_t>{};
    }
    LS_FN void item(const State &state, int64_t rank, int64_t sum) const {
        ls_hold(state, rank, sum).make();
    }
};

inline void test_running_sums(const Ints &offsets, bool by_ones) {
    const int64_t lists = static_cast<int64_t>(offsets.size()) - 1;
    const Ints amounts = generate<int64_t>(
        offsets.back(), [&](int64_t) { return by_ones ? random_bits() % 3 != 0 : random_bits(); });
    Ints expected(amounts.size(), 0);
    for (int64_t list = 0; list < lists; list++) {
        for (int64_t k = offsets[list] + 1; k < offsets[list + 1]; k++) {
            expected[k] = ls::Sum<int64_t>::join(expected[k - 1], amounts[k - 1]);
        }
    }
    const Array<int64_t> bounds(offsets), given(amounts), right(expected), wrong(Ints{0});
    const Array<int64_t> sums(Ints(amounts.size(), by_ones ? -1 : 0));
    const AddSums add = {{bounds}, given, sums};
    ls::Call call(context);
    by_ones ? ls::expand(call, lists, HoldCounts{add, right, wrong}) : ls::expand(call, lists, add);
    EXPECT(sums.holds(expected) && wrong.holds({0}));
    if (by_ones) {
        const Array<int64_t> marked(Ints(amounts.size(), -1));
        ls::expand(call, lists, HoldMarked{{{{bounds}, given, marked}, right, wrong}});
        EXPECT(marked.holds(generate<int64_t>(
            offsets.back(), [&](int64_t k) { return amounts[k] != 0 ? expected[k] : -1; })));
        EXPECT(wrong.holds({0}));
    }
}

#endif
