/* This machine's own memory and clock as a device, so that one routine times CPU and GPU. */
#ifndef LOCKSTEP_BENCH_HOST_H
#define LOCKSTEP_BENCH_HOST_H

#include "harness/case/placement.h"

extern const Device host_device;

#endif
