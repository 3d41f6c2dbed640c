// The queue of long lists on CUDA, which joins the two passes that partition.h describes.
#ifndef LOCKSTEP_PRIMITIVES_QUEUE_CUH
#define LOCKSTEP_PRIMITIVES_QUEUE_CUH

#include "lockstep/primitives/warp.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

struct Queue {
    QueuedList *lists;
    QueueCounters *counters, *next_counters;
    int capacity;
};

// A queue that is smaller than LS_QUEUE has room for all the lists. A second pass must follow.
Queue make_queue(Call &call, Temporaries &temporaries, int64_t lists);

// How many lists to take at once: a power of two up to `most`, that leaves some for all `takers`.
int spread_lists(Call &call, int64_t lists, int64_t takers, int most);

// How many lists a warp should open at once, if one with fewer gets through them sooner.
int spread_lists(Call &call, int64_t lists);

// A batch is the few consecutive lists that a warp opens at once.
struct Batches {
    int64_t lists;
    unsigned lists_per_warp;
    unsigned batches;
    unsigned warps; // in the grid
    int blocks;

    __device__ unsigned first_batch() const {
        return uniform(blockIdx.x * warps_in_block() + warp_index());
    }
    __device__ int64_t list(unsigned batch) const {
        return int64_t{batch} * lists_per_warp + lane_index();
    }
    __device__ bool has_list(unsigned batch) const {
        return static_cast<unsigned>(lane_index()) < lists_per_warp && list(batch) < lists;
    }
};

Batches plan_batches(Call &call, const Fit &fit, int64_t lists, int lists_per_warp);

// False if the queue is full, in which case the caller must deal with the list itself.
__device__ __forceinline__ bool enqueue(const Queue &queue, int64_t list, int64_t length,
                                        int64_t first = 0) {
    // Looking first bounds the claims on a full queue by the number of resident threads, so that
    // the count of lists cannot run over into the count of chunks.
    if (queue.capacity == LS_QUEUE &&
        lists_in(*static_cast<volatile QueueCount *>(&queue.counters->count)) >= LS_QUEUE) {
        return false;
    }
    const int64_t chunks = chunks_for(length, LS_CHUNK, LS_LIST_OVERHEAD);
    const QueueCount before = atomicAdd(&queue.counters->count, count_of(chunks));
    return place_in_queue(queue.lists, queue.capacity, before, list, chunks, first);
}

// How many lists are queued. A second pass begins with this, so it may be launched early.
__device__ __forceinline__ int take_queue(const Queue &queue) {
    admit_next();
    await_previous();
    if (blockIdx.x == 0 && threadIdx.x == 0) {
        *queue.next_counters = {};
    }
    return lesser(lists_in(queue.counters->count), queue.capacity);
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
