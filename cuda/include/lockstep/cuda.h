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

/* Waits for the stream and frees the context's memory. NULL is allowed. */
__attribute__((visibility("default"))) void
lockstep_cuda_context_destroy(lockstep_cuda_context *context);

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
