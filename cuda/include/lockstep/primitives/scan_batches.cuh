// A scan in two launches, for steps that lead to much other work. The first only marks the sum
// before each batch of steps. Warps of the second can then take batches without waiting for others.
#ifndef LOCKSTEP_PRIMITIVES_SCAN_BATCHES_CUH
#define LOCKSTEP_PRIMITIVES_SCAN_BATCHES_CUH

#include "lockstep/primitives/scan.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// The sink of the first launch.
struct BatchMarks {
    static constexpr int ls_input_bytes = 0;
    static constexpr bool ls_recalls = false;
    int64_t *stop; // the first step that stops, or -1
    int64_t *sums;
    int batch_bits;

    __device__ Held<int64_t> ls_hold(int64_t k, int64_t before) const {
        Held<int64_t> mark;
        if ((static_cast<int>(k) & ((1 << batch_bits) - 1)) == 0) {
            mark.hold(sums, k >> batch_bits, before);
        }
        return mark;
    }
    __device__ void operator()(int64_t k, int64_t before) const {
        ls_hold(k, before).make();
    }

    // For a whole warp, whose first lanes have the steps of one batch. Gives the sum before this
    // lane's, and false if it has none or the scan stops too soon for it.
    template <class Steps>
    __device__ __forceinline__ bool recall(const Steps &steps, int64_t k, bool has_step,
                                           int64_t &before) const {
        const uint64_t end = *stop;
        const ScannedAmount<Steps> amount = has_step ? steps(k).amount : 0;
        has_step = has_step && static_cast<uint64_t>(k) < end;
        uint64_t sum = has_step ? sums[k >> batch_bits] : 0;
        before =
            is_small(amount) ? advance(sum, static_cast<unsigned>(amount)) : advance(sum, amount);
        return has_step;
    }
};

template <class Finish> struct FinishMarks {
    Finish finish;
    int64_t *to;

    __device__ void operator()(int64_t stop, int64_t total) const {
        *to = stop;
        finish(stop, total);
    }
};

// A batch has a power of two of steps, up to a warp's.
template <class Steps, class Finish>
BatchMarks mark_batches(Call &call, Temporaries &temporaries, int64_t n, int batch,
                        const Steps &steps, const Finish &finish) {
    const BatchMarks marks = {temporaries.take<int64_t>(1),
                              temporaries.take<int64_t>(divide_up(greater<int64_t>(n, 0), batch)),
                              __builtin_ctz(batch)};
    scan_until(call, n, steps, marks, FinishMarks<Finish>{finish, marks.stop});
    return marks;
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
