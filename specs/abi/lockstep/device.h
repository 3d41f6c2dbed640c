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

typedef struct ls_device {
    /* A context on a new non-blocking stream. Without a usable device: NULL, and `*why` is set. */
    void *(*open)(const char **why);
    void (*close)(void *context);
    const char *(*name)(void *context);
    /* Seeds whatever the next call leaves to chance: the model's order and brackets, and the poison
     * in scratch memory. */
    void (*seed)(void *context, uint64_t seed);
    /* Waits for the stream. Returns NULL, or what went wrong since the last wait in the back end
     * itself (an illegal access, no memory, two iterations on one element), as opposed to a fail()
     * of the kernel's. */
    const char *(*wait)(void *context);

    /* The rest is NULL in the model, which works on host memory. Copies are ordered on the stream;
     * their errors show at the next wait. */
    void *(*allocate)(void *context, size_t bytes); /* NULL if there is no room */
    void (*release)(void *context, void *memory);
    void (*copy)(void *context, void *to, const void *from, size_t bytes); /* in any direction */
    void (*start_timer)(void *context);
    double (*stop_timer)(void *context); /* waits; milliseconds between two device events */
    void *(*stream)(void *context);
    /* While on, each list gets one thread: the peer that `lockstep bench` times. Returns whether
     * the calls since the last switch had lists to treat so, and no sort. */
    bool (*use_thread_per_list)(void *context, bool on);
} ls_device;

#endif
