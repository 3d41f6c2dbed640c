// Peers for the kernels over one flat array.
#include "cuda/peers/peer.cuh"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace {

struct CountsAsMissing {
    __host__ __device__ int64_t operator()(int32_t entry) const {
        return entry < 0 ? 1 : 0;
    }
};

struct IsPresent {
    __device__ bool operator()(int64_t entry) const {
        return entry >= 0;
    }
};

// The length of the list that ends at an offset.
struct LengthBefore {
    const int64_t *starts, *stops;
    __host__ __device__ int64_t operator()(int64_t offset) const {
        return offset == 0 ? 0 : stops[offset - 1] - starts[offset - 1];
    }
};

} // namespace

LS_EXPORT lockstep_error lockstep_cub_awkward_IndexedArray32_numnull(lockstep_cuda_context *context,
                                                                     int64_t *count,
                                                                     const int32_t *index,
                                                                     int64_t length) {
    ls::Call call(context);
    const auto missing = thrust::make_transform_iterator(index, CountsAsMissing());
    return run_cub(call, [&](void *memory, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceReduce::Sum(memory, bytes, missing, count, length, stream);
    });
}

LS_EXPORT lockstep_error lockstep_cub_awkward_IndexedArray64_flatten_nextcarry_64(
    lockstep_cuda_context *context, int64_t *kept, const int64_t *index, int64_t length, int64_t) {
    ls::Call call(context);
    int64_t *count = call.scratch<int64_t>(1);
    return run_cub(call, [&](void *memory, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceSelect::If(memory, bytes, index, kept, count, length, IsPresent(),
                                     stream);
    });
}

LS_EXPORT lockstep_error lockstep_cub_awkward_ListArray64_compact_offsets_64(
    lockstep_cuda_context *context, int64_t *offsets, const int64_t *starts, const int64_t *stops,
    int64_t lists) {
    ls::Call call(context);
    const auto lengths = thrust::make_transform_iterator(thrust::counting_iterator<int64_t>(0),
                                                         LengthBefore{starts, stops});
    return run_cub(call, [&](void *memory, size_t &bytes, cudaStream_t stream) {
        return cub::DeviceScan::InclusiveSum(memory, bytes, lengths, offsets, lists + 1, stream);
    });
}
