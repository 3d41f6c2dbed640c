// Bounds, alignment, lifetimes and unset memory.
#include <cassert>

KERNEL scale(float *values, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n + wrong)
        values[i] *= 2;
}
PAIR(one_past_the_end, "out-of-bounds") {
    float *values = counting<float>(100);
    scale<wrong><<<2, 64>>>(values, 100);
    return at(values, 99) == 198;
}

KERNEL differences(int *out, const int *in) {
    const int i = threadIdx.x;
    out[i] = in[i] - (wrong || i > 0 ? in[i - 1] : 0);
}
PAIR(one_before_the_start, "out-of-bounds") {
    int *out = zeros(64), *in = counting(128);
    differences<wrong><<<1, 64>>>(out, in);
    return at(out, 5) == 1;
}

KERNEL neighbours(int *out) {
    __shared__ int first[32], second[32];
    first[threadIdx.x] = second[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] =
        first[wrong ? threadIdx.x + 1 : (threadIdx.x + 1) % 32] +
        second[wrong ? threadIdx.x + 1 : (threadIdx.x + 1) % 32] * (threadIdx.x < 31);
}
PAIR(into_the_next_shared_array, "out-of-bounds") {
    int *out = zeros(32);
    neighbours<wrong><<<1, 32>>>(out);
    return at(out, 1) == 4;
}

