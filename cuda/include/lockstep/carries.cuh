// A variable that an associative Op carries through a loop, as one scan.
#ifndef LOCKSTEP_CARRIES_CUH
#define LOCKSTEP_CARRIES_CUH

#include "lockstep/adapters.cuh"
#include "lockstep/operations.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// The items of all lists, end to end. The first of each list replaces what precedes it.
template <class Op> struct Segments {
    using Value = typename Resetting<Op>::Value;
    typename Op::Value *values;
    bool *starts_list;

    LS_FN Value operator()(int64_t flat) const {
        return {values[flat], starts_list[flat]};
    }
    LS_FN void operator()(int64_t flat, const Value &through) const {
        values[flat] = through.value;
    }
};

template <class Op> struct ClearSegments : Segments<Op> {
    LS_FN void operator()(int64_t flat) const {
        this->values[flat] = Op::identity();
        this->starts_list[flat] = false;
    }
};

template <class Op, class F> struct SaveSegments {
    using State = typename F::State;
    F f;
    Segments<Op> to;

    LS_FN int64_t open(int64_t list, State &state) const {
        return f.open(list, state);
    }
    LS_FN void item(const State &state, int64_t rank) const {
        to.values[state.ls_first + rank] = f.item(state, rank);
        to.starts_list[state.ls_first + rank] = rank == 0;
    }
};

} // namespace detail

template <class Op> struct Carried {
    using Value = typename Op::Value;
    Value *through; // for each item, the join of its list up to and including it

    template <class F> void scan(Call &call, int64_t n, const F &f) {
        through = call.scratch<Value>(max<int64_t>(n, 0));
        scan_with<Op>(call, n, f, keep(through));
    }
    // For an inner loop. Items that a failure cuts off are not visited, and change nothing.
    template <class F>
    void scan_lists(Call &call, int64_t items, int64_t lists, const F &f, bool is_cut = true) {
        through = call.scratch<Value>(items);
        const detail::Segments<Op> segments = {through, call.scratch<bool>(items)};
        if (is_cut) {
            map(call, items, detail::ClearSegments<Op>{segments});
        }
        expand(call, lists, detail::SaveSegments<Op, F>{f, segments});
        scan_with<Resetting<Op>>(call, items, segments, segments);
    }

    // Of the list whose items are [start, end).
    LS_FN Value total(int64_t start, int64_t end) const {
        return end > start ? through[end - 1] : Op::identity();
    }
    LS_FN Value before(int64_t flat, int64_t rank) const {
        return total(flat - rank, flat);
    }
};

} // namespace LS_BACK_END
} // namespace ls

#endif
