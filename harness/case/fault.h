/* What went wrong with a case. */
#ifndef LOCKSTEP_CASE_FAULT_H
#define LOCKSTEP_CASE_FAULT_H

#include "harness/results.h"

/* A set of kinds. */
typedef unsigned FaultKinds;
#define KIND_BIT(kind) (1U << (kind))
/* Those that always cost the process in which they happen. */
#define DEADLY_KINDS (KIND_BIT(FAULT_CRASH) | KIND_BIT(FAULT_HANG) | KIND_BIT(FAULT_MEMORY))

/* Points only into the catalogue, so that a worker can leave one in shared memory. */
typedef struct Fault {
    FaultKind kind;
    char detail[1024];
    Difference difference;
} Fault;

void fault_set(Fault *fault, FaultKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Goes on with its detail. */
void fault_add(Fault *fault, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
