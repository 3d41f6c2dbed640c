/* A user's own CUDA, as a .cu file or as a library. */
#ifndef LOCKSTEP_SUITE_OWN_CUDA_H
#define LOCKSTEP_SUITE_OWN_CUDA_H

#include "suite/suite.h"

bool is_cuda_source(const char *path);

/* Whether there is no GPU, and the emulator can take this file. */
bool needs_emulator(Workspace *workspace, const char *path);

typedef enum CudaPurpose {
    FOR_GPU,
    FOR_EMULATOR,
    FOR_COVERAGE /* on the emulator; gcov counts the host code, as own.o beside the library */
} CudaPurpose;

/* With FOR_COVERAGE, the library's function that adds its counts to gcov's file. */
#define SAVE_HOST_COUNTS "lockstep_save_host_counts"

/* Returns a library that lasts as long as the workspace. The file can include the
 * NAME_against_cuda.h of each target. Rejects if nvcc fails. */
const char *compile_own_cuda(Workspace *workspace, const char *path, TargetPointers targets,
                             CudaPurpose purpose);

#endif
