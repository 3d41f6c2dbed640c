// The breadth of the language and of the runtime. With an argument, what only the emulator does.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/barrier>
#include <cuda_fp16.h>

#include <algorithm>
#include <cmath>
#include <dlfcn.h>
#include <string>

#include "../emulator.h"
#include "fixture.cuh"

namespace cg = cooperative_groups;
#define OK(call) EXPECT((call) == cudaSuccess)

__global__ void groups(int *out, const int *in) {
    __shared__ alignas(16) int tile[128];
    const auto block = cg::this_thread_block();
    cg::memcpy_async(block, tile, in, cuda::aligned_size_t<16>(sizeof tile));
    cg::wait(block);
    const int mine = tile[127 - threadIdx.x];
    int *to = out + 5 * threadIdx.x;
    to[0] = cg::reduce(cg::tiled_partition<8>(block), mine, cg::plus<int>());
    to[1] = cg::inclusive_scan(cg::tiled_partition<32>(block), mine);
    to[2] = cg::reduce(cg::tiled_partition<64>(block), mine, cg::greater<int>());
    const auto alike = cg::labeled_partition(cg::tiled_partition<32>(block), mine % 4);
    to[3] = static_cast<int>(cg::reduce(alike, 1.0f, cg::plus<float>()));
    to[4] = cg::tiled_partition(block, 4).thread_rank();
}

__global__ void phases(int *out, const int *in) {
    __shared__ int tile[64];
#pragma nv_diag_suppress static_var_with_dynamic_init
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    if (threadIdx.x == 0)
        init(&barrier, 64);
    __syncthreads();
    cuda::memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(int), barrier);
    for (int round = 0; round < 3; round++) {
        barrier.arrive_and_wait();
        const int next = tile[(threadIdx.x + 1) % 64];
        barrier.arrive_and_wait();
        out[threadIdx.x] = tile[threadIdx.x] = next;
    }
}

void test_groups() {
    int *out = unset<int>(5 * 128);
    groups<<<1, 128>>>(out, counting(128));
    const std::vector<int> found = on_host(out + 5 * 127, 5);
    EXPECT(found == std::vector<int>({sum_below(8), sum_below(32), 63, 8, 3}));
    phases<<<1, 64>>>(out, counting(64));
    EXPECT(at(out) == 3);
}

struct Shape {
    __device__ virtual int corners() const = 0;
};
struct Polygon : Shape {
    int sides;
    __device__ explicit Polygon(int sides) : sides(sides) {}
    __device__ int corners() const override {
        return sides;
    }
};
struct Triple {
    double x;
    char tag;
    int list[5];
};

__device__ __noinline__ int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
__device__ __noinline__ Triple changed(Triple triple, int k) {
    triple.list[k] += triple.tag;
    return triple;
}
__device__ __noinline__ int corners_of(const Shape *shape) {
    return shape->corners();
}
__device__ int twice(int x) {
    return 2 * x;
}

__device__ int table[3] = {7, 8, 9};
__device__ int *into_table = table + 1;
__device__ int (*functions[2])(int) = {fibonacci, twice};
__constant__ float factor = 0.5f;
__managed__ int shared_with_host = 4;

__global__ void calls(int *out, const __grid_constant__ Triple triple) {
    const int t = threadIdx.x;
    const Polygon polygon(t);
    int *to = out + 5 * t;
    to[0] = functions[t % 2](t);
    to[1] = changed(triple, t % 5).list[2] + triple.list[t % 5];
    to[2] = corners_of(&polygon);
    to[3] = static_cast<int>(*into_table * factor) + __isGlobal(out) + __isShared(out);
    asm("{ .reg .b32 k; and.b32 k, %1, 1; ways: .branchtargets even, odd; brx.idx k, ways;\n"
        "even: mov.b32 %0, 20; bra done; odd: mov.b32 %0, 21; done: }"
        : "=r"(to[4])
        : "r"(t));
    atomicAdd(&shared_with_host, 1);
}

