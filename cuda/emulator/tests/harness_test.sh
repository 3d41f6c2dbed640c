#!/usr/bin/env bash
# The emulator as an implementation of check, replay, fuzz and coverage; and its speed.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../../cli/tests/expect.sh"
PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin
cp "$checkout/examples/block-boundary/run_starts.yml" .

cat >mine.cu <<'END'
#include <cstdlib>
#include "run_starts_against_cuda.h"

__global__ void mark(bool *is_start, const int32_t *values, int64_t n, char fault) {
    __shared__ int32_t tile[65];
    const int64_t i = blockIdx.x * 64 + threadIdx.x;
    if (i < n + (fault == 'o'))
        tile[threadIdx.x + 1] = values[i];
    if (threadIdx.x == 0 && i > 0)
        tile[0] = values[i - 1];
    if (fault != 'r')
        __syncthreads();
    if (i < n)
        is_start[i] = i == 0 || tile[threadIdx.x + 1] != tile[threadIdx.x];
    if (fault == 'u')
        asm volatile("pmevent 1;");
}

lockstep_error run_starts_cuda(cudaStream_t stream, bool *is_start, const int32_t *values, int64_t n) {
    const char fault = getenv("FAULT") ? *getenv("FAULT") : 0;
    if (n > 0)
        mark<<<(n + 63) / 64, 64, 0, fault == 's' ? nullptr : stream>>>(is_start, values, n, fault);
    return lockstep_success();
}
END
expect "$LOCKSTEP" generate run_starts.yml -o headers --emit against-cuda
# Its PTX is compressed, as nvcc leaves it by default.
expect nvcc -shared -Xcompiler -fPIC -lineinfo -cudart shared -Iheaders mine.cu -o mine.so
mine=(run_starts.yml --only against --against-cuda mine.so --emulate)
few=(--cases 100 --max-size 300)

TIMEFORMAT='%U %S'
expect_exit 0 "$LOCKSTEP" check "${mine[@]}" "${few[@]}"
expect_output 'against: mine.so, on the emulator, not on a GPU'
seconds=$({ time "$LOCKSTEP" check "${mine[@]}" --cases 3000 --max-size 100 >speed.log; } 2>&1)
expect grep -q '^1 passed' speed.log
rate=$(awk '{ print int(3000 / ($1 + $2)) }' <<<"$seconds")
echo "$rate small cases in each second of a processor"
expect test "$rate" -ge 1000

FAULT=race expect_exit 1 "$LOCKSTEP" check "${mine[@]}" "${few[@]}" --no-tests
expect_output "[race]: bytes 4 to 7 of \`tile\`"
expect_output 'mine.cu:8'
expect_output 'n = 2'
replay=$(sed -n 's/^ *replay: //p' <<<"$output")
FAULT=race expect_exit 1 bash -c "$replay"
expect_exit 0 bash -c "$replay"
FAULT=overrun expect_exit 1 "$LOCKSTEP" check "${mine[@]}" "${few[@]}"
expect_output "of \`values\`"
expect_output '[out-of-bounds]'
FAULT=stream expect_exit 1 "$LOCKSTEP" check "${mine[@]}" "${few[@]}"
expect_output 'their streams do not wait for each other'
FAULT=unknown expect_exit 2 "$LOCKSTEP" check "${mine[@]}" "${few[@]}"
expect_output "lacks the instruction \`pmevent\`"
expect_exit 2 "$LOCKSTEP" check run_starts.yml --emulate
echo 'not CUDA' >"b\$d.cu"
expect_exit 2 "$LOCKSTEP" check run_starts.yml --only against --against-cuda "b\$d.cu" --emulate
expect_output 'nvcc could not compile it'

if [[ -x $LOCKSTEP-sanitized ]]; then
    FAULT=race expect_exit 1 "$LOCKSTEP" fuzz "${mine[@]}" --for 1s --dir night -j 1
    expect_output '[race]'
    expect_exit 0 "$LOCKSTEP" fuzz "${mine[@]}" --for 1s --dir day -j 1
fi

# The line that no case reaches fails the patch gate.
git init -q . && git add run_starts.yml
git -c user.name=test -c user.email=test@example.invalid commit -qm 'Add the spec'
git add mine.cu
expect_exit 1 "$LOCKSTEP" coverage run_starts.yml --only against --against-cuda mine.cu "${few[@]}" \
    --min-patch 98 --base HEAD --dir gates --exclude 'specs/*' --exclude 'cache/*' --exclude 'headers/*' \
    --exclude 'b*.cu'
expect_output 'mine.cu'
expect grep -qx 'DA:16,0' gates/coverage.info
expect grep -qE '^DA:14,[1-9]' gates/coverage.info

# A new file meets the gate if all of it runs, the host's code too; and else does not.
cat >whole.cu <<'END'
#include "run_starts_against_cuda.h"

__device__ bool differs(const int32_t *values, int64_t i) {
    return values[i] != values[i - 1];
}

__host__ __device__ int64_t first_of(int block) {
    const int64_t width = 64;
    return block * width;
}

__global__ void mark(bool *is_start, const int32_t *values, int64_t n) {
    const int64_t i = first_of(blockIdx.x) + threadIdx.x;
    if (i < n)
        is_start[i] = i == 0 || differs(values, i);
}

lockstep_error run_starts_cuda(cudaStream_t stream, bool *is_start, const int32_t *values, int64_t n) {
    if (n > 200)
        cudaMemsetAsync(is_start, 0, n, stream);
    if (n > 0)
        mark<<<(n + 63) / 64, 64, 0, stream>>>(is_start, values, n);
    return lockstep_success();
}
END
whole=(run_starts.yml --only against --against-cuda whole.cu --cases 100 --min-patch 98 --base HEAD
    --exclude 'specs/*' --exclude 'cache/*' --exclude 'headers/*' --exclude '[bm]*.cu' --exclude 'gates/*')
expect_exit 0 "$LOCKSTEP" coverage "${whole[@]}" --max-size 300
expect_exit 1 "$LOCKSTEP" coverage "${whole[@]}" --max-size 100
expect_output 'whole.cu:20: never ran'

expect_exit 0 "$LOCKSTEP" coverage run_starts.yml --only emulator "${few[@]}" --min-lines 100
expect_output '2 of 2 emulator lines covered'
expect_summary
