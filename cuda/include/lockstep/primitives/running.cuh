// Running sums within lists, for an expand whose functor has amounts. A warp takes the elements in
// rows, in order, so the sums never go through memory.
#ifndef LOCKSTEP_PRIMITIVES_RUNNING_CUH
#define LOCKSTEP_PRIMITIVES_RUNNING_CUH

#include "lockstep/primitives/queue.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

struct Running {
    uint64_t carry; // of the list that the last row ended in

    // For a whole warp: the sum before each element of the next row. `reach` is how many of its own
    // list come before it; any number above the lane's will do where the list began earlier.
    __device__ __forceinline__ int64_t advance(bool amount, int reach) {
        const int lane = lane_index();
        const unsigned below = __ballot_sync(all_lanes, amount) & ((1U << lane) - 1);
        return carry_on(static_cast<unsigned>(__popc(below >> greater(lane - reach, 0))), amount,
                        reach);
    }
    __device__ __forceinline__ int64_t advance(int64_t amount, int reach) {
        const int lane = lane_index();
        uint64_t through = amount;
#pragma unroll
        for (int distance = 1; distance < LS_WARP; distance *= 2) {
            const uint64_t earlier = __shfl_up_sync(all_lanes, through, distance);
            through += distance <= lesser(lane, reach) ? earlier : 0;
        }
        return carry_on(through - amount, amount, reach);
    }

  private:
    __device__ __forceinline__ int64_t carry_on(uint64_t in_row, uint64_t amount, int reach) {
        const uint64_t before = in_row + (reach > lane_index() ? carry : 0);
        carry = __shfl_sync(all_lanes, before + amount, LS_WARP - 1);
        return static_cast<int64_t>(before);
    }
};

template <class F, bool = has_amounts<F>> constexpr bool counts_by_ones = false;
template <class F>
inline constexpr bool counts_by_ones<F, true> = std::is_same_v<AmountOf<F>, bool>;

// The amounts of a list that is no longer than a word, as its bits.
template <class F>
__device__ __forceinline__ unsigned marks_of(const F &f, const typename F::State &state,
                                             unsigned length) {
    unsigned marks = 0;
#pragma unroll 1
    for (unsigned rank = 0; rank < length; rank += short_loads) {
        bool amounts[short_loads];
#pragma unroll
        for (int i = 0; i < short_loads; i++) {
            amounts[i] = f.ls_amount(state, i == 0 ? rank : lesser(rank + i, length - 1));
        }
        unsigned some = 0;
#pragma unroll
        for (int i = 0; i < short_loads; i++) {
            some |= amounts[i] ? 1U << i : 0;
        }
        marks |= some << rank;
    }
    return length > 0 ? marks & UINT32_MAX >> (LS_WARP - length) : 0;
}

// What a warp's rows need to know of the marks of its lists, in shared memory.
template <class F, bool = skips_unmarked<F>> struct Marks {
    unsigned of_list[counts_by_ones<F> ? LS_WARP : 1];

    __device__ __forceinline__ void note(int slot, int, unsigned marks) {
        of_list[slot] = marks;
    }
    // The sum before the element of this rank.
    __device__ __forceinline__ int64_t take(int slot, int, unsigned &rank) const {
        return __popc(of_list[slot] & ((1U << rank) - 1));
    }
};

// Here only the marked elements lie end to end, so an element's place in its list is that sum.
template <class F> struct Marks<F, true> {
    uint8_t ranks[LS_WARP * LS_WARP];

    __device__ __forceinline__ void note(int, int start, unsigned marks) {
#pragma unroll 1
        for (int position = start + __popc(marks); marks != 0;) {
            const int rank = 31 - __clz(marks);
            ranks[--position] = static_cast<uint8_t>(rank);
            marks ^= 1U << rank;
        }
    }
    __device__ __forceinline__ int64_t take(int, int position, unsigned &rank) const {
        const unsigned sum = rank;
        rank = ranks[position];
        return sum;
    }
};

