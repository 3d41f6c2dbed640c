// Making and destroying a context.
#include "cuda/primitives/context.h"

using ls::detail::Context;

cudaError_t Context::acquire() {
    cudaError_t status = cudaGetDevice(&device);
    const auto ask = [&](int &value, cudaDeviceAttr attribute) {
        if (status == cudaSuccess) {
            status = cudaDeviceGetAttribute(&value, attribute, device);
        }
    };
    ask(multiprocessors, cudaDevAttrMultiProcessorCount);
    ask(threads_per_multiprocessor, cudaDevAttrMaxThreadsPerMultiProcessor);
    ask(most_threads, cudaDevAttrMaxThreadsPerBlock);
    ask(most_shared_bytes, cudaDevAttrMaxSharedMemoryPerBlock);
    if (status == cudaSuccess) {
        status = cudaMalloc(&counters, sizeof *counters);
    }
    if (status == cudaSuccess) {
        status = cudaMallocHost(&read_buffer, ls::largest_read);
    }
    return status;
}

void Context::release() {
    const ls::Call on_its_device(reinterpret_cast<lockstep_cuda_context *>(this));
    arena.clear();
    cudaStreamSynchronize(stream);
    cudaFree(counters);
    cudaFreeHost(read_buffer);
}

static lockstep_error runtime_error(const char *message) {
    return {message, LOCKSTEP_CUDA_RUNTIME, LOCKSTEP_NONE, LOCKSTEP_NONE};
}

lockstep_error lockstep_cuda_context_create(lockstep_cuda_context **context, void *stream) {
    if (context == nullptr) {
        return runtime_error("the place for the context is null");
    }
    auto *made = new Context(static_cast<cudaStream_t>(stream));
    *context = reinterpret_cast<lockstep_cuda_context *>(made);
    if (const cudaError_t status = made->acquire(); status != cudaSuccess) {
        lockstep_cuda_context_destroy(*context);
        *context = nullptr;
        return runtime_error(cudaGetErrorString(status));
    }
    return {nullptr, nullptr, LOCKSTEP_NONE, LOCKSTEP_NONE};
}

void lockstep_cuda_context_destroy(lockstep_cuda_context *context) {
    if (auto *doomed = reinterpret_cast<Context *>(context)) {
        doomed->release();
        delete doomed;
    }
}
