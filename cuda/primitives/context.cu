// Making and destroying a context.
#include "cuda/primitives/context.h"

using ls::detail::Context;

// Any other error will show in the call that comes next.
bool Context::stream_is_captured() const {
    cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    const cudaError_t status = cudaStreamIsCapturing(stream, &capture);
    if (status != cudaSuccess) {
        cudaGetLastError();
        return status == cudaErrorStreamCaptureImplicit;
    }
    return capture != cudaStreamCaptureStatusNone;
}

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
    int has_pools = 0;
    ask(has_pools, cudaDevAttrMemoryPoolsSupported);
    if (has_pools == 0) {
        arena.do_without_pools();
    }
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
    if (refused_capture) { // a free would go into the graph, and a wait would spoil it
        return;
    }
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
    if (made->stream_is_captured()) {
        delete made;
        *context = nullptr;
        return runtime_error(ls::detail::no_capture);
    }
    *context = reinterpret_cast<lockstep_cuda_context *>(made);
    if (const cudaError_t status = made->acquire(); status != cudaSuccess) {
        lockstep_cuda_context_destroy(*context);
        *context = nullptr;
        return runtime_error(cudaGetErrorString(status));
    }
    return {nullptr, nullptr, LOCKSTEP_NONE, LOCKSTEP_NONE};
}

lockstep_error lockstep_cuda_context_set_allocator(lockstep_cuda_context *context,
                                                   const lockstep_cuda_allocator *allocator) {
    if (allocator != nullptr && (allocator->allocate == nullptr || allocator->release == nullptr)) {
        return runtime_error("an allocator needs both of its functions");
    }
    const ls::Call call(context);
    if (call.ok()) {
        call.context().arena.set_allocator(allocator ? *allocator : lockstep_cuda_allocator{});
    }
    return call.finish();
}

void lockstep_cuda_context_destroy(lockstep_cuda_context *context) {
    if (auto *doomed = reinterpret_cast<Context *>(context)) {
        doomed->release();
        delete doomed;
    }
}
