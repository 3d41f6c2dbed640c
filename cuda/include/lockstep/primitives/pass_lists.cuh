// pass_lists on CUDA. A block sorts a batch of lists into classes by the power of two that holds
// them, and gives each list a team of its class's size. Longer lists are queued, and go through the
// second pass of each part's own primitive.
#ifndef LOCKSTEP_PRIMITIVES_PASS_LISTS_CUH
#define LOCKSTEP_PRIMITIVES_PASS_LISTS_CUH

#include "lockstep/primitives/expand.cuh"
#include "lockstep/primitives/teams.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Class k has the lists of more than 2^(k - 1) elements and at most 2^k.
constexpr int list_classes = 13;
static_assert(1 << (list_classes - 1) >= LS_BLOCK * LS_TEAM_ROWS && LS_BLOCK <= 256,
              "there is a class for a whole block, and a byte holds a place in a batch");

struct Classes {
    unsigned present;
    int counts[list_classes];
    uint8_t places[list_classes][LS_BLOCK];
};

template <class Op> constexpr bool holds_more = is_narrow<Op>;
template <> inline constexpr bool holds_more<void> = true;

template <class First, class... Rest> struct PassTraits {
    using Measure = typename First::F;
    static constexpr bool visits = (std::is_void_v<typename Rest::Op> || ...);
    static constexpr int most_rows =
        (holds_more<typename First::Op> && ... && holds_more<typename Rest::Op>) ? LS_TEAM_ROWS : 8;
    // One thread folds a short list soonest, but its stores would not coalesce.
    static constexpr int longest_alone = visits ? 0 : LS_SHORT_LIST;

    template <class Team, class Frame>
    __device__ __forceinline__ static void run(Team &team, Frame frame) {
        First::run(team, frame);
        (Rest::run(team, frame), ...);
    }
};

// For a whole block, with the lists of one class. Small teams begin at the first of the warps that
// the classes before have not `used`, so that a few lists of each run side by side.
template <class Traits, int rows, int least, int most, class Frame>
__device__ __forceinline__ void run_teams(const Frame &frame, int64_t first, Classes &classes,
                                          int power, int &turn, unsigned &used) {
    const int shift = greater(power - (__ffs(rows) - 1), 0), count = classes.counts[power];
    const bool has_barriers = 1 << shift > LS_WARP;
    const int teams = blockDim.x >> shift;
    const int mine =
        ((threadIdx.x - (has_barriers ? 0 : used * LS_WARP)) & (blockDim.x - 1)) >> shift;
    used += divide_up(count << shift, LS_WARP);
    // Teams that are needed only for company repeat the last list.
    const int earliest = has_barriers ? 0 : uniform(mine);
#pragma unroll 1
    for (int done = 0; done + earliest < count; done += teams) {
        const int place = classes.places[power][lesser(done + mine, count - 1)];
        typename Traits::Measure::State state{};
        const int64_t length = typename Traits::Measure{frame}.open(first + place, state);
        Team<rows, least, most> team(first + place, length, 1 << shift, done + mine < count, turn);
        Traits::run(team, frame);
    }
}

template <class Traits, class Frame>
__device__ __forceinline__ void run_classes(const Frame &frame, int64_t first, Classes &classes) {
    int turn = 0;
    unsigned used = 0;
#pragma unroll 1
    for (unsigned rest = classes.present; rest != 0; rest &= rest - 1) {
        const int power = __ffs(rest) - 1;
        if (Traits::most_rows == 16 && 1 << power >= 16 * LS_WARP) {
            run_teams<Traits, 16, LS_WARP, LS_BLOCK>(frame, first, classes, power, turn, used);
        } else if (1 << power >= 8 * 8 || Traits::longest_alone >= 32) {
            run_teams<Traits, 8, 8, Traits::most_rows == 16 ? LS_WARP : LS_BLOCK>(
                frame, first, classes, power, turn, used);
        } else {
            run_teams<Traits, 4, 1, 8>(frame, first, classes, power, turn, used);
        }
    }
}