__global__ void stage(double *values) {
    extern __shared__ double staged[];
    staged[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = staged[threadIdx.x ^ 1];
}
PAIR(dynamic_array_too_small, "out-of-bounds") {
    double *values = counting<double>(32);
    stage<<<1, 32, 32 * (wrong ? sizeof(float) : sizeof(double))>>>(values);
    return at(values) == 1;
}

__constant__ int weights[4] = {1, 2, 3, 4};
__constant__ int spare_weights[4] = {5, 6, 7, 8};
__global__ void weigh(int *out, int count) {
    out[threadIdx.x] = weights[threadIdx.x % count] + spare_weights[threadIdx.x % 4];
}
PAIR(past_a_constant_table, "out-of-bounds") {
    int *out = zeros(32);
    weigh<<<1, 32>>>(out, 4 + wrong);
    return at(out, 3) == 12;
}

__global__ void tally_locally(int *out, const int *in, int kinds) {
    int counts[12] = {};
    for (int k = 0; k < 20; k++)
        counts[in[k] % kinds]++;
    *out = counts[in[1]];
}
PAIR(past_a_local_array, "out-of-bounds") {
    int *out = zeros(1);
    tally_locally<<<1, 1>>>(out, counting(20), 12 + wrong);
    return at(out) == 2;
}

PAIR(copy_too_long, "out-of-bounds") {
    int host[11];
    cudaMemcpy(host, counting(10), (10 + wrong) * sizeof(int), cudaMemcpyDeviceToHost);
    return host[9] == 9;
}

__global__ void copy_by_fours(float *out, const float *in) {
    reinterpret_cast<float4 *>(out)[threadIdx.x] =
        reinterpret_cast<const float4 *>(in)[threadIdx.x];
}
PAIR(vector_load_of_a_slice, "misaligned") {
    float *out = zeros<float>(32);
    copy_by_fours<<<1, 8>>>(out, counting<float>(40) + (wrong ? 1 : 4));
    return at(out) == 4;
}

__global__ void carve(double *out, int ints) {
    extern __shared__ __align__(8) int carved[];
    double *doubles = reinterpret_cast<double *>(carved + ints);
    doubles[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = doubles[threadIdx.x ^ 1];
}
PAIR(doubles_after_odd_ints, "misaligned") {
    double *out = zeros<double>(8);
    carve<<<1, 8, 128>>>(out, 4 - wrong);
    return at(out) == 1;
}

PAIR(freed_before_the_launch, "use-after-free") {
    float *values = counting<float>(64);
    if (wrong)
        cudaFree(values);
    float *other = zeros<float>(64);
    scale<false><<<1, 64>>>(values, 64);
    return at(other) == 0;
}

KERNEL use_the_heap(int *out) {
    int *cell = static_cast<int *>(malloc(sizeof(int)));
    *cell = threadIdx.x;
    if (wrong)
        free(cell);
    out[threadIdx.x] = *static_cast<volatile int *>(cell);
    if (!wrong)
        free(cell);
}
PAIR(freed_in_the_kernel, "use-after-free") {
    int *out = zeros(4);
    use_the_heap<wrong><<<1, 4>>>(out);
    return at(out, 3) == 3;
}

PAIR(host_array_as_an_argument, "host-pointer") {
    std::vector<float> host(64, 1);
    float *values = on_device(host);
    scale<false><<<1, 64>>>(wrong ? host.data() : values, 64);
    return at(values) == 2;
}

struct Span {
    const int *items;
    int count;
};
__global__ void last_item(int *out, const Span *span) {
    *out = span->items[span->count - 1];
}
PAIR(shallow_copy, "host-pointer") {
    std::vector<int> host(8, 7);
    int *out = zeros(1);
    last_item<<<1, 1>>>(out, on_device<Span>({{wrong ? host.data() : on_device(host), 8}}));
    return at(out) == 7;
}

PAIR(total_never_cleared, "unset") {
    int *total = unset<int>(1);
    if (!wrong)
        cudaMemset(total, 0, sizeof(int));
    clear_and_count<false><<<2, 32>>>(total);
    return at(total) == 64;
}

__global__ void gather(int *out, const int *in, const int *places) {
    out[threadIdx.x] = in[places[threadIdx.x] & 31];
}
PAIR(count_for_bytes, "unset") {
    int *out = zeros(32), *places = unset<int>(32);
    cudaMemset(places, 0, wrong ? 32 : 32 * sizeof(int));
    gather<<<1, 32>>>(out, counting(32), places);
    return at(out, 31) == 0;
}

// The right one also reads the halo that nothing has set, but makes no use of it.
KERNEL with_halo(float *out, const float *in, int edge) {
    __shared__ float tile[34];
    tile[threadIdx.x + 1] = in[threadIdx.x];
    __syncthreads();
    const float before = *static_cast<volatile float *>(&tile[threadIdx.x]);
    out[threadIdx.x] = tile[threadIdx.x + 1] + (wrong || threadIdx.x != edge ? before * 2 : 0);
}
PAIR(halo_never_loaded, "unset") {
    float *out = zeros<float>(32);
    with_halo<wrong><<<1, 32>>>(out, counting<float>(32), 0);
    return at(out, 2) == 4;
}

KERNEL find_any(int *out, const int *in) {
    __shared__ int found;
    if (!wrong && threadIdx.x == 0)
        found = 0;
    __syncthreads();
    if (in[threadIdx.x] < 0)
        found = in[threadIdx.x];
    __syncthreads();
    if (threadIdx.x == 0 && found < 0)
        atomicAdd(out, 1);
}
PAIR(flag_never_cleared, "unset") {
    int *out = zeros(1);
    find_any<wrong><<<1, 64>>>(out, counting(64));
    return at(out) == 0;
}

struct alignas(8) Padded {
    char tag;
    int value;
};
KERNEL copy_structs(Padded *out) {
    __shared__ Padded items[32];
    items[threadIdx.x].tag = 'a';
    if (!wrong || threadIdx.x > 0)
        items[threadIdx.x].value = 2;
    __syncthreads();
    out[threadIdx.x] = items[threadIdx.x ^ 1];
    out[threadIdx.x].tag += items[threadIdx.x ^ 2].value;
}
PAIR(field_never_set, "unset") {
    Padded *out = unset<Padded>(32);
    copy_structs<wrong><<<1, 32>>>(out);
    return on_host(out, 32)[2].tag == 'c';
}

__global__ void insist(const int *values, int limit) {
    assert(values[threadIdx.x] < limit);
}
PAIR(false_assertion, "assert") {
    insist<<<1, 32>>>(counting(32), 32 - wrong);
    return true;
}
