/* What the files that stand in for the CUDA runtime share. A function that none of them defines
 * refuses by name; CMake writes those from the toolkit's header. */
#ifndef LOCKSTEP_CUDA_EMULATOR_RUNTIME_RUNTIME_H
#define LOCKSTEP_CUDA_EMULATOR_RUNTIME_RUNTIME_H

#include <cuda_runtime_api.h>

#include "cuda/emulator/machine/machine.h"

enum {
    DEFAULT_SHARED_LIMIT = 48 << 10,
    LARGEST_SHARED_LIMIT = 163 << 10
};

/* Opens a function of the runtime: until it returns, this thread has the device to itself. */
#define ENTER() __attribute__((cleanup(leave_runtime), unused)) const int entered = enter_runtime()
int enter_runtime(void);
void leave_runtime(const int *entered);

/* Each returns an error, and keeps it for cudaGetLastError. */
cudaError_t failed(cudaError_t error);
/* cudaSuccess, unless a finding has not been taken. */
cudaError_t device_state(void);
cudaError_t refuse(const char *what);
/* Ends the finding, with this call as its side. */
cudaError_t found_in(const char *call);

/* registry.c */
typedef struct Kernel {
    struct Binary *binary;
    const void *stub;
    const char *name;
    PtxFunction *function;
    int shared_limit; /* on dynamic memory; 0 for the default */
} Kernel;

/* By its stub or its handle, decoded. NULL after an error, which `*error` then has. */
Kernel *find_kernel(const void *key, cudaError_t *error);
cudaError_t find_symbol(const void *host, Allocation **allocation);
int compute_capability(void);
/* Whether a binary that is unloaded must first be counted. */
extern bool counts_unloaded;
/* Those of the library that has this address; or all. */
void count_binaries(const void *code);
void reset_symbols(void);

/* streams.c. NULL if the handle is none. */
Stream *stream_of(cudaStream_t handle);
cudaError_t record_event(cudaEvent_t event, cudaStream_t stream);
cudaError_t wait_for_event(cudaStream_t stream, cudaEvent_t event);
cudaError_t wait_for_stream(cudaStream_t stream);

/* launch.c */
typedef struct LaunchRequest {
    const void *kernel;
    dim3 grid, block;
    void **arguments;
    size_t shared;
    cudaStream_t stream;
    bool is_cooperative;
    bool is_early; /* a programmatic dependent launch */
} LaunchRequest;
cudaError_t launch_kernel(LaunchRequest request);

/* transfer.c: a copy, or with no `from` a fill, of `rows` rows. */
typedef struct Transfer {
    const char *call;
    void *to;
    const void *from;
    size_t width, rows, to_pitch, from_pitch;
    int filling;
    bool is_fill, is_async;
    enum cudaMemcpyKind kind;
    cudaStream_t stream;
} Transfer;
cudaError_t transfer(Transfer request);

/* allocate.c */
cudaError_t allocate_in_stream(void **memory, size_t size, cudaStream_t stream);
cudaError_t free_in_stream(void *memory, cudaStream_t stream);

#endif
