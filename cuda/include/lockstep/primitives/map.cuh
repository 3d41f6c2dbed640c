// map on CUDA. Each warp takes a few rows of neighbouring items, and holds their stores.
#ifndef LOCKSTEP_PRIMITIVES_MAP_CUH
#define LOCKSTEP_PRIMITIVES_MAP_CUH

#include "lockstep/primitives/bytes.cuh"
#include "lockstep/primitives/updating.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Wide stores that wait for no load are as quick one at a time.
template <class F, class Stores = HeldBy<F, int64_t>>
constexpr int map_rows = Stores::holding.bytes == 1 && loads_bytes<F> ? byte_rows
                         : Stores::holding.bytes == 1 && Stores::holding.loads &&input_bytes<F> > 8
                             ? wide_byte_rows
                         : Stores::holding.loads || Stores::holding.updates ||
                                 Stores::holding.bytes < 8
                             ? items_to_hold<Stores>(map_bytes, map_least_rows, map_most_rows)
                             : 1;
template <class F> inline constexpr int map_rows<F, void> = 1;

template <class F> __global__ void __launch_bounds__(LS_BLOCK) map_kernel(int64_t n, const F f) {
    take_turn();
    const int64_t stride = int64_t{gridDim.x} * blockDim.x;
#pragma unroll 1
    for (int64_t k = int64_t{blockIdx.x} * blockDim.x + threadIdx.x; k < n; k += stride) {
        f(k);
    }
}

// Stores each lane's eight bytes, which follow those of the lane below, as aligned words.
__device__ __forceinline__ void store_words(uint8_t *to, uint64_t word) {
    const unsigned late = reinterpret_cast<uintptr_t>(to) % sizeof word;
    if (late == 0) {
        *reinterpret_cast<uint64_t *>(to) = word;
        return;
    }
    const uint64_t below = __shfl_up_sync(all_lanes, word, 1);
    const uint64_t first = __shfl_sync(all_lanes, word, 0);
    const uint64_t last = __shfl_sync(all_lanes, word, LS_WARP - 1);
    const unsigned lane = lane_index();
    if (lane > 0) {
        *reinterpret_cast<uint64_t *>(to - late) = word << 8 * late | below >> (64 - 8 * late);
    }
    // That leaves the start of the first word and the end of the last.
    if (lane < sizeof word) {
        const bool starts = lane + late < sizeof word;
        uint8_t *row = to - lane * sizeof word;
        row[lane + (starts ? 0 : (LS_WARP - 1) * sizeof word)] =
            (starts ? first : last) >> 8 * lane;
    }
}

// Where an item stores one byte, each lane takes eight neighbours, whose bytes most often make a
// word.
template <int rows, class F>
__device__ __forceinline__ void map_bytes_from(int64_t first, const F &f) {
    constexpr int group = sizeof(uint64_t);
    const int64_t mine = first + lane_index() * group;
    uint8_t *origins[rows]; // where item 0 would store, if all stores were in step with this one
    uint64_t words[rows / group] = {};
    unsigned due = 0;
#pragma unroll
    for (int i = 0; i < rows; i++) {
        // With `|` the compiler sees which neighbours share a byte of a bit mask.
        const int64_t k = (mine + i / group * group * LS_WARP) | i % group;
        f.ls_hold(k).each([&](const auto &part) {
            origins[i] = reinterpret_cast<uint8_t *>(part.array) + (part.i - k);
            if (part.is_due) {
                words[i / group] |= uint64_t{static_cast<uint8_t>(part.value)} << i % group * 8;
                due |= 1U << i;
            }
        });
    }
    bool in_step = due == UINT32_MAX >> (32 - rows);
#pragma unroll
    for (int i = 1; i < rows; i++) {
        in_step = in_step && origins[i] == origins[0];
    }
    const auto origin = reinterpret_cast<uintptr_t>(in_step ? origins[0] : nullptr);
    if (__all_sync(all_lanes, (origin == uniform(origin)) & in_step)) {
#pragma unroll
        for (int i = 0; i < rows; i += group) {
            store_words(origins[0] + mine + i * LS_WARP, words[i / group]);
        }
        return;
    }
#pragma unroll
    for (int i = 0; i < rows; i++) {
        if ((due >> i & 1) != 0) {
            origins[i][mine + i / group * group * LS_WARP + i % group] =
                static_cast<uint8_t>(words[i / group] >> i % group * 8);
        }
    }
}

template <class F> __global__ void __launch_bounds__(LS_BLOCK) map_holding(int64_t n, const F f) {
    take_turn();
    using Stores = HeldBy<F, int64_t>;
    constexpr int rows = map_rows<F>, per_warp = rows * LS_WARP;
    open_updates<Stores>();
    const unsigned warps = gridDim.x * warps_in_block();
    const int64_t batches = static_cast<uint64_t>(n) / per_warp;
    int64_t batch = uniform(blockIdx.x * warps_in_block() + warp_index());
#pragma unroll 1
    for (; batch < batches; batch += warps) {
        if constexpr (Stores::holding.bytes == 1) {
            const auto map_rows_of = [&](const F &g) { map_bytes_from<rows>(batch * per_warp, g); };
            if (!with_aligned_bytes(f, map_rows_of)) {
                map_rows_of(f);
            }
        } else {
            const int64_t k = batch * per_warp + lane_index();
            Stores stores[rows];
#pragma unroll
            for (int i = 0; i < rows; i++) {
                stores[i] = f.ls_hold(k + i * LS_WARP);
            }
#pragma unroll
            for (int i = 0; i < rows; i++) {
                make_in_block(stores[i]);
            }
        }
    }
    // Only the warp that stopped at the end has anything left.
#pragma unroll 1
    for (int64_t k = batch * per_warp + lane_index(); k < n; k += LS_WARP) {
        make_in_block(f.ls_hold(k));
    }
    close_updates<Stores>();
}

} // namespace detail

template <class F> void map(Call &call, int64_t n, const F &f) {
    using namespace detail;
    if (!call.ok() || n <= 0) {
        return;
    }
    using Stores = HeldBy<F, int64_t>;
    if constexpr (map_rows<F> == 1) {
        const Kernel kernel(call, map_kernel<F>, LS_BLOCK);
        kernel.launch_early(call, kernel.striding_blocks(divide_up(n, kernel.threads)), n, f);
    } else {
        const auto kernel = with_grid_for<Stores>(Kernel(call, map_holding<F>, LS_BLOCK));
        kernel.launch_early(
            call, kernel.striding_blocks(divide_up(n, kernel.threads * map_rows<F>)), n, f);
    }
}

} // namespace LS_BACK_END
} // namespace ls

#endif
