/* How the harness drives a parallel back end without linking to it.
 *
 * liblockstep-cuda.so exports `lockstep_cuda_device` and liblockstep-model.so exports
 * `lockstep_model_device`. Their kernels are `lockstep_cuda_SYMBOL` and `lockstep_model_SYMBOL`,
 * and take a context and then the kernel's own arguments. */
#ifndef LOCKSTEP_DEVICE_H
#define LOCKSTEP_DEVICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An array as a kernel is given it: an argument, a row of a table, or a table's pointers. */
typedef struct ls_extent {
    const void *start;
    size_t bytes;
    const char *name;
} ls_extent;

typedef struct ls_device {
    /* A context on a new non-blocking stream. Without a usable device: NULL, and `*why` is set. */
    void *(*open)(const char **why);
    void (*close)(void *context);
    const char *(*name)(void *context);
    /* Seeds whatever the next call leaves to chance: the model's order and brackets, the poison
     * in scratch memory, and how many lists a warp opens. */
    void (*seed)(void *context, uint64_t seed);
    /* Waits for the stream. Returns NULL, or what went wrong since the last wait in the back end
     * itself (an illegal access, no memory, two iterations on one element), as opposed to a fail()
     * of the kernel's. */
    const char *(*wait)(void *context);

    /* These six are NULL in the model, which works on host memory. Copies are ordered on the
     * stream; their errors show at the next wait. */
    void *(*allocate)(void *context, size_t bytes); /* NULL if there is no room */
    void (*release)(void *context, void *memory);
    void (*copy)(void *context, void *to, const void *from, size_t bytes); /* in any direction */
    void (*start_timer)(void *context);
    double (*stop_timer)(void *context); /* waits; milliseconds between two device events */
    void *(*stream)(void *context);

    /* NULL on CUDA. Gives the model the arrays of the next call, so that it checks the bounds of
     * every access. The names must last until that call ends. */
    void (*declare)(void *context, const ls_extent *arrays, size_t count);
} ls_device;

/* A CUDA library compiled with -DLS_THREAD_PER_LIST is the peer that `lockstep bench` times. It
 * also exports this `bool (void)`: whether the calls since it was last asked had lists and no sort.
 */
#define LS_THREAD_PER_LIST_APPLIES "lockstep_thread_per_list_applies"

#endif
