// Global memory, between blocks: atomics, fences, scopes and locks.
#include <cooperative_groups.h>
#include <cuda/atomic>

__device__ inline int global_thread() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

KERNEL add_block_sums(int *total) {
    const int count = __syncthreads_count(threadIdx.x % 2);
    if (threadIdx.x == 0 && wrong)
        *total += count;
    else if (threadIdx.x == 0)
        atomicAdd(total, count);
}
PAIR(total_without_an_atomic, "race") {
    int *total = zeros(1);
    add_block_sums<wrong><<<20, 64>>>(total);
    return at(total) == 640;
}

KERNEL smooth(int *out, const int *in, int n) {
    const int i = global_thread();
    const int sum = i > 0 && i + 1 < n ? in[i - 1] + in[i + 1] : 0;
    __syncthreads();
    out[i] = sum;
}
PAIR(stencil_in_place, "race") {
    int *in = counting(128), *out = wrong ? in : zeros(128);
    smooth<wrong><<<2, 64>>>(out, in, 128);
    return at(out, 64) == 128;
}

KERNEL clear_and_count(int *total) {
    if (wrong && global_thread() == 0)
        *total = 0;
    __syncthreads();
    atomicAdd(total, 1);
}
PAIR(cleared_by_the_first_block, "race") {
    int *total = zeros(1);
    clear_and_count<wrong><<<8, 32>>>(total);
    return at(total) == 256;
}

KERNEL raise_maximum(float *greatest, const float *in) {
    const float value = in[global_thread()];
    int *bits = reinterpret_cast<int *>(greatest);
    if (wrong && value > *greatest)
        atomicExch(greatest, value);
    for (int seen = 0, assumed = -1; !wrong && seen != assumed && __int_as_float(seen) < value;)
        seen = atomicCAS(bits, assumed = seen, __float_as_int(value));
}
PAIR(look_then_exchange, "race") {
    float *greatest = zeros<float>(1);
    raise_maximum<wrong><<<4, 32>>>(greatest, counting<float>(128));
    return at(greatest) == 127;
}

KERNEL set_bits(unsigned char *flags, unsigned *words) {
    const int i = global_thread();
    if (wrong)
        words[i / 32] |= 1u << i % 32;
    else
        flags[i] = 1;
}
PAIR(bits_of_one_word, "race") {
    auto *flags = zeros<unsigned char>(66);
    set_bits<wrong><<<2, 33>>>(flags, zeros<unsigned>(3));
    return at(flags, 65) == 1;
}

KERNEL count_in_scope(int *counts) {
    atomicAdd_block(&counts[wrong ? 0 : blockIdx.x], 1);
}
PAIR(atomic_for_one_block, "race") {
    int *counts = zeros(2);
    count_in_scope<wrong><<<2, 64>>>(counts);
    return at(counts, 1) == 64;
}

