/* The order of launches and copies among the streams and the host.
 *
 * Each block, and each copy, has a serial number, from one sequence. A stream's work is in order,
 * so what is before a piece of work is a vector clock: for each stream, a serial number. */
#ifndef LOCKSTEP_CUDA_EMULATOR_MACHINE_TIMELINE_H
#define LOCKSTEP_CUDA_EMULATOR_MACHINE_TIMELINE_H

#include "cuda/emulator/machine/clocks.h"
#include "cuda/emulator/machine/memory.h"

typedef struct Extent {
    unsigned x, y, z;
} Extent;

typedef struct Stream {
    int number; /* the legacy default stream has 0 */
    bool is_blocking, is_destroyed;
    uint32_t last;   /* serial number */
    uint32_t kernel; /* the first serial number of the last work, if that is a kernel; or 0 */
    VectorClock *after;
} Stream;

typedef struct Work {
    uint32_t first, last;
    Stream *stream;
    const char *call; /* of the runtime; NULL for a kernel */
    Extent grid, block;
} Work;

Stream *legacy_stream(void);
Stream *stream_new(bool is_blocking);
bool is_stream(const void *pointer);

/* Makes it the current work, with `count` serial numbers. */
void work_begin(Work work, uint32_t count);
/* The host's own access, which is after only what it has waited for. */
void host_work_begin(void);
const Work *current_work(void);
/* NULL if the host has waited for it. */
const Work *work_of(uint32_t serial);
bool is_before_current_work(uint32_t serial);
/* All below this are before the current work. */
extern uint32_t settled_serial;
/* All below this are before everything that is still to come. */
extern uint32_t retired_serial;

/* What an event that is recorded now comes after. */
void stream_mark(Stream *stream, VectorClock **mark);
void host_wait(VectorClock *mark);
void host_wait_for_stream(Stream *stream);
void host_wait_for_device(void);

#endif
