/* This machine's own memory and clock as an ls_device, so that one routine times CPU and GPU. */
#ifndef LOCKSTEP_HARNESS_BENCH_HOST_H
#define LOCKSTEP_HARNESS_BENCH_HOST_H

#include "lockstep/device.h"

extern const ls_device host_device;

#endif
