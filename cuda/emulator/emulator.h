/* Runs nvcc's PTX on the CPU, in place of the CUDA runtime library.
 *
 *   ptx/           text to statements
 *   instructions/  the table of instructions, and statements to code
 *   machine/       memory, the scheduler, happens-before, findings and counts
 *   runtime/       the CUDA runtime's functions
 *
 * Work runs to its end inside the call that queues it. Streams only say what is ordered.
 *
 * The library has the name of CUDA's own. Left alone, it prints its first finding and ends the
 * process. A program that would go on loads it first and uses the table below. */
#ifndef LOCKSTEP_CUDA_EMULATOR_EMULATOR_H
#define LOCKSTEP_CUDA_EMULATOR_EMULATOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define EMULATOR_NVCC_FLAGS                                                                        \
    "-arch=compute_80 -code=compute_80 --no-compress -lineinfo -cudart shared"

/* Below the prefix. */
#define EMULATOR_FOLDER "lib/lockstep/emulator"
#define EMULATOR_LIBRARY EMULATOR_FOLDER "/liblockstep-cudart.so"

/* What `lockstep emulate` puts in the environment. Each process appends its tracefile to the file
 * of COUNTS, and a letter for each EmulatorEvent to that of EVENTS. */
#define EMULATOR_SEED_VARIABLE "LOCKSTEP_EMULATOR_SEED"
#define EMULATOR_COUNTS_VARIABLE "LOCKSTEP_EMULATOR_COUNTS"
#define EMULATOR_EVENTS_VARIABLE "LOCKSTEP_EMULATOR_EVENTS"

typedef enum EmulatorEvent {
    EMULATOR_USED = 'u',
    EMULATOR_FOUND = 'f',
    EMULATOR_REFUSED = 'r'
} EmulatorEvent;

typedef struct EmulatorFinding {
    const char *kind; /* "race", "out-of-bounds" and so on; docs/emulator.md has them all */
    const char *text; /* a sentence, then a line for each side */
    bool is_refusal;  /* the emulator lacks something, and has judged nothing */
} EmulatorFinding;

/* Where a fuzzer wants to hear of what device code does. */
typedef struct EmulatorGuide {
    uint8_t *counters; /* each edge that is taken adds one to a counter among these */
    size_t counter_count;
    int64_t *edges; /* and one to this, the first time */
    /* A constant comes first. */
    void (*compare)(const void *place, uint64_t first, uint64_t second, int bits, bool is_constant);
} EmulatorGuide;

#define EMULATOR_TABLE "lockstep_emulator"

typedef struct Emulator {
    /* From now on a finding is kept, and device work fails until it is taken. */
    void (*keep_findings)(void);
    /* NULL if there is none. It lasts until the next one. */
    const EmulatorFinding *(*take_finding)(void);
    /* Seeds the schedule, and the values of unset memory. */
    void (*seed)(uint64_t seed);

    /* Device memory that findings call `name`, with no slack on either side. Its address is
     * `misalignment` past a multiple of 256. NULL if there is no room. */
    void *(*allocate)(size_t bytes, size_t misalignment, const char *name);
    void (*release)(void *memory);
    /* A copy in any direction, in order on a stream that `wait` waits for. */
    void (*copy)(void *to, const void *from, size_t bytes);
    void *(*stream)(void);
    void (*wait)(void);

    /* The guide must last. */
    void (*guide)(const EmulatorGuide *guide);
    /* Appends an lcov tracefile of the device code in the library that has the address `code`, and
     * starts counting again. */
    bool (*append_counts)(int file, const void *code);
    /* NULL, or why what is loaded cannot run. */
    const char *(*obstacle)(void);
    /* An approximate instruction that has run, whose bits may not be a GPU's; or NULL. */
    const char *(*approximation)(void);
} Emulator;

#endif
