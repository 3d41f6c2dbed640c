// How the tiles of a scan learn what precedes them, in the same pass.
//
// Blocks draw tiles in order. A block sums one, posts that sum, and only then delivers the tile
// that it summed the turn before. By then the tiles between that one and its last have been posted,
// so it seldom waits, as it would with CUB's look-back. It needs only tiles that a running block
// has drawn, so it does not matter how many blocks the device holds.
#ifndef LOCKSTEP_PRIMITIVES_RELAY_CUH
#define LOCKSTEP_PRIMITIVES_RELAY_CUH

#include "lockstep/primitives/warp.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Of some steps of a scan. If one of them stops, the sum means nothing.
struct Partial {
    uint64_t sum;
    bool stops;

    __device__ __forceinline__ void add(const Partial &other) {
        sum += other.sum;
        stops |= other.stops;
    }
    __device__ __forceinline__ Partial in_warp() const {
        return {sum_in_warp(sum), __any_sync(all_lanes, stops) != 0};
    }
};

// Only 8 bytes are sure to arrive together, so each word has half of the sum, and its own flags.
constexpr uint64_t posted_flag = uint64_t{1} << 32, stop_flag = posted_flag * 2;

__device__ __forceinline__ void post(TileStatus &status, const Partial &tile) {
    const uint64_t flags = posted_flag | (tile.stops ? stop_flag : 0);
    asm volatile("st.relaxed.gpu.v2.u64 [%0], {%1, %2};" ::"l"(&status),
                 "l"(flags | (tile.sum & UINT32_MAX)), "l"(flags | tile.sum >> 32)
                 : "memory");
}

// For a whole warp: the first `count` of these tiles, or one for each lane, once they are posted.
__device__ __forceinline__ Partial await_posts(const TileStatus *statuses, int count) {
    uint64_t low = 0, high = 0;
    for (bool asks = lane_index() < count; __any_sync(all_lanes, asks);) {
        if (asks) {
            asm volatile("ld.relaxed.gpu.v2.u64 {%0, %1}, [%2];"
                         : "=l"(low), "=l"(high)
                         : "l"(statuses + lane_index())
                         : "memory");
            asks = (low & high & posted_flag) == 0;
        }
    }
    return Partial{high << 32 | (low & UINT32_MAX), (low & stop_flag) != 0}.in_warp();
}

struct ScanPass {
    int64_t n;
    int span; // steps for each warp
    int tiles, blocks;
    unsigned *drawn;      // how many tiles have been
    TileStatus *statuses; // one for each tile
    TileStatus *spent;    // an earlier scan's, which this one clears
    int spent_count;
};

// A span has up to `most_batches` of `batch` steps, while that leaves enough tiles. A launch must
// follow.
ScanPass plan_scan(Call &call, Temporaries &temporaries, const Fit &fit, int64_t n, int batch,
                   int most_batches);

// All of its functions are for a whole block. It keeps what it can out of the registers.
class Relay {
  public:
    int tile;         // to be summed in this turn, unless it is past the last
    int waiting = -1; // the tile of the turn before

    __device__ __forceinline__ explicit Relay(const ScanPass &pass) {
#pragma unroll 1
        for (int k = blockIdx.x * blockDim.x + threadIdx.x; k < pass.spent_count;
             k += gridDim.x * blockDim.x) {
            pass.spent[k] = {};
        }
        // Blocks start in the order of their numbers, which will do if none needs a second tile.
        if (threadIdx.x == 0) {
            board(-1).next = pass.blocks < pass.tiles ? next_tile(pass) : blockIdx.x;
        }
        if (threadIdx.x < LS_WARP) {
            board(0).parts[threadIdx.x] = {};
        }
        __syncthreads();
        tile = uniform(board(-1).next);
    }

    // The tile of the next turn, which is asked for ahead of this one's loads.
    __device__ __forceinline__ int draw(const ScanPass &pass) const {
        const bool draws = threadIdx.x == 0 && pass.blocks < pass.tiles && tile < pass.tiles;
        return draws ? next_tile(pass) : pass.tiles;
    }

    // Posts the tile, of which the warp has summed `count` steps. Returns what precedes the warp's
    // span in the waiting tile.
    __device__ __forceinline__ Partial exchange(const ScanPass &pass, const Partial &span,
                                                int count, int next) {
        const int lane = lane_index(), warp = uniform(warp_index());
        Partial gap = {};
#pragma unroll 1
        for (int first = uncounted_ + warp * LS_WARP; first < waiting; first += blockDim.x) {
            gap.add(await_posts(pass.statuses + first, waiting - first));
        }
        uncounted_ = greater(waiting, 0);
        Board &now = board(0), &coming = board(1);
        if (lane == 0) {
            now.parts[warp] = gap;
            coming.parts[most_warps + warp] = span;
            coming.counts[warp] = count;
        }
        if (threadIdx.x == 0) {
            now.next = next;
        }
        __syncthreads();

        const bool has_warp = lane < warps_in_block();
        if (warp == 0 && tile < pass.tiles - 1) {
            const Partial whole =
                (has_warp ? coming.parts[most_warps + lane] : Partial{}).in_warp();
            if (lane == 0) {
                post(pass.statuses[tile], whole);
            }
        }
        const bool precedes = has_warp || static_cast<unsigned>(lane - most_warps) < warp;
        Partial before = precedes ? now.parts[lane] : Partial{};
        if (lane == 0 && waiting >= 0) {
            before.add(now.counted);
        }
        before = before.in_warp();
        if (threadIdx.x == 0) {
            coming.counted = before;
        }
        return before;
    }

    // Of the warp's span in the waiting tile.
    __device__ __forceinline__ int waiting_count() const {
        return uniform(board(0).counts[warp_index()]);
    }
    __device__ __forceinline__ bool waiting_stops() const {
        return board(0).parts[most_warps + warp_index()].stops;
    }

    // False after the turn that had only a tile to deliver.
    __device__ __forceinline__ bool go_on(const ScanPass &pass) {
        waiting = tile;
        tile = uniform(board(0).next);
        turn_++;
        return waiting < pass.tiles;
    }

  private:
    static constexpr int most_warps = LS_WARP / 2;
    static_assert(LS_SCAN_BLOCK <= most_warps * LS_WARP, "a lane for each part");

    // About the waiting tile. The parts are the warps' shares of the tiles between it and those
    // that are counted, and then its own spans.
    struct Board {
        Partial counted, parts[2 * most_warps];
        int counts[most_warps];
        int next;
    };
    // With enough of them, a turn needs only one barrier.
    __device__ __forceinline__ Board &board(int turns_ahead) const {
        __shared__ Board boards[4];
        return boards[(turn_ + turns_ahead) & 3];
    }
    // The compiler would share an atomicAdd among the lanes, and wait for it at once.
    __device__ __forceinline__ static int next_tile(const ScanPass &pass) {
        return static_cast<int>(atomicInc(pass.drawn, UINT32_MAX));
    }

    int turn_ = 0;
    int uncounted_ = 0; // the first such tile
};

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
