// A team for a short list: as many lanes as it needs, each with a run of neighbouring elements.
#ifndef LOCKSTEP_PRIMITIVES_TEAM_SEATED_CUH
#define LOCKSTEP_PRIMITIVES_TEAM_SEATED_CUH

#include "lockstep/primitives/teams.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

template <class Op> constexpr bool has_rank_zero = false;
template <class K, bool largest> constexpr bool has_rank_zero<BestFromRankZero<K, largest>> = true;
template <class K, bool largest> constexpr bool has_rank_zero<BestKey<K, largest>> = true;

// A join, where all of b's elements come after a's. The best key then owes nothing to the ranks.
template <class Op>
__device__ __forceinline__ typename Op::Value join_in_order(typename Op::Value a,
                                                            typename Op::Value b) {
    if constexpr (has_rank_zero<Op>) {
        return Op::narrowed(Op::choose(Op::is_better(b.key, a.key), a, b));
    } else {
        return Narrowed<Op>::join(a, b);
    }
}

// Each of `size` neighbouring lanes, of which this is number `me`, gets their values joined in a
// tree. No such group in the warp is larger than `largest`.
template <class Op>
__device__ __forceinline__ typename Op::Value join_neighbours(typename Op::Value value, int me,
                                                              int size, int largest) {
    if (largest == 1) {
        return value;
    }
#pragma unroll
    for (int distance = 1; distance < LS_SEATED_LIST / LS_SEAT_ROWS; distance *= 2) {
        if (distance >= largest) {
            break;
        }
        const auto later = cub::ShuffleIndex<LS_WARP>(value, lane_index() + distance, all_lanes);
        value = me + distance < size ? join_in_order<Op>(value, later) : value;
    }
    return cub::ShuffleIndex<LS_WARP>(value, lane_index() - me, all_lanes);
}

// Where the runs of a warp's lanes go. A lane's counts for all the rows that it stores make a word.
struct RunPlaces {
    static constexpr int groups = LS_WARP / LS_SEAT_ROWS;
    void *starts[LS_WARP];
    uint64_t counts[groups];
};

template <class T> struct alignas(sizeof(T) > 1 ? 16 : 8) Run { T at[LS_SEAT_ROWS]; };

// Of shared memory, for each thread.
template <class Stores>
constexpr int run_bytes = sizeof(RunPlaces) / LS_WARP +
                          (Stores::holding.bytes < 8 ? Stores::holding.bytes : 8) * LS_SEAT_ROWS;
template <> inline constexpr int run_bytes<void> = 0;

// A lane's own stores would not coalesce, so each group of lanes stores one run at a time.
template <class T>
__device__ __forceinline__ void store_runs(const T (&values)[LS_SEAT_ROWS], T *to, int count,
                                           int bytes_per_lane) {
    constexpr int groups = RunPlaces::groups;
    const int lane = lane_index(), group = lane / LS_SEAT_ROWS, column = lane % LS_SEAT_ROWS;
    auto *places = reinterpret_cast<RunPlaces *>(shared_memory<uint8_t>() +
                                                 warp_index() * LS_WARP * bytes_per_lane);
    auto *runs = reinterpret_cast<Run<T> *>(places + 1);
    places->starts[lane] = to;
    reinterpret_cast<uint8_t *>(&places->counts[lane % groups])[lane / groups] = count;
#pragma unroll
    for (int i = 0; i < LS_SEAT_ROWS; i++) {
        runs[lane].at[i] = values[i];
    }
    __syncwarp();
    // The top bit of a byte is then set where its count is above the column.
    const uint64_t due = places->counts[group] + (127 - column) * 0x0101010101010101ULL;
    T theirs[LS_SEAT_ROWS], *starts[LS_SEAT_ROWS];
#pragma unroll
    for (int i = 0; i < LS_SEAT_ROWS; i++) {
        theirs[i] = runs[i * groups + group].at[column];
        starts[i] = static_cast<T *>(places->starts[i * groups + group]);
    }
    __syncwarp();
#pragma unroll
    for (int i = 0; i < LS_SEAT_ROWS; i++) {
        if ((due >> (8 * i + 7) & 1) != 0) {
            starts[i][column] = theirs[i];
        }
    }
}

class SeatedTeam : public Rows<LS_SEAT_ROWS, 1> {
    static constexpr int rows = LS_SEAT_ROWS;

  public:
    // This lane is number `me` of its team, and the warp has no team of more than `largest`.
    __device__ __forceinline__ SeatedTeam(int64_t its_list, int64_t its_length, int me, int largest,
                                          bool is_real)
        : Rows{its_list, its_length, static_cast<unsigned>(me * rows), 1, is_real}, me_(me),
          largest_(largest) {
        __builtin_assume(its_length > 0 && its_length <= LS_SEATED_LIST && me >= 0 && me < LS_WARP);
    }

    template <class Op, class F> __device__ __forceinline__ typename Op::Value fold(const F &f) {
        typename Op::Value x[rows];
        const bool has_items = take<Op>(f, x);
        typename Op::Value value = Op::identity();
        if constexpr (is_tree<Op>) {
            static_assert(rows == 8, "a subtree");
            value = ((x[0] + x[1]) + (x[2] + x[3])) + ((x[4] + x[5]) + (x[6] + x[7]));
        } else {
#pragma unroll
            for (int i = 0; i < rows; i++) {
                value = i > 0 && has_rank_zero<Op> ? join_in_order<Op>(value, x[i])
                                                   : append<Narrowed<Op>>(value, x[i]);
            }
        }
        const int size = (static_cast<int>(length) + rows - 1) / rows;
        return finish<Op>(join_neighbours<Op>(value, me_, size, largest_), has_items);
    }

    template <class F> __device__ __forceinline__ void visit(const F &f) {
        visit_rows(f, [&](const auto &values, auto *to) {
            store_runs(values, to, to != nullptr ? static_cast<int>(length - first) : 0,
                       run_bytes<HeldBy<F, typename F::State, int64_t>>);
        });
    }

  private:
    int me_, largest_;
};

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
