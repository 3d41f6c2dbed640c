// A team for a longer list: a power of two of threads, which take its elements by turns.
#ifndef LOCKSTEP_PRIMITIVES_TEAM_STRIPED_CUH
#define LOCKSTEP_PRIMITIVES_TEAM_STRIPED_CUH

#include "lockstep/primitives/teams.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

constexpr int narrowest_stripe = 8;

// The list fills at least `whole` of its rows. If the team is wider than a warp, all of the block
// must go through the parts together.
template <int rows, int whole> class StripedTeam : public Rows<rows, whole> {
  public:
    // `turn` is the block's count of joins between warps.
    __device__ __forceinline__ StripedTeam(int64_t list, int64_t length, int size, bool real,
                                           int &turn)
        : Rows<rows, whole>{list, length, threadIdx.x & (size - 1), size, real}, turn_(turn) {
        __builtin_assume(length > 0 && length <= INT32_MAX);
        __builtin_assume(size >= narrowest_stripe && size <= LS_BLOCK);
    }

    template <class Op, class F> __device__ __forceinline__ typename Op::Value fold(const F &f) {
        typename Op::Value items[rows];
        const bool has_items = this->template take<Op>(f, items);
        if constexpr (is_tree<Op>) {
            return sum_of(items) + 0;
        } else {
            auto value = join_in_warp<Op, narrowest_stripe>(items, width(), append<Narrowed<Op>>);
            if (warps() > 1) {
                const typename Op::Value of_warp[] = {
                    share<1>(value)[lane_index() & (warps() - 1)]};
                value = join_in_warp<Op, 2>(of_warp, warps(), [](auto, auto only) { return only; });
            }
            return this->template finish<Op>(value, has_items);
        }
    }

    template <class F> __device__ __forceinline__ void visit(const F &f) {
        this->visit_rows(f, [&](const auto &values, auto *to) {
            if (to != nullptr) {
#pragma unroll
                for (int i = 0; i < rows; i++) {
                    if (this->has_row(i)) {
                        to[int64_t{this->step} * i] = values[i];
                    }
                }
            }
        });
    }

  private:
    __device__ __forceinline__ int width() const {
        return lesser<int>(this->step, LS_WARP);
    }
    __device__ __forceinline__ int warps() const {
        return this->step / LS_WARP;
    }

    // Gives the values of the first few lanes of each of the team's warps. Joins take two sets of
    // places by turns, which saves each a second barrier.
    template <int lanes, class T> __device__ __forceinline__ const T *share(const T &value) {
        __shared__ cub::Uninitialized<T[2][lanes * LS_BLOCK / LS_WARP]> storage;
        T *places = storage.Alias()[turn_++ & 1];
        if (lane_index() < lanes) {
            places[warp_index() * lanes + lane_index()] = value;
        }
        __syncthreads();
        return places + (warp_index() & -warps()) * lanes;
    }

    template <class Op, int least, int count, class Append>
    __device__ __forceinline__ static typename Op::Value
    join_in_warp(const typename Op::Value (&items)[count], int lanes, const Append &append) {
        if constexpr (std::is_same_v<Op, BestKey<float, true>> ||
                      std::is_same_v<Op, BestKey<float, false>>) {
            // The hardware's min and max do, unless the best is one of the zeros or a NaN leads.
            const auto better = [](float a, float b) {
                return Op::is_better(1, 0) ? fmaxf(a, b) : fminf(a, b);
            };
            float key = items[0].key;
#pragma unroll
            for (int i = 1; i < count; i++) {
                key = better(key, items[i].key);
            }
            key = butterfly<least>(butterfly(key, better, least), better, lanes);
            if (!__any_sync(all_lanes, (key == 0) | is_nan(items[0].key))) {
                return {1, key};
            }
        }
        typename Op::Value value = Op::identity();
#pragma unroll
        for (const auto &item : items) {
            value = append(value, item);
        }
        return WarpJoin<Narrowed<Op>>::of(value, lanes);
    }

    // Each row is a subtree. Once the rows lie side by side, a lane has one or two of them.
    template <class T> __device__ __forceinline__ T sum_of(const T (&items)[rows]) {
        constexpr int side = narrowest_stripe, left = (rows + side - 1) / side;
        struct alignas(left * sizeof(T)) Sums {
            T at[left];
        } sums;
        T x[left * side];
#pragma unroll
        for (int i = 0; i < left * side; i++) {
            x[i] = i < rows ? items[i] : 0;
        }
        lay_rows_side_by_side<side, rows>(x);
        const auto add = [](Sums a, Sums b) {
#pragma unroll
            for (int i = 0; i < left; i++) {
                a.at[i] += b.at[i];
            }
            return a;
        };
#pragma unroll
        for (int i = 0; i < left; i++) {
            sums.at[i] = x[i];
        }
        sums = butterfly<side>(sums, add, width());
        if (warps() > 1) {
            // Each group of lanes takes a warp's sums, or two warps' if there are too many.
            constexpr int groups = LS_WARP / side;
            const Sums *of_warps = share<side>(sums) + lane_index() % side;
            const int group = lane_index() / side;
            sums = warps() > groups
                       ? add(of_warps[2 * group * side], of_warps[(2 * group + 1) * side])
                       : of_warps[(group & (warps() - 1)) * side];
            sums = butterfly<side>(sums, add, warps() * side);
        }
        sums = butterfly(sums, add, side);
        return left > 1 ? sums.at[0] + sums.at[left - 1] : sums.at[0];
    }

    int &turn_;
};

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
