// The table through which the harness drives CUDA.
#include "cuda/primitives/context.h"

#include <cstdio>

extern "C" {
#include "lockstep/device.h"
}

namespace {

using ls::detail::Context;

// Entry points take the same pointer as the table does, so this must start with a Context.
struct DrivenContext : Context {
    using Context::Context;
    cudaEvent_t started = nullptr, stopped = nullptr;
    cudaDeviceProp properties = {};
};

DrivenContext &driven(void *context) {
    return *static_cast<DrivenContext *>(static_cast<Context *>(context));
}

// Keeps the first failure for the next wait.
void note(Context &context, cudaError_t status) {
    if (status == cudaSuccess) {
        return;
    }
    cudaGetLastError();
    if (!context.failed_since_wait) {
        std::snprintf(context.message, sizeof context.message, "%s", cudaGetErrorString(status));
        context.failed_since_wait = true;
    }
}

void close_context(void *context) {
    DrivenContext &doomed = driven(context);
    doomed.release();
    for (cudaEvent_t event : {doomed.started, doomed.stopped}) {
        if (event != nullptr) {
            cudaEventDestroy(event);
        }
    }
    cudaStreamDestroy(doomed.stream);
    delete &doomed;
}

// So that such a GPU is skipped, and does not fail each kernel. The emulator says 8.0 until it has
// read later PTX.
bool is_too_old(const cudaDeviceProp &gpu) {
    constexpr int built_for[] = {__CUDA_ARCH_LIST__}; // in rising order
    return gpu.major < 8 && 100 * gpu.major + 10 * gpu.minor < built_for[0];
}

void *open_context(const char **why) {
    cudaStream_t stream = nullptr;
    cudaError_t status = cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    if (status == cudaSuccess) {
        auto *made = new DrivenContext(stream);
        Context *context = made;
        status = context->acquire();
        if (status == cudaSuccess) {
            status = cudaGetDeviceProperties(&made->properties, context->device);
        }
        if (status == cudaSuccess && is_too_old(made->properties)) {
            status = cudaErrorNoKernelImageForDevice;
        }
        if (status == cudaSuccess) {
            status = cudaEventCreate(&made->started);
        }
        if (status == cudaSuccess) {
            status = cudaEventCreate(&made->stopped);
        }
        if (status == cudaSuccess) {
            return context;
        }
        close_context(context);
    }
    *why = cudaGetErrorString(status);
    return nullptr;
}

const char *device_name(void *context) {
    return driven(context).properties.name;
}

void seed_context(void *context, uint64_t seed) {
    driven(context).poisons = true;
    driven(context).poison_seed = seed;
}

const char *wait_for_context(void *context) {
    Context &waiting = driven(context);
    note(waiting, cudaStreamSynchronize(waiting.stream));
    const bool failed = waiting.failed_since_wait;
    waiting.failed_since_wait = false;
    return failed ? waiting.message : nullptr;
}

void *allocate(void *, size_t bytes) {
    void *memory = nullptr;
    // An empty allocation would be null, which here means no room.
    if (cudaMalloc(&memory, bytes > 0 ? bytes : 1) != cudaSuccess) {
        cudaGetLastError();
        return nullptr;
    }
    return memory;
}

void release(void *context, void *memory) {
    note(driven(context), cudaFree(memory));
}

void copy(void *context, void *to, const void *from, size_t bytes) {
    if (bytes > 0) {
        note(driven(context),
             cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, driven(context).stream));
    }
}

void start_timer(void *context) {
    DrivenContext &timed = driven(context);
    note(timed, cudaEventRecord(timed.started, timed.stream));
}

double stop_timer(void *context) {
    DrivenContext &timed = driven(context);
    float milliseconds = 0;
    note(timed, cudaEventRecord(timed.stopped, timed.stream));
    note(timed, cudaEventSynchronize(timed.stopped));
    note(timed, cudaEventElapsedTime(&milliseconds, timed.started, timed.stopped));
    return milliseconds;
}

void *stream_of(void *context) {
    return driven(context).stream;
}

} // namespace

LS_EXPORT const ls_device lockstep_cuda_device = {
    open_context, close_context, device_name, seed_context, wait_for_context, allocate,
    release,      copy,          start_timer, stop_timer,   stream_of,        nullptr};
