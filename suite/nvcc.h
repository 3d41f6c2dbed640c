/* What the nvcc that is here can do, which may not be the one that built Lockstep. */
#ifndef LOCKSTEP_SUITE_NVCC_H
#define LOCKSTEP_SUITE_NVCC_H

#include "base/workspace.h"

/* The flag for a GPU of this compute capability, such as 90. If nvcc does not know it, that is PTX
 * for the latest before it, or else for the oldest that the primitives allow. */
const char *nvcc_target(Workspace *workspace, const char *nvcc, int capability);
/* Why nvcc's code cannot be linked with a runtime of this major version, or NULL if it can. */
const char *nvcc_mismatch(Workspace *workspace, const char *nvcc, int major);

#endif
