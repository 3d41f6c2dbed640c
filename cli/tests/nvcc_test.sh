#!/usr/bin/env bash
# A made-up nvcc beside made-up GPUs: what a build and a spec file are compiled for.
#
# Usage: nvcc_test.sh CMAKE CUDA_VERSION
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/expect.sh"
cmake=$1
export RELEASE=${2%%.*}
mkdir driver
expect cc -shared -fPIC -D_GNU_SOURCE "$checkout/harness/tests/made_up_host.c" -o driver/libcuda.so.1
write_program bin/nvcc <<'END'
case $1 in
--version) echo "Cuda compilation tools, release $RELEASE.0" ;;
--list-gpu-arch) printf 'compute_%s\n' 52 75 80 100 90 ;;
*) echo "asked for: $*" && exit 1 ;;
esac
END
# shellcheck disable=SC2016
write_program bin/nvidia-smi <<<'echo "$GPU_MAJOR.$GPU_MINOR"'
export PATH=$PWD/bin:$PATH CUDACXX=$PWD/bin/nvcc
cat >target.cmake <<END
cmake_minimum_required(VERSION 3.22)
set(CMAKE_CUDA_COMPILER nvcc)
set(LOCKSTEP_CUDA_ARCHITECTURE auto)
include("$checkout/cmake/CudaTarget.cmake")
message("\${LOCKSTEP_CUDA_TARGET}")
END
check=(env LD_LIBRARY_PATH=driver "$LOCKSTEP" check specs/maps/increment.yml --cases 5)

: >own.cu

while read -r GPU_MAJOR GPU_MINOR for_build for_spec; do
    export GPU_MAJOR GPU_MINOR
    expect_exit 0 "$cmake" -P target.cmake
    expect_output "--gpu-architecture=$for_build"
    expect_exit 2 "${check[@]}" --only cuda
    expect_output " -arch=$for_spec "
    expect_exit 2 env RELEASE=99 "${check[@]}" --only against --against-cuda own.cu
    expect_output " own.cu -arch=$for_spec"
done <<'END'
9 0 sm_90 sm_90
12 0 compute_75 compute_100
8 6 compute_75 compute_80
5 2 compute_75 compute_75
END

# Structs and symbols differ between major versions, so the runtime is not linked with another's.
RELEASE=99 GPU_MAJOR=9
expect_exit 0 "${check[@]}" --only reference --only cuda
expect_output "was built with CUDA ${2%%.*}, and $CUDACXX is of CUDA 99"
expect_output "2 skipped"
expect_summary
