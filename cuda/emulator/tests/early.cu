// A programmatic dependent launch. With any argument, the second kernel waits too late.
#include <cuda_runtime.h>

__global__ void first(int *values) {
    cudaTriggerProgrammaticLaunchCompletion();
    values[threadIdx.x] = values[32] + 1;
}

__global__ void second(int *values, bool wrong) {
    const int constant = values[32];
    if (!wrong)
        cudaGridDependencySynchronize();
    values[threadIdx.x] += constant + 1;
    cudaGridDependencySynchronize();
}

int main(int argc, char **) {
    int *values = nullptr, result = 0;
    cudaMalloc(&values, 33 * sizeof *values);
    cudaMemset(values, 0, 33 * sizeof *values);
    cudaLaunchAttribute early = {cudaLaunchAttributeProgrammaticStreamSerialization};
    early.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config = {1, 32, 0, nullptr, &early, 1};
    first<<<1, 32>>>(values);
    cudaLaunchKernelEx(&config, second, values, argc > 1);
    cudaMemcpy(&result, values, sizeof result, cudaMemcpyDeviceToHost);
    return result == 2 ? 0 : 3;
}
