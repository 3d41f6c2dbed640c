#ifndef LOCKSTEP_CLI_COMPILE_GPU_H
#define LOCKSTEP_CLI_COMPILE_GPU_H

/* The compute capability of the first visible GPU, such as 90, or 0 if there is none. CUDA is not
 * started in this process, which stays free to fork. */
int gpu_architecture(void);

#endif
