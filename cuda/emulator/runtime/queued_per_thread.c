#define CUDA_API_PER_THREAD_DEFAULT_STREAM
#define DEFAULT_STREAM cudaStreamPerThread
#define LAUNCH_BY_HANDLE __cudaLaunchKernel_ptsz
#include "cuda/emulator/runtime/queued.h"
