// A bitonic network that sorts 32-bit words in registers. Each thread of a team holds a row of
// them.
//
// Every comparator puts the lesser word first, so one whose later thread is missing does nothing,
// and a team may have any size. A comparator is two instructions, with no branch and no memory,
// which is why this is quicker than CUB's warp merge sort and block radix sort.
#ifndef LOCKSTEP_PRIMITIVES_SORT_NETWORK_CUH
#define LOCKSTEP_PRIMITIVES_SORT_NETWORK_CUH

#include "lockstep/primitives/warp.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

template <class T> struct alignas(16) Row { T at[LS_SORT_ROW]; };

using Words = Row<uint32_t>;

// What the threads on either side hold at the ends of a thread's row.
template <class T> struct Neighbours { T before, after; };

// A thread's half of the comparators between two rows. A mirrored row is met back to front.
template <bool mirrored>
__device__ __forceinline__ void keep_half(Words &mine, const Words &theirs, int me, int partner,
                                          int size) {
    const int is_earlier = me < partner && partner < size, is_later = partner < me;
#pragma unroll
    for (int i = 0; i < LS_SORT_ROW; i++) {
        // Written as a choice between the two, this would take a copy as well.
        asm("{ .reg .pred p, q; setp.ne.s32 p, %2, 0; setp.ne.s32 q, %3, 0;"
            "@p min.u32 %0, %0, %1; @q max.u32 %0, %0, %1; }"
            : "+r"(mine.at[i])
            : "r"(theirs.at[mirrored ? LS_SORT_ROW - 1 - i : i]), "r"(is_earlier), "r"(is_later));
    }
}

__device__ __forceinline__ Words row_of_lane(const Words &mine, int lane) {
    Words theirs;
#pragma unroll
    for (int i = 0; i < LS_SORT_ROW; i++) {
        theirs.at[i] = __shfl_sync(all_lanes, mine.at[i], lane);
    }
    return theirs;
}

// Consecutive lanes. The teams of a warp keep in step, so they vote together.
struct LaneTeam {
    int me, size;
    int largest; // of the warp's teams

    __device__ __forceinline__ void sync() const {
        __syncwarp();
    }
    __device__ __forceinline__ bool any(bool vote) const {
        return __any_sync(all_lanes, vote);
    }
    __device__ __forceinline__ unsigned greatest(unsigned value) const {
        return greatest_in_warp(value);
    }
    template <bool mirrored> __device__ __forceinline__ void meet(Words &words, int flip) const {
        const int partner = me ^ flip, lane = lane_index() - me + lesser(partner, size - 1);
        keep_half<mirrored>(words, row_of_lane(words, lane), me, partner, size);
    }
    template <class T> __device__ __forceinline__ Neighbours<T> neighbours(T first, T last) const {
        return {cub::ShuffleUp<LS_WARP>(last, 1, 0, all_lanes),
                cub::ShuffleDown<LS_WARP>(first, 1, LS_WARP - 1, all_lanes)};
    }
};

// A whole block.
struct BlockTeam {
    int me, size, largest;
    uint4 *exchange; // shared memory for a row of words from each thread

    __device__ __forceinline__ void sync() const {
        __syncthreads();
    }
    __device__ __forceinline__ bool any(bool vote) const {
        return __syncthreads_or(vote) != 0;
    }
    __device__ __forceinline__ unsigned greatest(unsigned value) const {
        auto *of_warps = reinterpret_cast<unsigned *>(exchange);
        of_warps[warp_index()] = greatest_in_warp(value);
        sync();
        value = greatest_in_warp(of_warps[lesser(lane_index(), warps_in_block() - 1)]);
        sync();
        return value;
    }
    template <bool mirrored> __device__ __forceinline__ void meet(Words &words, int flip) const {
        const int partner = me ^ flip;
        Words theirs;
        if (flip < LS_WARP) {
            theirs = row_of_lane(words, partner);
        } else {
#pragma unroll
            for (int i = 0; i < LS_SORT_ROW; i += 4) {
                exchange[i / 4 * size + me] = {words.at[i], words.at[i + 1], words.at[i + 2],
                                               words.at[i + 3]};
            }
            sync();
#pragma unroll
            for (int i = 0; i < LS_SORT_ROW; i += 4) {
                const uint4 four = exchange[i / 4 * size + lesser(partner, size - 1)];
                theirs.at[i] = four.x, theirs.at[i + 1] = four.y;
                theirs.at[i + 2] = four.z, theirs.at[i + 3] = four.w;
            }
            sync();
        }
        keep_half<mirrored>(words, theirs, me, partner, size);
    }
    // A barrier must come before the next use of `exchange`.
    template <class T> __device__ __forceinline__ Neighbours<T> neighbours(T first, T last) const {
        T *firsts = reinterpret_cast<T *>(exchange), *lasts = firsts + size;
        firsts[me] = first;
        lasts[me] = last;
        sync();
        return {lasts[greater(me - 1, 0)], firsts[lesser(me + 1, size - 1)]};
    }
};

__device__ __forceinline__ void order_words(uint32_t &earlier, uint32_t &later) {
    const uint32_t least = min(earlier, later);
    later = max(earlier, later);
    earlier = least;
}

// Batcher's odd-even merge of two sorted halves, over every `stride`th word.
template <int first, int count, int stride = 1>
__device__ __forceinline__ void merge_in_row(Words &words) {
    if constexpr (2 * stride < count) {
        merge_in_row<first, count, 2 * stride>(words);
        merge_in_row<first + stride, count, 2 * stride>(words);
#pragma unroll
        for (int i = first + stride; i + stride < first + count; i += 2 * stride) {
            order_words(words.at[i], words.at[i + stride]);
        }
    } else {
        order_words(words.at[first], words.at[first + stride]);
    }
}

template <int first, int count> __device__ __forceinline__ void sort_in_row(Words &words) {
    if constexpr (count > 1) {
        sort_in_row<first, count / 2>(words);
        sort_in_row<first + count / 2, count / 2>(words);
        merge_in_row<first, count>(words);
    }
}

template <int distance> __device__ __forceinline__ void sort_bitonic_row(Words &words) {
    if constexpr (distance > 0) {
#pragma unroll
        for (int pair = 0; pair < LS_SORT_ROW / 2; pair++) {
            const int i = pair + pair / distance * distance;
            order_words(words.at[i], words.at[i + distance]);
        }
        sort_bitonic_row<distance / 2>(words);
    }
}

// Afterwards the rows ascend, one after another.
template <class Team> __device__ __forceinline__ void sort_words(const Team &team, Words &words) {
    sort_in_row<0, LS_SORT_ROW>(words);
#pragma unroll 1
    for (int run = 1; run < team.largest; run *= 2) {
        team.template meet<true>(words, 2 * run - 1);
#pragma unroll 1
        for (int distance = run / 2; distance > 0; distance /= 2) {
            team.template meet<false>(words, distance);
        }
        sort_bitonic_row<LS_SORT_ROW / 2>(words);
    }
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
