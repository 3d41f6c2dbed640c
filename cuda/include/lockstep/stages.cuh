// All that a generated .cu file includes.
#ifndef LOCKSTEP_STAGES_CUH
#define LOCKSTEP_STAGES_CUH

#include "lockstep/carries.cuh"
#include "lockstep/counters.cuh"
#include "lockstep/heap.cuh"
#include "lockstep/keyed.cuh"
#include "lockstep/sort_expand.cuh"
#include "lockstep/streams.cuh"
#include "lockstep/update_log.cuh"
#include "lockstep/updates.cuh"

#endif