void test_calls_and_symbols() {
    int *out = unset<int>(5 * 13), last = 0;
    const float three = 3;
    size_t size = 0;
    OK(cudaMemcpyToSymbol(factor, &three, sizeof three));
    OK(cudaMemcpyFromSymbol(&last, table, sizeof last, 2 * sizeof last));
    OK(cudaGetSymbolSize(&size, table));
    EXPECT(last == 9 && size == sizeof table && shared_with_host == 4);
    calls<<<1, 13>>>(out, {1.5, 10, {0, 1, 2, 3, 4}});
    EXPECT(on_host(out + 5 * 12, 5) == std::vector<int>({144, 14, 12, 25, 20}));
    EXPECT(at(out, 5 * 11) == 22 && at(out, 5 * 11 + 4) == 21 && shared_with_host == 17);
    EXPECT(cudaMemcpyToSymbol(last, &last, 1) == cudaErrorInvalidSymbol);
    EXPECT(cudaGetLastError() == cudaErrorInvalidSymbol && cudaPeekAtLastError() == cudaSuccess);
}

__global__ void mathematics(double *out, float x) {
    const __half h = __float2half(x);
    const double values[] = {sinf(x * 1e6f),
                             exp(double{x}),
                             powf(x, x),
                             rsqrt(double{x}),
                             __sinf(x),
                             __cosf(x),
                             __log2f(x),
                             log(double{x}),
                             __half2float(hexp(h)),
                             __high2float(__hfma2({h, h}, {h, h}, {h, h})) + __half2float(h / h)};
    memcpy(out, values, sizeof values);
    printf("%5d|%-4u|%lld|%#x|%hd|%.2f|%*.1e|%s|%.2s|%c|%%|%p\n", -3, 7u, -(1LL << 40), 255,
           short{-2}, x, 9, 1e10, "text", "text", 'c', out ? reinterpret_cast<void *>(16) : out);
}

void test_mathematics() {
    double *out = unset<double>(10);
    mathematics<<<1, 1>>>(out, 1.5f);
    const double expected[] = {
        std::sin(1.5e6), std::exp(1.5),  std::pow(1.5, 1.5), 1 / std::sqrt(1.5), std::sin(1.5),
        std::cos(1.5),   std::log2(1.5), std::log(1.5),      4.48046875,         4.75};
    for (int k = 0; k < 10; k++) {
        EXPECT(std::fabs(at(out, k) - expected[k]) < 1e-6);
    }
}

__global__ void __launch_bounds__(64) mark(int *out, size_t pitch) {
    extern __shared__ int large[];
    large[threadIdx.x] = out[threadIdx.z * pitch / sizeof(int) + threadIdx.x] += 1 + blockIdx.z;
}

void test_memory() {
    int *rows = nullptr, host[3][4] = {}, *mapped = nullptr;
    size_t pitch = 0, available = 0, total = 0;
    OK(cudaMallocPitch(&rows, &pitch, sizeof host[0], 3));
    OK(cudaMemset2D(rows, pitch, 0, sizeof host[0], 3));
    EXPECT(cudaMalloc(&mapped, size_t{1} << 50) == cudaErrorMemoryAllocation);
    mark<<<1, 4, 60000>>>(rows, pitch);
    EXPECT(cudaGetLastError() == cudaErrorInvalidValue);
    mark<<<0, 4>>>(rows, pitch);
    EXPECT(cudaGetLastError() != cudaSuccess);
    OK(cudaFuncSetAttribute(mark, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
    mark<<<1, dim3(4, 1, 3), 60000>>>(rows, pitch);
    OK(cudaMemcpy2D(host, sizeof host[0], rows, pitch, sizeof host[0], 3, cudaMemcpyDeviceToHost));
    EXPECT(host[2][3] == 1);

    OK(cudaHostRegister(host, sizeof host, cudaHostRegisterMapped));
    OK(cudaHostGetDevicePointer(&mapped, host, 0));
    mark<<<1, 4, 16, cudaStreamPerThread>>>(mapped, 0);
    OK(cudaStreamSynchronize(cudaStreamPerThread));
    cudaPointerAttributes attributes = {};
    OK(cudaPointerGetAttributes(&attributes, host));
    EXPECT(host[0][3] == 2 && attributes.type == cudaMemoryTypeHost);
    OK(cudaHostUnregister(host));
    OK(cudaPointerGetAttributes(&attributes, host));
    EXPECT(attributes.type == cudaMemoryTypeUnregistered && cudaFree(rows + 1) != cudaSuccess);
    EXPECT(std::string(cudaGetErrorName(cudaGetLastError())) == "cudaErrorInvalidValue");

    // Far more than are remembered after they are freed, and far more bytes than are touched.
    for (int k = 0; k < 20000; k++) {
        OK(cudaFree(unset<char>(8)));
        OK(k < 100 ? cudaHostAlloc(&mapped, 8, 0) : cudaSuccess);
        OK(cudaFreeHost(k < 100 ? mapped : nullptr));
    }
    int *vast = unset<int>(size_t{1} << 30);
    OK(cudaMemset(vast + (1 << 29), 0, 16));
    mark<<<1, 4, 16>>>(vast + (1 << 29), 0);
    OK(cudaMemGetInfo(&available, &total));
    EXPECT(at(vast + (1 << 29)) == 1 && total - available >= size_t{4} << 30);
}

void test_streams_and_device() {
    cudaDeviceProp properties = {};
    int count = 0, blocks = 0, threads = 0, called = 0;
    OK(cudaGetDeviceCount(&count));
    OK(cudaGetDeviceProperties(&properties, 0));
    OK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, mark));
    EXPECT(count > 0 && properties.warpSize == 32 && properties.major >= 8 && threads == 64);

    cudaStream_t stream = nullptr;
    cudaEvent_t start = nullptr, stop = nullptr;
    float elapsed = 0;
    OK(cudaStreamCreate(&stream));
    OK(cudaEventCreate(&start));
    OK(cudaEventCreate(&stop));
    OK(cudaEventRecord(start, stream));
    OK(cudaLaunchHostFunc(
        stream, [](void *flag) { ++*static_cast<int *>(flag); }, &called));
    OK(cudaStreamAddCallback(
        stream, [](cudaStream_t, cudaError_t, void *flag) { ++*static_cast<int *>(flag); }, &called,
        0));
    OK(cudaEventRecord(stop, stream));
    OK(cudaEventSynchronize(stop));
    OK(cudaEventElapsedTime(&elapsed, start, stop));
    OK(cudaStreamQuery(stream));
    OK(cudaEventDestroy(start));
    OK(cudaStreamDestroy(stream));
    EXPECT(called == 2 && elapsed >= 0);
    OK(cudaDeviceReset());
}

