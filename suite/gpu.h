#ifndef LOCKSTEP_SUITE_GPU_H
#define LOCKSTEP_SUITE_GPU_H

#include "base/workspace.h"

/* The compute capability of the first visible GPU, such as 90, or 0 if there is none. CUDA is not
 * started in this process, which stays free to fork. */
int gpu_architecture(Workspace *workspace);

#endif
