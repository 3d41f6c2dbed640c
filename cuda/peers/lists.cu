// Peers for the reductions of lists.
#include "cuda/peers/peer.cuh"

#include <cub/device/device_segmented_reduce.cuh>

namespace {

using Segmented = cub::DeviceSegmentedReduce;

template <class T> struct AbsolutePosition {
    const cub::KeyValuePair<int, T> *found;
    const int64_t *offsets;
    int64_t *positions;
    __device__ void operator()(int64_t list) const {
        const bool empty = offsets[list] == offsets[list + 1];
        positions[list] = empty ? -1 : offsets[list] + found[list].key;
    }
};

template <bool largest, class T>
lockstep_error find_extremes(lockstep_cuda_context *context, int64_t *positions, const T *content,
                             const int64_t *offsets, int64_t lists) {
    ls::Call call(context);
    auto *found = call.scratch<cub::KeyValuePair<int, T>>(lists);
    const int count = static_cast<int>(lists);
    run_cub(call, [&](void *memory, size_t &bytes, cudaStream_t stream) {
        if constexpr (largest) {
            return Segmented::ArgMax(memory, bytes, content, found, count, offsets, offsets + 1,
                                     stream);
        } else {
            return Segmented::ArgMin(memory, bytes, content, found, count, offsets, offsets + 1,
                                     stream);
        }
    });
    ls::map(call, lists, AbsolutePosition<T>{found, offsets, positions});
    return call.finish();
}

struct Larger {
    template <class T> __device__ T operator()(T a, T b) const {
        return b > a ? b : a;
    }
};

struct Plus {
    template <class T> __device__ T operator()(T a, T b) const {
        return a + b;
    }
};

template <class Op, class T>
lockstep_error fold(lockstep_cuda_context *context, T *results, const T *content,
                    const int64_t *offsets, int64_t lists, T identity) {
    ls::Call call(context);
    return run_cub(call, [&](void *memory, size_t &bytes, cudaStream_t stream) {
        return Segmented::Reduce(memory, bytes, content, results, static_cast<int>(lists), offsets,
                                 offsets + 1, Op(), identity, stream);
    });
}

} // namespace

#define POSITION_PEER(symbol, largest, T)                                                          \
    LS_EXPORT lockstep_error lockstep_cub_##symbol(lockstep_cuda_context *context, int64_t *to,    \
                                                   const T *from, const int64_t *offsets,          \
                                                   const int64_t *, int64_t lists) {               \
        return find_extremes<largest>(context, to, from, offsets, lists);                          \
    }

#define PEERS(name, T)                                                                             \
    POSITION_PEER(awkward_reduce_argmax_##name##_64, true, T)                                      \
    POSITION_PEER(awkward_reduce_argmin_##name##_64, false, T)                                     \
    LS_EXPORT lockstep_error lockstep_cub_awkward_reduce_max_##name##_##name##_64(                 \
        lockstep_cuda_context *context, T *to, const T *from, const int64_t *offsets,              \
        int64_t lists, T identity) {                                                               \
        return fold<Larger>(context, to, from, offsets, lists, identity);                          \
    }                                                                                              \
    LS_EXPORT lockstep_error lockstep_cub_awkward_reduce_sum_##name##_##name##_64(                 \
        lockstep_cuda_context *context, T *to, const T *from, const int64_t *offsets,              \
        int64_t lists) {                                                                           \
        return fold<Plus>(context, to, from, offsets, lists, T{0});                                \
    }

PEERS(int64, int64_t)
PEERS(float64, double)
PEERS(float32, float)
