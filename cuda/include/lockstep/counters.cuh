// A counter that items read.
#ifndef LOCKSTEP_COUNTERS_CUH
#define LOCKSTEP_COUNTERS_CUH

#include "lockstep/primitives.cuh"
#include "lockstep/primitives/held.h"
#include "lockstep/scalar.cuh"

namespace ls {
inline namespace LS_BACK_END {

// A count for each list, and the sink that saves it. Most fit a byte, and so stay in the cache.
struct Counts {
    static constexpr uint8_t is_large = UINT8_MAX;
    uint8_t *small;
    int64_t *large;

    void reserve(Call &call, int64_t lists) {
        small = call.scratch<uint8_t>(lists);
        large = call.scratch<int64_t>(lists);
    }
    LS_FN void operator()(int64_t list, int64_t count) const {
        const bool fits = static_cast<uint64_t>(count) < is_large;
        small[list] = fits ? static_cast<uint8_t>(count) : is_large;
        if (!fits) {
            large[list] = count;
        }
    }
    LS_FN int64_t operator[](int64_t list) const {
        const uint8_t count = small[list];
        return count != is_large ? int64_t{count} : large[list];
    }
};

// A bit for each of some items, and how many are set before them.
struct alignas(16) Tally {
    static constexpr int items = 32;
    int64_t before;
    uint64_t bits;

    // For n items, and the position after them.
    static int64_t needed(int64_t n) {
        return n / items + 1;
    }
};

// `marks` is scratch memory, with room for another tally's worth after its n.
void tally_marks(Call &call, bool *marks, int64_t n, Tally *tallies);

namespace detail {

template <class F> using ItemOf = decltype(std::declval<F>().item({}, 0));

template <class F> struct SaveAmounts {
    using State = typename F::State;
    F f;
    ItemOf<F> *amounts;

    LS_FN int64_t open(int64_t list, State &state) const {
        return f.open(list, state);
    }
    LS_FN Held<ItemOf<F>> ls_hold(const State &state, int64_t rank) const {
        return held(amounts, state.ls_first + rank, f.item(state, rank));
    }
    LS_FN void item(const State &state, int64_t rank) const {
        ls_hold(state, rank).make();
    }
};

} // namespace detail

// The sum `before` each item, and then the total. Within lists, amounts that are bools leave
// `tallies` instead.
struct Counter {
    int64_t *before;
    int64_t *total;
    Tally *tallies;

    // Unless `keeps`, only the sink learns what precedes each item.
    void reserve(Call &call, int64_t items, bool keeps) {
        const int64_t kept = keeps ? items : 0;
        before = call.scratch<int64_t>(kept + 1);
        total = call.ok() ? before + kept : nullptr;
    }
    // For an inner loop. Items that a failure cuts off are not visited, and count nothing.
    template <class F>
    void count_lists(Call &call, int64_t items, int64_t lists, const F &f, bool is_cut) {
        using Amount = detail::ItemOf<F>;
        const int64_t room = items < 0 ? items : add<int64_t>(items, Tally::items);
        Amount *amounts = is_cut ? call.zeros<Amount>(room) : call.scratch<Amount>(room);
        expand(call, lists, detail::SaveAmounts<F>{f, amounts});
        if constexpr (std::is_same_v<Amount, bool>) {
            tallies = call.scratch<Tally>(Tally::needed(items));
            tally_marks(call, amounts, items, tallies);
        } else {
            before = amounts;
            total = call.ok() ? before + items : nullptr;
            scan_in_place(call, before, items);
        }
    }
    LS_FN int64_t between(int64_t from, int64_t to) const {
        return sub(before[to], before[from]);
    }
    LS_FN int64_t marks_between(int64_t from, int64_t to) const {
        return marks_before(to) - marks_before(from);
    }
    LS_FN int64_t marks_before(uint64_t flat) const {
        const Tally tally = tallies[flat / Tally::items];
        const uint32_t earlier =
            static_cast<uint32_t>(tally.bits) & ((1U << flat % Tally::items) - 1);
#ifdef __CUDA_ARCH__
        return tally.before + __popc(earlier);
#else
        return tally.before + __builtin_popcount(earlier);
#endif
    }
};

} // namespace LS_BACK_END
} // namespace ls

#endif