// For a whole warp, with some rows of lists that lie end to end. The last element is `left` places
// after this lane's first, and stands in for those beyond, which get the same sum.
template <int rows, class F>
__device__ __forceinline__ void
sum_rows(Running &running, const F &f, const typename F::State *const (&states)[rows],
         const unsigned (&ranks)[rows], int left, int64_t (&sums)[rows]) {
    AmountOf<F> amounts[rows];
#pragma unroll
    for (int i = 0; i < rows; i++) {
        amounts[i] = f.ls_amount(*states[i], ranks[i]);
    }
#pragma unroll
    for (int i = 0; i < rows; i++) {
        const int beyond = i * LS_WARP - left;
        sums[i] = running.advance(beyond < 0 ? amounts[i] : AmountOf<F>{},
                                  static_cast<int>(ranks[i]) + greater(beyond, 0));
    }
}

// For a whole warp: calls take(rank, whether it is one of `ranks`, its amount or 0), row by row.
template <int rows, class F, class Take>
__device__ __forceinline__ void take_amounts(const F &f, const typename F::State &state,
                                             Ranks ranks, const Take &take) {
#pragma unroll 1
    for (int64_t first = ranks.begin; first < ranks.end; first += rows * LS_WARP) {
        const int64_t rank = first + lane_index();
        AmountOf<F> amounts[rows];
#pragma unroll
        for (int i = 0; i < rows; i++) {
            amounts[i] = f.ls_amount(state, lesser(rank + i * LS_WARP, ranks.end - 1));
        }
#pragma unroll
        for (int i = 0; i < rows; i++) {
            const bool counts = rank + i * LS_WARP < ranks.end;
            take(rank + i * LS_WARP, counts, counts ? amounts[i] : AmountOf<F>{});
        }
    }
}

// For a whole warp, with a piece of one list and the sum before that.
template <int rows, class F>
__device__ __forceinline__ void visit_running(const F &f, const typename F::State &state,
                                              Ranks ranks, uint64_t start) {
    Running running = {start};
    take_amounts<rows>(f, state, ranks, [&](int64_t rank, bool counts, AmountOf<F> amount) {
        const int64_t before = running.advance(amount, LS_WARP);
        if (counts) {
            f.item(state, rank, before);
        }
    });
}

// The second pass, in which each warp is a worker. A first launch only leaves the `sums` of the
// pieces whose lists go on in the next worker's share.
template <class F>
__global__ void __launch_bounds__(LS_BLOCK)
    running_queue(const Queue queue, const F f, uint64_t *sums, bool visits) {
    const int queued = take_queue(queue);
    if (queued == 0) {
        return;
    }
    const int worker = uniform(blockIdx.x * warps_in_block() + warp_index());
    Share share = share_of(queue.lists, queued, worker, gridDim.x * warps_in_block());
#pragma unroll 1
    while (share.begin < share.end) {
        const QueuedList &entry = queue.lists[share.slot];
        typename F::State state;
        const Ranks ranks =
            take_piece(share, entry, open_at(f, entry.list, state, entry.first), LS_CHUNK);
        uint64_t sum = 0;
        if (visits) {
#pragma unroll 4
            for (int other = sharers_of(entry, share.span).first + lane_index(); other < worker;
                 other += LS_WARP) {
                sum += sums[other];
            }
            visit_running<running_rows>(f, state, ranks, sum_in_warp(sum));
        } else if (entry.end > share.end) {
            take_amounts<narrow_long_loads>(
                f, state, ranks, [&](int64_t, bool, AmountOf<F> amount) { sum += amount; });
            sum = sum_in_warp(sum);
            if (lane_index() == 0) {
                sums[worker] = sum;
            }
        }
    }
}

template <class F> void run_queued_sums(Call &call, const Queue &queue, const F &f) {
    if (!call.ok()) {
        return;
    }
    Temporaries temporaries(call);
    const Kernel kernel(call, running_queue<F>, LS_BLOCK);
    uint64_t *sums = temporaries.take<uint64_t>(kernel.resident * kernel.warps());
    kernel.launch_early(call, kernel.resident, queue, f, sums, false);
    kernel.launch_early(call, kernel.resident, queue, f, sums, true);
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
