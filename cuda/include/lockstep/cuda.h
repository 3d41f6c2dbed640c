/* The context that every CUDA entry point takes as its first argument.
 *
 * A context holds a stream and scratch memory that grows and is reused. One thread may use it at a
 * time; different contexts are independent. This header needs no CUDA header. */
#ifndef LOCKSTEP_CUDA_H
#define LOCKSTEP_CUDA_H

#include "lockstep/error.h"

#include <stdbool.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lockstep_cuda_context lockstep_cuda_context;

/* Makes a context on the current device. `stream` is a cudaStream_t of that device, or NULL for the
 * default stream; it stays the caller's and must outlive the context. On failure `*context` is NULL
 * and the result is a runtime error. */
__attribute__((visibility("default"))) lockstep_error
lockstep_cuda_context_create(lockstep_cuda_context **context, void *stream);

/* Waits for the stream and frees the context's memory. NULL is allowed. While the stream is being
 * captured it can do neither, and the device memory is lost. */
__attribute__((visibility("default"))) void
lockstep_cuda_context_destroy(lockstep_cuda_context *context);

/* A pool of the caller's. Both functions are called on the thread that calls a kernel, with the
 * context's device current, and must not call a kernel with that context. */
typedef struct lockstep_cuda_allocator {
    /* Sets `*memory` to device memory, aligned to 256 bytes, for work that is queued on `stream`
     * from now on; or leaves it NULL, if there is no room. It is no return value, since a callback
     * in Python that is interrupted returns garbage. */
    void (*allocate)(void *user, void **memory, size_t bytes, void *stream);
    /* Work that is already queued on `stream` may still use the memory, as with cudaFreeAsync. */
    void (*release)(void *user, void *memory, size_t bytes, void *stream);
    void *user;
} lockstep_cuda_allocator;

/* From now on each call takes its scratch memory from `allocator`, which is copied, and gives all
 * of it back before it returns. NULL restores the context's own. */
__attribute__((visibility("default"))) lockstep_error
lockstep_cuda_context_set_allocator(lockstep_cuda_context *context,
                                    const lockstep_cuda_allocator *allocator);

/* The `filename` of a runtime error. */
#define LOCKSTEP_CUDA_RUNTIME "<runtime>"

/* Whether a call could not run (a host pointer, no memory, a CUDA error), as opposed to success or
 * a kernel's own refusal of its input. The message lasts until the context's next call. */
static inline bool lockstep_cuda_is_runtime_error(lockstep_error error) {
    return error.str && error.filename && strcmp(error.filename, LOCKSTEP_CUDA_RUNTIME) == 0;
}

#ifdef __cplusplus
}
#endif

#endif