// As NVIDIA's sample has it, with no fence on the reading side.
KERNEL last_block_joins(int *out, int *partials, unsigned *arrived) {
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        partials[blockIdx.x] = blockIdx.x;
        if (!wrong)
            __threadfence();
        is_last = atomicInc(arrived, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (is_last && threadIdx.x < gridDim.x)
        atomicAdd(out, partials[threadIdx.x]);
    if (is_last && threadIdx.x == 0)
        *arrived = 0;
}
PAIR(last_block_without_a_fence, "race") {
    int *out = zeros(1);
    last_block_joins<wrong><<<12, 32>>>(out, zeros(12), zeros<unsigned>(1));
    return at(out) == sum_below(12);
}

KERNEL all_write_one_signals(int *out, int *parts, unsigned *arrived) {
    parts[global_thread()] = 1;
    __threadfence();
    if (!wrong)
        __syncthreads();
    if (threadIdx.x == 0 && atomicAdd(arrived, 1) == gridDim.x - 1) {
        __threadfence();
        for (unsigned k = 0; k < gridDim.x * blockDim.x; k++)
            *out += parts[k];
    }
}
PAIR(signal_before_the_block_is_done, "race") {
    int *out = zeros(1);
    all_write_one_signals<wrong><<<3, 64>>>(out, zeros(192), zeros<unsigned>(1));
    return at(out) == 192;
}

enum Fault {
    no_fault,
    no_release,
    narrow_release,
    no_acquire,
    late_store
};

template <Fault fault, class Data> __global__ void post(int *out, Data *data, volatile int *flag) {
    if (blockIdx.x == 0) {
        if (fault != late_store)
            *data = 42;
        if (fault == narrow_release)
            __threadfence_block();
        else if (fault != no_release)
            __threadfence();
        if (fault == late_store)
            *data = 42;
        *flag = 1;
    } else {
        while (*flag == 0) {
        }
        if (fault != no_acquire)
            __threadfence();
        *out = *data;
        *flag = 0;
    }
}
template <Fault fault, class Data = int> bool run_post() {
    int *out = zeros(1);
    post<fault, Data><<<2, 1>>>(out, zeros(1), zeros(1));
    return at(out) == 42;
}
PAIR(flag_without_a_fence, "race") {
    return run_post < wrong ? no_release : no_fault > ();
}
PAIR(fence_for_one_block, "race") {
    return run_post < wrong ? narrow_release : no_fault > ();
}
PAIR(reader_without_a_fence, "race") {
    return run_post < wrong ? no_acquire : no_fault > ();
}
PAIR(store_after_the_fence, "race") {
    return run_post < wrong ? late_store : no_fault > ();
}
// Volatile data is not cached, so its reader needs no fence; but its writer does.
PAIR(volatile_data, "race") {
    return run_post < wrong ? no_release : no_acquire, volatile int > ();
}

template <cuda::thread_scope scope>
__global__ void publish(int *out, int *data, int *word, cuda::memory_order order) {
    cuda::atomic_ref<int, scope> flag(*word);
    if (blockIdx.x == 1) {
        *data = 42;
        flag.store(1, cuda::memory_order_release);
    } else {
        for (int tries = 0; flag.load(order) == 0 && tries < 100000; tries++) {
        }
        *out = *data;
    }
}
PAIR(relaxed_for_acquire, "race") {
    int *out = zeros(1);
    publish<cuda::thread_scope_device><<<2, 1>>>(
        out, zeros(1), zeros(1), wrong ? cuda::memory_order_relaxed : cuda::memory_order_acquire);
    return at(out) == 42;
}
PAIR(release_for_one_block, "race") {
    int *out = zeros(1);
    constexpr auto scope = wrong ? cuda::thread_scope_block : cuda::thread_scope_device;
    publish<scope><<<2, 1>>>(out, zeros(1), zeros(1), cuda::memory_order_acquire);
    return at(out) == 42;
}

// Only the first block has the fault, so the order in which they take the lock must not matter.
template <Fault fault> __global__ void add_under_lock(int *total, int *lock) {
    if (threadIdx.x != 0)
        return;
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    if (fault != no_acquire || blockIdx.x > 0)
        __threadfence();
    *total += 1;
    if (fault != no_release)
        __threadfence();
    atomicExch(lock, 0);
}
template <Fault fault> bool run_under_lock() {
    int *total = zeros(1);
    add_under_lock<fault><<<6, 32>>>(total, zeros(1));
    return at(total) == 6;
}
PAIR(lock_without_a_fence, "race") {
    return run_under_lock < wrong ? no_acquire : no_fault > ();
}
PAIR(unlock_without_a_fence, "race") {
    return run_under_lock < wrong ? no_release : no_fault > ();
}

KERNEL chained_scan(int *sums, int *ready, int *tickets) {
    const int tile = atomicAdd(tickets, 1);
    while (tile > 0 && atomicAdd(&ready[tile - 1], 0) == 0) {
    }
    __threadfence();
    if (wrong)
        atomicExch(&ready[tile], 1);
    sums[tile] = (tile > 0 ? sums[tile - 1] : 0) + tile;
    __threadfence();
    atomicExch(&ready[tile], 1);
}
PAIR(ready_too_soon, "race") {
    int *sums = zeros(40);
    chained_scan<wrong><<<40, 1>>>(sums, zeros(40), zeros(1));
    return at(sums, 39) == sum_below(40);
}

KERNEL meet_by_hand(int *out, int *values, int *arrived) {
    values[global_thread()] = blockIdx.x;
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicAdd(arrived, 1);
        while (*static_cast<volatile int *>(arrived) < gridDim.x + wrong) {
        }
        __threadfence();
    }
    __syncthreads();
    out[global_thread()] = values[(global_thread() + 32) % (gridDim.x * 32)];
}
PAIR(one_block_too_many_awaited, "deadlock") {
    int *out = zeros(24 * 32);
    meet_by_hand<wrong><<<24, 32>>>(out, zeros(24 * 32), zeros(1));
    return at(out) == 1;
}

KERNEL rotate_grid(int *out, int *values) {
    const auto grid = cooperative_groups::this_grid();
    values[grid.thread_rank()] = blockIdx.x;
    if (wrong)
        __syncthreads();
    else
        grid.sync();
    out[grid.thread_rank()] = values[(grid.thread_rank() + 64) % grid.size()];
}
PAIR(block_barrier_for_the_grid, "race") {
    int *out = zeros(640), *values = zeros(640);
    void *arguments[] = {&out, &values};
    cudaLaunchCooperativeKernel(rotate_grid<wrong>, 10, 64, arguments);
    return at(out) == 1;
}
