/* A vector clock: a time for each of 2^32 keys and more, nearly all of them zero. NULL is the clock
 * of zeros. Clocks share their parts, so that a copy is free, and a join costs only as much as the
 * two differ. Each pointer to one is counted. */
#ifndef LOCKSTEP_CUDA_EMULATOR_MACHINE_CLOCKS_H
#define LOCKSTEP_CUDA_EMULATOR_MACHINE_CLOCKS_H

#include <stdint.h>

typedef struct VectorClock VectorClock;

uint32_t clock_time(const VectorClock *clock, uint64_t key);
void clock_raise(VectorClock **clock, uint64_t key, uint32_t time);
void clock_join(VectorClock **clock, VectorClock *other);
void clock_clear(VectorClock **clock);

#endif
