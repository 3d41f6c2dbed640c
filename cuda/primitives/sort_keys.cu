// sort_keys: a sample sort. Pieces that are too long for sort_short are split until none is left.
//
// A level divides a length by up to 256 however wide the keys are, so most elements move once
// where a radix sort moves them four or eight times.
#include "cuda/primitives/context.h"
#include "cuda/primitives/sort_split.cuh"
#include "lockstep/primitives/compiled.h"
#include "lockstep/primitives/map.cuh"
#include "lockstep/primitives/sort_keys.h"
#include "lockstep/primitives/sort_short.cuh"

namespace ls::on_cuda {
namespace {

using namespace detail;

struct ListsToPieces {
    const int64_t *first;
    Piece *pieces;

    __device__ void operator()(int64_t k) const {
        pieces[k] = {first[k], first[k + 1] - first[k]};
    }
};

// A value is a tag if those are wanted, and else the key itself.
template <class Key> struct LoadPiece {
    using State = int64_t;
    const Piece *pieces;
    Elements<Key> from;
    bool wants_tags;

    __device__ int64_t open(int64_t k, State &begin) const {
        begin = pieces[k].begin;
        return pieces[k].length;
    }
    __device__ Entry<Key, Key> item(const State &begin, int64_t rank) const {
        const Key key = from.keys[begin + rank];
        return {wants_tags ? from.tag(begin + rank) : key, key, false, !wants_tags};
    }
};

template <class Key> struct StorePiece {
    struct State {
        int64_t begin;
        const Key *sorted;
    };
    const Piece *pieces;
    Elements<Key> to;

    __device__ int64_t open(int64_t k, State &state, View<const Key> sorted) const {
        state = {pieces[k].begin, sorted.data};
        return sorted.length;
    }
    __device__ void item(const State &state, int64_t rank) const {
        if (to.tags != nullptr) {
            to.tags[state.begin + rank] = static_cast<uint32_t>(state.sorted[rank]);
        } else {
            to.keys[state.begin + rank] = state.sorted[rank];
        }
    }
};

// Writes only the tags if `to` has them, and else the keys.
template <class Key>
LeftLists sort_pieces(Call &call, int64_t count, const Piece *pieces, Elements<Key> from,
                      Elements<Key> to) {
    LeftLists left = {};
    sort_short(call, count, LoadPiece<Key>{pieces, from, to.tags != nullptr},
               StorePiece<Key>{pieces, to}, left);
    return left;
}

struct LevelSizes {
    unsigned long long buckets, tiles, counts;
    bool is_too_long;
};

struct PlanSplit {
    const Piece *pieces;
    const int64_t *left;
    int most_bits, tile_size;
    LevelSizes *sizes;
    Split *splits;
    Piece *sample_pieces;

