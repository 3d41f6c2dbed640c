// reduce_lists on CUDA, for a sum in the fixed tree of tree.h. As for other folds, a thread takes a
// short list, a warp a medium one, and blocks share the long ones.
#ifndef LOCKSTEP_PRIMITIVES_TREE_SUM_CUH
#define LOCKSTEP_PRIMITIVES_TREE_SUM_CUH

#include "lockstep/primitives/held.h"
#include "lockstep/primitives/tree.h"
#include "lockstep/primitives/typical.cuh"
#include "lockstep/primitives/warp.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

constexpr int tree_step = tree_rows * LS_WARP;

// The tree over at most eight subtrees of one size. Each sum takes at most two terms.
template <class T, class Subtree>
__device__ __forceinline__ T tree_of_few(const Subtree &subtree, int count) {
    T of_2 = 0, of_4 = 0, of_8 = 0;
#pragma unroll 1
    for (int k = 0; k < count; k++) {
        of_2 += subtree(k);
        if ((k & 1) != 0) {
            of_4 += of_2;
            of_2 = 0;
            if ((k & 2) != 0) {
                of_8 += of_4;
                of_4 = 0;
            }
        }
    }
    return of_8 + (of_4 + of_2);
}

// For a list of at most LS_SHORT_LIST items.
template <class T, class Item>
__device__ __forceinline__ T tree_in_thread(const Item &item, int length) {
    constexpr int step = 32 / sizeof(T); // what the registers hold
    static_assert(LS_SHORT_LIST <= 8 * step, "eight subtrees");
    const auto subtree = [&](int k) {
        T x[8] = {};
#pragma unroll
        for (int i = 0; i < step; i++) {
            x[i] = i == 0 || i < length - step * k ? item(int64_t{step * k} + i) : 0;
        }
        const T half = (x[0] + x[1]) + (x[2] + x[3]);
        return step == 4 ? half : half + ((x[4] + x[5]) + (x[6] + x[7]));
    };
    return tree_of_few<T>(subtree, (length + step - 1) / step);
}

// Of each group of `to` lanes, in which each `from` neighbours have different sums.
template <int from, class T> __device__ __forceinline__ T join_lanes(T sum, int to) {
    return butterfly<from>(
        sum, [](T a, T b) { return a + b; }, to);
}

// Joins each row across `side` neighbouring lanes. In each step a lane gives away half of its rows,
// so that it ends with those whose numbers are its own, modulo `side`. Only `used` are not zeros.
template <int side, int used, int distance = 1, class T, int rows>
__device__ __forceinline__ void lay_rows_side_by_side(T (&x)[rows]) {
    if constexpr (distance < side) {
        const bool keeps_odd = (fresh_lane() & distance) != 0;
#pragma unroll
        for (int i = 0; i < rows / distance / 2; i++) {
            const T even = x[2 * i], odd = x[2 * i + 1];
            x[i] = 2 * i * distance >= used
                       ? 0
                       : (keeps_odd ? odd : even) +
                             __shfl_xor_sync(all_lanes, keeps_odd ? even : odd, distance);
        }
        lay_rows_side_by_side<side, used, 2 * distance>(x);
    }
}

// The sum of `count` items, in rows of one for each lane of a group, of which the first `full` are
// known to be whole.
template <class T, int rows, int full, int width = LS_WARP, class Item>
__device__ __forceinline__ T tree_of_rows(const Item &item, int64_t first, int count) {
    const int column = fresh_lane() % width;
    T x[rows];
#pragma unroll
    for (int i = 0; i < rows; i++) {
        x[i] = i < full || i * width < count - column ? item(first + column + i * width) : 0;
    }
    lay_rows_side_by_side<rows, rows>(x);
    return join_lanes<1>(join_lanes<rows>(x[0], width), rows);
}

