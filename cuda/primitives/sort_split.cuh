// One level of a sample sort: each piece is split, stably, into buckets of about equal size.
//
// The splitters are elements of the piece, and their positions break ties, so that equal keys
// spread over buckets like any others. Each tile counts its elements by bucket; a scan of the
// counts gives their places; and the tile then moves them there.
#ifndef LOCKSTEP_CUDA_PRIMITIVES_SORT_SPLIT_CUH
#define LOCKSTEP_CUDA_PRIMITIVES_SORT_SPLIT_CUH

#include "lockstep/primitives/expand.cuh"
#include "lockstep/primitives/goes_before.cuh"
#include "lockstep/primitives/sort_keys.h"

namespace ls::on_cuda::detail {

constexpr int most_buckets = 256; // a bucket's number is a byte
constexpr int split_items = LS_SPLIT_TILE / LS_BLOCK;

// Keys, and the words that move with them. Where there are none, a key's tag is its position.
template <class Key> struct Elements {
    Key *keys;
    uint32_t *tags;

    __device__ uint32_t tag(int64_t at) const {
        return tags != nullptr ? tags[at] : static_cast<uint32_t>(at);
    }
};

// A piece that is being split, and where its parts are in the level's arrays.
struct Split {
    int64_t begin;
    uint32_t length;
    int bits, tiles;
    int64_t first_bucket, first_tile, first_count;

    __device__ int buckets() const {
        return 1 << bits;
    }
    __device__ int samples() const {
        return LS_SPLIT_SAMPLES << bits;
    }
    __device__ int64_t first_sample() const {
        return first_bucket * LS_SPLIT_SAMPLES;
    }
    // One rank from each of equal stretches, scattered so that no period in the keys lines up.
    __device__ uint32_t sample_rank(uint32_t sample) const {
        const auto start = [&](uint64_t k) {
            return static_cast<uint32_t>((k * length / LS_SPLIT_SAMPLES) >> bits);
        };
        uint32_t noise = (sample + length) * 0x9e3779b1U;
        noise = (noise ^ noise >> 15) * 0x85ebca6bU;
        return start(sample) + __umulhi(noise, start(sample + 1) - start(sample));
    }
    __device__ int64_t count_at(int bucket, int tile) const {
        return first_count + int64_t{bucket} * tiles + tile;
    }
};

template <class Key> struct Level {
    Elements<Key> from, to; // `to` has tags only if they are wanted
    int tile_size;
    Split *splits;
    int *split_of_tile;
    Key *samples;
    uint32_t *sample_order;
    uint8_t *bucket_of;
    int64_t *counts;
    Piece *buckets;
};

// A block's tile.
struct SplitTile {
    Split split;
    int number;
    uint32_t first_rank;
    int count;

    template <class Key>
    __device__ explicit SplitTile(const Level<Key> &level)
        : split(level.splits[level.split_of_tile[blockIdx.x]]),
          number(static_cast<int>(blockIdx.x - split.first_tile)),
          first_rank(static_cast<uint32_t>(number) * level.tile_size),
          count(static_cast<int>(lesser<uint32_t>(split.length - first_rank, level.tile_size))) {}

