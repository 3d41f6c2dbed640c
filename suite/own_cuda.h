/* A user's own CUDA, as a .cu file or as a library. */
#ifndef LOCKSTEP_SUITE_OWN_CUDA_H
#define LOCKSTEP_SUITE_OWN_CUDA_H

#include "suite/own_source.h"

bool is_cuda_source(const char *path);

/* Whether there is no GPU, and the emulator can take this file. */
bool needs_emulator(Workspace *workspace, const char *path);

/* Returns a library that lasts as long as the workspace. Rejects if nvcc fails. */
const char *compile_own_cuda(Workspace *workspace, const OwnSource *source, bool for_emulator);

#endif
