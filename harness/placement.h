/* Puts a copy of a case's buffers where an implementation can work on it: each at its exact size,
 * between guards. */
#ifndef LOCKSTEP_HARNESS_PLACEMENT_H
#define LOCKSTEP_HARNESS_PLACEMENT_H

#include "harness/case.h"
#include "lockstep/device.h"

typedef enum Layout {
    LAYOUT_BANDS,       /* one block of host memory, with a band of poison around each buffer */
    LAYOUT_PAGE_AFTER,  /* each buffer ends at an inaccessible page */
    LAYOUT_PAGE_BEFORE, /* each buffer starts at one */
    LAYOUT_DEVICE,      /* as LAYOUT_BANDS, copied to a device in one piece */
    LAYOUT_DEVICE_EXACT /* one device allocation for each buffer, for compute-sanitizer to watch */
} Layout;

/* A table with more rows than this has bands around the rest. */
#define MOST_FENCED_SLOTS 256

/* A buffer, or the pointers of a table, with its bands. */
typedef struct Slot {
    const ls_argument *argument;
    int64_t row;
    size_t element_size;
    size_t bytes;
    unsigned char *initial;
    unsigned char *host;
    unsigned char *address; /* what the kernel is given */
    size_t band_before;
    size_t band_after;
    unsigned char band_byte;
} Slot;

/* All zeros is ready for use, and each case reuses the memory of the last. */
typedef struct Placement {
    ls_value args[LS_MAX_ARGUMENTS]; /* for ls_specialization.call */
    Slot *slots;                     /* one for each of the case's buffers, then each table */
    unsigned char **contents;        /* of each buffer, on the host */
    int64_t slot_count;

    Layout layout;
    Region bookkeeping;
    Region image;
    size_t image_bytes;
    Region fenced[MOST_FENCED_SLOTS];
    const ls_device *device;
    void *context;
    unsigned char *device_image;
    size_t device_capacity;
} Placement;

/* `device` and `context` are for the device layouts. Returns false if the device has no room. */
bool placement_fill(Placement *placement, const Case *c, Layout layout, const ls_device *device,
                    void *context);
/* Makes the buffers readable on the host after a call. Returns NULL, or the device's complaint. */
const char *placement_fetch(Placement *placement);

/* Whether the bands and the tables' pointers are as they were. */
bool placement_is_intact(const Placement *placement, Party party, Fault *fault);
/* If `address` is beside a buffer, sets `fault` to say so. `access` is "read", for example. */
bool placement_blame(const Placement *placement, const void *address, const char *access,
                     Party party, Fault *fault);

/* Call this before closing the context. */
void placement_leave_device(Placement *placement);
void placement_free(Placement *placement);

#endif
