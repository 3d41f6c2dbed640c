// Shared memory and the barriers of a block.
#include <cooperative_groups.h>
#include <cuda_pipeline.h>

KERNEL tree_sum(int *out, const int *in) {
    __shared__ int partial[128];
    partial[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    for (unsigned step = blockDim.x / 2; step > 0; step /= 2) {
        if (threadIdx.x < step)
            partial[threadIdx.x] += partial[threadIdx.x + step];
        if (!wrong)
            __syncthreads();
    }
    if (threadIdx.x == 0)
        *out = partial[0];
}
PAIR(tree_sum, "race") {
    int *out = zeros(1);
    tree_sum<wrong><<<1, 128>>>(out, counting(128));
    return at(out) == sum_below(128);
}

KERNEL tiled_product(float *c, const float *a, const float *b, int n) {
    __shared__ float left[8][8], right[8][8];
    const int x = threadIdx.x, y = threadIdx.y, column = blockIdx.x * 8 + x,
              row = blockIdx.y * 8 + y;
    float sum = 0;
    for (int tile = 0; tile < n; tile += 8) {
        left[y][x] = a[row * n + tile + x];
        right[y][x] = b[(tile + y) * n + column];
        __syncthreads();
        for (int k = 0; k < 8; k++)
            sum += left[y][k] * right[k][x];
        if (!wrong)
            __syncthreads();
    }
    c[row * n + column] = sum;
}
PAIR(tiled_product, "race") {
    float *c = zeros<float>(256), *ones = on_device(std::vector<float>(256, 1));
    tiled_product<wrong><<<dim3(2, 2), dim3(8, 8)>>>(c, counting<float>(256), ones, 16);
    return at(c, 9) == sum_below(16);
}

KERNEL scan_in_place(int *values) {
    extern __shared__ int sums[];
    const unsigned t = threadIdx.x;
    sums[t] = values[t];
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        const int before = t >= step ? sums[t - step] : 0;
        if (!wrong)
            __syncthreads();
        sums[t] += before;
    }
    values[t] = sums[t];
}
PAIR(scan_in_place, "race") {
    int *values = counting(96);
    scan_in_place<wrong><<<1, 96, 96 * sizeof(int)>>>(values);
    return at(values, 95) == sum_below(96);
}

KERNEL shared_histogram(int *bins, const int *in) {
    __shared__ int counts[8];
    if (threadIdx.x < 8)
        counts[threadIdx.x] = 0;
    if (!wrong)
        __syncthreads();
    atomicAdd(&counts[in[blockIdx.x * 64 + threadIdx.x] % 8], 1);
    __syncthreads();
    if (threadIdx.x < 8)
        atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}
PAIR(histogram_cleared_late, "race") {
    int *bins = zeros(8);
    shared_histogram<wrong><<<3, 64>>>(bins, counting(192));
    return at(bins, 7) == 24;
}

KERNEL pack_bytes(unsigned *out) {
    __shared__ __align__(4) unsigned char bytes[64];
    bytes[threadIdx.x] = threadIdx.x;
    if (!wrong)
        __syncthreads();
    if (threadIdx.x < 16)
        out[threadIdx.x] = reinterpret_cast<unsigned *>(bytes)[threadIdx.x];
}
PAIR(bytes_read_as_words, "race") {
    unsigned *out = zeros<unsigned>(16);
    pack_bytes<wrong><<<1, 64>>>(out);
    return at(out, 1) == 0x07060504;
}

KERNEL count_down(int *out) {
    __shared__ bool is_busy;
    int left = threadIdx.x % 5, rounds = 0;
    for (bool again = true; again; rounds++) {
        if (threadIdx.x == 0)
            is_busy = false;
        __syncthreads();
        if (left-- > 0)
            is_busy = true;
        __syncthreads();
        again = is_busy;
        if (!wrong)
            __syncthreads();
    }
    out[threadIdx.x] = rounds;
}
PAIR(flag_reset_too_soon, "race") {
    int *out = zeros(64);
    count_down<wrong><<<1, 64>>>(out);
    return at(out, 63) == 5;
}

KERNEL through_global(int *out, int *scratch) {
    scratch[threadIdx.x] = threadIdx.x;
    if (wrong)
        __threadfence();
    else
        __syncthreads();
    out[threadIdx.x] = scratch[63 - threadIdx.x];
}
PAIR(fence_for_a_barrier, "race") {
    int *out = zeros(64);
    through_global<wrong><<<1, 64>>>(out, zeros(64));
    return at(out) == 63;
}

KERNEL reverse_by_group(int *values) {
    __shared__ int tile[64];
    const auto block = cooperative_groups::this_thread_block();
    tile[block.thread_rank()] = values[block.thread_rank()];
    if (wrong)
        cooperative_groups::tiled_partition<32>(block).sync();
    else
        block.sync();
    values[block.thread_rank()] = tile[63 - block.thread_rank()];
}
PAIR(group_too_small, "race") {
    int *values = counting(64);
    reverse_by_group<wrong><<<1, 64>>>(values);
    return at(values) == 63;
}

KERNEL hand_over(int *out) {
    __shared__ int box[32];
    if (threadIdx.x < 32) {
        if (!wrong)
            box[threadIdx.x] = threadIdx.x;
        asm volatile("bar.arrive 1, 64;" ::: "memory");
        if (wrong)
            box[threadIdx.x] = threadIdx.x;
    } else if (threadIdx.x < 64) {
        asm volatile("bar.sync 1, 64;" ::: "memory");
        out[threadIdx.x - 32] = box[63 - threadIdx.x];
    }
}
PAIR(named_barrier, "race") {
    int *out = zeros(32);
    hand_over<wrong><<<1, 96>>>(out);
    return at(out) == 31;
}

