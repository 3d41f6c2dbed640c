// An associative fold for each of a few keys, on CUDA, in one pass and in order. A warp folds its
// span of the items into a table, and the tables are joined: first within a block, then by key.
#ifndef LOCKSTEP_PRIMITIVES_FOLD_KEYS_CUH
#define LOCKSTEP_PRIMITIVES_FOLD_KEYS_CUH

#include "lockstep/primitives/count_keys.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// The fold of the items of each key that has any.
template <class F> struct KeyTable {
    using Value = typename F::Value;
    Value values[few_keys];
    bool has[few_keys];

    __device__ __forceinline__ void add(int key, const Value &later) {
        values[key] = has[key] ? F::join(values[key], later) : later;
        has[key] = true;
    }
    __device__ __forceinline__ void add(int key, const KeyTable &later) {
        if (later.has[key]) {
            add(key, later.values[key]);
        }
    }
};

template <class F>
__device__ __forceinline__ void fold_row(KeyTable<F> &table, unsigned key, typename F::Value value,
                                         bool counts, int window) {
    const unsigned sharers = lanes_with(key, counts, window) & (counts ? all_lanes : 0);
    value = join_lanes(sharers & ((1U << lane_index()) - 1), value, F::join);
    if (sharers >> lane_index() == 1) {
        table.add(key, value);
    }
    __syncwarp();
}

template <class F>
__global__ void __launch_bounds__(LS_BLOCK)
    fold_spans(int64_t n, int64_t span, const F f, KeyTable<F> *of_block) {
    KeyTable<F> *tables = shared_memory<KeyTable<F>>(), &table = tables[warp_index()];
    for (int key = lane_index(); key < few_keys; key += LS_WARP) {
        table.values[key] = {};
        table.has[key] = false;
    }
    __syncwarp();
    int64_t first = uniform(blockIdx.x * warps_in_block() + warp_index()) * span;
    const int64_t end = lesser(first + span, n);
#pragma unroll 1
    for (; first + folded_rows * LS_WARP <= end; first += folded_rows * LS_WARP) {
        unsigned keys[folded_rows], bits = 0;
        typename F::Value values[folded_rows];
#pragma unroll
        for (int i = 0; i < folded_rows; i++) {
            bits |= keys[i] = f.key(first + lane_index() + i * LS_WARP);
            values[i] = f.value(first + lane_index() + i * LS_WARP);
        }
        const int window = static_cast<int>(bits_in_warp(bits)) + 1;
#pragma unroll
        for (int i = 0; i < folded_rows; i++) {
            fold_row(table, keys[i], values[i], true, window);
        }
    }
#pragma unroll 1
    for (; first < end; first += LS_WARP) {
        const int64_t k = lesser(first + lane_index(), end - 1);
        fold_row(table, f.key(k), f.value(k), first + lane_index() < end, few_keys);
    }
    __syncthreads();
    for (int key = threadIdx.x; key < few_keys; key += blockDim.x) {
#pragma unroll 1
        for (int warp = 1; warp < warps_in_block(); warp++) {
            tables->add(key, tables[warp]);
        }
        of_block[blockIdx.x].values[key] = tables->values[key];
        of_block[blockIdx.x].has[key] = tables->has[key];
    }
}

// A warp for each key, and some consecutive tables for each lane.
template <class F>
__global__ void __launch_bounds__(LS_WARP)
    join_tables(const KeyTable<F> *tables, int count, const F f) {
    const int key = static_cast<int>(blockIdx.x), lane = lane_index();
    const int each = (count + LS_WARP - 1) / LS_WARP;
    typename F::Value value{};
    bool has = false;
#pragma unroll chain_loads
    for (int i = lane * each; i < lesser(lane * each + each, count); i++) {
        const typename F::Value its = tables[i].values[key];
        value = !tables[i].has[key] ? value : has ? F::join(value, its) : its;
        has |= tables[i].has[key];
    }
    const unsigned holders = __ballot_sync(all_lanes, has);
    value = join_lanes(has ? holders & ((1U << lane) - 1) : 0, value, F::join);
    if (holders >> lane == 1) {
        f(key, value);
    }
}

// F has a `Value` and its `join(earlier, later)`, and for each of n > 0 items a pure `value(k)` and
// a `key(k)` below few_keys. Calls f(key, the fold of its values) for each key that has any.
template <class F> void fold_keys(Call &call, int64_t n, const F &f) {
    const Kernel fold(call, fold_spans<F>, LS_BLOCK, sizeof(KeyTable<F>) / LS_WARP);
    const Kernel join(call, join_tables<F>, LS_WARP);
    if (!call.ok()) {
        return;
    }
    constexpr int step = folded_rows * LS_WARP;
    const int64_t span = divide_up(n, int64_t{fold.resident} * fold.warps() * step) * step;
    const auto blocks = static_cast<int>(divide_up(n, span * fold.warps()));
    Temporaries temporaries(call);
    auto *tables = temporaries.take<KeyTable<F>>(blocks);
    fold.launch(call, blocks, n, span, f, tables);
    join.launch(call, few_keys, tables, blocks, f);
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
