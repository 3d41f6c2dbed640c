// The second pass of sort_short on CUDA: a warp takes each list that the first has passed on, and
// orders its ranks by radix, a byte of the keys at a time.
#ifndef LOCKSTEP_PRIMITIVES_SORT_MEDIUM_CUH
#define LOCKSTEP_PRIMITIVES_SORT_MEDIUM_CUH

#include "lockstep/primitives/expand.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

__device__ __forceinline__ void leave(const LeftLists &left, int64_t list) {
    left.lists[atomicAdd(left.count, 1)] = list;
}

constexpr int radix_block = 2 * LS_WARP;
constexpr int digit_bits = 8;
constexpr int digit_values = 1 << digit_bits;

// A warp's shared memory. Keys and values would crowd other warps out, so each pass reads them
// anew.
struct RadixWarp {
    static_assert(LS_LONG_LIST <= UINT16_MAX, "a rank takes 16 bits");
    alignas(16) int counts[digit_values];
    unsigned lanes[digit_values]; // those that have the digit in this row
    uint16_t orders[2][LS_LONG_LIST];
    uint8_t digits[LS_LONG_LIST]; // by rank
};

// Turns the counts of the digits into the first place of each.
__device__ __forceinline__ void count_to_places(int *counts) {
    constexpr int per_lane = digit_values / LS_WARP;
    int *mine = counts + lane_index() * per_lane;
    int in_lane = 0;
#pragma unroll
    for (int i = 0; i < per_lane; i++) {
        in_lane += mine[i];
    }
    int place = lay_end_to_end(in_lane).start;
#pragma unroll
    for (int i = 0; i < per_lane; i++) {
        const int count = mine[i];
        mine[i] = place;
        place += count;
    }
    __syncwarp();
}

// Orders the ranks in orders[from] stably by their counted digits, into the other of the two.
__device__ __forceinline__ void order_by_digit(RadixWarp &warp, int from, int length) {
    count_to_places(warp.counts);
    const int lane = lane_index();
#pragma unroll 1
    for (int row = 0; row < length; row += LS_WARP) {
        // Lanes past the end repeat the last rank. They come after it, so they take no real place.
        const uint16_t rank = warp.orders[from][lesser(row + lane, length - 1)];
        const unsigned digit = warp.digits[rank];
        // cub::MatchAny needs all seven predicate registers, which can make ptxas 13.0 give up.
        atomicOr(&warp.lanes[digit], 1U << lane);
        __syncwarp();
        const unsigned alike = warp.lanes[digit];
        const int place = warp.counts[digit] + __popc(alike & ~(all_lanes << lane));
        __syncwarp();
        if (row + lane < length) {
            warp.orders[1 - from][place] = rank;
        }
        if (alike >> lane == 1) {
            warp.lanes[digit] = 0;
            warp.counts[digit] = place + 1;
        }
        __syncwarp();
    }
}

// For a whole warp, with a list of at most LS_LONG_LIST entries. Returns their ranks in order.
template <class E>
__device__ __forceinline__ const uint16_t *
order_by_radix(const E &entries, const typename E::State &state, int length, RadixWarp &warp) {
    const int lane = lane_index();
#pragma unroll 1
    for (int rank = lane; rank < length; rank += LS_WARP) {
        warp.orders[0][rank] = static_cast<uint16_t>(rank);
    }
    int current = 0;
#pragma unroll 1
    for (int shift = 0; shift < EntryOf<E>::key_bits && length > 0; shift += digit_bits) {
#pragma unroll
        for (int digit = 0; digit < digit_values; digit += LS_WARP) {
            warp.counts[digit + lane] = 0;
            warp.lanes[digit + lane] = 0;
        }
        __syncwarp();
#pragma unroll 4
        for (int rank = lane; rank < length; rank += LS_WARP) {
            const auto digit = static_cast<uint8_t>(entries.item(state, rank).key >> shift);
            warp.digits[rank] = digit;
            atomicAdd(&warp.counts[digit], 1);
        }
        __syncwarp();
        // Small numbers of a wide type have most of their digits in common.
        const bool differ = warp.counts[warp.digits[0]] < length;
        __syncwarp();
        if (uniform(differ)) {
            order_by_digit(warp, current, length);
            current = 1 - current;
        }
    }
    return warp.orders[current];
}

// `room` holds LS_LONG_LIST values for each warp of the grid.
template <class E, class F>
__global__ void __launch_bounds__(radix_block)
    sort_medium_lists(const LeftLists passed, const E entries, const F f,
                      typename EntryOf<E>::Value *room, const LeftLists left) {
    // Consecutive lists go to different blocks, so that a few of them spread over the device.
    const int64_t me = uniform(warp_index()) * gridDim.x + blockIdx.x;
    auto *sorted = room + me * LS_LONG_LIST;
    const auto count = static_cast<int64_t>(*passed.count);
#pragma unroll 1
    for (int64_t k = me; k < count; k += warps_in_block() * gridDim.x) {
        const int64_t list = passed.lists[k];
        typename E::State state{};
        const int64_t length = uniform(entries.open(list, state));
        typename F::State opened{};
        int64_t items = INT64_MAX;
        if (length <= LS_LONG_LIST) {
            const uint16_t *order = order_by_radix(entries, state, static_cast<int>(length),
                                                   shared_memory<RadixWarp>()[warp_index()]);
#pragma unroll 4
            for (int at = lane_index(); at < static_cast<int>(length); at += LS_WARP) {
                sorted[at] = entries.item(state, order[at]).value;
            }
            __syncwarp();
            items = f.open(list, opened, {sorted, length});
        }
        if (items <= LS_LONG_LIST) {
            visit_together(f, opened, static_cast<int>(items));
        } else if (lane_index() == 0) {
            leave(left, list);
        }
        __syncwarp();
    }
}

template <class E, class F>
void sort_medium(Call &call, int64_t most, const LeftLists &passed, const E &entries, const F &f,
                 const LeftLists &left) {
    Temporaries temporaries(call);
    const Kernel kernel(call, sort_medium_lists<E, F>, radix_block, sizeof(RadixWarp) / LS_WARP);
    const int64_t blocks = lesser<int64_t>(divide_up(most, kernel.warps()), kernel.resident);
    auto *room =
        temporaries.take<typename EntryOf<E>::Value>(blocks * kernel.warps() * LS_LONG_LIST);
    kernel.launch(call, blocks, passed, entries, f, room, left);
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
