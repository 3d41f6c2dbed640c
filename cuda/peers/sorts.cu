// Peers for the sorts, ascending and stable. Each type takes many seconds to compile, so few have
// one.
#include "cuda/peers/peer.cuh"
#include "lockstep/primitives/expand.cuh"

#include <cub/device/device_segmented_sort.cuh>

namespace {

template <class T>
lockstep_error sort_keys(lockstep_cuda_context *context, T *sorted, const T *content,
                         int64_t length, const int64_t *offsets, int64_t lists) {
    ls::Call call(context);
    return run_cub(call, [&](void *memory, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceSegmentedSort::StableSortKeys(memory, bytes, content, sorted, length,
                                                        lists, offsets, offsets + 1, stream);
    });
}

struct NumberWithinLists {
    using State = int64_t;
    const int64_t *offsets;
    int64_t *ranks;
    __device__ int64_t open(int64_t list, State &start) const {
        start = offsets[list];
        return offsets[list + 1] - start;
    }
    __device__ void item(const State &start, int64_t rank) const {
        ranks[start + rank] = rank;
    }
};

} // namespace

#define SORT_PEER(name, T)                                                                         \
    LS_EXPORT lockstep_error lockstep_cub_awkward_sort_##name(                                     \
        lockstep_cuda_context *context, T *to, const T *from, int64_t length,                      \
        const int64_t *offsets, int64_t bounds, bool, bool) {                                      \
        return sort_keys(context, to, from, length, offsets, bounds - 1);                          \
    }

SORT_PEER(int64, int64_t)
SORT_PEER(float32, float)

LS_EXPORT lockstep_error lockstep_cub_awkward_argsort_int64_int64(lockstep_cuda_context *context,
                                                                  int64_t *to, const int64_t *from,
                                                                  int64_t length,
                                                                  const int64_t *offsets,
                                                                  int64_t bounds, bool, bool) {
    ls::Call call(context);
    int64_t *sorted = call.scratch<int64_t>(length);
    int64_t *ranks = call.scratch<int64_t>(length);
    ls::expand(call, bounds - 1, NumberWithinLists{offsets, ranks});
    return run_cub(call, [&](void *memory, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceSegmentedSort::StableSortPairs(
            memory, bytes, from, sorted, static_cast<const int64_t *>(ranks), to, length,
            bounds - 1, offsets, offsets + 1, stream);
    });
}