// The first few inputs come again as parameters, where __restrict__ tells the compiler that no
// store changes them. They are not a pack, because gcc cannot take the address of such a function.
constexpr int restricted_inputs = 4;

template <class Frame, auto... members>
__device__ __forceinline__ void rebind(Frame &frame, Unwritten<members...>,
                                       const void *const (&inputs)[restricted_inputs]) {
    int k = 0;
    [[maybe_unused]] const auto take = [&](auto &pointer) {
        if (k < restricted_inputs) {
            pointer = static_cast<std::decay_t<decltype(pointer)>>(inputs[k++]);
        }
    };
    (take(frame.*members), ...);
}

template <class Traits, class Inputs, class Frame>
__global__ void __launch_bounds__(LS_BLOCK, blocks_to_fill(LS_BLOCK) / 2)
    pass_batches(int64_t lists, int batch, const Queue queue, Frame frame,
                 const void *__restrict__ input_0, const void *__restrict__ input_1,
                 const void *__restrict__ input_2, const void *__restrict__ input_3) {
    __shared__ Classes classes;
    rebind(frame, Inputs{}, {input_0, input_1, input_2, input_3});
    const int me = static_cast<int>(threadIdx.x);
    const int64_t first = int64_t{blockIdx.x} * batch;
    const bool has_list = me < batch && first + me < lists;
    typename Traits::Measure::State state{};
    const typename Traits::Measure measure{frame};
    const int64_t length = has_list ? measure.open(first + me, state) : 0;
    const bool is_long = length > blockDim.x * Traits::most_rows;
    const bool needs_team = length > Traits::longest_alone && !is_long;
    const bool is_alone = is_long ? !enqueue(queue, first + me, length) : has_list && !needs_team;
    if (me < list_classes) {
        classes.counts[me] = 0;
    }
    if (me == 0) {
        classes.present = 0;
    }
    if (__syncthreads_or(needs_team)) {
        if (needs_team) {
            const int power = 32 - __clz(static_cast<int>(length) - 1);
            const int slot = atomicAdd(&classes.counts[power], 1);
            classes.places[power][slot] = static_cast<uint8_t>(me);
            if (slot == 0) {
                atomicOr(&classes.present, 1U << power);
            }
        }
        __syncthreads();
        run_classes<Traits>(frame, first, classes);
    }
    if (is_alone) {
        Alone alone = {first + me};
        Traits::run(alone, frame);
    }
}

} // namespace detail

template <class Frame, auto... members, class... Parts>
void pass_lists(Call &call, int64_t lists, Frame frame, Unwritten<members...>, Pass<Parts...>) {
    using namespace detail;
    using Traits = PassTraits<Parts...>;
    if (!call.ok() || lists <= 0) {
        return;
    }
    const Kernel kernel(call, pass_batches<Traits, Unwritten<members...>, Frame>, LS_BLOCK);
    const void *inputs[restricted_inputs + sizeof...(members)] = {frame.*members...};
    constexpr int spread = 4; // several batches for each block even out their ends
    const int batch = lists_per_warp(lists, spread * kernel.resident, kernel.threads);
    if (divide_up(lists, batch) > INT32_MAX) {
        call.fail("out of memory: a loop has too many lists");
    }
    Temporaries temporaries(call); // with the queue go the results, which only this pass reads
    Queue queue = make_queue(call, temporaries, lists);
    kernel.launch(call, divide_up(lists, batch), lists, batch, queue, frame, inputs[0], inputs[1],
                  inputs[2], inputs[3]);
    size_t left = sizeof...(Parts);
    const auto run_queued = [&](auto part) {
        using Part = decltype(part);
        queue.has_later_pass = --left > 0;
        if constexpr (std::is_void_v<typename Part::Op>) {
            expand_queued(call, queue, typename Part::F{frame});
        } else {
            const auto sink = Part::sink(call, lists, frame);
            fold_queued<typename Part::Op>(call, queue, typename Part::F{frame}, sink);
        }
    };
    (run_queued(Parts{}), ...);
}

} // namespace LS_BACK_END
} // namespace ls

#endif