// For all groups of `width` lanes in a warp, each with a list of at most 8 x width x width items.
template <class T, int width, class Item>
__device__ __forceinline__ T tree_in_group(const Item &item, int length) {
    static_assert(LS_QUARTET_LIST <= 8 * 4 * 4 && LS_OCTET_LIST <= 8 * 8 * 8, "eight subtrees");
    constexpr int step = width * width;
    const auto square = [&](int k) {
        return tree_of_rows<T, width, 0, width>(item, k * step, length - k * step);
    };
    return tree_of_few<T>(square, static_cast<int>(greatest_in_warp(length) + step - 1) / step);
}

// Every lane gets the sum of `length` items from `first` on, which is at least one. Lane k keeps
// the finished subtree of 2^k steps.
template <class T, class Item>
__device__ __forceinline__ T tree_in_warp(const Item &item, int64_t first, int64_t length) {
    T waiting = 0;
#pragma unroll 1
    for (unsigned step = 0;; step++, first += tree_step, length -= tree_step) {
        T sum = length >= tree_step
                    ? tree_of_rows<T, tree_rows, tree_rows>(item, first, tree_step)
                    : tree_of_rows<T, tree_rows, 0>(item, first, static_cast<int>(length));
        const bool is_last = length <= tree_step;
#pragma unroll 1
        for (unsigned levels = is_last ? step : step & ~(step + 1); levels != 0;
             levels &= levels - 1) {
            sum += __shfl_sync(all_lanes, waiting, __ffs(levels) - 1);
        }
        if (is_last) {
            return sum;
        }
        waiting = lane_index() == __ffs(step + 1) - 1 ? sum : waiting;
    }
}

// Where a block sums them, the subtree that falls to this warp.
template <class T, class Item>
__device__ __forceinline__ T warps_subtree(const Item &item, int64_t first, int64_t length) {
    const int shift =
        greater(64 - __clzll(length - 1) - (__ffs(warps_in_block()) - 1), __ffs(tree_step) - 1);
    const int64_t before = int64_t{uniform(warp_index())} << shift;
    return before < length
               ? tree_in_warp<T>(item, first + before, lesser(length - before, int64_t{1} << shift))
               : 0;
}

// Only the first warp gets the sum.
template <class T, class Item>
__device__ __forceinline__ T tree_in_block(const Item &item, int64_t first, int64_t length) {
    __shared__ T of_warp[LS_BLOCK / LS_WARP];
    const T sum = warps_subtree<T>(item, first, length);
    __syncthreads();
    if (lane_index() == 0) {
        of_warp[warp_index()] = sum;
    }
    __syncthreads();
    return join_lanes<1, T>(lane_index() < warps_in_block() ? of_warp[lane_index()] : 0,
                            LS_BLOCK / LS_WARP);
}

// Eight rows of doubles would spill on a full multiprocessor.
template <class T, class F> constexpr int summing_blocks() {
    return is_light<TreeSum<T>, F> ? blocks_to_fill(LS_LISTS_BLOCK) * (sizeof(T) > 4 ? 3 : 4) / 4
                                   : 1;
}

