#!/usr/bin/env bash
# guidance_test.sh [SEED...]: device code leads a campaign to faults that a check does not find.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../../cli/tests/expect.sh"
PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin

cat >copy.yml <<'END'
name: copy
summary: Copies bytes.
args:
  out: out uint8[n]
  text: in uint8[n]
  n: int64
given: |
  n = draw_length()
  text = draw_values(uint8, n)
definition: |
  for i in range(n):
      out[i] = text[i]
tests:
  - inputs: {text: [5, 7], n: 2}
    outputs: {out: [5, 7]}
END
cat >copy.cu <<'END'
#include <cstdlib>
#include "copy_against_cuda.h"

// No constant in the code is a byte that passes, so only edges can lead through these.
__device__ bool has_class(uint8_t byte, int wanted) {
    return (byte * 157 + 91) % 251 / 32 == wanted;
}

__global__ void copy(uint8_t *out, const uint8_t *t, int64_t n, char fault) {
    const int64_t i = blockIdx.x * 64 + threadIdx.x;
    if (i < n)
        out[i] = t[i];
    if (fault == 'n' && i == 0 && n >= 8 && has_class(t[0], 3) && has_class(t[1], 6) &&
        has_class(t[2], 1) && has_class(t[3], 4) && has_class(t[4], 5) && has_class(t[5], 2) &&
        has_class(t[6], 6) && has_class(t[7], 3))
        out[n] = 0;
    if (fault == 'w' && i + 4 <= n && t[i] == 'P' && t[i + 1] == 'A' && t[i + 2] == 'R' && t[i + 3] == '1')
        out[n] = 0;
}

lockstep_error copy_cuda(cudaStream_t stream, uint8_t *out, const uint8_t *text, int64_t n) {
    if (n > 0)
        copy<<<(n + 63) / 64, 64, 0, stream>>>(out, text, n, *getenv("FAULT"));
    return lockstep_success();
}
END
expect "$LOCKSTEP" generate copy.yml -o headers --emit against-cuda
expect nvcc -arch=compute_80 -code=compute_80 -shared -Xcompiler -fPIC -lineinfo -cudart shared \
    -Iheaders copy.cu -o copy.so
mine=(copy.yml --only against --against-cuda copy.so --emulate -j 1)

for fault in nested word; do
    export FAULT=$fault
    expect_exit 0 "$LOCKSTEP" check "${mine[@]}"
    for seed in "${@:-1}"; do
        # The limit is far off, for a busy machine. The first finding ends the campaign.
        start=${EPOCHREALTIME/[.,]/}
        "$LOCKSTEP" fuzz "${mine[@]}" --for "${LIMIT:-120s}" --max-size 32 --seed "$seed" \
            --dir "$fault$seed" >log 2>&1 &
        until compgen -G "$fault$seed/findings/*" >/dev/null || ! kill -0 $! 2>/dev/null; do
            sleep 0.1
        done
        kill $! 2>/dev/null
        wait $!
        expect test $? = 1
        output=$(<log)
        expect_output '[out-of-bounds]'
        expect grep -qE ' [1-9][0-9]* edges' log
        echo "$fault, seed $seed: $(((${EPOCHREALTIME/[.,]/} - start) / 1000)) ms"
    done
done
expect_summary
