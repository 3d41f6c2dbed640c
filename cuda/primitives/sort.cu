// Stable sorts of many lists at once, whose time depends little on how the lengths are spread.
//
// The elements are cut into equal tiles, and a block sorts whatever parts of lists lie in its tile.
// Then runs of 1, 2, 4 ... tiles are merged in pairs. Only the one list that crosses the middle of
// a pair has anything to merge, so short lists cost the later rounds next to nothing. In every
// merge each element finds its own place by a binary search of the other run.
//
// CUB's segmented sort would wait for the stream, and gives a list of any length to one block.
#include "cuda/primitives/context.h"
#include "lockstep/primitives/compiled.h"
#include "lockstep/primitives/map.cuh"

#include <cub/device/device_radix_sort.cuh>

namespace ls::on_cuda {
namespace {

using namespace detail;

constexpr int items_per_thread = LS_SORT_TILE / LS_SORT_BLOCK;

// The last list from `low` to `high` that starts at or before a position.
__device__ int64_t list_holding(const int64_t *first, int64_t low, int64_t high, int64_t position) {
    while (low < high) {
        const int64_t middle = high - (high - low) / 2;
        if (first[middle] <= position) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

// The list that holds the first element of a tile.
struct Edge {
    int64_t list, begin, end;
};

struct FindEdge {
    int64_t lists;
    const int64_t *first;
    int tile_size;
    Edge *edges;
    __device__ void operator()(int64_t tile) const {
        const int64_t list = list_holding(first, 0, lists - 1, tile * tile_size);
        edges[tile] = {list, first[list], first[list + 1]};
    }
};

// Where the element at `at` goes when the sorted runs [begin, middle) and [middle, end) are merged.
template <class Index, class Order>
__device__ __forceinline__ Index merged_place(const typename Order::Key *keys, Order precedes,
                                              Index at, Index begin, Index middle, Index end) {
    const typename Order::Key key = keys[at];
    const bool in_left_run = at < middle;
    Index low = in_left_run ? middle : begin;
    for (Index high = in_left_run ? end : middle; low < high;) {
        const Index probe = low + (high - low) / 2;
        const typename Order::Key other = keys[probe];
        // A tie goes to the left run.
        if (precedes(in_left_run ? other : key, in_left_run ? key : other) == in_left_run) {
            low = probe + 1;
        } else {
            high = probe;
        }
    }
    return low + (at - middle);
}

// Where it goes when the unsorted run [begin, end) is sorted.
template <class Order>
__device__ __forceinline__ int counted_place(const typename Order::Key *keys, Order precedes,
                                             int at, int begin, int end) {
    const typename Order::Key key = keys[at];
    int place = begin;
    for (int i = begin; i < end; i++) {
        const typename Order::Key other = keys[i];
        const bool later = i >= at;
        place += precedes(later ? other : key, later ? key : other) == later ? 1 : 0;
    }
    return place;
}

template <class Key> struct Items {
    Key *keys;
    uint64_t *payload;
};

// A block's elements, in shared memory.
template <class Key> struct Tile {
    static constexpr int bytes_per_thread = items_per_thread * (sizeof(Key) + sizeof(uint16_t));
    int size = static_cast<int>(blockDim.x) * items_per_thread;
    Key *keys = shared_memory<Key>();
    uint16_t *origins = reinterpret_cast<uint16_t *>(keys + size);
};

// A thread's positions in its tile, each with the part of its list that lies in the tile. Past the
// end of the last tile those parts are empty.
struct Positions {
    int begin[items_per_thread], end[items_per_thread];

    __device__ static int at(int i) {
        return static_cast<int>(i * blockDim.x + threadIdx.x);
    }
};

// Moves each of a thread's elements to place(i), which may read the whole tile.
template <class Key, class Place>
__device__ __forceinline__ void permute(Tile<Key> &tile, const Place &place) {
    int places[items_per_thread];
    Key keys[items_per_thread];
    uint16_t origins[items_per_thread];
#pragma unroll
    for (int i = 0; i < items_per_thread; i++) {
        places[i] = place(i);
        if (places[i] != Positions::at(i)) {
            keys[i] = tile.keys[Positions::at(i)];
            origins[i] = tile.origins[Positions::at(i)];
        }
    }
    __syncthreads();
#pragma unroll
    for (int i = 0; i < items_per_thread; i++) {
        if (places[i] != Positions::at(i)) {
            tile.keys[places[i]] = keys[i];
            tile.origins[places[i]] = origins[i];
        }
    }
}

template <class Order>
__device__ __forceinline__ void sort_in_tile(Tile<typename Order::Key> &tile, Order precedes,
                                             const Positions &mine) {
    int longest = 0;
#pragma unroll
    for (int i = 0; i < items_per_thread; i++) {
        longest = greater(longest, mine.end[i] - mine.begin[i]);
    }
    __syncthreads();
    permute(tile, [&](int i) {
        const int at = Positions::at(i);
        const int run = at - (at - mine.begin[i]) % LS_SORT_RUN;
        const int end = lesser(run + LS_SORT_RUN, mine.end[i]);
        return end - run > 1 ? counted_place(tile.keys, precedes, at, run, end) : at;
    });
    for (int width = LS_SORT_RUN; __syncthreads_or(longest > width); width *= 2) {
        permute(tile, [&](int i) {
            const int at = Positions::at(i);
            const int pair = at - ((at - mine.begin[i]) & (2 * width - 1));
            const int end = lesser(pair + 2 * width, mine.end[i]);
            return pair + width < end
                       ? merged_place(tile.keys, precedes, at, pair, pair + width, end)
                       : at;
        });
    }
}

template <class Order>
__global__ void __launch_bounds__(LS_SORT_BLOCK)
    sort_tiles(Items<typename Order::Key> items, Order precedes, const int64_t *first,
               int64_t total, const Edge *edges) {
    Tile<typename Order::Key> tile;
    const int64_t start = int64_t{blockIdx.x} * tile.size;
    const int count = static_cast<int>(lesser<int64_t>(total - start, tile.size));
    const int64_t first_list = edges[blockIdx.x].list;
    const int64_t last_list = edges[blockIdx.x + 1].list;

    Positions mine;
#pragma unroll
    for (int i = 0; i < items_per_thread; i++) {
        const int at = Positions::at(i);
        mine.begin[i] = mine.end[i] = at;
        if (at < count) {
            tile.keys[at] = items.keys[start + at];
            tile.origins[at] = static_cast<uint16_t>(at);
            const int64_t list = list_holding(first, first_list, last_list, start + at);
            mine.begin[i] = static_cast<int>(greater<int64_t>(first[list] - start, 0));
            mine.end[i] = static_cast<int>(lesser<int64_t>(first[list + 1] - start, count));
        }
    }
    sort_in_tile(tile, precedes, mine);

    uint64_t payload[items_per_thread];
#pragma unroll
    for (int i = 0; i < items_per_thread; i++) {
        const int at = Positions::at(i);
        payload[i] = at < count ? items.payload[start + tile.origins[at]] : 0;
    }
    __syncthreads();
#pragma unroll
    for (int i = 0; i < items_per_thread; i++) {
        const int at = Positions::at(i);
        if (at < count) {
            items.payload[start + at] = payload[i];
            // Only a list that goes on in another tile needs its keys again.
            if (mine.begin[i] == 0 || mine.end[i] == count) {
                items.keys[start + at] = tile.keys[at];
            }
        }
    }
}

// One round of merges between runs of `width` tiles.
struct Round {
    const Edge *edges;
    int64_t tiles, tile_size, width;

    // Calls visit(at, begin, middle, end) for each element that takes part in a merge.
    template <class Visit> __device__ __forceinline__ void for_each(const Visit &visit) const {
        for (int64_t tile = blockIdx.x; tile < tiles; tile += gridDim.x) {
            const int64_t right_run = (tile & ~(2 * width - 1)) + width;
            if (right_run >= tiles) {
                continue;
            }
            const int64_t middle = right_run * tile_size;
            const int64_t begin = greater(edges[right_run].begin, middle - width * tile_size);
            const int64_t end = lesser(edges[right_run].end, middle + width * tile_size);
            const int64_t stop = begin < middle ? lesser(end, (tile + 1) * tile_size) : 0;
            for (int64_t at = greater(begin, tile * tile_size) + threadIdx.x; at < stop;
                 at += blockDim.x) {
                visit(at, begin, middle, end);
            }
        }
    }
};

template <class Order>
__global__ void __launch_bounds__(LS_BLOCK)
    merge_runs(Round round, Order precedes, Items<typename Order::Key> from,
               Items<typename Order::Key> to) {
    round.for_each([&](int64_t at, int64_t begin, int64_t middle, int64_t end) {
        const int64_t place = merged_place(from.keys, precedes, at, begin, middle, end);
        to.keys[place] = from.keys[at];
        to.payload[place] = from.payload[at];
    });
}

template <class Key>
__global__ void __launch_bounds__(LS_BLOCK) copy_runs(Round round, Items<Key> from, Items<Key> to) {
    round.for_each([&](int64_t at, int64_t, int64_t, int64_t) {
        const Key key = from.keys[at];
        const uint64_t payload = from.payload[at];
        to.keys[at] = key;
        to.payload[at] = payload;
    });
}

template <class Order>
void merge_sort(Call &call, int64_t lists, const int64_t *first, int64_t total,
                Items<typename Order::Key> items, Order precedes) {
    using Key = typename Order::Key;
    Temporaries temporaries(call);
    const Kernel sort(call, sort_tiles<Order>, LS_SORT_BLOCK, Tile<Key>::bytes_per_thread);
    const Kernel merge(call, merge_runs<Order>, LS_BLOCK);
    const Kernel copy(call, copy_runs<Key>, LS_BLOCK);
    const int tile_size = sort.threads * items_per_thread;
    const int64_t tiles = divide_up(total, tile_size);
    const Items<Key> merged = {temporaries.take<Key>(total), temporaries.take<uint64_t>(total)};
    Edge *edges = temporaries.take<Edge>(tiles + 1);
    map(call, tiles + 1, FindEdge{lists, first, tile_size, edges});
    sort.launch(call, tiles, items, precedes, first, total, edges);

    const int64_t blocks = lesser<int64_t>(tiles, 2 * merge.resident - 1);
    for (Round round = {edges, tiles, tile_size, 1}; round.width < tiles; round.width *= 2) {
        merge.launch(call, blocks, round, precedes, items, merged);
        copy.launch(call, blocks, round, merged, items);
    }
    call.context().met_sort = true;
}

void radix_sort(Call &call, int64_t total, Items<uint64_t> items, int key_bits) {
    const cudaStream_t stream = call.context().stream;
    call.context().met_sort = true;
    Temporaries temporaries(call);
    cub::DoubleBuffer<uint64_t> keys(items.keys, temporaries.take<uint64_t>(total));
    cub::DoubleBuffer<uint64_t> payload(items.payload, temporaries.take<uint64_t>(total));
    size_t bytes = 0;
    // Without memory, CUB only says how much it needs.
    const auto sort = [&](void *memory) {
        return call.ok() && check(call,
                                  cub::DeviceRadixSort::SortPairs(memory, bytes, keys, payload,
                                                                  total, 0, key_bits, stream),
                                  "sorting");
    };
    if (sort(nullptr) && sort(temporaries.take<char>(static_cast<int64_t>(bytes))) &&
        payload.Current() != items.payload) {
        check(call,
              cudaMemcpyAsync(items.payload, payload.Current(), total * sizeof(uint64_t),
                              cudaMemcpyDeviceToDevice, stream),
              "sorting");
    }
}

} // namespace

void sort_lists(Call &call, int64_t lists, const int64_t *first, int64_t total, uint64_t *keys,
                int key_bits, uint64_t *payload) {
    if (!call.ok() || lists <= 0 || total <= 1 || key_bits <= 0) {
        return;
    }
    if (lists == 1 && total > LS_RADIX_SORT) {
        radix_sort(call, total, {keys, payload}, lesser(key_bits, 64));
    } else {
        merge_sort(call, lists, first, total, {keys, payload},
                   ScalarOrder{low_bits_mask(key_bits)});
    }
}

void sort_lists_by_bytes(Call &call, int64_t lists, const int64_t *first, int64_t total,
                         Bytes *keys, bool descending, uint64_t *payload) {
    if (call.ok() && lists > 0 && total > 1) {
        merge_sort(call, lists, first, total, {keys, payload}, BytesOrder{descending});
    }
}

} // namespace ls::on_cuda
