// A bitonic network that sorts 32-bit words in registers. Each thread of a team holds a row of
// them.
//
// Every comparator puts the lesser word first, so one whose later thread is missing does nothing,
// and a team may have any size, chosen at run time. CUB's merge sorts need a power of two, and
// a kernel for each. docs/speed.md compares them.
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
    // The row of the thread whose number differs by `flip`, if there is one.
    __device__ __forceinline__ Words partners_row(const Words &words, int flip) const {
        return row_of_lane(words, lane_index() - me + lesser(me ^ flip, size - 1));
    }
    template <class T> __device__ __forceinline__ Neighbours<T> neighbours(T first, T last) const {
        return {cub::ShuffleUp<LS_WARP>(last, 1, 0, all_lanes),
                cub::ShuffleDown<LS_WARP>(first, 1, LS_WARP - 1, all_lanes)};
    }
};

// A whole block.
struct BlockTeam {
    int me, size, largest;

    // The start of the block's shared memory has room for a row of words from each thread.
    __device__ __forceinline__ static uint4 *exchange() {
        return shared_memory<uint4>();
    }
    __device__ __forceinline__ void sync() const {
        __syncthreads();
    }
    __device__ __forceinline__ bool any(bool vote) const {
        return uniform(__syncthreads_or(vote)) != 0;
    }
    __device__ __forceinline__ unsigned greatest(unsigned value) const {
        auto *of_warps = reinterpret_cast<unsigned *>(exchange());
        of_warps[warp_index()] = greatest_in_warp(value);
        sync();
        value = greatest_in_warp(of_warps[lesser(lane_index(), warps_in_block() - 1)]);
        sync();
        return value;
    }
    __device__ __forceinline__ Words partners_row(const Words &words, int flip) const {
        if (flip < LS_WARP) {
            return row_of_lane(words, me ^ flip);
        }
#pragma unroll
        for (int i = 0; i < LS_SORT_ROW; i += 4) {
            exchange()[i / 4 * size + me] = {words.at[i], words.at[i + 1], words.at[i + 2],
                                             words.at[i + 3]};
        }
        sync();
        Words theirs;
#pragma unroll
        for (int i = 0; i < LS_SORT_ROW; i += 4) {
            const uint4 four = exchange()[i / 4 * size + lesser(me ^ flip, size - 1)];
            theirs.at[i] = four.x, theirs.at[i + 1] = four.y;
            theirs.at[i + 2] = four.z, theirs.at[i + 3] = four.w;
        }
        sync();
        return theirs;
    }
    // A barrier must come before the next use of `exchange`.
    template <class T> __device__ __forceinline__ Neighbours<T> neighbours(T first, T last) const {
        T *firsts = reinterpret_cast<T *>(exchange()), *lasts = firsts + size;
        firsts[me] = first;
        lasts[me] = last;
        sync();
        return {lasts[greater(me - 1, 0)], firsts[lesser(me + 1, size - 1)]};
    }
};

template <class Word> __device__ __forceinline__ void order_words(Word &earlier, Word &later) {
    const Word least = min(earlier, later);
    later = max(earlier, later);
    earlier = least;
}

// Batcher's odd-even merge, of every `stride`th of m and of n sorted words.
template <int m, int n, int stride, class Word>
__device__ __forceinline__ void merge_odd_even(const Word *a, const Word *b, Word *merged) {
    if constexpr (m * n <= 1) {
#pragma unroll
        for (int i = 0; i < m + n; i++) {
            merged[i] = i < m ? a[i * stride] : b[(i - m) * stride];
        }
        if constexpr (m * n == 1) {
            order_words(merged[0], merged[1]);
        }
    } else {
        constexpr int evens = (m + 1) / 2 + (n + 1) / 2, odds = m / 2 + n / 2;
        Word even[evens], odd[odds];
        merge_odd_even<(m + 1) / 2, (n + 1) / 2, 2 * stride>(a, b, even);
        merge_odd_even<m / 2, n / 2, 2 * stride>(a + stride, b + stride, odd);
#pragma unroll
        for (int i = 0; i < m + n; i++) {
            merged[i] = i % 2 == 1 && i / 2 < odds ? odd[i / 2] : even[(i + 1) / 2];
        }
#pragma unroll
        for (int i = 0; i < odds && i + 1 < evens; i++) {
            order_words(merged[2 * i + 1], merged[2 * i + 2]);
        }
    }
}

// Merges m sorted words with the n that follow.
template <int m, int n, class Word>
__device__ __forceinline__ void merge_in_registers(Word *words) {
    Word merged[m + n];
    merge_odd_even<m, n, 1>(words, words + m, merged);
#pragma unroll
    for (int i = 0; i < m + n; i++) {
        words[i] = merged[i];
    }
}

template <int count, class Word> __device__ __forceinline__ void sort_in_registers(Word *words) {
    if constexpr (count > 1) {
        sort_in_registers<count / 2>(words);
        sort_in_registers<count / 2>(words + count / 2);
        merge_in_registers<count / 2, count / 2>(words);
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

// Kept as a multiplication, which leaves the unit that compares free to do so.
__device__ __forceinline__ uint32_t multiply_add(uint32_t word, int factor, int addend) {
    asm("mad.lo.s32 %0, %0, %1, %2;" : "+r"(word) : "r"(factor), "r"(addend));
    return word;
}

// `mask` has all bits or none.
__device__ __forceinline__ void invert_if(int mask, Words &words) {
#pragma unroll
    for (int i = 0; i < LS_SORT_ROW; i++) {
        words.at[i] = multiply_add(words.at[i], mask | 1, mask);
    }
}

// A thread's half of the comparators between two rows; a mirrored row is met back to front. The
// later thread holds its words inverted, so that both keep the lesser of two.
template <bool mirrored, class Team>
__device__ __forceinline__ void meet(const Team &team, Words &words, int &inverted, int flip) {
    const int partner = team.me ^ flip, is_later = (partner - team.me) >> 31;
    invert_if(inverted ^ is_later, words);
    inverted = is_later;
    const Words theirs = team.partners_row(words, flip);
    const int factor = (partner - team.size) >> 31; // 0 makes a missing word the greatest
#pragma unroll
    for (int i = 0; i < LS_SORT_ROW; i++) {
        const uint32_t other = theirs.at[mirrored ? LS_SORT_ROW - 1 - i : i];
        words.at[i] = min(words.at[i], multiply_add(other, factor, -1));
    }
}

// Afterwards the rows ascend, one after another.
template <class Team> __device__ __forceinline__ void sort_words(const Team &team, Words &words) {
    sort_in_registers<LS_SORT_ROW>(words.at);
#pragma unroll 1
    for (int run = 1; run < team.largest; run *= 2) {
        int inverted = 0;
        meet<true>(team, words, inverted, 2 * run - 1);
#pragma unroll 1
        for (unsigned distance = run / 2; distance > 0; distance /= 2) {
            meet<false>(team, words, inverted, distance);
        }
        invert_if(inverted, words);
        sort_bitonic_row<LS_SORT_ROW / 2>(words);
    }
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
