/* The one device, and what it says of itself. */
#include "cuda/emulator/runtime/runtime.h"

/* attribute, property, value */
#define TRAITS(X)                                                                                  \
    X(MaxThreadsPerBlock, maxThreadsPerBlock, BLOCK_THREADS)                                       \
    X(MaxBlockDimX, maxThreadsDim[0], BLOCK_THREADS)                                               \
    X(MaxBlockDimY, maxThreadsDim[1], BLOCK_THREADS)                                               \
    X(MaxBlockDimZ, maxThreadsDim[2], 64)                                                          \
    X(MaxGridDimX, maxGridSize[0], INT32_MAX)                                                      \
    X(MaxGridDimY, maxGridSize[1], UINT16_MAX)                                                     \
    X(MaxGridDimZ, maxGridSize[2], UINT16_MAX)                                                     \
    X(MaxSharedMemoryPerBlock, sharedMemPerBlock, DEFAULT_SHARED_LIMIT)                            \
    X(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin, LARGEST_SHARED_LIMIT)                  \
    X(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor, SHARED_PER_MULTIPROCESSOR)     \
    X(TotalConstantMemory, totalConstMem, 1 << 16)                                                 \
    X(WarpSize, warpSize, WARP_LANES)                                                              \
    X(MaxPitch, memPitch, INT32_MAX)                                                               \
    X(MaxRegistersPerBlock, regsPerBlock, 1 << 16)                                                 \
    X(MaxRegistersPerMultiprocessor, regsPerMultiprocessor, 1 << 16)                               \
    X(TextureAlignment, textureAlignment, 512)                                                     \
    X(MultiProcessorCount, multiProcessorCount, MULTIPROCESSORS)                                   \
    X(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor, THREADS_PER_MULTIPROCESSOR)        \
    X(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor, BLOCKS_PER_MULTIPROCESSOR)           \
    X(ComputeCapabilityMajor, major, compute_capability() / 10)                                    \
    X(ComputeCapabilityMinor, minor, compute_capability() % 10)                                    \
    X(GlobalMemoryBusWidth, memoryBusWidth, 64)                                                    \
    X(L2CacheSize, l2CacheSize, 1 << 20)                                                           \
    X(AsyncEngineCount, asyncEngineCount, 2)                                                       \
    X(CanMapHostMemory, canMapHostMemory, 1)                                                       \
    X(ConcurrentKernels, concurrentKernels, 1)                                                     \
    X(UnifiedAddressing, unifiedAddressing, 1)                                                     \
    X(ManagedMemory, managedMemory, 1)                                                             \
    X(ConcurrentManagedAccess, concurrentManagedAccess, 1)                                         \
    X(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem, 1)                     \
    X(HostRegisterSupported, hostRegisterSupported, 1)                                             \
    X(CooperativeLaunch, cooperativeLaunch, 1)                                                     \
    X(MemoryPoolsSupported, memoryPoolsSupported, 1)

enum {
    KILOHERTZ = 1000000
};

static cudaError_t check_device(int device) {
    ENTER();
    return device == 0 ? cudaSuccess : failed(cudaErrorInvalidDevice);
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device) {
    ENTER();
    *prop = (struct cudaDeviceProp){.name = "Lockstep's emulator",
                                    .totalGlobalMem = DEVICE_MEMORY_BYTES};
#define AS_PROPERTY(attribute, property, value) prop->property = (value);
    TRAITS(AS_PROPERTY)
    return check_device(device);
}

/* Any other is a feature that it lacks. */
cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device) {
    ENTER();
    *value = attr == cudaDevAttrClockRate || attr == cudaDevAttrMemoryClockRate ? KILOHERTZ : 0;
#define AS_ATTRIBUTE(attribute, property, amount)                                                  \
    if (attr == cudaDevAttr##attribute)                                                            \
        *value = (amount);
    TRAITS(AS_ATTRIBUTE)
    return check_device(device);
}

cudaError_t cudaGetDeviceCount(int *count) {
    *count = 1;
    return check_device(0);
}

cudaError_t cudaGetDevice(int *device) {
    *device = 0;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    return check_device(device);
}

cudaError_t cudaRuntimeGetVersion(int *runtimeVersion) {
    *runtimeVersion = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *driverVersion) {
    return cudaRuntimeGetVersion(driverVersion);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *leastPriority, int *greatestPriority) {
    if (leastPriority)
        *leastPriority = 0;
    if (greatestPriority)
        *greatestPriority = 0;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *memPool, int device) {
    static int pool;
    *memPool = (cudaMemPool_t)&pool;
    return check_device(device);
}

cudaError_t cudaDeviceGetLimit(size_t *pValue, enum cudaLimit limit) {
    *pValue = limit == cudaLimitStackSize ? 1 << 10 : 8 << 20;
    return cudaSuccess;
}