    __device__ int64_t begin() const {
        return split.begin + first_rank;
    }
};

template <class Key> __global__ void __launch_bounds__(LS_BLOCK) count_buckets(Level<Key> level) {
    // The splitters, as a search tree in which node k has the children 2k and 2k + 1.
    __shared__ Key tree_keys[most_buckets];
    __shared__ uint32_t tree_ranks[most_buckets];
    __shared__ int counts[most_buckets];
    const SplitTile tile(level);
    const Split &split = tile.split;
    for (int node = threadIdx.x; node < split.buckets(); node += blockDim.x) {
        counts[node] = 0;
        if (node > 0) {
            const int depth = 31 - __clz(node);
            const int bucket = (2 * (node - (1 << depth)) + 1) << (split.bits - depth - 1);
            const uint32_t sample =
                level.sample_order[split.first_sample() + bucket * LS_SPLIT_SAMPLES] -
                static_cast<uint32_t>(split.first_sample());
            tree_keys[node] = level.samples[split.first_sample() + sample];
            tree_ranks[node] = split.sample_rank(sample);
        }
    }
    __syncthreads();

    const Key *from = level.from.keys + tile.begin();
    uint8_t *bucket_of = level.bucket_of + tile.begin();
#pragma unroll 1
    for (int first = threadIdx.x; first < tile.count; first += split_loads * blockDim.x) {
        Key keys[split_loads];
        int nodes[split_loads];
#pragma unroll
        for (int i = 0; i < split_loads; i++) {
            keys[i] = from[lesser<int>(first + i * blockDim.x, tile.count - 1)];
            nodes[i] = 1;
        }
#pragma unroll 1
        for (int depth = 0; depth < split.bits; depth++) {
#pragma unroll
            for (int i = 0; i < split_loads; i++) {
                nodes[i] +=
                    nodes[i] + goes_before(tree_keys[nodes[i]], tree_ranks[nodes[i]], keys[i],
                                           tile.first_rank + first + i * blockDim.x);
            }
        }
#pragma unroll
        for (int i = 0; i < split_loads; i++) {
            if (const int at = first + i * blockDim.x; at < tile.count) {
                bucket_of[at] = static_cast<uint8_t>(nodes[i] - split.buckets());
                atomicAdd(&counts[nodes[i] - split.buckets()], 1);
            }
        }
    }
    __syncthreads();
    for (int bucket = threadIdx.x; bucket < split.buckets(); bucket += blockDim.x) {
        level.counts[split.count_at(bucket, tile.number)] = counts[bucket];
    }
}

// The shared memory in which a tile is put in order of its buckets, so that its stores coalesce.
template <class Key> struct Staging {
    static constexpr int bytes_per_thread =
        split_items * (sizeof(Key) + 1) + most_buckets * sizeof(uint16_t) / LS_WARP;
    Key *keys = shared_memory<Key>();
    uint8_t *buckets = reinterpret_cast<uint8_t *>(keys + blockDim.x * split_items);
    uint16_t *counts = reinterpret_cast<uint16_t *>(buckets + blockDim.x * split_items);

    __device__ uint16_t *counts_of(int warp) const {
        return counts + warp * most_buckets;
    }
};

// A warp takes consecutive rows of its tile.
__device__ __forceinline__ int split_position(int row) {
    return (warp_index() * split_items + row) * LS_WARP + lane_index();
}

// For each of a thread's elements, how many earlier ones of the warp share its bucket.
__device__ __forceinline__ void rank_in_warp(const int (&buckets)[split_items], int bits,
                                             uint16_t *counts, int (&places)[split_items]) {
    unsigned alike[split_items];
#pragma unroll
    for (int row = 0; row < split_items; row++) {
        alike[row] = all_lanes;
    }
#pragma unroll 1
    for (int bit = 1; bit < 1 << bits; bit *= 2) {
#pragma unroll
        for (int row = 0; row < split_items; row++) {
            const bool is_set = (buckets[row] & bit) != 0;
            const unsigned set = __ballot_sync(all_lanes, is_set);
            alike[row] &= is_set ? set : ~set;
        }
    }
#pragma unroll
    for (int row = 0; row < split_items; row++) {
        places[row] = counts[buckets[row]] + __popc(alike[row] & ~(all_lanes << lane_index()));
        __syncwarp();
        if (alike[row] >> lane_index() == 1) {
            counts[buckets[row]] = static_cast<uint16_t>(places[row] + 1);
        }
        __syncwarp();
    }
}

// For one warp. Replaces the counts by the sums of those before them.
__device__ __forceinline__ void count_to_places(int *counts, int buckets) {
    int passed = 0;
    for (int bucket = lane_index(); bucket - lane_index() < buckets; bucket += LS_WARP) {
        const WarpOffsets offsets = lay_end_to_end(bucket < buckets ? counts[bucket] : 0);
        counts[bucket] = passed + offsets.start;
        passed += offsets.total;
    }
}

template <class Key>
__global__ void __launch_bounds__(LS_BLOCK, 4) move_to_buckets(Level<Key> level) {
    __shared__ int starts[most_buckets];      // in the tile
    __shared__ uint32_t shifts[most_buckets]; // from a place in the tile to a rank in the piece
    const Staging<Key> staging;
    const SplitTile tile(level);
    const Split &split = tile.split;
    const int bits = uniform(split.bits);

    // What pads the tile goes last.
    int buckets[split_items], places[split_items];
#pragma unroll
    for (int row = 0; row < split_items; row++) {
        const int at = split_position(row);
        buckets[row] = at < tile.count ? level.bucket_of[tile.begin() + at] : split.buckets() - 1;
    }
    const int64_t before = level.counts[split.first_count];
    for (int bucket = threadIdx.x; bucket < split.buckets(); bucket += blockDim.x) {
        const int64_t *count = level.counts + split.count_at(bucket, tile.number);
        shifts[bucket] = static_cast<uint32_t>(*count - before);
        if (tile.number == 0) {
            level.buckets[split.first_bucket + bucket] = {split.begin + *count - before,
                                                          count[split.tiles] - *count};
        }
    }
    uint16_t *counts = staging.counts_of(warp_index());
    for (int bucket = lane_index(); bucket < split.buckets(); bucket += LS_WARP) {
        counts[bucket] = 0;
    }
    __syncwarp();
    rank_in_warp(buckets, bits, counts, places);
    __syncthreads();

    for (int bucket = threadIdx.x; bucket < split.buckets(); bucket += blockDim.x) {
        int passed = 0;
        for (int warp = 0; warp < warps_in_block(); warp++) {
            const int count = staging.counts_of(warp)[bucket];
            staging.counts_of(warp)[bucket] = static_cast<uint16_t>(passed);
            passed += count;
        }
        starts[bucket] = passed;
    }
    __syncthreads();
    if (warp_index() == 0) {
        count_to_places(starts, 1 << bits);
    }
    __syncthreads();
    for (int bucket = threadIdx.x; bucket < split.buckets(); bucket += blockDim.x) {
        shifts[bucket] -= starts[bucket];
    }
#pragma unroll
    for (int row = 0; row < split_items; row++) {
        places[row] += starts[buckets[row]] + counts[buckets[row]];
        staging.buckets[places[row]] = static_cast<uint8_t>(buckets[row]);
    }

    const auto move = [&](auto *to, const auto &load) {
        auto *staged = reinterpret_cast<decltype(to)>(staging.keys);
        std::remove_pointer_t<decltype(to)> loaded[split_items];
#pragma unroll
        for (int row = 0; row < split_items; row++) {
            loaded[row] =
                load(tile.begin() + lesser<unsigned>(split_position(row), tile.count - 1));
        }
#pragma unroll
        for (int row = 0; row < split_items; row++) {
            staged[places[row]] = loaded[row];
        }
        __syncthreads();
#pragma unroll 4
        for (unsigned at = threadIdx.x; at < tile.count; at += blockDim.x) {
            to[shifts[staging.buckets[at]] + at] = staged[at];
        }
    };
    move(level.to.keys + split.begin, [&](int64_t at) { return level.from.keys[at]; });
    if (level.to.tags != nullptr) {
        __syncthreads();
        move(level.to.tags + split.begin, [&](int64_t at) { return level.from.tag(at); });
    }
}

} // namespace ls::on_cuda::detail

#endif
