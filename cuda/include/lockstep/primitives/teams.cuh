// The threads that take one list through every part of a pass: a team, or one thread alone.
//
// In every part a thread of a team has the same ranks, and computes its items with no branch around
// them. So the compiler keeps in registers whatever two parts have in common, loads and maths
// alike. A team's list is not empty. All teams of a warp must go through the parts together.
#ifndef LOCKSTEP_PRIMITIVES_TEAMS_CUH
#define LOCKSTEP_PRIMITIVES_TEAMS_CUH

#include "lockstep/primitives/held.h"
#include "lockstep/primitives/reduce_lists.cuh"
#include "lockstep/scalar.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// For a list of any length.
struct Alone {
    int64_t list;

    template <class Op, class F>
    __device__ __forceinline__ typename Op::Value fold(const F &f) const {
        using T = typename Op::Value;
        typename F::State state{};
        const int64_t length = f.open(list, state);
        if constexpr (is_tree<Op>) {
            const auto item = [&](int64_t rank) { return f.item(state, rank); };
            if (length <= LS_SHORT_LIST) {
                return tree_in_thread<T>(item, static_cast<int>(length)) + 0;
            }
            Tree<T> tree;
#pragma unroll 1
            for (int64_t rank = 0; rank < length; rank++) {
                tree_add(tree, item(rank));
            }
            return tree_total(tree);
        } else {
            return length <= LS_SHORT_LIST ? fold_strided<Narrowed<Op>, short_loads, 1, unsigned>(
                                                 f, state, 0, static_cast<unsigned>(length))
                                           : fold_whole_list<Op, 1>(f, state, length);
        }
    }
    template <class F> __device__ __forceinline__ void visit(const F &f) const {
        typename F::State state{};
        const int64_t length = f.open(list, state);
#pragma unroll 1
        for (int64_t rank = 0; rank < length; rank++) {
            f.item(state, rank);
        }
    }
    __device__ bool delivers() const {
        return true;
    }
};

template <class Op> constexpr bool is_key_alone = false;
template <class K, bool largest> constexpr bool is_key_alone<BestKey<K, largest>> = true;

// Calls visit(part_in) for each of the stores that an item holds, where part_in(stores) gives it.
template <class Stores, class Visit>
__device__ __forceinline__ void each_store(const Visit &visit) {
    int number = 0;
    Stores{}.each([&](auto kind) {
        visit([&](const Stores &stores) {
            int other = 0;
            stores.each([&](const auto &part) {
                if constexpr (std::is_same_v<decltype(kind), std::decay_t<decltype(part)>>) {
                    kind = other == number ? part : kind;
                }
                other++;
            });
            return kind;
        });
        number++;
    });
}

// The elements that one thread of a team has: `rows` of them, `step` apart from `first` on. It is
// known to have the first `whole`.
template <int rows, int whole> struct Rows {
    int64_t list, length;
    unsigned first;
    int step;
    bool real; // if not, the thread stores nothing

    __device__ __forceinline__ bool has_row(int i) const {
        return i < whole || i * step < static_cast<int>(length) - static_cast<int>(first);
    }
    // Past the end, the last element again.
    __device__ __forceinline__ unsigned rank(int i) const {
        return i < whole ? first + i * step
                         : lesser(first + i * step, static_cast<unsigned>(length) - 1);
    }
    __device__ __forceinline__ bool delivers() const {
        return real && first == 0;
    }

    // False if the list is empty in this part.
    template <class Op, class F>
    __device__ __forceinline__ bool take(const F &f, typename Op::Value (&items)[rows]) const {
        typename F::State state{};
        const bool has_items = f.open(list, state) == length;
#pragma unroll
        for (int i = 0; i < rows; i++) {
            items[i] = Op::identity();
        }
        if (has_items) {
#pragma unroll
            for (int i = 0; i < rows; i++) {
                items[i] = f.item(state, rank(i));
            }
#pragma unroll
            for (int i = 0; i < rows; i++) {
                items[i] = has_append<Op> || has_row(i) ? items[i] : Op::identity();
            }
        }
        return has_items;
    }

    template <class Op>
    __device__ __forceinline__ static typename Op::Value finish(typename Op::Value value,
                                                                bool has_items) {
        if constexpr (is_key_alone<Op>) {
            value.rank = has_items ? 0 : nowhere;
        } else if constexpr (is_tree<Op>) {
            value += 0;
        }
        return value;
    }

    // For one store of each item, which `part_at` gives for a rank. If those of the rows lie `step`
    // apart, as the compiler can most often tell, returns the first place. If not, it makes them.
    template <class T, class PartAt>
    __device__ __forceinline__ T *evenly_spaced(const T (&values)[rows],
                                                const PartAt &part_at) const {
        const Held<T> head = part_at(first);
        bool are_even = head.is_due;
#pragma unroll
        for (int i = 1; i < rows; i++) {
            if (has_row(i)) {
                const Held<T> part = part_at(int64_t{first} + i * step);
                are_even = are_even && part.is_due && part.array == head.array &&
                           sub(part.i, head.i) == i * step;
            }
        }
        if (are_even) {
            __builtin_assume(head.array + head.i != nullptr);
            return head.array + head.i;
        }
#pragma unroll
        for (int i = 0; i < rows; i++) {
            if (has_row(i)) {
                Held<T> part = part_at(int64_t{first} + i * step);
                part.value = values[i];
                part.make();
            }
        }
        return nullptr;
    }

    // Calls make(the rows' values, the first place) for each store that an item holds. The place is
    // null if nothing is left to store.
    template <class F, class Make>
    __device__ __forceinline__ void visit_rows(const F &f, const Make &make) const {
        using Stores = HeldBy<F, typename F::State, int64_t>;
        typename F::State state{};
        const bool has_items = f.open(list, state) == length;
        if constexpr (std::is_void_v<Stores>) {
#pragma unroll 1
            for (int i = 0; i < rows && has_items && real && has_row(i); i++) {
                f.item(state, first + i * step);
            }
        } else {
            Stores stores[rows];
            if (has_items) {
#pragma unroll
                for (int i = 0; i < rows; i++) {
                    stores[i] = f.ls_hold(state, rank(i));
                }
            }
            each_store<Stores>([&](const auto &part_in) {
                decltype(part_in(stores[0]).value) values[rows];
#pragma unroll
                for (int i = 0; i < rows; i++) {
                    values[i] = part_in(stores[i]).value;
                }
                const auto part_at = [&](int64_t at) { return part_in(f.ls_hold(state, at)); };
                make(values, has_items && real ? evenly_spaced(values, part_at) : nullptr);
            });
        }
    }
};

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
