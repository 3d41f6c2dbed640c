// The first step of a sort: each block sorts whatever lists, and parts of lists, lie in its tile.
//
// Every element finds its own place: by counting within a short run, and then by a binary search of
// the other run in each merge. A thread's work therefore depends only on its own list's length.
#ifndef LOCKSTEP_CUDA_PRIMITIVES_SORT_TILES_CUH
#define LOCKSTEP_CUDA_PRIMITIVES_SORT_TILES_CUH

#include "lockstep/primitives/goes_before.cuh"
#include "lockstep/primitives/launch.cuh"
#include "lockstep/primitives/sorts.h"

namespace ls::on_cuda::detail {

constexpr int sort_items = LS_SORT_TILE / LS_SORT_BLOCK;
static_assert(LS_SORT_TILE <= 64 * LS_WARP, "one 64-bit word says which rows of a tile have heads");

// The keys that are compared: a scalar loses its high bits once, as it enters its tile.
__device__ __forceinline__ uint64_t significant(ScalarOrder order, uint64_t key) {
    return key & order.mask;
}

__device__ __forceinline__ Bytes significant(BytesOrder, Bytes key) {
    return key;
}

// 1 if `a` goes before `b`, or else 0. Their numbers break a tie.
__device__ __forceinline__ int goes_before(ScalarOrder, uint64_t a, unsigned a_number, uint64_t b,
                                           unsigned b_number) {
    return goes_before(a, a_number, b, b_number);
}

__device__ __forceinline__ int goes_before(BytesOrder precedes, Bytes a, unsigned a_number, Bytes b,
                                           unsigned b_number) {
    const bool earlier = a_number < b_number;
    return precedes(earlier ? b : a, earlier ? a : b) != earlier;
}

template <class Key> struct Items {
    Key *keys;
    uint64_t *payload;
};

// Where a tile starts, and the list that holds that position.
struct Edge {
    int64_t at;
    int64_t list, begin, end;

    __device__ bool splits_list() const {
        return begin < at && at < end;
    }
};

// A block's elements, in shared memory.
template <class Key> struct Tile {
    static constexpr int bytes_per_thread = sort_items * (sizeof(Key) + sizeof(uint16_t));
    Key *keys = shared_memory<Key>();
    uint16_t *origins = reinterpret_cast<uint16_t *>(keys + blockDim.x * sort_items);
};

// A thread's positions in its tile, each with the part of its list that lies in the tile. Past the
// tile's end those parts are empty.
struct Positions {
    int begin[sort_items], end[sort_items];

