// pass_lists on CUDA. A block opens a batch of lists. Its warps seat teams for their own short
// ones. It sorts the longer ones into classes by the power of two that holds them, and gives each a
// team of its class's size. The longest are queued, and go through the second pass of each part's
// own primitive.
#ifndef LOCKSTEP_PRIMITIVES_PASS_LISTS_CUH
#define LOCKSTEP_PRIMITIVES_PASS_LISTS_CUH

#include "lockstep/primitives/expand.cuh"
#include "lockstep/primitives/team_seated.cuh"
#include "lockstep/primitives/team_striped.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Classes 2k and 2k + 1 have the lists that 2^k holds and no lesser power of two. Those of the
// first fill at most three quarters of it.
constexpr int least_class = 2 * 7, list_classes = 2 * 13 - least_class;
static_assert(1 << least_class / 2 == 2 * LS_SEATED_LIST &&
                  1 << (least_class + list_classes - 1) / 2 == LS_BLOCK * LS_TEAM_ROWS &&
                  LS_BLOCK <= 256,
              "classes go from seats to a whole block, and a byte holds a place in a batch");

struct Classes {
    unsigned present;
    int counts[list_classes];
    uint8_t places[list_classes][LS_BLOCK];

    __device__ __forceinline__ void add(int place, int length) {
        const int power = 32 - __clz(length - 1);
        const int number = 2 * power + (length > 3 << (power - 2)) - least_class;
        const int slot = atomicAdd(&counts[number], 1);
        places[number][slot] = static_cast<uint8_t>(place);
        if (slot == 0) {
            atomicOr(&present, 1U << number);
        }
    }
};

template <class Op> constexpr bool holds_more = is_narrow<Op>;
template <> inline constexpr bool holds_more<void> = true;

template <class Part> constexpr int shared_for = 0;
template <class F>
constexpr int shared_for<Visits<F>> = run_bytes<HeldBy<F, typename F::State, int64_t>>;

template <class First, class... Rest> struct PassTraits {
    using Measure = typename First::F;
    static constexpr bool visits = (std::is_void_v<typename Rest::Op> || ...);
    static constexpr int folds = 1 + sizeof...(Rest) - visits;
    static constexpr int rows =
        (holds_more<typename First::Op> && ... && holds_more<typename Rest::Op>) ? LS_TEAM_ROWS : 8;
    // One thread folds a short list soonest, but its stores would not coalesce.
    static constexpr int longest_alone = visits ? 0 : LS_SHORT_LIST;
    static constexpr int shared_bytes = (shared_for<Rest> + ...);

    template <class Frame>
    __device__ __forceinline__ static int64_t length_of(const Frame &frame, int64_t list) {
        typename Measure::State state{};
        return Measure{frame}.open(list, state);
    }
    template <class Team, class Frame>
    __device__ __forceinline__ static void run(Team &team, Frame frame) {
        First::run(team, frame);
        (Rest::run(team, frame), ...);
    }
};

// For a whole warp, whose lanes have the lists from `first` on, and their lengths or 0. Each takes
// at least one seat, and as many teams as have room go at once.
template <class Traits, class Frame>
__device__ __forceinline__ void run_seated(const Frame &frame, int64_t first, int length) {
    const unsigned lists = __ballot_sync(all_lanes, length > 0);
    if (lists == 0) {
        return;
    }
    const int lane = lane_index();
    const int seats = greater((length + LS_SEAT_ROWS - 1) / LS_SEAT_ROWS, 1);
    const int largest = uniform(static_cast<int>(greatest_in_warp(seats)));
    const int start = largest > 1 ? lay_end_to_end(seats).start : lane;
#pragma unroll 1
    for (unsigned rest = lists; rest != 0;) {
        const int leader = __ffs(rest) - 1;
        const int head = start - __shfl_sync(all_lanes, start, leader);
        const bool has_room = head >= 0 && head + seats <= LS_WARP;
        rest &= ~__ballot_sync(all_lanes, has_room);
        const unsigned heads =
            bits_in_warp(has_room ? 1U << head : 0) & all_lanes >> (LS_WARP - 1 - lane);
        const int holder = leader + __popc(heads) - 1, me = lane - (31 - __clz(heads));
        // Lanes that are needed only for company repeat the leader's list.
        const bool real = me * LS_SEAT_ROWS < __shfl_sync(all_lanes, length, holder);
        const int64_t list = first + (real ? holder : leader);
        SeatedTeam team(list, Traits::length_of(frame, list), real ? me : 0, largest, real);
        Traits::run(team, frame);
    }
}

