// A context among other devices, captured streams and a caller's pool. It runs on the emulator, and
// the linker's --wrap makes up what that lacks.
#include "lockstep/primitives.cuh"
#include "specs/tests/expect.h"

#include <atomic>
#include <cstring>
#include <thread>
#include <utility>
#include <vector>

extern "C" {
#include "lockstep/device.h"
extern const ls_device lockstep_cuda_device;
}

namespace {

constexpr int no_context = -1;
thread_local int current = no_context; // the device whose context this thread has
std::atomic<bool> has_context[2];
int pools_supported = 1, pointers_device = 0;
bool captures = false;
std::atomic<int> pool_calls, waits;

} // namespace

#define MOCK(name, ...)                                                                            \
    extern "C" cudaError_t __real_##name(__VA_ARGS__);                                             \
    extern "C" cudaError_t __wrap_##name(__VA_ARGS__)

MOCK(cudaGetDevice, int *device) {
    *device = current == no_context ? 0 : current;
    return cudaSuccess;
}

MOCK(cudaSetDevice, int device) {
    has_context[current = device] = true;
    return cudaSuccess;
}

MOCK(cudaDeviceGetAttribute, int *value, cudaDeviceAttr attribute, int) {
    *value = pools_supported;
    return attribute == cudaDevAttrMemoryPoolsSupported
               ? cudaSuccess
               : __real_cudaDeviceGetAttribute(value, attribute, 0);
}

MOCK(cudaPointerGetAttributes, cudaPointerAttributes *attributes, const void *pointer) {
    const cudaError_t status = __real_cudaPointerGetAttributes(attributes, pointer);
    attributes->device = pointers_device;
    return status;
}

MOCK(cudaStreamIsCapturing, cudaStream_t stream, cudaStreamCaptureStatus *status) {
    *status = captures ? cudaStreamCaptureStatusActive : cudaStreamCaptureStatusNone;
    return captures && stream == nullptr ? cudaErrorStreamCaptureImplicit : cudaSuccess;
}

MOCK(cudaStreamSynchronize, cudaStream_t stream) {
    waits++;
    return __real_cudaStreamSynchronize(stream);
}

MOCK(cudaMallocAsync, void **memory, size_t bytes, cudaStream_t stream) {
    pool_calls++;
    return pools_supported ? __real_cudaMallocAsync(memory, bytes, stream) : cudaErrorNotSupported;
}

MOCK(cudaFreeAsync, void *memory, cudaStream_t stream) {
    pool_calls++;
    return pools_supported ? __real_cudaFreeAsync(memory, stream) : cudaErrorNotSupported;
}

// Through a second macro, since CUDA 12's header renames this one.
#define MOCK_RENAMED(name, ...) MOCK(name, __VA_ARGS__)
MOCK_RENAMED(cudaGetDeviceProperties, cudaDeviceProp *properties, int) {
    properties->major = 6, properties->minor = 1;
    return cudaSuccess;
}

// This program is also the driver's library.
extern "C" {
void *__real_dlopen(const char *name, int flags);
void *__wrap_dlopen(const char *, int flags) {
    return __real_dlopen(nullptr, flags);
}
int cuCtxGetCurrent(void **context) {
    *context = current == no_context ? nullptr : &has_context[current];
    return 0;
}
int cuCtxSetCurrent(void *context) {
    current = context == nullptr ? no_context : context == &has_context[1];
    return 0;
}
int cuDevicePrimaryCtxGetState(int device, unsigned *, int *is_active) {
    *is_active = has_context[device];
    return 0;
}
}