    __device__ static int at(int i) {
        return static_cast<int>(i * blockDim.x + threadIdx.x);
    }
};

// Marks the head of each list with a bit, and reads the bounds off the nearest marks.
__device__ __forceinline__ Positions find_positions(const int64_t *first, const Edge &edge,
                                                    int64_t last_list, int count) {
    __shared__ unsigned heads[2 * LS_WARP];
    for (int row = threadIdx.x; row < 2 * LS_WARP; row += blockDim.x) {
        heads[row] = row == 0 ? 1 : 0;
    }
    __syncthreads();
    for (int64_t list = edge.list + 1 + threadIdx.x; list <= last_list; list += blockDim.x) {
        const auto head = static_cast<unsigned>(first[list] - edge.at);
        if (head < static_cast<unsigned>(count)) {
            atomicOr(&heads[head / LS_WARP], 1U << head % LS_WARP);
        }
    }
    __syncthreads();
    const uint64_t rows = __ballot_sync(all_lanes, heads[lane_index()] != 0) |
                          uint64_t{__ballot_sync(all_lanes, heads[LS_WARP + lane_index()] != 0)}
                              << 32;
    const unsigned later_lanes = ~1U << lane_index();

    Positions mine;
#pragma unroll
    for (int i = 0; i < sort_items; i++) {
        const int at = Positions::at(i);
        const int row = i * warps_in_block() + warp_index();
        int begin_row = row, end_row = row;
        unsigned before = heads[row] & ~later_lanes, after = heads[row] & later_lanes;
        if (before == 0) {
            begin_row = 63 - __clzll(rows & ((uint64_t{1} << row) - 1));
            before = heads[begin_row];
        }
        if (const uint64_t later_rows = rows & ~uint64_t{1} << row; after == 0 && later_rows != 0) {
            end_row = __ffsll(later_rows) - 1;
            after = heads[end_row];
        }
        mine.begin[i] = at < count ? begin_row * LS_WARP + 31 - __clz(before) : at;
        mine.end[i] = at >= count ? at : after != 0 ? end_row * LS_WARP + __ffs(after) - 1 : count;
    }
    return mine;
}

// Where the element at `at` goes when the sorted runs [begin, middle) and [middle, end) are merged.
// The other run is not empty, and is shorter than twice `width`, a power of two.
template <class Index, class Order>
__device__ __forceinline__ Index merged_place(const typename Order::Key *keys, Order order,
                                              Index at, Index begin, Index middle, Index end,
                                              Index width) {
    const typename Order::Key key = keys[at];
    const unsigned side = at >= middle ? 1 : 0; // a tie goes to the left
    const Index last = (side ? middle : end) - 1;
    Index passed = (side ? begin : middle) - 1;
#pragma unroll 1
    for (Index step = width; step > 0; step >>= 1) {
        const Index probe = lesser(passed + step, last);
        passed = goes_before(order, keys[probe], 0, key, side) ? probe : passed;
    }
    return passed + 1 + (at - middle);
}

// Where it goes when the unsorted run [begin, end) is sorted.
template <class Order>
__device__ __forceinline__ int counted_place(const typename Order::Key *keys, Order order, int at,
                                             int begin, int end) {
    const typename Order::Key key = keys[at];
    int place = begin;
#pragma unroll 2
    for (int i = begin; i < end; i++) {
        place += goes_before(order, keys[i], i, key, at);
    }
    return place;
}

// Moves each of a thread's elements to place(i), which may read the whole tile.
template <class Key, class Place>
__device__ __forceinline__ void permute(Tile<Key> &tile, const Place &place) {
    int places[sort_items];
#pragma unroll
    for (int i = 0; i < sort_items; i++) {
        places[i] = place(i);
    }
    Key keys[sort_items];
    uint16_t origins[sort_items];
#pragma unroll
    for (int i = 0; i < sort_items; i++) {
        keys[i] = tile.keys[Positions::at(i)];
        origins[i] = tile.origins[Positions::at(i)];
    }
    __syncthreads();
#pragma unroll
    for (int i = 0; i < sort_items; i++) {
        tile.keys[places[i]] = keys[i];
        tile.origins[places[i]] = origins[i];
    }
}

template <class Order>
__device__ __forceinline__ void sort_in_tile(Tile<typename Order::Key> &tile, Order order,
                                             const Positions &mine) {
    // A short list is counted whole, which spares a tile of them any merge.
    const auto is_short = [&](int i) { return mine.end[i] - mine.begin[i] <= LS_SHORT_LIST; };
    int longest = 0;
#pragma unroll
    for (int i = 0; i < sort_items; i++) {
        longest = greater(longest, is_short(i) ? 0 : mine.end[i] - mine.begin[i]);
    }
    permute(tile, [&](int i) {
        const int at = Positions::at(i);
        const int run =
            is_short(i) ? mine.begin[i] : at - ((at - mine.begin[i]) & (LS_SORT_RUN - 1));
        const int end = is_short(i) ? mine.end[i] : lesser(run + LS_SORT_RUN, mine.end[i]);
        return counted_place(tile.keys, order, at, run, end);
    });
    for (int width = LS_SORT_RUN; __syncthreads_or(longest > width); width *= 2) {
        permute(tile, [&](int i) {
            const int at = Positions::at(i);
            const int pair = at - ((at - mine.begin[i]) & (2 * width - 1));
            const int end = lesser(pair + 2 * width, mine.end[i]);
            return pair + width < end && !is_short(i)
                       ? merged_place(tile.keys, order, at, pair, pair + width, end, width)
                       : at;
        });
    }
}

// Three quarters of a full multiprocessor leaves a scalar sort the registers that it needs.
template <class Order> constexpr int sort_blocks() {
    return sizeof(typename Order::Key) > 8 ? 1 : blocks_to_fill(LS_SORT_BLOCK) * 3 / 4;
}

template <class Order>
__global__ void __launch_bounds__(LS_SORT_BLOCK, sort_blocks<Order>())
    sort_tiles(Items<typename Order::Key> items, Order order, const int64_t *first,
               const Edge *edges) {
    using Key = typename Order::Key;
    Tile<Key> tile;
    const Edge &edge = edges[blockIdx.x], &next = edges[blockIdx.x + 1];
    const int count = static_cast<int>(next.at - edge.at);
    Key *keys = items.keys + edge.at;
    uint64_t *payload = items.payload + edge.at;

    // Positions past the end repeat the last element, so that no load waits behind a branch.
#pragma unroll
    for (int i = 0; i < sort_items; i++) {
        const int at = Positions::at(i);
        tile.keys[at] = significant(order, keys[lesser(at, count - 1)]);
        tile.origins[at] = static_cast<uint16_t>(at);
    }
    const Positions mine = find_positions(first, edge, next.list, count);
    sort_in_tile(tile, order, mine);

    uint64_t sorted[sort_items];
#pragma unroll
    for (int i = 0; i < sort_items; i++) {
        sorted[i] = payload[tile.origins[lesser(Positions::at(i), count - 1)]];
    }
    const bool first_goes_on = edge.splits_list(), last_goes_on = next.splits_list();
    __syncthreads();
#pragma unroll
    for (int i = 0; i < sort_items; i++) {
        const int at = Positions::at(i);
        if (at < count) {
            payload[at] = sorted[i];
            // Only a list that goes on in another tile needs its keys again.
            if ((first_goes_on && mine.begin[i] == 0) || (last_goes_on && mine.end[i] == count)) {
                keys[at] = tile.keys[at];
            }
        }
    }
}

} // namespace ls::on_cuda::detail

#endif
