/* The functions that take a stream, or use the default one. The toolkit's header gives them other
 * names when each thread has its own default stream, so this file is compiled in both ways. */
#include "cuda/emulator/runtime/runtime.h"

static cudaStream_t named(cudaStream_t stream) {
    return stream ? stream : DEFAULT_STREAM; // NOLINT(performance-no-int-to-ptr)
}

cudaError_t cudaLaunchKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args,
                             size_t sharedMem, cudaStream_t stream) {
    return launch_kernel(
        (LaunchRequest){func, gridDim, blockDim, args, sharedMem, named(stream), false, false});
}

cudaError_t LAUNCH_BY_HANDLE(cudaKernel_t kernel, dim3 gridDim, dim3 blockDim, void **args,
                             size_t sharedMem, cudaStream_t stream) {
    return cudaLaunchKernel(kernel, gridDim, blockDim, args, sharedMem, stream);
}

cudaError_t cudaLaunchCooperativeKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args,
                                        size_t sharedMem, cudaStream_t stream) {
    return launch_kernel(
        (LaunchRequest){func, gridDim, blockDim, args, sharedMem, named(stream), true, false});
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *func, void **args) {
    bool is_cooperative = false, is_early = false;
    for (unsigned k = 0; k < config->numAttrs; k++) {
        if (config->attrs[k].id == cudaLaunchAttributeClusterDimension)
            return refuse("the emulator lacks clusters of blocks");
        is_cooperative |= config->attrs[k].id == cudaLaunchAttributeCooperative &&
                          config->attrs[k].val.cooperative;
        is_early |= config->attrs[k].id == cudaLaunchAttributeProgrammaticStreamSerialization &&
                    config->attrs[k].val.programmaticStreamSerializationAllowed;
    }
    return launch_kernel((LaunchRequest){func, config->gridDim, config->blockDim, args,
                                         config->dynamicSmemBytes, named(config->stream),
                                         is_cooperative, is_early});
}

static cudaError_t copy(const char *call, void *to, size_t to_pitch, const void *from,
                        size_t from_pitch, size_t width, size_t rows, enum cudaMemcpyKind kind,
                        const cudaStream_t *stream) {
    return transfer((Transfer){call, to, from, width, rows, to_pitch, from_pitch,
                               .is_async = stream != NULL, .kind = kind,
                               .stream = named(stream ? *stream : NULL)});
}

cudaError_t cudaMemcpy(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind) {
    return copy("cudaMemcpy", dst, 0, src, 0, count, 1, kind, NULL);
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return copy("cudaMemcpyAsync", dst, 0, src, 0, count, 1, kind, &stream);
}

cudaError_t cudaMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind) {
    return copy("cudaMemcpy2D", dst, dpitch, src, spitch, width, height, kind, NULL);
}

cudaError_t cudaMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream) {
    return copy("cudaMemcpy2DAsync", dst, dpitch, src, spitch, width, height, kind, &stream);
}

static cudaError_t copy_symbol(const void *symbol, size_t offset, void *to, const void *from,
                               size_t count, enum cudaMemcpyKind kind, const cudaStream_t *stream) {
    void *start = NULL;
    cudaError_t error = cudaGetSymbolAddress(&start, symbol);
    if (error != cudaSuccess)
        return error;
    char *place = (char *)start + offset;
    return to ? copy("cudaMemcpyFromSymbol", to, 0, place, 0, count, 1, kind, stream)
              : copy("cudaMemcpyToSymbol", place, 0, from, 0, count, 1, kind, stream);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *src, size_t count, size_t offset,
                               enum cudaMemcpyKind kind) {
    return copy_symbol(symbol, offset, NULL, src, count, kind, NULL);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *src, size_t count,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_symbol(symbol, offset, NULL, src, count, kind, &stream);
}

cudaError_t cudaMemcpyFromSymbol(void *dst, const void *symbol, size_t count, size_t offset,
                                 enum cudaMemcpyKind kind) {
    return copy_symbol(symbol, offset, dst, NULL, count, kind, NULL);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t count, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_symbol(symbol, offset, dst, NULL, count, kind, &stream);
}

static cudaError_t fill(const char *call, void *to, size_t pitch, int value, size_t width,
                        size_t rows, const cudaStream_t *stream) {
    return transfer((Transfer){call, to, NULL, width, rows, pitch, .filling = value,
                               .is_fill = true, .is_async = stream != NULL,
                               .stream = named(stream ? *stream : NULL)});
}

cudaError_t cudaMemset(void *devPtr, int value, size_t count) {
    return fill("cudaMemset", devPtr, 0, value, count, 1, NULL);
}

cudaError_t cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream) {
    return fill("cudaMemsetAsync", devPtr, 0, value, count, 1, &stream);
}

cudaError_t cudaMemset2D(void *devPtr, size_t pitch, int value, size_t width, size_t height) {
    return fill("cudaMemset2D", devPtr, pitch, value, width, height, NULL);
}

cudaError_t cudaMemset2DAsync(void *devPtr, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    return fill("cudaMemset2DAsync", devPtr, pitch, value, width, height, &stream);
}

cudaError_t cudaMallocAsync(void **devPtr, size_t size, cudaStream_t hStream) {
    return allocate_in_stream(devPtr, size, named(hStream));
}

cudaError_t cudaMallocFromPoolAsync(void **ptr, size_t size, cudaMemPool_t memPool,
                                    cudaStream_t stream) {
    return (void)memPool, cudaMallocAsync(ptr, size, stream);
}

cudaError_t cudaFreeAsync(void *devPtr, cudaStream_t hStream) {
    return free_in_stream(devPtr, named(hStream));
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return wait_for_stream(named(stream));
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return cudaStreamSynchronize(stream);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return record_event(event, named(stream));
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
    return (void)flags, cudaEventRecord(event, stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    return (void)flags, wait_for_event(named(stream), event);
}

/* The host may learn from its function that the stream has come so far. */
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void *userData) {
    cudaError_t error = cudaStreamSynchronize(stream);
    if (error == cudaSuccess)
        fn(userData);
    return error;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void *userData, unsigned flags) {
    (void)flags;
    callback(stream, cudaStreamSynchronize(stream), userData);
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream,
                                  enum cudaStreamCaptureStatus *pCaptureStatus) {
    (void)stream;
    *pCaptureStatus = cudaStreamCaptureStatusNone;
    return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t hStream, unsigned *flags) {
    ENTER();
    const Stream *stream = stream_of(named(hStream));
    if (!stream)
        return failed(cudaErrorInvalidResourceHandle);
    *flags = stream->is_blocking || stream->number == 0 ? cudaStreamDefault : cudaStreamNonBlocking;
    return cudaSuccess;
}
