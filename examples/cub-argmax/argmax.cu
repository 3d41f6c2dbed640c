// Stock CUB behind the spec's prototype. CUB documents its own answer for an empty list, so that
// one is translated.
#include <cub/device/device_segmented_reduce.cuh>

#include "argmax_against_cuda.h"

using Pair = cub::KeyValuePair<int, float>;

__global__ void take_positions(int64_t *winners, const Pair *pairs, const int64_t *offsets,
                               int64_t lists) {
    const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < lists) {
        winners[i] = offsets[i] == offsets[i + 1] ? -1 : pairs[i].key;
    }
}

lockstep_error argmax_cuda(cudaStream_t stream, int64_t *winners, const float *values,
                           const int64_t *offsets, int64_t lists) {
    if (lists == 0) {
        return lockstep_success();
    }
    Pair *pairs = nullptr;
    void *scratch = nullptr;
    size_t bytes = 0;
    const auto reduce = [&] {
        return cub::DeviceSegmentedReduce::ArgMax(scratch, bytes, values, pairs, lists, offsets,
                                                  offsets + 1, stream);
    };
    cudaError_t status = reduce(); // with no scratch, it only says how much it needs
    status = status ? status : cudaMallocAsync(&scratch, bytes, stream);
    status = status ? status : cudaMallocAsync(&pairs, lists * sizeof(Pair), stream);
    status = status ? status : reduce();
    if (status != cudaSuccess) {
        return {cudaGetErrorString(status), LOCKSTEP_COULD_NOT_RUN, 0, 0};
    }
    take_positions<<<(lists + 255) / 256, 256, 0, stream>>>(winners, pairs, offsets, lists);
    cudaFreeAsync(pairs, stream);
    cudaFreeAsync(scratch, stream);
    return lockstep_success();
}
