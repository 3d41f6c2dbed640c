/* Launching a kernel, and asking about one. */
#include <stdlib.h>
#include <string.h>

#include "cuda/emulator/runtime/runtime.h"

enum {
    NESTED_CONFIGURATIONS = 16, /* an argument of one launch may make another */
    REGISTERS_PER_THREAD = 32
};

static _Thread_local LaunchRequest configurations[NESTED_CONFIGURATIONS];
static _Thread_local int configuration_count;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream) {
    if (configuration_count == NESTED_CONFIGURATIONS)
        return refuse("launches are nested too deeply in each other's arguments");
    configurations[configuration_count++] =
        (LaunchRequest){.grid = grid, .block = block, .shared = shared, .stream = stream};
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared,
                                       cudaStream_t *stream) {
    if (configuration_count == 0)
        return failed(cudaErrorMissingConfiguration);
    LaunchRequest request = configurations[--configuration_count];
    *grid = request.grid;
    *block = request.block;
    *shared = request.shared;
    *stream = request.stream;
    return cudaSuccess;
}

static int most_threads(const Kernel *kernel) {
    uint64_t most = kernel->function->most_threads;
    return most > 0 && most < BLOCK_THREADS ? (int)most : BLOCK_THREADS;
}

static int shared_limit(const Kernel *kernel) {
    return kernel->shared_limit
               ? kernel->shared_limit
               : DEFAULT_SHARED_LIMIT - (int)kernel->function->program->shared_size;
}

static cudaError_t check_launch(const Kernel *kernel, const Launch *launch, bool is_cooperative) {
    Extent grid = launch->grid, block = launch->block;
    if (!grid.x || !grid.y || !grid.z || !block.x || !block.y || !block.z || grid.x > INT32_MAX ||
        grid.y > UINT16_MAX || grid.z > UINT16_MAX || (block.x | block.y) > UINT16_MAX ||
        block.z > 64 || volume(block) > BLOCK_THREADS)
        return failed(cudaErrorInvalidConfiguration);
    if (volume(block) > (uint64_t)most_threads(kernel) ||
        launch->dynamic_shared > (size_t)shared_limit(kernel))
        return failed(cudaErrorInvalidValue);
    if (volume(grid) > INT32_MAX)
        return refuse("the emulator runs at most 2147483647 blocks in a launch");
    /* A fixed grid that a real device holds must run here too. */
    int fit =
        blocks_per_multiprocessor(launch->program, (unsigned)volume(block), launch->dynamic_shared);
    if (is_cooperative && volume(grid) > (uint64_t)fit * LARGE_GPU_MULTIPROCESSORS)
        return failed(cudaErrorCooperativeLaunchTooLarge);
    return device_state();
}

/* Few programs ask for this error, and a kernel that never ran would look like one that passed. */
static void note_failed_launch(const Kernel *kernel, const Launch *launch, cudaError_t error) {
    static bool has_noted;
    if (machine.keeps_findings || has_noted || volume(launch->grid) == 0)
        return;
    has_noted = true;
    fprintf(stderr, "lockstep: note: a launch of %s did not run, as on a GPU: %s\n",
            readable_name(kernel->function->name), cudaGetErrorString(error));
}

cudaError_t launch_kernel(LaunchRequest request) {
    ENTER();
    cudaError_t error = cudaSuccess;
    Kernel *kernel = find_kernel(request.kernel, &error);
    Stream *stream = stream_of(request.stream);
    if (!kernel || !stream)
        return kernel ? failed(cudaErrorInvalidResourceHandle) : error;
    /* CUB asks for this on every GPU, and older ones take no notice. */
    bool is_early = request.is_early && kernel->function->program->module->target >= 90;
    Launch launch = {.program = kernel->function->program,
                     .grid = {request.grid.x, request.grid.y, request.grid.z},
                     .block = {request.block.x, request.block.y, request.block.z},
                     .dynamic_shared = request.shared,
                     .overlaps_first = is_early ? stream->kernel : 0,
                     .overlaps_last = stream->last};
    error = check_launch(kernel, &launch, request.is_cooperative);
    if (error != cudaSuccess) {
        note_failed_launch(kernel, &launch, error);
        return error;
    }

    launch.parameters = must_allocate(launch.program->parameters_size, 1);
    for (int k = 0; k < kernel->function->parameters.count; k++) {
        const PtxVariable *parameter = kernel->function->parameters.items[k];
        memcpy(launch.parameters + parameter->address, request.arguments[k], parameter->size);
    }
    /* Where cooperative groups keep the grid's barrier. */
    Allocation *workspace =
        request.is_cooperative ? allocation_new(MEMORY_DEVICE, 8, 0, NULL) : NULL;
    if (workspace) {
        memset(workspace->set_bits, 0xff, workspace->size);
        launch.grid_workspace = workspace->address;
    }
    work_begin((Work){.stream = stream, .grid = launch.grid, .block = launch.block},
               (uint32_t)volume(launch.grid));
    choose_schedule(&launch);
    run_launch(&launch, UINT64_MAX);
    if (workspace)
        allocation_free(workspace);
    free(launch.parameters);
    return device_state();
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attr, const void *func) {
    ENTER();
    cudaError_t error = cudaSuccess;
    const Kernel *kernel = find_kernel(func, &error);
    if (!kernel)
        return error;
    const Program *program = kernel->function->program;
    *attr = (struct cudaFuncAttributes){.sharedSizeBytes = program->shared_size,
                                        .maxThreadsPerBlock = most_threads(kernel),
                                        .numRegs = REGISTERS_PER_THREAD,
                                        .ptxVersion = program->module->target,
                                        .binaryVersion = compute_capability(),
                                        .maxDynamicSharedSizeBytes = shared_limit(kernel),
                                        .preferredShmemCarveout = -1};
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *func, enum cudaFuncAttribute attr, int value) {
    ENTER();
    cudaError_t error = cudaSuccess;
    Kernel *kernel = find_kernel(func, &error);
    if (!kernel || attr != cudaFuncAttributeMaxDynamicSharedMemorySize)
        return error;
    if (value < 0 || (size_t)value + kernel->function->program->shared_size > LARGEST_SHARED_LIMIT)
        return failed(cudaErrorInvalidValue);
    kernel->shared_limit = value;
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, const void *func,
                                                                   int blockSize,
                                                                   size_t dynamicSMemSize,
                                                                   unsigned flags) {
    ENTER();
    (void)flags;
    cudaError_t error = cudaSuccess;
    const Kernel *kernel = find_kernel(func, &error);
    if (!kernel || blockSize <= 0)
        return kernel ? failed(cudaErrorInvalidValue) : error;
    bool fits =
        blockSize <= most_threads(kernel) && dynamicSMemSize <= (size_t)shared_limit(kernel);
    *numBlocks = fits ? blocks_per_multiprocessor(kernel->function->program, (unsigned)blockSize,
                                                  dynamicSMemSize)
                      : 0;
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *func,
                                                          int blockSize, size_t dynamicSMemSize) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(numBlocks, func, blockSize,
                                                                  dynamicSMemSize, 0);
}