__global__ void tensor(float *out, unsigned a) {
    asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%4}, {%4}, "
        "{%0,%1,%2,%3};"
        : "+f"(out[0]), "+f"(out[1]), "+f"(out[2]), "+f"(out[3])
        : "r"(a));
}

__global__ void texel(float *out, cudaTextureObject_t texture) {
    *out = tex1Dfetch<float>(texture, 0);
}

// The two conditions become one predicate, and no branch.
__global__ void look_for_word(int *out, const int *in) {
    *out = (in[0] == 4711) & (in[1] == 815);
}

void test_guide() {
    static uint8_t counters[4096];
    static int64_t edges;
    static uint64_t compared_with_4711;
    static const EmulatorGuide guide = {
        counters, sizeof counters, &edges,
        [](const void *, uint64_t first, uint64_t second, int, bool is_constant) {
            compared_with_4711 = is_constant && first == 4711 ? second : compared_with_4711;
        }};
    static_cast<const Emulator *>(dlsym(RTLD_DEFAULT, EMULATOR_TABLE))->guide(&guide);
    const auto new_edges = [](int first, int second) {
        const int64_t before = edges;
        look_for_word<<<1, 1>>>(zeros(1), on_device(std::vector<int>{first, second}));
        return edges - before;
    };
    EXPECT(new_edges(3, 0) > 0 && compared_with_4711 == 3);
    EXPECT(new_edges(4, 0) == 0);
    EXPECT(new_edges(4711, 0) > 0);
    EXPECT(new_edges(0, 815) > 0);
    EXPECT(new_edges(4711, 815) > 0);
    EXPECT(std::count(counters, std::end(counters), 0) < std::end(counters) - counters);
}

int main(int argc, char **argv) {
    const std::string refused = argc > 1 ? argv[1] : "";
    cudaGraph_t graph = nullptr;
    if (refused == "tensor") {
        tensor<<<1, 32>>>(zeros<float>(4), 0);
    } else if (refused == "texture") {
        texel<<<1, 1>>>(zeros<float>(1), 0);
    } else if (refused == "graph") {
        cudaGraphCreate(&graph, 0);
    } else if (refused == "guide") {
        test_guide();
    } else if (refused == "launch") {
        texel<<<1, 2048>>>(nullptr, 0);
    } else if (!refused.empty()) {
        return cudaSetDevice(0) + std::atoi(argv[1]);
    } else {
        test_groups();
        test_calls_and_symbols();
        test_mathematics();
        test_memory();
        test_streams_and_device();
    }
}
