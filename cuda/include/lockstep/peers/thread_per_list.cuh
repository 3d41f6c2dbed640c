// The peer that `lockstep bench` times: list primitives that give each list one thread and a plain
// loop. A generated file gets them in place of the real ones under -DLS_THREAD_PER_LIST.
#ifndef LOCKSTEP_PEERS_THREAD_PER_LIST_CUH
#define LOCKSTEP_PEERS_THREAD_PER_LIST_CUH

#include "lockstep/primitives/map.cuh"
#include "lockstep/primitives/reduce.cuh"
#include "lockstep/primitives/scan_batches.cuh"
#include "lockstep/primitives/scan_with.cuh"
#include "lockstep/primitives/tree.h"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

inline bool met_lists = false, met_sort = false;

template <class F>
__device__ __forceinline__ void visit_whole_list(const F &f, const typename F::State &state,
                                                 int64_t length) {
    uint64_t sum = 0;
#pragma unroll 1
    for (int64_t rank = 0; rank < length; rank++) {
        visit_item(f, state, rank, static_cast<int64_t>(sum));
        if constexpr (has_amounts<F>) {
            sum += f.ls_amount(state, rank);
        }
    }
}

template <class Op, class F>
__device__ __forceinline__ typename Op::Value fold_alone(const F &f, const typename F::State &state,
                                                         int64_t length) {
    if constexpr (is_tree<Op>) {
        Tree<typename Op::Value> tree;
        for (int64_t rank = 0; rank < length; rank++) {
            tree_add(tree, f.item(state, rank));
        }
        return tree_total(tree);
    } else {
        return fold_whole_list<Op, 4>(f, state, length);
    }
}

struct NoSort {
    template <class... Arguments> void operator()(Call &call, const Arguments &...) const {
        met_sort = true;
        call.fail("a sort has no thread-per-list form");
    }
};

} // namespace detail

constexpr detail::NoSort sort_short, sort_lists, sort_lists_by_bytes, keyed_scan, sort_addresses;

template <class F> void expand(Call &call, int64_t lists, const F &f) {
    detail::met_lists = true;
    map(call, lists, [f] __device__(int64_t list) {
        typename F::State state;
        const int64_t length = f.open(list, state);
        detail::visit_whole_list(f, state, length);
    });
}

template <class Op, class F, class Sink>
void reduce_lists(Call &call, int64_t lists, const F &f, const Sink &sink) {
    detail::met_lists = true;
    map(call, lists, [f, sink] __device__(int64_t list) {
        typename F::State state;
        const int64_t length = f.open(list, state);
        sink(list, detail::fold_alone<Op>(f, state, length));
    });
}

template <class Steps, class F, class Sink, class Finish>
void scan_expand(Call &call, int64_t lists, const Steps &steps, const F &f, const Sink &sink,
                 const Finish &finish) {
    using namespace detail;
    met_lists = true;
    if (!call.ok()) {
        return;
    }
    Temporaries temporaries(call);
    const BatchMarks marks = mark_batches(call, temporaries, lists, LS_WARP, steps, finish);
    map(call, divide_up(greater<int64_t>(lists, 0), LS_WARP) * LS_WARP,
        [marks, lists, steps, f, sink] __device__(int64_t list) {
            if (int64_t before; marks.recall(steps, list, list < lists, before)) {
                typename F::State state{};
                const int64_t length = f.open(list, state, before);
                beside(sink, f)(list, before);
                visit_whole_list(f, state, length);
            }
        });
}

// device.h says what this is for. It is weak, so that several files can make one library.
LS_EXPORT __attribute__((weak)) bool lockstep_thread_per_list_applies() {
    const bool had_lists = std::exchange(detail::met_lists, false);
    return !std::exchange(detail::met_sort, false) && had_lists;
}

} // namespace LS_BACK_END
} // namespace ls

#endif
