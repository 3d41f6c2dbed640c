#!/usr/bin/env bash
# programs_test.sh FOLDER: `lockstep emulate` on the programs that were built there.
built=$1
here=$PWD
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../../cli/tests/expect.sh"
emulate=("$LOCKSTEP" emulate)

expect diff "$here/h100.txt" <("${emulate[@]}" "$built/instructions")
expect_exit 0 "${emulate[@]}" "$built/libraries"
expect_exit 0 "${emulate[@]}" "$built/packed"
expect_exit 0 "${emulate[@]}" --seed 5 "$built/features"
expect_output '   -3|7   |-1099511627776|0xff|-2|1.50|  1.0e+10|text|te|c|%|0x10' # as on an H100
expect_output '.approx.f32` ran at'

expect_exit 0 "${emulate[@]}" "$built/early"
expect_exit 1 "${emulate[@]}" "$built/early" wrong
expect_output 'launched early, and has not called cudaGridDependencySynchronize'

# A finding names the argument, and each side's thread and line. A seed decides it.
expect_exit 1 "${emulate[@]}" "$built/pairs" total_without_an_atomic wrong
expect_output "[race]: bytes 0 to 3 of \`total\`"
line=$(grep -n '[*]total += count' "$here/pairs/grids.cuh" | cut -d: -f1)
expect test "$(grep -c "by thread 0 of block .* in add_block_sums, at .*grids.cuh:$line$" <<<"$output")" = 2
expect test "$output" = "$("${emulate[@]}" --seed=1 -- "$built/pairs" total_without_an_atomic wrong 2>&1)"
expect test "$output" != "$("${emulate[@]}" --seed 2 "$built/pairs" total_without_an_atomic wrong 2>&1)"
expect_exit 1 "${emulate[@]}" bash -c "\"\$0\" tree_sum wrong; exit 0" "$built/pairs"

# The program's own code, and what cannot run.
expect_exit 7 "${emulate[@]}" "$built/features" 7
expect_exit 0 "${emulate[@]}" "$built/features" guide
expect_exit 0 "${emulate[@]}" "$built/features" launch
expect_output 'a launch of texel did not run'
for refused in 'tensor:tensor cores, and so the instruction `mma.sync' 'texture:textures' \
    'graph:cudaGraphCreate'; do
    expect_exit 2 "${emulate[@]}" "$built/features" "${refused%%:*}"
    expect_output "${refused#*:}"
done
expect_exit 2 "${emulate[@]}"
expect_exit 2 "${emulate[@]}" ./absent
expect_exit 2 "${emulate[@]}" --lcov absent/x.info "$built/features"
expect_exit 2 "${emulate[@]}" true
expect_output '-cudart shared'
toolkit=$(dirname "$(readlink -f "$(command -v nvcc || echo /usr/local/cuda/bin/nvcc)")")/..
echo 'int cudaFree(void *); int main(void) { return cudaFree(0); }' >static.c
expect cc static.c -o static "-L$toolkit/lib64" -lcudart_static
expect_exit 2 "${emulate[@]}" static
expect_output 'through a static runtime'
expect cc static.c -o lineless "-L$toolkit/lib64" -lcudart
expect_exit 0 "${emulate[@]}" --lcov empty.info lineless
expect_output "empty.info has no lines; they need nvcc's -lineinfo"
echo 'int main(void) { return 0; }' >closed.c
expect cc closed.c -shared -o libcublas.so
LD_PRELOAD=./libcublas.so expect_exit 2 "${emulate[@]}" ./static
expect_output 'cannot run libcublas'

# Lines that ran, lines that did not, and both ways of a branch.
expect_exit 0 "${emulate[@]}" --lcov device.info "$built/pairs" flag_without_a_fence right
output=$(sed -n '/^SF:.*grids.cuh/,/^end_of_record/p' device.info)
expect_output "DA:$line,0"
line=$(grep -n 'while ([*]flag == 0)' "$here/pairs/grids.cuh" | cut -d: -f1)
expect grep -qE "^DA:$line,[1-9]" <<<"$output"
expect test "$(grep -c "^BRDA:$line," <<<"$output")" = 2
expect test -z "$(grep '^SF:.*/cuda/std/' device.info)"
expect_summary
