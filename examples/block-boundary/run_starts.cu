// Each block stages its elements in shared memory. Unless FIXED is defined, it forgets that its
// first element has a neighbour in the block before.
#include "run_starts_against_cuda.h"

constexpr int block_size = 256;

__global__ void mark(bool *is_start, const int32_t *values, int64_t n) {
    __shared__ int32_t tile[block_size];
    const int64_t i = int64_t{blockIdx.x} * block_size + threadIdx.x;
    if (i < n) {
        tile[threadIdx.x] = values[i];
    }
    __syncthreads();
    if (i >= n) {
        return;
    }
    if (threadIdx.x > 0) {
        is_start[i] = tile[threadIdx.x] != tile[threadIdx.x - 1];
    } else {
#ifdef FIXED
        is_start[i] = i == 0 || tile[0] != values[i - 1];
#else
        is_start[i] = true;
#endif
    }
}

lockstep_error run_starts_cuda(cudaStream_t stream, bool *is_start, const int32_t *values,
                               int64_t n) {
    if (n > 0) {
        mark<<<(n + block_size - 1) / block_size, block_size, 0, stream>>>(is_start, values, n);
    }
    return lockstep_success();
}
