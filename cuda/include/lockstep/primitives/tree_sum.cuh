// reduce_lists on CUDA, for a sum in the fixed tree of tree.h. As for other folds, a thread takes a
// short list, a warp a medium one, and blocks share the long ones.
#ifndef LOCKSTEP_PRIMITIVES_TREE_SUM_CUH
#define LOCKSTEP_PRIMITIVES_TREE_SUM_CUH

#include "lockstep/primitives/queue.cuh"
#include "lockstep/primitives/tree.h"
#include "lockstep/primitives/warp.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

constexpr int tree_rows = 8; // loads that a lane has in flight
constexpr int tree_step = tree_rows * LS_WARP;

// For a list of at most LS_CROWDED_LIST items, eight at a time. Each sum takes at most two terms.
template <class T, class Item>
__device__ __forceinline__ T tree_in_thread(const Item &item, int length) {
    static_assert(LS_CROWDED_LIST <= 64, "there is a sum for each level");
    T of_16 = 0, of_32 = 0, of_64 = 0;
#pragma unroll 1
    for (int rank = 0; rank < length; rank += 8) {
        T x[8];
#pragma unroll
        for (int i = 0; i < 8; i++) {
            x[i] = i == 0 || i < length - rank ? item(int64_t{rank} + i) : 0;
        }
        of_16 += ((x[0] + x[1]) + (x[2] + x[3])) + ((x[4] + x[5]) + (x[6] + x[7]));
        if ((rank & 8) != 0) {
            of_32 += of_16;
            of_16 = 0;
            if ((rank & 16) != 0) {
                of_64 += of_32;
                of_32 = 0;
            }
        }
    }
    return of_64 + (of_32 + of_16);
}

template <class T> __device__ __forceinline__ T join_lanes(T sum, int from, int to) {
#pragma unroll
    for (int distance = from; distance < to; distance *= 2) {
        sum += __shfl_xor_sync(all_lanes, sum, distance);
    }
    return sum;
}

// The sum of `count` items, in rows of one for each lane, of which the first `full` are known to be
// whole. While neighbours are joined, each lane gives away half of its rows, so that the rows end
// up side by side in the low lanes.
template <class T, int rows, int full, class Item>
__device__ __forceinline__ T tree_of_rows(const Item &item, int64_t first, int count) {
    T x[rows];
#pragma unroll
    for (int i = 0; i < rows; i++) {
        x[i] = i < full || i * LS_WARP < count - lane_index()
                   ? item(first + lane_index() + i * LS_WARP)
                   : 0;
    }
#pragma unroll
    for (int distance = 1; distance < rows; distance *= 2) {
        const bool keeps_odd = (lane_index() & distance) != 0;
#pragma unroll
        for (int i = 0; i < rows / distance / 2; i++) {
            const T even = x[2 * i], odd = x[2 * i + 1];
            x[i] = (keeps_odd ? odd : even) +
                   __shfl_xor_sync(all_lanes, keeps_odd ? even : odd, distance);
        }
    }
    return join_lanes(join_lanes(x[0], rows, LS_WARP), 1, rows);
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

// The same for a block, of which only the first warp gets the sum.
template <class T, class Item>
__device__ __forceinline__ T tree_in_block(const Item &item, int64_t first, int64_t length) {
    __shared__ T of_warp[LS_BLOCK / LS_WARP];
    const int shift =
        greater(64 - __clzll(length - 1) - (__ffs(warps_in_block()) - 1), __ffs(tree_step) - 1);
    const int64_t before = int64_t{uniform(warp_index())} << shift;
    const T sum = before < length ? tree_in_warp<T>(item, first + before,
                                                    lesser(length - before, int64_t{1} << shift))
                                  : 0;
    __syncthreads();
    if (lane_index() == 0) {
        of_warp[warp_index()] = sum;
    }
    __syncthreads();
    return join_lanes<T>(lane_index() < warps_in_block() ? of_warp[lane_index()] : 0, 1,
                         LS_BLOCK / LS_WARP);
}

template <class T, class F, class Sink>
__global__ void __launch_bounds__(LS_LISTS_BLOCK,
                                  (is_light<TreeSum<T>, F> ? blocks_to_fill(LS_LISTS_BLOCK) : 1))
    sum_lists(const Batches pass, const Queue queue, const F f, const Sink sink) {
#pragma unroll 1
    for (unsigned batch = pass.first_batch(); batch < pass.batches; batch += pass.warps) {
        bool mine = pass.has_list(batch);
        typename F::State state{};
        int64_t length = mine ? f.open(pass.list(batch), state) : 0;
        if (length > LS_LONG_LIST && enqueue(queue, pass.list(batch), length)) {
            mine = false;
            length = 0;
        }
        unsigned helped = lanes_to_help(length);
        T sum = tree_in_thread<T>([&](int64_t rank) { return f.item(state, rank); },
                                  (helped >> lane_index() & 1) == 0 ? static_cast<int>(length) : 0);
#pragma unroll 1
        while (helped != 0) {
            const int holder = 31 - __clz(helped);
            helped ^= 1U << holder;
            const auto theirs = cub::ShuffleIndex<LS_WARP>(state, holder, all_lanes);
            const auto item = [&](int64_t rank) { return f.item(theirs, rank); };
            const int64_t count = __shfl_sync(all_lanes, length, holder);
            const T whole =
                count <= 2 * LS_WARP   ? tree_of_rows<T, 2, 0>(item, 0, static_cast<int>(count))
                : count <= 4 * LS_WARP ? tree_of_rows<T, 4, 2>(item, 0, static_cast<int>(count))
                                       : tree_in_warp<T>(item, 0, count);
            sum = lane_index() == holder ? whole : sum;
        }
        if (mine) {
            sink(pass.list(batch), sum + 0); // -0 becomes 0, whether or not it met padding
        }
    }
}

template <class T, class F, class Sink>
__global__ void __launch_bounds__(LS_BLOCK, blocks_to_fill(LS_BLOCK) / 2)
    sum_queue(const Queue queue, const F f, const Sink sink, T *sums) {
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
        if (begin >= end) {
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
            sink(entry.list, sum + 0);
        }
    }
}

template <class T, class F, class Sink>
void sum_in_tree(Call &call, int64_t lists, const F &f, const Sink &sink) {
    Temporaries temporaries(call);
    const Kernel first(call, sum_lists<T, F, Sink>, LS_LISTS_BLOCK);
    const Batches pass = plan_batches(call, first, lists, spread_lists(call, lists));
    const Queue queue = make_queue(call, temporaries, lists);
    first.launch(call, pass.blocks, pass, queue, f, sink);
    const Kernel second(call, sum_queue<T, F, Sink>, LS_BLOCK);
    T *sums = temporaries.take<T>(unit_sums(second.resident, queue.capacity));
    second.launch(call, second.resident, queue, f, sink, sums);
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
