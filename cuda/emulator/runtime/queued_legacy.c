#define DEFAULT_STREAM cudaStreamLegacy
#define LAUNCH_BY_HANDLE __cudaLaunchKernel
#include "cuda/emulator/runtime/queued.h"