template <class T, class F, class Sink>
__global__ void __launch_bounds__(LS_LISTS_BLOCK, (summing_blocks<T, F>()))
    sum_lists(const Batches pass, const Queue queue, const Typical typical, const F f,
              const Sink sink) {
    take_turn();
#pragma unroll 1
    for (unsigned batch = pass.first_batch(); batch < pass.batches; batch += pass.warps) {
        bool mine = pass.has_list(batch);
        typename F::State state{};
        int64_t length = mine ? f.open(pass.list(batch), state) : 0;
        if (typical.pass_on(queue, f, pass.list(batch), length)) {
            mine = false;
            length = 0;
        }
        // Adding 0 makes -0 a 0, whether or not it met padding.
        const auto deliver = [&](int holder, T sum) {
            sink(int64_t{batch} * pass.lists_per_warp + holder, sum + 0);
        };
        const Helped helped(static_cast<unsigned>(lesser<int64_t>(length, UINT32_MAX)),
                            sizeof(T) <= 4,
                            input_bytes<F> >= 8 ? LS_CROWDED_WIDE_LIST : LS_CROWDED_LIST);
        if (mine && !helped.has_me()) {
            deliver(lane_index(),
                    tree_in_thread<T>([&](int64_t rank) { return f.item(state, rank); },
                                      static_cast<int>(length)));
        }
        const auto help = [&](auto group, int holder, bool has_list) {
            constexpr int width = decltype(group)::value;
            const auto theirs = cub::ShuffleIndex<LS_WARP>(state, holder, all_lanes);
            const auto item = [&](int64_t rank) { return f.item(theirs, rank); };
            const int64_t count = __shfl_sync(all_lanes, length, holder);
            T sum;
            if constexpr (width < LS_WARP) {
                sum = tree_in_group<T, width>(item, has_list ? static_cast<int>(count) : 0);
            } else {
                sum = count <= 2 * LS_WARP ? tree_of_rows<T, 2, 0>(item, 0, static_cast<int>(count))
                      : count <= 4 * LS_WARP
                          ? tree_of_rows<T, 4, 2>(item, 0, static_cast<int>(count))
                          : tree_in_warp<T>(item, 0, count);
            }
            if (has_list && lane_index() % width == 0) {
                deliver(holder, sum);
            }
        };
        help_in_groups<4>(helped.by_fours, help);
        help_in_groups<8>(helped.by_eights, help);
        help_in_groups<LS_WARP>(helped.by_warp, help);
    }
}

template <class T, class F, class Sink>
__global__ void __launch_bounds__(LS_BLOCK, blocks_to_fill(LS_BLOCK) * (sizeof(T) > 4 ? 2 : 3) / 4)
    sum_queue(const Queue queue, const Typical typical, const F f, const Sink sink, T *sums) {
    const auto warps_part = [&](const typename F::State &state, unsigned length) {
        return warps_subtree<T>([&](int64_t rank) { return f.item(state, rank); }, 0, length);
    };
    typical.deal<T>(queue, f, warps_part, [&](int64_t list, const T *parts) {
        static_assert(LS_BLOCK <= 8 * LS_WARP, "eight subtrees");
        sink(list, tree_of_few<T>([&](int warp) { return parts[warp]; }, warps_in_block()) + 0);
    });
    const int queued = take_queue(queue);
    if (queued == 0) {
        return;
    }
    Share share = share_of(queue.lists, queued, blockIdx.x, gridDim.x);
    const int shift = unit_shift(share.span * LS_CHUNK, __ffs(LS_BLOCK * tree_rows) - 1);
#pragma unroll 1
    while (share.begin < share.end) {
        QueuedList &entry = queue.lists[share.slot];
        T *own = sums + first_unit_sum(entry, share.slot, LS_CHUNK, shift);
        typename F::State state;
        const int64_t length = f.open(entry.list, state);
        const Ranks ranks = take_piece(share, entry, length, LS_CHUNK);
        const int begin = units_before(ranks.begin, shift), end = units_before(ranks.end, shift);
        const int units = units_before(length, shift);
        // A later part of a pass may find the list empty.
        if (begin >= end && (length > 0 || ranks.begin > 0)) {
            continue;
        }
        T sum = 0;
#pragma unroll 1
        for (int unit = begin; unit < end; unit++) {
            const int64_t first = int64_t{unit} << shift;
            sum = tree_in_block<T>([&](int64_t rank) { return f.item(state, rank); }, first,
                                   lesser(length - first, int64_t{1} << shift));
            if (threadIdx.x == 0) {
                own[unit] = sum;
            }
        }
        if (units > 1) {
            bool is_last = end - begin == units;
            if (threadIdx.x == 0 && !is_last) {
                __threadfence();
                is_last = static_cast<int>(atomicAdd(&entry.workers_done, end - begin)) ==
                          units - (end - begin);
                __threadfence();
            }
            if (!__syncthreads_or(is_last)) {
                continue;
            }
            sum = tree_in_block<T>([&](int64_t unit) { return own[unit]; }, 0, units);
        }
        if (threadIdx.x == 0) {
            entry.workers_done = 0; // for a later pass
            sink(entry.list, sum + 0);
        }
    }
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
