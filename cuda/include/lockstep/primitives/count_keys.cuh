// How a warp counts or folds its span of some items by their keys, on CUDA.
#ifndef LOCKSTEP_PRIMITIVES_COUNT_KEYS_CUH
#define LOCKSTEP_PRIMITIVES_COUNT_KEYS_CUH

#include "lockstep/primitives/warp.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

constexpr int few_keys = 1 << few_key_bits;
constexpr int counting_blocks = blocks_to_fill(LS_LISTS_BLOCK) * 3 / 4;

// The items of this warp.
struct KeySpan {
    int64_t number, first;
    int count;

    __device__ KeySpan(int64_t items, int span_bits)
        : number(uniform(blockIdx.x * warps_in_block() + warp_index())), first(number << span_bits),
          count(static_cast<int>(
              lesser<int64_t>(greater<int64_t>(items - first, 0), 1 << span_bits))) {}
};

// Of `lanes`, those whose slots have the same low bits as this lane's.
template <int bits> __device__ __forceinline__ unsigned agreeing(unsigned lanes, unsigned slot) {
#pragma unroll
    for (int bit = 0; bit < bits; bit++) {
        // Written in C++, this takes twice the instructions.
        asm volatile("{ .reg .pred set; .reg .b32 votes;\n"
                     "and.b32 votes, %1, %2; setp.ne.u32 set, votes, 0;\n"
                     "vote.sync.ballot.b32 votes, set, 0xffffffff;\n"
                     "@!set not.b32 votes, votes; and.b32 %0, %0, votes; }"
                     : "+r"(lanes)
                     : "r"(slot), "r"(1U << bit));
    }
    return lanes;
}

// The lanes that count, and have this lane's slot, which is below `slots`. The hardware's match
// takes longer the more values there are, so it serves only where there are many bits.
__device__ __forceinline__ unsigned lanes_with(unsigned slot, bool counts, int slots) {
    const unsigned counting = __ballot_sync(all_lanes, counts);
    return slots <= 4          ? agreeing<2>(counting, slot)
           : slots <= 16       ? agreeing<4>(counting, slot)
           : slots <= few_keys ? agreeing<few_key_bits>(counting, slot)
                               : __match_any_sync(all_lanes, slot) & counting;
}

// For a whole warp: joins the values of the `earlier` lanes with its key, and then its own. In each
// round a lane doubles how many of them it has.
template <class Value, class Join>
__device__ __forceinline__ Value join_lanes(unsigned earlier, Value value, const Join &join) {
#pragma unroll 1
    for (int next = 31 - __clz(earlier); __any_sync(all_lanes, next >= 0);) {
        const int from = next >= 0 ? next : lane_index();
        const Value theirs = cub::ShuffleIndex<LS_WARP>(value, from, all_lanes);
        value = next >= 0 ? join(theirs, value) : value;
        next = __shfl_sync(all_lanes, next, from);
    }
    return value;
}

// For a whole warp, and rows whose items add 0 or 1: replaces each `ones` by what the span's
// earlier items have added to its slot. A slot of -1 is none, and `cell` gives a slot's counter.
template <int rows, class Cell>
__device__ __forceinline__ void count_rows(const int (&slots)[rows], unsigned (&ones)[rows],
                                           int window, const Cell &cell) {
    const int lane = lane_index();
    unsigned sharers[rows], earlier[rows];
#pragma unroll
    for (int i = 0; i < rows; i++) {
        sharers[i] = lanes_with(slots[i], slots[i] >= 0, window);
        const unsigned adding = sharers[i] & __ballot_sync(all_lanes, ones[i] != 0);
        const unsigned before = __popc(adding & ((1U << lane) - 1));
        earlier[i] = 0;
        if (slots[i] >= 0 && sharers[i] >> lane == 1) {
            earlier[i] = atomicAdd(cell(slots[i]), before + ones[i]);
        }
        ones[i] = before;
        __syncwarp();
    }
#pragma unroll
    for (int i = 0; i < rows; i++) {
        ones[i] += __shfl_sync(all_lanes, earlier[i], 31 - __clz(sharers[i] | 1));
    }
}

// A key's count in shared memory, and for a moment the lanes that have that key.
struct alignas(8) KeyCell {
    unsigned count, lanes;
};

// The same for such cells. Lanes find each other there sooner than by voting on several bits.
template <int rows>
__device__ __forceinline__ void count_rows_in(KeyCell *cells, const int (&slots)[rows],
                                              unsigned (&ones)[rows]) {
    const int lane = lane_index();
#pragma unroll
    for (int i = 0; i < rows; i++) {
        KeyCell &cell = cells[greater(slots[i], 0)];
        const bool adds = slots[i] >= 0 && ones[i] != 0;
        if (adds) {
            atomicOr(&cell.lanes, 1U << lane);
        }
        __syncwarp();
        const KeyCell found = cell;
        __syncwarp();
        ones[i] = found.count + __popc(found.lanes & ((1U << lane) - 1));
        if (adds && found.lanes >> lane == 1) {
            cell = {ones[i] + 1, 0};
        }
        __syncwarp();
    }
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
