// What the CUDA primitives need from a call: launches, counters and short-lived memory.
#ifndef LOCKSTEP_PRIMITIVES_LAUNCH_CUH
#define LOCKSTEP_PRIMITIVES_LAUNCH_CUH

#include "lockstep/primitives/adapters.h"
#include "lockstep/primitives/call.h"
#include "lockstep/tiles.h"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

using namespace tuning;

constexpr unsigned all_lanes = 0xffffffff;

struct QueueCounters {
    QueueCount count;
    unsigned long long dealt; // lists, if the first pass deals them out as it goes
};

// What a tile of a scan has posted, or zeros.
struct alignas(16) TileStatus {
    uint64_t low, high;
};

constexpr int sort_bins = LS_BLOCK_SORT / LS_WARP_SORT + 1;

struct Bins {
    unsigned long long counts[sort_bins];
};

// Of the lists that the first pass of a sort has not finished.
struct SortTally {
    unsigned long long count;
    Bins bins;
};

// Device words that are zero when a primitive takes them. The kernels put the zeros back, which
// saves each primitive a launch.
struct Counters {
    QueueCounters queues[2]; // queues take these by turns, and each clears the other
    unsigned long long blocks_done;
    SortTally sorted;
    TileStatus statuses[2][kept_statuses]; // likewise for scans
};

Counters *counters(Call &call);

// How many threads the device can hold at once.
int resident_threads(Call &call);

// For __launch_bounds__: the blocks that fill a multiprocessor. Asking for them caps a kernel's
// registers, which pays where it does little but wait for loads.
constexpr int blocks_to_fill(int threads) {
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
    return 2048 / threads;
#else
    return 1024 / threads;
#endif
}

// Larger values and states would spill if their registers were capped.
template <class Op, class F>
constexpr bool is_light = sizeof(typename Op::Value) + sizeof(typename F::State) <= 24;

// A kernel, with the largest block that the device can run it in. Every kernel works with any power
// of two of warps, and takes its shared memory in proportion.
struct Fit {
    const void *kernel;
    int threads;
    int shared_bytes;
    int resident;  // how many such blocks the device can hold at once
    bool can_wait; // it was compiled for a device that has `await_previous`
    int waves = striding_waves;

    int warps() const {
        return threads / LS_WARP;
    }
    // For a kernel without shared memory.
    void limit_threads(int most) {
        for (; threads > most; threads /= 2) {
            resident *= 2;
        }
    }
    // The grid for striding over `wanted` blocks' worth of work: enough blocks to even out slow
    // ones, and no more, since starting a block costs as much as a few loads.
    int striding_blocks(int64_t wanted) const {
        return static_cast<int>(lesser<int64_t>(wanted, waves * resident));
    }
};

// Halves the block until its registers and shared memory fit.
Fit fit_kernel(Call &call, const void *kernel, int threads, int shared_per_thread);

// Makes the context's device seem to allow no larger block than this. For tests.
void limit_blocks(Call &call, int threads, int shared_bytes);

// A kernel that begins with `await_previous` may start `early`, before the previous one has ended.
void launch_kernel(Call &call, const Fit &fit, int64_t blocks, void **arguments,
                   bool early = false);

// Once every block has called this, the next kernel may start early.
__device__ __forceinline__ void admit_next() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

__device__ __forceinline__ void await_previous() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// How most kernels begin. Their launch then overlaps the end of whatever came before.
__device__ __forceinline__ void take_turn() {
    await_previous();
    admit_next();
}

template <class... Parameters> struct Kernel : Fit {
    Kernel(Call &call, void (*function)(Parameters...), int most_threads, int shared_per_thread = 0)
        : Fit(fit_kernel(call, reinterpret_cast<const void *>(function), most_threads,
                         shared_per_thread)) {}

    void launch(Call &call, int64_t blocks, Parameters... arguments) const {
        void *pointers[] = {&arguments...};
        launch_kernel(call, *this, blocks, pointers);
    }
    void launch_early(Call &call, int64_t blocks, Parameters... arguments) const {
        void *pointers[] = {&arguments...};
        launch_kernel(call, *this, blocks, pointers, true);
    }
};

// The shared memory that a kernel was launched with.
template <class T> __device__ __forceinline__ T *shared_memory() {
    extern __shared__ __align__(16) unsigned char launch_shared[];
    return reinterpret_cast<T *>(launch_shared);
}

__device__ __forceinline__ int lane_index() {
    return static_cast<int>(threadIdx.x % LS_WARP);
}

__device__ __forceinline__ int warp_index() {
    return static_cast<int>(threadIdx.x / LS_WARP);
}

__device__ __forceinline__ int warps_in_block() {
    return static_cast<int>(blockDim.x / LS_WARP);
}

// For a value that all lanes share. Shown so, the compiler knows that the warp loops as one, which
// spares every later shuffle a test for divergence.
template <class T> __device__ __forceinline__ T uniform(T value) {
    return __shfl_sync(all_lanes, value, 0);
}

// A position in a context's scratch memory.
struct ArenaMark {
    size_t block, offset, bytes_in_use;
};

// Scratch memory that the next primitive on the stream may reuse. For a call that is still ok.
class Temporaries {
  public:
    explicit Temporaries(Call &call);
    ~Temporaries();
    Temporaries(const Temporaries &) = delete;
    Temporaries &operator=(const Temporaries &) = delete;

    template <class T> T *take(int64_t count) {
        return static_cast<T *>(take_elements(count, sizeof(T)));
    }

  private:
    void *take_elements(int64_t count, size_t size);

    Call &call_;
    ArenaMark mark_;
};

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
