/* A copy of a workload's arrays in the memory of the device that is timed. */
#ifndef LOCKSTEP_HARNESS_BENCH_STAGING_H
#define LOCKSTEP_HARNESS_BENCH_STAGING_H

#include "harness/bench/workload.h"
#include "lockstep/device.h"

typedef struct Staging {
    const Workload *workload;
    const ls_device *device;
    void *context;
    ls_value args[LS_MAX_ARGUMENTS];
    void **addresses; /* of each piece, and then of the untouched copy of each inout piece */
    void **table;     /* the first half of `addresses`, on the device */
    unsigned char *window;
} Staging;

/* Returns false if the device has no room. Free it either way. */
bool staging_fill(Staging *staging, const Workload *workload, const ls_device *device,
                  void *context);
void staging_free(Staging *staging);

/* These two do not wait for the device. */
void staging_restore_inouts(const Staging *staging);
void staging_poison_outputs(const Staging *staging);

/* The first argument that differs from the reference's answer, or -1. */
int staging_first_difference(const Staging *staging);

#endif
