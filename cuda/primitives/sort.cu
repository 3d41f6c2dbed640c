// Stable sorts of many lists at once, whose time depends little on how the lengths are spread.
//
// The elements are cut into nearly equal tiles, between lists where that is close by, and each tile
// is sorted in shared memory. Then runs of 1, 2, 4 ... tiles are merged in pairs. Only a list that
// crosses the middle of a pair has anything to merge, so short lists leave those rounds empty.
//
// CUB's segmented sort would wait for the stream, and gives a list of any length to one block.
#include "cuda/primitives/context.h"
#include "cuda/primitives/radix.h"
#include "cuda/primitives/sort_tiles.cuh"
#include "lockstep/primitives/expand.cuh"
#include "lockstep/primitives/map.cuh"

namespace ls::on_cuda {
namespace {

using namespace detail;

struct FindEdge {
    int64_t lists, total;
    const int64_t *first;
    int spacing;
    Edge *edges;
    unsigned long long *busy_widths;

    __device__ void operator()(int64_t tile) const {
        const int64_t position = lesser(tile * spacing, total);
        int64_t list = 0;
        for (int64_t high = lists - 1; list < high;) {
            const int64_t middle = high - (high - list) / 2;
            if (first[middle] <= position) {
                list = middle;
            } else {
                high = middle - 1;
            }
        }
        const bool moves = position < total && position - first[list] <= LS_SORT_SLACK;
        const Edge edge = {moves ? first[list] : position, list, first[list], first[list + 1]};
        edges[tile] = edge;
        const unsigned long long width = tile & -tile; // of the runs that meet here
        if (edge.splits_list() &&
            (*static_cast<volatile unsigned long long *>(busy_widths) & width) == 0) {
            atomicOr(busy_widths, width);
        }
    }
};

// One round of merges between runs of `width` tiles.
struct Round {
    const Edge *edges;
    const unsigned long long *busy_widths;
    int64_t tiles, width;

    // Calls visit(at, begin, middle, end) for each element that takes part in a merge.
    template <class Visit> __device__ __forceinline__ void for_each(const Visit &visit) const {
        if ((*busy_widths & width) == 0) {
            return;
        }
        for (int64_t tile = blockIdx.x; tile < tiles; tile += gridDim.x) {
            const int64_t right_run = (tile & ~(2 * width - 1)) + width;
            const Edge middle = edges[lesser(right_run, tiles)];
            const int64_t begin = greater(middle.begin, edges[right_run - width].at);
            const int64_t end = lesser(middle.end, edges[lesser(right_run + width, tiles)].at);
            const int64_t stop = middle.splits_list() ? lesser(end, edges[tile + 1].at) : 0;
            for (int64_t at = greater(begin, edges[tile].at) + threadIdx.x; at < stop;
                 at += blockDim.x) {
                visit(at, begin, middle.at, end);
            }
        }
    }
};

template <class Order>
__global__ void __launch_bounds__(LS_BLOCK)
    merge_runs(Round round, Order order, Items<typename Order::Key> from,
               Items<typename Order::Key> to) {
    round.for_each([&](int64_t at, int64_t begin, int64_t middle, int64_t end) {
        const int64_t other = at < middle ? end - middle : middle - begin;
        const int64_t width = int64_t{1} << (63 - __clzll(other));
        const int64_t place = merged_place(from.keys, order, at, begin, middle, end, width);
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
                Items<typename Order::Key> items, Order order) {
    using Key = typename Order::Key;
    Temporaries temporaries(call);
    const Kernel sort(call, sort_tiles<Order>, LS_SORT_BLOCK, Tile<Key>::bytes_per_thread);
    const Kernel merge(call, merge_runs<Order>, LS_BLOCK);
    const Kernel copy(call, copy_runs<Key>, LS_BLOCK);
    const int spacing = sort.threads * sort_items - LS_SORT_SLACK;
    const int64_t tiles = divide_up(total, spacing);
    const Items<Key> merged = {temporaries.take<Key>(total), temporaries.take<uint64_t>(total)};
    Edge *edges = temporaries.take<Edge>(tiles + 1);
    auto *busy_widths = call.zeros<unsigned long long>(1);
    map(call, tiles + 1, FindEdge{lists, total, first, spacing, edges, busy_widths});
    sort.launch(call, tiles, items, order, first, edges);

    // An odd count spreads the busy tiles of every round over all the blocks.
    const int64_t blocks = lesser<int64_t>(tiles, 2 * merge.resident - 1);
    for (Round round = {edges, busy_widths, tiles, 1}; round.width < tiles; round.width *= 2) {
        merge.launch(call, blocks, round, order, items, merged);
        copy.launch(call, blocks, round, merged, items);
    }
}

// Puts each list's number above the bits of its keys, so that one sort keeps the lists apart.
struct NumberKeys {
    struct State {
        int64_t start;
        uint64_t number;
    };
    const int64_t *first;
    uint64_t *keys;
    int key_bits;

    __device__ int64_t open(int64_t list, State &state) const {
        state = {first[list], static_cast<uint64_t>(list) << key_bits};
        return first[list + 1] - state.start;
    }
    __device__ void item(const State &state, int64_t rank) const {
        uint64_t &key = keys[state.start + rank];
        key = state.number | (key & low_bits_mask(key_bits));
    }
};

} // namespace

void sort_lists(Call &call, int64_t lists, const int64_t *first, int64_t total, uint64_t *keys,
                int key_bits, uint64_t *payload) {
    if (!call.ok() || lists <= 0 || total <= 1 || key_bits <= 0) {
        return;
    }
    key_bits = lesser(key_bits, 64);
    const int list_bits = lists > 1 ? 64 - __builtin_clzll(lists - 1) : 0;
    // One round of merges costs about as much as three passes of a radix sort.
    if (total > LS_RADIX_SORT && total / lists > LS_SORT_TILE && key_bits + list_bits <= 64) {
        if (lists > 1) {
            expand(call, lists, NumberKeys{first, keys, key_bits});
        }
        radix_sort(call, total, keys, key_bits + list_bits, payload);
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
