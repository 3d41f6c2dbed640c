#ifndef LOCKSTEP_SUITE_GPU_H
#define LOCKSTEP_SUITE_GPU_H

#include "base/workspace.h"

/* The compute capability of the first visible GPU, such as 90, or 0 if there is none. CUDA is not
 * started in this process, which stays free to fork. */
int gpu_architecture(Workspace *workspace);
/* How many processes that GPU has room for now, if each takes this much of its memory: one if it is
 * exclusive, and INT_MAX if the driver does not tell. */
int gpu_room_for(size_t bytes);

#endif