namespace {

struct Fill {
    int64_t *to;
    int64_t value;
    __device__ void operator()(int64_t i) const {
        to[i] = value + i;
    }
};

struct Owner {
    cudaStream_t stream = nullptr;
    lockstep_cuda_context *context = nullptr;
    Owner() {
        cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
        lockstep_cuda_context_create(&context, stream);
    }
    ~Owner() {
        lockstep_cuda_context_destroy(context);
    }
};

// A kernel whose scratch memory is two blocks. Returns its error, or "".
const char *run(lockstep_cuda_context *context, int64_t value = 7, const int64_t *array = nullptr) {
    ls::Call call(context);
    call.device_pointer(array, "array");
    int64_t *const first = call.scratch<int64_t>(100), *const second =
                                                           call.scratch<int64_t>(1 << 17);
    ls::map(call, 100, Fill{first, value});
    ls::map(call, 100, Fill{second, -value});
    const bool is_right =
        call.ok() && call.read(first + 99) == value + 99 && call.read(second) == -value;
    return call.ok() ? (is_right ? "" : "wrong") : call.finish().str;
}

bool says(const char *text, const char *part) {
    return text != nullptr && std::strstr(text, part) != nullptr;
}

void test_other_devices() {
    cudaSetDevice(1);
    const Owner owner;
    const auto ends_on = [&](int start) {
        int end = -2;
        std::thread([&] {
            if (start != no_context) {
                cudaSetDevice(start);
            }
            end = *run(owner.context) == '\0' ? current : -2;
        }).join();
        return end;
    };
    EXPECT(ends_on(no_context) == no_context);
    EXPECT(!has_context[0]);
    EXPECT(ends_on(0) == 0);

    int64_t *own = nullptr, *managed = nullptr;
    cudaMalloc(&own, 8), cudaMallocManaged(&managed, 8);
    EXPECT(
        says(run(owner.context, 7, own), "'array' is on device 0, and the context is on device 1"));
    EXPECT(*run(owner.context, 7, managed) == '\0');
    pointers_device = 1;
    EXPECT(*run(owner.context, 7, own) == '\0');
    cudaFree(own), cudaFree(managed);
    cudaSetDevice(0);
}

void test_capture() {
    const Owner owner;
    Owner doomed;
    for (int i = 0; i < 2; i++) { // the second call keeps its block
        EXPECT(*run(owner.context) == '\0' && *run(doomed.context) == '\0');
    }
    captures = true;
    pool_calls = waits = 0;
    EXPECT(says(run(owner.context), "captured"));
    for (cudaStream_t stream : {owner.stream, cudaStream_t{}}) {
        lockstep_cuda_context *made = owner.context;
        EXPECT(says(lockstep_cuda_context_create(&made, stream).str, "captured") && !made);
    }
    EXPECT(says(lockstep_cuda_context_set_allocator(owner.context, nullptr).str, "captured"));
    lockstep_cuda_context_destroy(std::exchange(doomed.context, nullptr));
    EXPECT(pool_calls == 0 && waits == 0);
    captures = false;
    EXPECT(*run(owner.context) == '\0');
}

void test_no_pools() {
    pools_supported = 0;
    {
        const Owner owner;
        for (int i = 0; i < 3; i++) {
            EXPECT(*run(owner.context, i) == '\0');
        }
    }
    pools_supported = 1;
}

void test_old_gpu() {
    const char *why = nullptr;
    EXPECT(lockstep_cuda_device.open(&why) == nullptr);
    EXPECT(says(why, cudaGetErrorString(cudaErrorNoKernelImageForDevice)));
}

struct Pool {
    size_t lent = 0, most = SIZE_MAX, skew = 0;
    int loans = 0;

    static void allocate(void *user, void **memory, size_t bytes, void *stream) {
        Pool &pool = *static_cast<Pool *>(user);
        if (pool.lent + bytes > pool.most) {
            return;
        }
        __real_cudaMallocAsync(memory, bytes + pool.skew, static_cast<cudaStream_t>(stream));
        pool.lent += bytes, pool.loans++;
        *memory = static_cast<char *>(*memory) + pool.skew;
    }
    static void release(void *user, void *memory, size_t bytes, void *stream) {
        Pool &pool = *static_cast<Pool *>(user);
        __real_cudaFreeAsync(static_cast<char *>(memory) - pool.skew,
                             static_cast<cudaStream_t>(stream));
        pool.lent -= bytes;
    }
    const char *serve(lockstep_cuda_context *context) {
        const lockstep_cuda_allocator allocator = {allocate, release, this};
        return lockstep_cuda_context_set_allocator(context, &allocator).str;
    }
};

void test_allocator() {
    const Owner owner;
    Pool pool;
    const lockstep_cuda_allocator half = {Pool::allocate, nullptr, &pool};
    EXPECT(says(lockstep_cuda_context_set_allocator(owner.context, &half).str, "both"));
    EXPECT(says(pool.serve(nullptr), "null"));
    EXPECT(*run(owner.context) == '\0' && *run(owner.context) == '\0');
    EXPECT(pool.serve(owner.context) == nullptr);
    pool_calls = 0;
    EXPECT(*run(owner.context) == '\0' && pool.loans == 2 && pool.lent == 0);
    pool.most = 1 << 20;
    EXPECT(says(run(owner.context), "out of memory") && pool.loans == 3 && pool.lent == 0);
    pool.most = SIZE_MAX, pool.skew = 8;
    EXPECT(says(run(owner.context), "while allocating scratch memory") && pool.lent == 0);
    EXPECT(pool_calls == 0);
    EXPECT(lockstep_cuda_context_set_allocator(owner.context, nullptr).str == nullptr);
    EXPECT(*run(owner.context) == '\0' && pool.loans == 4 && pool_calls > 0);
}

void test_allocators_of_threads() {
    std::atomic<int> right = 0;
    std::vector<std::thread> threads;
    for (int t = 0; t < 4; t++) {
        threads.emplace_back([&, t] {
            const Owner owner;
            Pool pool;
            pool.serve(owner.context);
            for (int i = 1; i <= 5; i++) {
                right += *run(owner.context, 100 * t + i) == '\0' && pool.loans == 2 * i &&
                         pool.lent == 0;
            }
        });
    }
    for (std::thread &thread : threads) {
        thread.join();
    }
    EXPECT(right == 20);
}

} // namespace

int main() {
    test_other_devices();
    test_capture();
    test_no_pools();
    test_old_gpu();
    test_allocator();
    test_allocators_of_threads();
    return expect_summary();
}