    __device__ void operator()(int64_t k) const {
        const Piece piece = pieces[left[k]];
        if (piece.length > UINT32_MAX) {
            sizes->is_too_long = true;
        }
        Split split = {piece.begin, static_cast<uint32_t>(piece.length)};
        split.bits = lesser(64 - __clzll((piece.length - 1) / LS_SPLIT_BUCKET | 1), most_bits);
        split.tiles = static_cast<int>(divide_up(piece.length, tile_size));
        split.first_bucket = atomicAdd(&sizes->buckets, split.buckets());
        split.first_tile = atomicAdd(&sizes->tiles, split.tiles);
        split.first_count = atomicAdd(&sizes->counts, int64_t{split.tiles} << split.bits);
        splits[k] = split;
        sample_pieces[k] = {split.first_sample(), split.samples()};
    }
};

// A block for each split takes its samples, and claims its tiles.
template <class Key> __global__ void __launch_bounds__(LS_BLOCK) take_samples(Level<Key> level) {
    const Split split = level.splits[blockIdx.x];
    for (int sample = threadIdx.x; sample < split.samples(); sample += blockDim.x) {
        level.samples[split.first_sample() + sample] =
            level.from.keys[split.begin + split.sample_rank(sample)];
    }
    for (int tile = threadIdx.x; tile < split.tiles; tile += blockDim.x) {
        level.split_of_tile[split.first_tile + tile] = static_cast<int>(blockIdx.x);
    }
}

struct Pieces {
    int64_t count;
    const Piece *pieces;
};

// Moves the left pieces from one side to the other, and gives their buckets.
template <class Key>
Pieces split_pieces(Call &call, const Piece *pieces, const LeftLists &left, Elements<Key> from,
                    Elements<Key> to, uint8_t *bucket_of) {
    const Kernel sample(call, take_samples<Key>, LS_BLOCK);
    const Kernel count(call, count_buckets<Key>, LS_BLOCK);
    const Kernel move(call, move_to_buckets<Key>, LS_BLOCK, Staging<Key>::bytes_per_thread);
    // The samples of a piece must not need splitting themselves.
    const int sortable = fit_blocks<LoadPiece<Key>, StorePiece<Key>>(call).threads * LS_SORT_ROW;
    const int most_bits = 31 - __builtin_clz(lesser(sortable / LS_SPLIT_SAMPLES, most_buckets));

    Level<Key> level = {from, to, move.threads * split_items, call.scratch<Split>(left.count)};
    auto *sample_pieces = call.scratch<Piece>(left.count);
    auto *on_device = call.zeros<LevelSizes>(1);
    map(call, left.count,
        PlanSplit{pieces, left.lists, most_bits, level.tile_size, on_device, level.splits,
                  sample_pieces});
    const LevelSizes sizes = call.read(on_device);
    if (sizes.is_too_long) {
        call.fail("out of memory: a sort takes at most %u elements in a list", UINT32_MAX);
    }
    const auto buckets = static_cast<int64_t>(sizes.buckets);
    const auto tiles = static_cast<int64_t>(sizes.tiles);
    const auto counts = static_cast<int64_t>(sizes.counts);
    level.buckets = call.scratch<Piece>(buckets);
    if (!call.ok()) {
        return {};
    }

    Temporaries temporaries(call);
    level.split_of_tile = temporaries.take<int>(tiles);
    level.samples = temporaries.take<Key>(buckets * LS_SPLIT_SAMPLES);
    level.sample_order = temporaries.take<uint32_t>(buckets * LS_SPLIT_SAMPLES);
    level.bucket_of = bucket_of;
    level.counts = temporaries.take<int64_t>(counts + 1);
    sample.launch(call, left.count, level);
    sort_pieces<Key>(call, left.count, sample_pieces, {level.samples, nullptr},
                     {nullptr, level.sample_order});
    count.launch(call, tiles, level);
    scan_in_place(call, level.counts, counts);
    move.launch(call, tiles, level);
    return {buckets, level.buckets};
}

template <class Key>
void sample_sort(Call &call, int64_t lists, const int64_t *first, int64_t total,
                 Elements<Key> result, bool has_tags) {
    if (!call.ok() || lists <= 0 || total <= 0) {
        return;
    }
    Temporaries temporaries(call);
    auto *whole = temporaries.take<Piece>(lists);
    map(call, lists, ListsToPieces{first, whole});
    Pieces pieces = {lists, whole};
    Elements<Key> from = {result.keys, has_tags ? result.tags : nullptr}, spare = {};
    uint8_t *bucket_of = nullptr;
    for (;;) {
        const LeftLists left = sort_pieces(call, pieces.count, pieces.pieces, from, result);
        if (left.count == 0) {
            return;
        }
        if (spare.keys == nullptr) {
            spare = {temporaries.take<Key>(total),
                     result.tags != nullptr ? temporaries.take<uint32_t>(total) : nullptr};
            bucket_of = temporaries.take<uint8_t>(total);
        }
        const Elements<Key> to = from.keys == result.keys ? spare : result;
        pieces = split_pieces(call, pieces.pieces, left, from, to, bucket_of);
        from = to;
    }
}

// As count_buckets, for one split whose buckets are given.
__global__ void __launch_bounds__(LS_BLOCK)
    count_given(const Split split, int tile_size, const uint8_t *bucket_of, Split *splits,
                int *split_of_tile, int64_t *of_tiles) {
    __shared__ int counts[most_buckets];
    for (int bucket = threadIdx.x; bucket < most_buckets; bucket += blockDim.x) {
        counts[bucket] = 0;
    }
    if (threadIdx.x == 0) {
        split_of_tile[blockIdx.x] = 0;
    }
    if (threadIdx.x == 0 && blockIdx.x == 0) {
        *splits = split;
    }
    __syncthreads();
    const int64_t first = int64_t{blockIdx.x} * tile_size;
    const auto count = static_cast<int>(lesser<int64_t>(split.length - first, tile_size));
    const int in_words = count - count % sizeof(uint4);
    for (int at = threadIdx.x * sizeof(uint4); at < in_words; at += blockDim.x * sizeof(uint4)) {
        const uint4 words = *reinterpret_cast<const uint4 *>(bucket_of + first + at);
        for (const unsigned word : {words.x, words.y, words.z, words.w}) {
#pragma unroll
            for (int shift = 0; shift < 32; shift += 8) {
                atomicAdd(&counts[word >> shift & UINT8_MAX], 1);
            }
        }
    }
    if (const int at = in_words + threadIdx.x; at < count) {
        atomicAdd(&counts[bucket_of[first + at]], 1);
    }
    __syncthreads();
    for (int bucket = threadIdx.x; bucket < most_buckets; bucket += blockDim.x) {
        of_tiles[split.count_at(bucket, blockIdx.x)] = counts[bucket];
    }
}

template <class Word>
const Piece *group_words(Call &call, int64_t n, uint8_t *keys, void *values, void *grouped) {
    const Kernel count(call, count_given, LS_BLOCK);
    const Kernel move(call, move_to_buckets<Word>, LS_BLOCK, Staging<Word>::bytes_per_thread);
    Level<Word> level = {{static_cast<Word *>(values)}, {static_cast<Word *>(grouped)}};
    level.buckets = call.scratch<Piece>(most_buckets);
    if (!call.ok()) {
        return nullptr;
    }
    level.tile_size = move.threads * split_items;
    const Split split = {0, static_cast<uint32_t>(n), 8,
                         static_cast<int>(divide_up(n, level.tile_size))};
    const int64_t counts = int64_t{split.tiles} * most_buckets;
    Temporaries temporaries(call);
    level.splits = temporaries.take<Split>(1);
    level.split_of_tile = temporaries.take<int>(split.tiles);
    level.bucket_of = keys;
    level.counts = temporaries.take<int64_t>(counts + 1);
    count.launch(call, split.tiles, split, level.tile_size, keys, level.splits, level.split_of_tile,
                 level.counts);
    scan_in_place(call, level.counts, counts);
    move.launch(call, split.tiles, level);
    return level.buckets;
}

} // namespace

const Piece *group_by_key(Call &call, int64_t n, uint8_t *keys, void *values, size_t size,
                          void *grouped) {
    return size == sizeof(uint32_t) ? group_words<uint32_t>(call, n, keys, values, grouped)
                                    : group_words<uint64_t>(call, n, keys, values, grouped);
}

void sort_keys(Call &call, int64_t lists, const int64_t *first, int64_t total, uint32_t *keys,
               Tags tags) {
    sample_sort<uint32_t>(call, lists, first, total, {keys, tags.words}, tags.are_given);
}

void sort_keys(Call &call, int64_t lists, const int64_t *first, int64_t total, uint64_t *keys,
               Tags tags) {
    sample_sort<uint64_t>(call, lists, first, total, {keys, tags.words}, tags.are_given);
}

} // namespace ls::on_cuda
