// Lanes of one warp.
#include <cooperative_groups.h>

KERNEL last_warp(int *out, const int *in) {
    __shared__ volatile int partial[64];
    const unsigned t = threadIdx.x;
    partial[t] = in[t];
    __syncthreads();
    if (t >= 32)
        return;
    for (int step = 32; step > 0; step /= 2) {
        const int sum = partial[t] + partial[t + step];
        if (!wrong)
            __syncwarp();
        partial[t] = sum;
        if (!wrong)
            __syncwarp();
    }
    if (t == 0)
        *out = partial[0];
}
PAIR(volatile_warp_sum, "race") {
    int *out = zeros(1);
    last_warp<wrong><<<1, 64>>>(out, counting(64));
    return at(out) == sum_below(64);
}

KERNEL swap_halves(int *out) {
    __shared__ int slots[32];
    slots[threadIdx.x] = threadIdx.x;
    __syncwarp(threadIdx.x < 16 ? 0xffff : 0xffff0000);
    out[threadIdx.x] = slots[threadIdx.x ^ (wrong ? 16 : 8)];
}
PAIR(syncwarp_of_half, "race") {
    int *out = zeros(32);
    swap_halves<wrong><<<1, 32>>>(out);
    return at(out, 17) == 25;
}

KERNEL vote_then_read(int *out) {
    __shared__ int slots[32];
    slots[threadIdx.x] = threadIdx.x;
    const int odd = __popc(__ballot_sync(all_lanes, threadIdx.x % 2));
    if (!wrong)
        __syncwarp();
    out[threadIdx.x] = slots[threadIdx.x ^ 1] + odd;
}
PAIR(vote_is_no_fence, "race") {
    int *out = zeros(32);
    vote_then_read<wrong><<<1, 32>>>(out);
    return at(out) == 17;
}

KERNEL warp_totals(int *out, const int *in) {
    __shared__ int totals[32];
    int sum = in[threadIdx.x];
    for (int pass = 0; pass < 2; pass++) {
        for (int step = 16; step > 0; step /= 2)
            sum += __shfl_down_sync(all_lanes, sum, step);
        if (pass == 1)
            break;
        if (threadIdx.x % 32 == 0)
            totals[threadIdx.x / 32] = sum;
        __syncthreads();
        sum = wrong || threadIdx.x < blockDim.x / 32 ? totals[threadIdx.x % 32] : 0;
    }
    if (threadIdx.x == 0)
        *out = sum;
}
PAIR(totals_of_absent_warps, "unset") {
    int *out = zeros(1);
    warp_totals<wrong><<<1, 128>>>(out, counting(128));
    return at(out) == sum_below(128);
}

KERNEL broadcast(int *out) {
    if (threadIdx.x < 20)
        out[threadIdx.x] = __shfl_sync(wrong ? 0xffff : 0xfffff, threadIdx.x + 5, 0);
}
PAIR(lane_not_in_its_mask, "shuffle") {
    int *out = zeros(32);
    broadcast<wrong><<<1, 32>>>(out);
    return at(out, 19) == 5;
}

KERNEL ragged_sum(int *out, const int *in, unsigned n) {
    const unsigned mask = __ballot_sync(all_lanes, threadIdx.x < n);
    if (threadIdx.x >= n)
        return;
    int sum = in[threadIdx.x];
    for (int step = 16; step > 0; step /= 2) {
        const int other = __shfl_down_sync(mask, sum, step);
        sum += wrong || threadIdx.x + step < n ? other : 0;
    }
    if (threadIdx.x == 0)
        *out = sum;
}
PAIR(shuffle_from_an_absent_lane, "shuffle") {
    int *out = zeros(1);
    ragged_sum<wrong><<<1, 32>>>(out, counting(21), 21);
    return at(out) == sum_below(21);
}

KERNEL half_votes(unsigned *out) {
    unsigned votes = 0;
    if (threadIdx.x < 16)
        votes = __ballot_sync(wrong ? all_lanes : 0xffff, threadIdx.x % 2);
    __syncthreads();
    out[threadIdx.x] = votes;
}
PAIR(mask_names_lanes_elsewhere, "shuffle") {
    unsigned *out = zeros<unsigned>(32);
    half_votes<wrong><<<1, 32>>>(out);
    return at(out) == 0xaaaa;
}

KERNEL append_odd(int *out, int *count, const int *in) {
    const int value = in[blockIdx.x * blockDim.x + threadIdx.x];
    if (value % 2 == 0)
        return;
    const auto group = cooperative_groups::coalesced_threads();
    int start = 0;
    if (group.thread_rank() == 0)
        start = atomicAdd(count, group.size());
    out[(wrong ? start : group.shfl(start, 0)) + group.thread_rank()] = value;
}
PAIR(aggregated_append, "race") {
    int *count = zeros(1);
    append_odd<wrong><<<2, 64>>>(zeros(64), count, counting(128));
    return at(count) == 64;
}

// Every lane takes the lock in turn, which only independent scheduling allows.
KERNEL lanes_take_turns(int *out) {
    __shared__ int lock, total;
    if (threadIdx.x == 0)
        lock = total = 0;
    __syncthreads();
    while (atomicCAS(&lock, 0, 1) != 0) {
    }
    __threadfence_block();
    total += 1;
    __threadfence_block();
    if (!wrong || threadIdx.x != 7)
        atomicExch(&lock, 0);
    __syncthreads();
    *out = total;
}
PAIR(lock_never_released, "deadlock") {
    int *out = zeros(1);
    lanes_take_turns<wrong><<<1, 64>>>(out);
    return at(out) == 64;
}

KERNEL first_of_each_row(int *out, int width) {
    out[threadIdx.x] = __shfl_sync(all_lanes, threadIdx.x, 0, width);
}
PAIR(width_that_is_no_power_of_two, "shuffle") {
    int *out = zeros(32);
    first_of_each_row<wrong><<<1, 32>>>(out, wrong ? 12 : 16);
    return at(out, 31) == 16;
}
