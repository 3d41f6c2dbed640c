// Loops of compare-and-swap, and faults that only some schedules have.
#include <cuda/atomic>
#include <cuda_bf16.h>

// The first read is plain, and only a guess.
template <bool wrong> __device__ void multiply(float *product, float factor) {
    int *word = reinterpret_cast<int *>(product);
    for (int seen = *word, expected = ~seen; seen != expected;) {
        expected = seen;
        const int wanted = __float_as_int(__int_as_float(expected) * factor);
        const int found = atomicCAS(word, expected, wanted);
        seen = wrong ? expected : found;
    }
}

KERNEL multiply_all(float *product, __nv_bfloat16 *count) {
    multiply<wrong>(product, threadIdx.x % 16 ? 1 : 2);
    atomicAdd(count, __float2bfloat16(1));
}
PAIR(swap_that_is_not_tried_again, "race") {
    float *product = on_device(std::vector<float>{1});
    auto *count = zeros<__nv_bfloat16>(1);
    multiply_all<wrong><<<2, 64>>>(product, count);
    return at(product) == 256 && __bfloat162float(at(count)) == 128;
}

// The swap is no lock, so it needs no fence after it.
KERNEL multiply_then_join(int *out, float *product, int *parts, unsigned *arrived) {
    multiply<false>(product, 2);
    parts[blockIdx.x] = 1;
    if (!wrong)
        __threadfence();
    if (atomicAdd(arrived, 1) == gridDim.x - 1)
        for (unsigned k = 0; k < gridDim.x; k++)
            *out += parts[k];
}
PAIR(last_block_after_a_swap, "race") {
    int *out = zeros(1);
    multiply_then_join<wrong>
        <<<5, 1>>>(out, on_device(std::vector<float>{1}), zeros(5), zeros<unsigned>(1));
    return at(out) == 5;
}

// The lock happens to order the late store whenever its block is the last to take it.
KERNEL read_under_lock(int *out, int *setting, int *lock) {
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    __threadfence();
    out[blockIdx.x] = *setting;
    if (!wrong && blockIdx.x == 1)
        *setting = 7;
    __threadfence();
    atomicExch(lock, 0);
    if (wrong && blockIdx.x == 1)
        *setting = 7;
}
PAIR(store_after_unlocking, "race") {
    int *setting = zeros(1);
    read_under_lock<wrong><<<2, 1>>>(zeros(2), setting, zeros(1));
    return at(setting) == 7;
}

// Unless a block is stopped between its test and its store, they seem to take turns.
KERNEL count_up_to(volatile int *count, int limit) {
    if (!wrong)
        atomicAdd(const_cast<int *>(count), 1);
    else if (*count < limit)
        *count = *count + 1;
}
PAIR(volatile_for_atomic, "race") {
    int *count = zeros(1);
    count_up_to<wrong><<<4, 1>>>(count, 100);
    return at(count) == 4;
}

// Each tile moves into the place of the one before it, once that has been read. There is no fence.
KERNEL shift_in_place(int *values, int *is_read) {
    using Flag = cuda::atomic_ref<int, cuda::thread_scope_device>;
    __shared__ int tile[64];
    tile[threadIdx.x] = values[blockIdx.x * 64 + threadIdx.x];
    if (!wrong)
        __syncthreads();
    if (threadIdx.x == 0) {
        Flag(is_read[blockIdx.x]).store(1, cuda::memory_order_relaxed);
        while (blockIdx.x > 0 && !Flag(is_read[blockIdx.x - 1]).load(cuda::memory_order_relaxed)) {
        }
    }
    __syncthreads();
    if (blockIdx.x > 0)
        values[(blockIdx.x - 1) * 64 + threadIdx.x] = tile[threadIdx.x];
}
PAIR(in_place_before_all_have_read, "race") {
    int *values = counting(256);
    shift_in_place<wrong><<<4, 64>>>(values, zeros(4));
    return at(values, 191) == 255;
}