// For a whole block. Small teams begin at the first of the warps that the classes before have not
// used, so that a few lists of each run side by side.
template <class Traits, class Frame>
__device__ __forceinline__ void run_classes(const Frame &frame, int64_t first, Classes &classes) {
    static_assert(2 * LS_SEATED_LIST >= narrowest_stripe * Traits::rows, "the smallest class");
    int turn = 0;
    unsigned used = 0;
#pragma unroll 1
    for (unsigned rest = classes.present; rest != 0; rest &= rest - 1) {
        constexpr int rows = Traits::rows;
        const int number = __ffs(rest) - 1, count = classes.counts[number];
        const int shift = (least_class + number) / 2 - (__ffs(rows) - 1);
        const int size = 1 << shift;
        const bool has_barriers = size > LS_WARP;
        const int teams = blockDim.x >> shift;
        const int mine =
            ((threadIdx.x - (has_barriers ? 0 : used * LS_WARP)) & (blockDim.x - 1)) >> shift;
        used += divide_up(count << shift, LS_WARP);
        // Teams that are needed only for company repeat the last list.
        const int earliest = has_barriers ? 0 : uniform(mine);
#pragma unroll 1
        for (int done = 0; done + earliest < count; done += teams) {
            const int64_t list = first + classes.places[number][lesser(done + mine, count - 1)];
            const int64_t length = Traits::length_of(frame, list);
            const bool real = done + mine < count;
            if (number % 2 == 0) {
                StripedTeam<rows * 3 / 4, rows / 2> team(list, length, size, real, turn);
                Traits::run(team, frame);
            } else {
                StripedTeam<rows, rows * 3 / 4> team(list, length, size, real, turn);
                Traits::run(team, frame);
            }
        }
    }
}

// Some consecutive lists, at most one for each thread of a block.
struct ListBatch {
    int64_t first;
    int size;
};

// Blocks take batches until none is left. Small ones keep the work in hand close together in
// memory, which is quickest. But each takes a while to open, and each class of its lists has rounds
// of its own. This is the size of the next, if its lists are like those of the last.
template <class Traits> __device__ __forceinline__ int batch_size(unsigned classes, int most) {
    if (classes == 0) {
        return most;
    }
    const unsigned slots = blockDim.x * Traits::rows * Traits::folds * __popc(classes);
    const int longest = (least_class + 31 - __clz(classes)) / 2;
    return lesser(1 << (31 - __clz(slots >> longest)), most);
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
    pass_batches(int64_t lists, int first_size, int most_size, const Queue queue, Frame frame,
                 const void *__restrict__ input_0, const void *__restrict__ input_1,
                 const void *__restrict__ input_2, const void *__restrict__ input_3) {
    __shared__ Classes classes;
    __shared__ ListBatch next;
    admit_next();
    rebind(frame, Inputs{}, {input_0, input_1, input_2, input_3});
    const int me = static_cast<int>(threadIdx.x);
#pragma unroll 1
    for (ListBatch batch = {int64_t{blockIdx.x} * first_size, first_size}; batch.first < lists;
         batch = {uniform(next.first), uniform(next.size)}) {
        const int per_warp = greater(batch.size >> (__ffs(warps_in_block()) - 1), 1);
        const int place = warp_index() * per_warp + lane_index();
        const int64_t list = batch.first + place;
        const bool has_list = lane_index() < per_warp && place < batch.size && list < lists;
        const int64_t whole = has_list ? Traits::length_of(frame, list) : 0;
        const bool is_long = whole > blockDim.x * Traits::rows;
        const bool is_alone =
            is_long ? !enqueue(queue, list, whole) : has_list && whole <= Traits::longest_alone;
        const int length = is_long || is_alone ? 0 : static_cast<int>(whole);
        if (me < list_classes) {
            classes.counts[me] = 0;
        }
        if (me == 0) {
            classes.present = 0;
        }
        const bool has_classes = uniform(__syncthreads_or(length > LS_SEATED_LIST)) != 0;
        if (has_classes) {
            if (length > LS_SEATED_LIST) {
                classes.add(place, length);
            }
            __syncthreads();
        }
        unsigned long long dealt = 0;
        if (me == 0) {
            next.size = batch_size<Traits>(classes.present, most_size);
            dealt = atomicAdd(&queue.counters->dealt, next.size);
        }
        if (is_alone) {
            Alone alone = {list};
            Traits::run(alone, frame);
        }
        run_seated<Traits>(frame, uniform(list), length <= LS_SEATED_LIST ? length : 0);
        if (has_classes) {
            run_classes<Traits>(frame, batch.first, classes);
        }
        if (me == 0) {
            next.first = int64_t{gridDim.x} * first_size + static_cast<int64_t>(dealt);
        }
        __syncthreads();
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
    const Kernel kernel(call, pass_batches<Traits, Unwritten<members...>, Frame>, LS_BLOCK,
                        Traits::shared_bytes);
    const void *inputs[restricted_inputs + sizeof...(members)] = {frame.*members...};
    // Nothing is known of the first lists, so few are taken.
    const int first_size =
        spread_lists(call, lists, first_batches * kernel.resident, kernel.threads);
    const int most_size = spread_lists(call, lists, 2 * kernel.resident, kernel.threads);
    Temporaries temporaries(call); // with the queue go the results, which only this pass reads
    const Queue queue = make_queue(call, temporaries, lists);
    kernel.launch(call, lesser<int64_t>(divide_up(lists, first_size), kernel.resident), lists,
                  first_size, most_size, queue, frame, inputs[0], inputs[1], inputs[2], inputs[3]);
    const auto run_queued = [&](auto part) {
        using Part = decltype(part);
        if constexpr (std::is_void_v<typename Part::Op>) {
            expand_queued(call, queue, typename Part::F{frame});
        } else {
            const auto sink = Part::sink(call, lists, frame);
            fold_queued<typename Part::Op>(call, queue, Typical{}, typename Part::F{frame}, sink);
        }
    };
    (run_queued(Parts{}), ...);
}

} // namespace LS_BACK_END
} // namespace ls

#endif
