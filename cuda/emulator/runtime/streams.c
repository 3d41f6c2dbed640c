/* Streams and events. Their work is always done already; waiting only orders what follows. */
#include <stdlib.h>

#include "cuda/emulator/runtime/runtime.h"

struct CUevent_st {
    VectorClock *after;
    uint64_t cycles;
    bool is_recorded, is_timed;
};

Stream *stream_of(cudaStream_t handle) {
    static _Thread_local Stream *per_thread;
    if (handle == cudaStreamPerThread) // NOLINT(performance-no-int-to-ptr)
        return per_thread = per_thread ? per_thread : stream_new(true);
    if (!handle || handle == cudaStreamLegacy) // NOLINT(performance-no-int-to-ptr)
        return legacy_stream();
    return is_stream(handle) ? (Stream *)handle : NULL;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *pStream, unsigned flags, int priority) {
    ENTER();
    (void)priority;
    *pStream = (cudaStream_t)stream_new(!(flags & cudaStreamNonBlocking));
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned flags) {
    return cudaStreamCreateWithPriority(pStream, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t *pStream) {
    return cudaStreamCreateWithFlags(pStream, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    ENTER();
    if (!is_stream(stream))
        return failed(cudaErrorInvalidResourceHandle);
    stream_of(stream)->is_destroyed = true;
    return cudaSuccess;
}

cudaError_t wait_for_stream(cudaStream_t stream) {
    ENTER();
    if (!stream_of(stream))
        return failed(cudaErrorInvalidResourceHandle);
    host_wait_for_stream(stream_of(stream));
    return device_state();
}

cudaError_t cudaDeviceSynchronize(void) {
    ENTER();
    host_wait_for_device();
    return device_state();
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    *event = must_allocate(1, sizeof **event);
    (*event)->is_timed = !(flags & cudaEventDisableTiming);
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    ENTER();
    if (!event)
        return failed(cudaErrorInvalidResourceHandle);
    clock_clear(&event->after);
    free(event);
    return cudaSuccess;
}

cudaError_t record_event(cudaEvent_t event, cudaStream_t stream) {
    ENTER();
    if (!event || !stream_of(stream))
        return failed(cudaErrorInvalidResourceHandle);
    stream_mark(stream_of(stream), &event->after);
    event->cycles = machine.cycles += 1000;
    event->is_recorded = true;
    return cudaSuccess;
}

cudaError_t wait_for_event(cudaStream_t stream, cudaEvent_t event) {
    ENTER();
    if (!event || !stream_of(stream))
        return failed(cudaErrorInvalidResourceHandle);
    clock_join(&stream_of(stream)->after, event->after);
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    ENTER();
    if (!event)
        return failed(cudaErrorInvalidResourceHandle);
    host_wait(event->after);
    return device_state();
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return cudaEventSynchronize(event);
}

/* The device's own clock, which counts instructions: the same in every run, and no measurement. */
cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) {
    if (!start || !end || !start->is_recorded || !end->is_recorded || !start->is_timed ||
        !end->is_timed)
        return failed(cudaErrorInvalidResourceHandle);
    *ms = (float)(int64_t)(end->cycles - start->cycles) / 1e6F;
    return cudaSuccess;
}
