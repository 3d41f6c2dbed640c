// The model's primitives. Each only erases its functors' types, so that hundreds of kernels compile
// quickly; cuda/model does the scheduling.
#ifndef LOCKSTEP_MODEL_PRIMITIVES_H
#define LOCKSTEP_MODEL_PRIMITIVES_H

#include "lockstep/folds.cuh"
#include "lockstep/primitives/adapters.h"
#include "lockstep/primitives/call.h"

#include <cstddef>
#include <new>
#include <type_traits>

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Room for any Value.
struct alignas(std::max_align_t) Slot {
    unsigned char bytes[256];
};

template <class T>
constexpr bool fits_slot = sizeof(T) <= sizeof(Slot) && std::is_trivially_copyable_v<T> &&
                           alignof(std::max_align_t) % alignof(T) == 0;

struct ErasedLists {
    const void *functor;
    int64_t (*open)(const void *functor, int64_t list, int64_t first, void *state);
    void (*item)(const void *functor, const void *state, int64_t rank, void *value);
    size_t state_size;
    int64_t (*amount)(const void *functor, const void *state, int64_t rank); // or null
};

struct ErasedItems {
    const void *functor;
    void (*evaluate)(const void *functor, int64_t k, void *value);
    int64_t size;
};

struct ErasedFold {
    bool ordered, is_tree;
    void (*identity)(void *value);
    void (*join)(void *into, const void *left, const void *right);
    void (*append)(void *into, const void *item);
    const void *sink;
    void (*deliver)(const void *sink, int64_t list, const void *value);
};

struct ErasedScan {
    const void *functor;
    Step (*step)(const void *functor, int64_t k);
    const void *sink;
    void (*deliver)(const void *sink, int64_t k, const void *before);
    const void *finish;
    void (*conclude)(const void *finish, int64_t stop, const void *total);
};

void run_map(Call &call, int64_t n, const void *functor, void (*apply)(const void *, int64_t));
void run_expand(Call &call, int64_t lists, const ErasedLists &f);
void run_reduce_lists(Call &call, int64_t lists, const ErasedLists &f, const ErasedFold &fold);
void run_scan(Call &call, int64_t n, const ErasedScan &scan);
void run_scan_with(Call &call, int64_t n, const ErasedItems &items, const ErasedFold &fold);
void run_scan_expand(Call &call, int64_t lists, const ErasedScan &scan, const ErasedLists &f);

template <class Result, class F> Result apply(const void *f, int64_t k) {
    return static_cast<Result>((*static_cast<const F *>(f))(k));
}

template <class F> int64_t open_list(const void *f, int64_t list, int64_t first, void *slot) {
    static_assert(std::is_trivially_copyable_v<typename F::State>, "a State is copied as bytes");
    return open_at(*static_cast<const F *>(f), list, *new (slot) typename F::State, first);
}

template <class F> void run_item(const void *f, const void *state, int64_t rank, void *sum) {
    visit_item(*static_cast<const F *>(f), *static_cast<const typename F::State *>(state), rank,
               *static_cast<const int64_t *>(sum));
}

template <class F> int64_t amount_of(const void *f, const void *state, int64_t rank) {
    return static_cast<const F *>(f)->ls_amount(*static_cast<const typename F::State *>(state),
                                                rank);
}

template <class F> ErasedLists erase_expansion(const F &f) {
    ErasedLists erased = {&f, open_list<F>, run_item<F>, sizeof(typename F::State), nullptr};
    if constexpr (has_amounts<F>) {
        erased.amount = amount_of<F>;
    }
    return erased;
}

template <class Value, class F>
void evaluate_item(const void *f, const void *state, int64_t rank, void *value) {
    new (value) Value(
        static_cast<const F *>(f)->item(*static_cast<const typename F::State *>(state), rank));
}

template <class Value, class F> void evaluate(const void *f, int64_t k, void *value) {
    new (value) Value(apply<Value, F>(f, k));
}

template <class Op> void make_identity(void *value) {
    new (value) typename Op::Value(Op::identity());
}

template <class Op> void join_values(void *into, const void *left, const void *right) {
    using Value = typename Op::Value;
    const Value joined =
        Op::join(*static_cast<const Value *>(left), *static_cast<const Value *>(right));
    new (into) Value(joined);
}

template <class Op> void append_value(void *into, const void *item) {
    auto &value = *static_cast<typename Op::Value *>(into);
    value = append<Op>(value, *static_cast<const typename Op::Value *>(item));
}

template <class Value, class Sink> void deliver(const void *sink, int64_t k, const void *value) {
    (*static_cast<const Sink *>(sink))(k, *static_cast<const Value *>(value));
}

template <class Op, class Sink> ErasedFold erase_fold(const Sink &sink) {
    using Value = typename Op::Value;
    static_assert(fits_slot<Value>, "a Value is small and trivially copyable");
    return {Op::ordered,      is_tree<Op>, make_identity<Op>,   join_values<Op>,
            append_value<Op>, &sink,       deliver<Value, Sink>};
}

template <class F, class Sink, class Finish>
ErasedScan erase_scan(const F &f, const Sink &sink, const Finish &finish) {
    return {&f, apply<Step, F>, &sink, deliver<int64_t, Sink>, &finish, deliver<int64_t, Finish>};
}

} // namespace detail

template <class F> void map(Call &call, int64_t n, const F &f) {
    detail::run_map(call, n, &f, detail::apply<void, F>);
}

template <class F> void expand(Call &call, int64_t lists, const F &f) {
    detail::run_expand(call, lists, detail::erase_expansion(f));
}

template <class Op, class F, class Sink>
void reduce_lists(Call &call, int64_t lists, const F &f, const Sink &sink) {
    detail::run_reduce_lists(call, lists,
                             {&f, detail::open_list<F>,
                              detail::evaluate_item<typename Op::Value, F>,
                              sizeof(typename F::State), nullptr},
                             detail::erase_fold<Op>(sink));
}

template <class Op, class F, class Sink>
void scan_with(Call &call, int64_t n, const F &f, const Sink &sink) {
    using Value = typename Op::Value;
    static_assert(!Op::ordered, "an ordered Op cannot be bracketed");
    detail::run_scan_with(call, n, {&f, detail::evaluate<Value, F>, sizeof(Value)},
                          detail::erase_fold<Op>(sink));
}

template <class Op, class F, class Sink>
void reduce(Call &call, int64_t n, const F &f, const Sink &sink) {
    reduce_lists<Op>(call, 1, detail::OneList<F>{n, f}, sink);
}

template <class F, class Sink, class Finish>
void scan_until(Call &call, int64_t n, const F &f, const Sink &sink, const Finish &finish) {
    detail::run_scan(call, n, detail::erase_scan(f, sink, finish));
}

template <class F, class Sink>
void scan(Call &call, int64_t n, const F &f, const Sink &sink, int64_t *total) {
    scan_until(call, n, detail::NeverStops<F>{f}, sink, detail::StoreTotal{total});
}

template <class Steps, class F, class Sink, class Finish>
void scan_expand(Call &call, int64_t lists, const Steps &steps, const F &f, const Sink &sink,
                 const Finish &finish) {
    const detail::Placed<F> placed = {f};
    detail::run_scan_expand(call, lists, detail::erase_scan(steps, sink, finish),
                            detail::erase_expansion(placed));
}

} // namespace LS_BACK_END
} // namespace ls

#endif
