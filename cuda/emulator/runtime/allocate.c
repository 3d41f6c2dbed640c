/* Allocating and freeing, and asking about a pointer. */
#include "cuda/emulator/runtime/runtime.h"

enum {
    PITCH_UNIT = 512
};

static cudaError_t allocate(MemoryKind kind, void **memory, size_t size) {
    ENTER();
    if (!memory)
        return failed(cudaErrorInvalidValue);
    Allocation *allocation = size ? allocation_new(kind, size, 0, NULL) : NULL;
    *memory = allocation ? host_pointer(allocation->address) : NULL;
    return allocation || size == 0 ? cudaSuccess : failed(cudaErrorMemoryAllocation);
}

cudaError_t cudaMalloc(void **devPtr, size_t size) {
    return allocate(MEMORY_DEVICE, devPtr, size);
}

cudaError_t cudaMallocPitch(void **devPtr, size_t *pitch, size_t width, size_t height) {
    size_t size = 0;
    *pitch = (width + PITCH_UNIT - 1) / PITCH_UNIT * PITCH_UNIT;
    return cudaMalloc(devPtr, __builtin_mul_overflow(*pitch, height, &size) ? SIZE_MAX : size);
}

cudaError_t cudaMallocManaged(void **devPtr, size_t size, unsigned flags) {
    return (void)flags, allocate(MEMORY_MANAGED, devPtr, size);
}

cudaError_t cudaMallocHost(void **ptr, size_t size) {
    return allocate(MEMORY_PINNED, ptr, size);
}

cudaError_t cudaHostAlloc(void **pHost, size_t size, unsigned flags) {
    return (void)flags, cudaMallocHost(pHost, size);
}

cudaError_t allocate_in_stream(void **memory, size_t size, cudaStream_t stream) {
    ENTER();
    if (!stream_of(stream))
        return failed(cudaErrorInvalidResourceHandle);
    cudaError_t error = cudaMalloc(memory, size);
    if (error == cudaSuccess && size > 0) {
        work_begin((Work){.stream = stream_of(stream), .call = "cudaMallocAsync"}, 1);
        check_range(allocation_at((uintptr_t)*memory), 0, size, true);
    }
    return error;
}

/* With no stream, it waits for the device first. */
static cudaError_t release(const char *call, void *memory, Stream *stream, bool is_pinned) {
    ENTER();
    if (!memory)
        return cudaSuccess;
    Allocation *allocation = allocation_at((uintptr_t)memory);
    bool is_start = allocation && allocation->address == (uintptr_t)memory;
    if (is_start && allocation->is_freed) {
        finding_begin("use-after-free", "%s is freed twice", allocation_name(allocation));
        return found_in(call);
    }
    if (!is_start ||
        (is_pinned ? allocation->kind != MEMORY_PINNED
                   : allocation->kind != MEMORY_DEVICE && allocation->kind != MEMORY_MANAGED))
        return failed(cudaErrorInvalidValue);
    if (stream) {
        work_begin((Work){.stream = stream, .call = call}, 1);
        check_range(allocation, 0, allocation->size, true);
    } else {
        host_wait_for_device();
    }
    allocation_free(allocation);
    return device_state();
}

cudaError_t cudaFree(void *devPtr) {
    return release("cudaFree", devPtr, NULL, false);
}

cudaError_t cudaFreeHost(void *ptr) {
    return release("cudaFreeHost", ptr, NULL, true);
}

cudaError_t free_in_stream(void *memory, cudaStream_t stream) {
    ENTER();
    return stream_of(stream) ? release("cudaFreeAsync", memory, stream_of(stream), false)
                             : failed(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaHostRegister(void *ptr, size_t size, unsigned flags) {
    ENTER();
    (void)flags;
    if (!ptr || size == 0)
        return failed(cudaErrorInvalidValue);
    if (allocation_at((uintptr_t)ptr) || allocation_at((uintptr_t)ptr + size - 1))
        return failed(cudaErrorHostMemoryAlreadyRegistered);
    allocation_register(ptr, size);
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *ptr) {
    ENTER();
    Allocation *allocation = allocation_at((uintptr_t)ptr);
    if (!allocation || allocation->kind != MEMORY_REGISTERED)
        return failed(cudaErrorHostMemoryNotRegistered);
    host_wait_for_device();
    allocation_free(allocation);
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **pDevice, void *pHost, unsigned flags) {
    ENTER();
    (void)flags;
    *pDevice = pHost;
    return allocation_at((uintptr_t)pHost) ? cudaSuccess : failed(cudaErrorInvalidValue);
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *ptr) {
    ENTER();
    const Allocation *allocation = allocation_at((uintptr_t)ptr);
    if (!allocation || allocation->is_freed || !contains(allocation, (uintptr_t)ptr, 0)) {
        *attributes = (struct cudaPointerAttributes){.device = -2, .hostPointer = (void *)ptr};
        return cudaSuccess;
    }
    *attributes = (struct cudaPointerAttributes){
        .type = allocation->kind == MEMORY_MANAGED ? cudaMemoryTypeManaged
                : is_on_host(allocation)           ? cudaMemoryTypeHost
                                                   : cudaMemoryTypeDevice,
        .devicePointer = (void *)ptr,
        .hostPointer = is_on_host(allocation) ? (void *)ptr : NULL};
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free, size_t *total) {
    ENTER();
    *total = DEVICE_MEMORY_BYTES;
    *free = *total - allocated_bytes();
    return cudaSuccess;
}

cudaError_t cudaGetSymbolAddress(void **devPtr, const void *symbol) {
    ENTER();
    Allocation *allocation = NULL;
    cudaError_t error = find_symbol(symbol, &allocation);
    if (error == cudaSuccess)
        *devPtr = host_pointer(allocation->address);
    return error;
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
    ENTER();
    Allocation *allocation = NULL;
    cudaError_t error = find_symbol(symbol, &allocation);
    if (error == cudaSuccess)
        *size = allocation->size;
    return error;
}

static void free_unless_symbol(Allocation *allocation) {
    if (!allocation->name)
        allocation_free(allocation);
}

cudaError_t cudaDeviceReset(void) {
    ENTER();
    host_wait_for_device();
    for_each_allocation(free_unless_symbol);
    reset_symbols();
    return cudaSuccess;
}
