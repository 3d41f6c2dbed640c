// The threads that take one list through every part of a pass: a team, or one thread alone.
#ifndef LOCKSTEP_PRIMITIVES_TEAMS_CUH
#define LOCKSTEP_PRIMITIVES_TEAMS_CUH

#include "lockstep/primitives/held.h"
#include "lockstep/primitives/reduce_lists.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Makes the stores of `places`, with the values of the same stores in `values`.
template <class Stores>
__device__ __forceinline__ void make_with_values(const Stores &places, const Stores &values) {
    int number = 0;
    places.each([&](auto part) {
        int other = 0;
        values.each([&](const auto &source) {
            if constexpr (std::is_same_v<decltype(part), std::decay_t<decltype(source)>>) {
                part.value = other == number ? source.value : part.value;
            }
            other++;
        });
        part.make();
        number++;
    });
}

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

// A power of two of neighbouring threads, with `rows` elements each, for a list that is not empty.
//
// In every part a thread has the same ranks, and computes its items with no branch around them. So
// the compiler keeps in registers whatever two parts have in common, loads and maths alike.
//
// All teams of a warp must go through the parts together; if a team is wider, all of the block.
template <int rows, int least, int most> class Team {
  public:
    int64_t list;

    // A team that is not `real` stores nothing. `turn` is the block's count of joins between warps.
    __device__ __forceinline__ Team(int64_t its_list, int64_t length, int size, bool real,
                                    int &turn)
        : list(its_list), length_(length), size_(size),
          width_(least >= LS_WARP ? LS_WARP
                 : least == most  ? least
                                  : lesser<int>(size, LS_WARP)),
          real_(real), turn_(turn) {
        __builtin_assume(length > 0 && length <= INT32_MAX && size >= least && size <= most);
        const unsigned me = threadIdx.x & (size - 1);
        first_ = me / LS_WARP * rows * LS_WARP + me % LS_WARP;
#pragma unroll
        for (int i = 0; i < rows; i++) {
            ranks_[i] = lesser(first_ + i * width_, static_cast<unsigned>(length) - 1);
            __builtin_assume(i == 0 || least == 1 || ranks_[i] > 0);
        }
    }

    template <class Op, class F> __device__ __forceinline__ typename Op::Value fold(const F &f) {
        using Narrow = Narrowed<Op>;
        typename F::State state{};
        const bool has_items = f.open(list, state) == length_;
        typename Op::Value value = Op::identity(), items[rows];
#pragma unroll
        for (int i = 0; i < rows; i++) {
            items[i] = Op::identity();
        }
        if (has_items) {
#pragma unroll
            for (int i = 0; i < rows; i++) {
                items[i] = f.item(state, ranks_[i]);
            }
#pragma unroll
            for (int i = 0; i < rows; i++) {
                items[i] = has_append<Op> || has_row(i) ? items[i] : Op::identity();
                value = append<Narrow>(value, items[i]);
            }
        }
        if constexpr (is_tree<Op>) {
            return join_warps<Op>(sum_of(items)) + 0;
        } else {
            return join_warps<Narrow>(WarpJoin<Narrow>::of(value, width_));
        }
    }

    template <class F> __device__ __forceinline__ void visit(const F &f) {
        typename F::State state{};
        if (f.open(list, state) != length_ || !real_) {
            return;
        }
        using Stores = HeldBy<F, typename F::State, int64_t>;
        if constexpr (std::is_void_v<Stores>) {
#pragma unroll 1
            for (int i = 0; i < rows && has_row(i); i++) {
                f.item(state, first_ + i * width_);
            }
        } else {
            Stores stores[rows];
#pragma unroll
            for (int i = 0; i < rows; i++) {
                stores[i] = f.ls_hold(state, ranks_[i]);
            }
#pragma unroll
            for (int i = 0; i < rows; i++) {
                if (has_row(i)) {
                    // The same stores, but with addresses that the compiler sees are evenly spaced.
                    make_with_values(f.ls_hold(state, int64_t{first_} + i * width_), stores[i]);
                }
            }
        }
    }

    __device__ __forceinline__ bool delivers() const {
        return real_ && first_ == 0;
    }

  private:
    __device__ __forceinline__ bool has_row(int i) const {
        return i * width_ < static_cast<int>(length_) - static_cast<int>(first_);
    }

    template <class T> __device__ __forceinline__ T sum_of(T (&x)[rows]) const {
        if constexpr (rows > 4) {
            return join_rows(x, width_);
        } else { // the team may have fewer lanes than rows
            T sums[4] = {};
#pragma unroll
            for (int i = 0; i < rows; i++) {
                sums[i] = x[i];
            }
#pragma unroll 1
            for (int distance = 1; distance < width_; distance *= 2) {
#pragma unroll
                for (int i = 0; i < rows; i++) {
                    sums[i] += __shfl_xor_sync(all_lanes, sums[i], distance);
                }
            }
            return (sums[0] + sums[1]) + (sums[2] + sums[3]);
        }
    }

    // Joins take two sets of places by turns, which saves each a second barrier.
    template <class Op>
    __device__ __forceinline__ typename Op::Value join_warps(typename Op::Value value) {
        if constexpr (most > LS_WARP) {
            __shared__ cub::Uninitialized<typename Op::Value[2][LS_BLOCK / LS_WARP]> storage;
            if (const int warps = size_ / LS_WARP; warps > 1) {
                auto *of_warp = storage.Alias()[turn_++ & 1];
                if (lane_index() == 0) {
                    of_warp[warp_index()] = value;
                }
                __syncthreads();
                return WarpJoin<Op>::of(
                    of_warp[(warp_index() & -warps) + (lane_index() & (warps - 1))], warps);
            }
        }
        return value;
    }

    int64_t length_;
    int size_, width_;
    bool real_;
    int &turn_;
    unsigned first_, ranks_[rows];
};

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
