/* Stands in for liblockstep-cuda.so or its thread-per-list peer, with a kernel for tally.yml. Its
 * memory is the host's, and its clock is scripted: a copy takes 8 ms, and calls take 1, 2 or 4 ms
 * in turn. $FAULT picks a fault.
 */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lockstep/device.h"
#include "lockstep/error.h"

typedef struct Context {
    int calls;
    double elapsed;
} Context;

#ifdef LS_THREAD_PER_LIST
static const bool is_peer = true;
#else
static const bool is_peer = false;
#endif

static bool has_fault(const char *name) {
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

static void *open_device(const char **why) {
    *why = "no GPU today";
    return has_fault("absent") ? NULL : calloc(1, sizeof(Context));
}

static const char *name(void *context) {
    (void)context;
    return "Scripted";
}

static const char *wait_for(void *context) {
    (void)context;
    return NULL;
}

static void *allocate(void *context, size_t bytes) {
    (void)context;
    return has_fault("full") && bytes < 100000000 ? NULL : malloc(bytes + 1);
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

static void copy(void *context, void *to, const void *from, size_t bytes) {
    /* Only the ceiling's copy is this large, and nobody looks at it. */
    if (bytes > 100000000)
        ((Context *)context)->elapsed = 8;
    else if (bytes > 0)
        memcpy(to, from, bytes);
}

static void start_timer(void *context) {
    ((Context *)context)->elapsed = 0;
}

static double stop_timer(void *context) {
    return ((Context *)context)->elapsed;
}

bool lockstep_thread_per_list_applies(void) {
    return !is_peer || !has_fault("flat");
}

int lockstep_cub_version(void) {
    return 301204;
}

const ls_device lockstep_cuda_device = {.open = open_device,
                                        .close = free,
                                        .name = name,
                                        .wait = wait_for,
                                        .allocate = allocate,
                                        .release = release,
                                        .copy = copy,
                                        .start_timer = start_timer,
                                        .stop_timer = stop_timer};

lockstep_error lockstep_cuda_tally(Context *device, int64_t *counts, int16_t *totals, int8_t *flags,
                                   const int32_t *values, const int64_t *offsets,
                                   const int64_t *unused, int64_t lists) {
    (void)unused;
    device->elapsed = is_peer ? 500 : 1 << device->calls++ % 3;
    if (has_fault("crash") && lists == 1)
        abort();
    if (has_fault("hang"))
        pause();
    bool leaves_one = has_fault(is_peer ? "wrong-peer" : "unwritten");
    for (int64_t b = 0; b < lists; b++) {
        int64_t count = 0;
        for (int64_t j = offsets[b]; j < offsets[b + 1]; j++)
            count += values[j] < 0;
        if (!leaves_one || b != lists - 1)
            counts[b] = count;
        totals[b] = (int16_t)(totals[b] + count);
        flags[b] = (int8_t)(count % 2);
    }
    return (lockstep_error){.str = has_fault("refuses") ? "no thanks" : NULL};
}