KERNEL copy_ahead(int *out, const int *in) {
    __shared__ int tile[64];
    __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(int));
    __pipeline_commit();
    if (!wrong)
        __pipeline_wait_prior(0);
    __syncthreads();
    out[threadIdx.x] = tile[63 - threadIdx.x];
}
PAIR(copy_not_awaited, "unset") {
    int *out = zeros(64);
    copy_ahead<wrong><<<1, 64>>>(out, counting(64));
    return at(out) == 63;
}

KERNEL guarded_barrier(int *out, const int *in, unsigned n) {
    __shared__ int tile[64];
    int value = -1;
    if (threadIdx.x < n)
        tile[threadIdx.x] = in[threadIdx.x];
    if (!wrong || threadIdx.x < n)
        __syncthreads();
    if (threadIdx.x < n)
        value = tile[n - 1 - threadIdx.x];
    out[threadIdx.x] = value;
}
PAIR(barrier_in_a_branch, "barrier") {
    int *out = zeros(64);
    guarded_barrier<wrong><<<1, 64>>>(out, counting(40), 40);
    return at(out) == 39;
}

KERNEL two_roles(int *out, int *other) {
    if (threadIdx.x % 2) {
        out[threadIdx.x] = 1;
        if (wrong) {
            __syncthreads();
            other[threadIdx.x] = out[threadIdx.x - 1];
        }
    } else {
        atomicAdd(&out[threadIdx.x], 2);
        if (wrong)
            __syncthreads();
    }
    if (!wrong) {
        __syncthreads();
        other[threadIdx.x] = out[threadIdx.x ^ 1];
    }
}
PAIR(barrier_on_each_side, "barrier") {
    int *other = zeros(64);
    two_roles<wrong><<<1, 64>>>(zeros(64), other);
    return at(other, 1) == 2;
}

KERNEL uneven_rounds(int *out, const int *in, unsigned n) {
    __shared__ int tile[64];
    int sum = 0;
    for (unsigned start = 0; start + (wrong ? threadIdx.x : 0) < n; start += 64) {
        tile[threadIdx.x] = start + threadIdx.x < n ? in[start + threadIdx.x] : 0;
        __syncthreads();
        sum += tile[0];
        __syncthreads();
    }
    out[threadIdx.x] = sum;
}
PAIR(barrier_in_an_uneven_loop, "barrier") {
    int *out = zeros(64);
    uneven_rounds<wrong><<<1, 64>>>(out, counting(100), 100);
    return at(out, 63) == 64;
}

// Returning before a barrier is right, as long as nothing of the thread's is needed.
KERNEL sum_of_few(int *out, const int *in, unsigned n) {
    __shared__ int tile[64];
    if (threadIdx.x >= n)
        return;
    tile[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    int sum = 0;
    for (unsigned k = 0; threadIdx.x == 0 && k < (wrong ? blockDim.x : n); k++)
        *out = sum += tile[k];
}
PAIR(early_return, "unset") {
    int *out = zeros(1);
    sum_of_few<wrong><<<1, 64>>>(out, counting(50), 50);
    return at(out) == sum_below(50);
}

// nvcc makes every thread load `carry`, in the right one too.
KERNEL carry_along(int *out, int rounds) {
    __shared__ int carry;
    if (threadIdx.x == 0)
        carry = 1;
    __syncthreads();
    for (int round = 0; round < rounds; round++) {
        out[threadIdx.x] += threadIdx.x < 1 + wrong ? carry : 0;
        if (threadIdx.x == 0)
            carry = out[0];
    }
}
PAIR(load_that_is_chosen, "race") {
    int *out = zeros(64);
    carry_along<wrong><<<1, 64>>>(out, 3);
    return at(out) == 4;
}

__device__ __noinline__ void wait_for_block() {
    __syncthreads();
}

__device__ __noinline__ void wait_and_count(int *counts) {
    wait_for_block();
    counts[threadIdx.x] += 1;
}

// Leaving between two calls of one function is no fault.
KERNEL count_in_calls(int *counts) {
    wait_and_count(counts);
    if (threadIdx.x >= 48)
        return;
    wait_and_count(counts);
    if (!wrong || threadIdx.x < 32)
        wait_for_block();
    counts[threadIdx.x] += 1;
}
PAIR(round_a_barrier_in_a_function, "barrier") {
    int *counts = zeros(64);
    count_in_calls<wrong><<<1, 64>>>(counts);
    return at(counts, 47) == 3 && at(counts, 48) == 1;
}

KERNEL count_on_two_paths(int *counts) {
    if (wrong && threadIdx.x % 2)
        wait_for_block();
    else
        wait_and_count(counts);
}
PAIR(one_barrier_by_two_calls, "barrier") {
    int *counts = zeros(64);
    count_on_two_paths<wrong><<<1, 64>>>(counts);
    return at(counts, 63) == 1;
}

__device__ __noinline__ void count_after_waiting(int *counts, bool waits) {
    if (waits)
        wait_for_block();
    counts[threadIdx.x] += 1;
}

// Nor is leaving after fewer turns of a loop.
KERNEL count_in_turns(int *counts, int turns) {
#pragma unroll 1
    for (int turn = threadIdx.x / 32; turn < turns && !wrong; turn++)
        count_after_waiting(counts, turns > 0);
    if (wrong)
        count_after_waiting(counts, threadIdx.x < 32);
}
PAIR(round_a_barrier_within_a_function, "barrier") {
    int *counts = zeros(64);
    count_in_turns<wrong><<<1, 64>>>(counts, 3);
    return at(counts) == 3 && at(counts, 32) == 2;
}
