/* How much memory this process may use. */
#ifndef LOCKSTEP_BASE_MEMORY_H
#define LOCKSTEP_BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>

/* The least of the machine's memory and the limits of its control groups and its Slurm job. */
size_t machine_memory(void);
/* How many processes the system has killed for lack of memory, within any limit. */
uint64_t out_of_memory_kills(void);

#endif
