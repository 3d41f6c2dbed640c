/* Stands in for liblockstep-cuda.so, so that the way to outside CUDA is tested without a GPU. Its
 * memory is the host's. As on a GPU, a fault shows at the next wait, and at every later one. */
#include <stdlib.h>
#include <string.h>

#include "lockstep/device.h"

/* The stream is a pointer to this, which a kernel sets to report an illegal access. */
static const char *fault;

static void *open_device(const char **why) {
    *why = "no GPU today";
    return getenv("NO_GPU") ? NULL : &fault;
}

static void close_device(void *context) {
    (void)context;
}

static const char *name(void *context) {
    (void)context;
    return "the host";
}

static const char *wait_for(void *context) {
    return *(const char **)context;
}

static void *allocate(void *context, size_t bytes) {
    (void)context;
    return malloc(bytes);
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

static void copy(void *context, void *to, const void *from, size_t bytes) {
    (void)context;
    memcpy(to, from, bytes);
}

static void *stream(void *context) {
    return context;
}

const ls_device lockstep_cuda_device = {.open = open_device,
                                        .close = close_device,
                                        .name = name,
                                        .wait = wait_for,
                                        .allocate = allocate,
                                        .release = release,
                                        .copy = copy,
                                        .stream = stream};
