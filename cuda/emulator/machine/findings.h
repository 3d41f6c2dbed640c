/* What the emulator says. A finding is begun, given its sides, and ended. The texts that these
 * functions return last until then. */
#ifndef LOCKSTEP_CUDA_EMULATOR_MACHINE_FINDINGS_H
#define LOCKSTEP_CUDA_EMULATOR_MACHINE_FINDINGS_H

#include "cuda/emulator/emulator.h"
#include "cuda/emulator/instructions/program.h"
#include "cuda/emulator/machine/memory.h"

#define PRINTS(text, values) __attribute__((format(printf, text, values)))
#define REFUSAL "unsupported"

const char *phrase(const char *format, ...) PRINTS(1, 2);

void finding_begin(const char *kind, const char *format, ...) PRINTS(2, 3);
/* "read by thread 3 of block 0 in KERNEL, at FILE:LINE", or "... by cudaMemcpy". */
void finding_side(const char *deed, uint32_t serial, unsigned thread, const Instruction *at);
void finding_lane(const char *deed, const Warp *warp, unsigned lane, const Instruction *at);
void finding_note(const char *text);
/* Prints it and ends the process, unless findings are kept. */
void finding_end(void);
/* Ends the finding, and with it the kernel. */
_Noreturn void halt(void);
/* A finding with one side. */
_Noreturn void halt_at(const Warp *warp, const Instruction *at, unsigned lane, const char *kind,
                       const char *deed, const char *format, ...) PRINTS(6, 7);
const EmulatorFinding *take_finding(void);

/* Keeps who read which unset bits. For a shuffle there is no allocation, and `offset` is a lane. */
Origin origin_note(const Warp *warp, const Instruction *at, unsigned lane,
                   const Allocation *allocation, size_t offset, size_t size);
/* Begins a finding about such bits. */
void finding_of_unset(Origin origin, const char *use);

/* names.c */
const char *readable_name(const char *symbol);
/* "`values` (400 bytes of global memory)" */
const char *allocation_name(const Allocation *allocation);
/* "bytes 4 to 7 of" that */
const char *bytes_name(const Allocation *allocation, int64_t offset, size_t size);
/* NULL if no argument of the running kernel points into it. */
const char *argument_name(const Allocation *allocation);
const char *place_name(const Place *place);
bool is_in_toolkit(const Place *place);
/* The first of it and its callers that is not; or NULL. */
const Place *own_place(const Place *place);

/* Tells `lockstep emulate`, if it is listening. */
void tell(EmulatorEvent event);
/* Tells it, writes the counts, and ends the process. */
_Noreturn void end_with(EmulatorEvent event);
/* Set by whoever knows how to finish the counts. */
extern void (*before_ending)(void);

#endif
