/* Puts a copy of a case's buffers where an implementation can work on it: each at its exact size,
 * between guards. */
#ifndef LOCKSTEP_CASE_PLACEMENT_H
#define LOCKSTEP_CASE_PLACEMENT_H

#include "cuda/emulator/emulator.h"
#include "harness/case/case.h"
#include "lockstep/device.h"

typedef enum PlacementKind {
    PLACE_NOWHERE, /* ends a list of these */
    PLACE_BANDS,   /* one block of host memory, with a band of poison around each buffer */
    /* In these three each buffer has pages of its own, and an input's are read-only. */
    PLACE_PAGE_AFTER,  /* it ends at an inaccessible page */
    PLACE_PAGE_SKEWED, /* it starts a little after one, most often with the least alignment */
    PLACE_PAGE_BEFORE, /* it starts at one */
    PLACE_DEVICE,      /* as PLACE_BANDS, copied to a device in one piece */
    PLACE_DEVICE_EXACT /* one device allocation for each buffer, whose ends a tool then watches */
} PlacementKind;

/* A table with more rows than this has bands around the rest. */
#define MOST_FENCED_SLOTS 256

/* A buffer, or the pointers of a table, with its bands. */
typedef struct Slot {
    const ls_argument *argument;
    int64_t row;
    size_t element_size;
    size_t bytes;
    size_t alignment;
    bool is_sparse; /* the kernel then gets `initial` itself */
    unsigned char *initial;
    unsigned char *host;    /* where the harness fills and reads it */
    unsigned char *address; /* where the kernel finds it */
    unsigned char *given;   /* the same, but for an input that shares an output's buffer */
    void *allocation;       /* of its own, on a device */
    size_t band_before;
    size_t band_after;
    unsigned char band_byte;
} Slot;

/* A context of the model or of CUDA, with the memory that placements keep there. */
typedef struct Device {
    const ls_device *api; /* NULL: there is none */
    void *context;
    unsigned char *image;
    size_t capacity;
    const Emulator *emulator; /* NULL unless it runs there */
} Device;

void device_close(Device *device);

/* All zeros is ready for use, and each case reuses the memory of the last. */
typedef struct Placement {
    ls_value args[LS_MAX_ARGUMENTS]; /* for ls_specialization.call */
    Slot *slots;                     /* one for each of the case's buffers, then each table */
    unsigned char **contents;        /* of each buffer, on the host */
    ls_extent *extents;              /* of each slot, as the kernel sees it */
    int64_t slot_count;

    PlacementKind kind;
    Region bookkeeping;
    Region image;
    size_t image_bytes;
    Region fenced[MOST_FENCED_SLOTS][2]; /* writable, and read-only */
    Device *device;
} Placement;

/* Returns false if the device has no room. */
bool placement_fill(Placement *placement, const Case *c, PlacementKind kind, Device *device);
/* Gives the inout arrays their first contents again, for another call. */
void placement_restore_inouts(const Placement *placement);
/* Makes the buffers readable on the host after a call. Returns NULL, or the device's complaint. */
const char *placement_fetch(Placement *placement);

/* Adds to a fault what is unusual about where the buffers lie. */
void placement_describe(const Placement *placement, const Case *c, Fault *fault);

/* Runs a checked definition on buffers that lie on the host, as if it were a compiled kernel. */
RunEnd placement_call_checked(const Placement *placement, const Case *c,
                              const ls_specialization *specialization, Run *run,
                              lockstep_error *error);

/* Whether the bands and the tables' pointers are as they were. */
bool placement_is_intact(const Placement *placement, Fault *fault);
/* If `address` is beside a buffer, or in a read-only one, sets `fault` to say so. `access` is
 * "read", for example. */
bool placement_blame(const Placement *placement, const void *address, const char *access,
                     Fault *fault);

void placement_free(Placement *placement);

#endif
