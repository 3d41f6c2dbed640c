#!/bin/bash
# lockstep bench, on a device with a scripted clock and on the CPU. Nothing here depends on speed.
here=$PWD
# shellcheck source=cli/tests/expect.sh
source ../../../../cli/tests/expect.sh

compile() {
    "${CC:-cc}" -shared -fPIC -I"$checkout/specs/abi" "$@"
}

expect_exit 0 "$LOCKSTEP" list "$here/tally.yml"
cp -r "$XDG_CACHE_HOME"/lockstep/suites/* suite
expect compile "$here/scripted_gpu.c" -o suite/liblockstep-cuda.so
expect compile "$here/scripted_gpu.c" -DLS_THREAD_PER_LIST -o suite/liblockstep-thread-per-list.so
cp suite/liblockstep-cuda.so suite/liblockstep-peers.so
bench=("$LOCKSTEP" bench --suite suite --elements 100000)

# 100 lists: 800 + 2 * 200 + 100 + 400000 + 808 bytes. Neither `unused` nor `flags` is read.
expect_exit 0 "${bench[@]}" --shape thousand --json report.json
expect_output "Scripted: a copy moves 200 GB/s"
expect_output "cuda    2.000 ms (spread 150%)"
expect_output "thread-per-list 500.000 ms"
expect_output "is CUB 3.12.4"
expect_output "250.00 times the speed of the best peer (geometric mean), and at worst 250.00: tally on thousand"
expect_no_output "other bits"
output=$(<report.json)
for field in '"format": 1' '"report": "bench"' '"lists": 100,' '"bytes": 402108,' \
    '"floor_ms": 0.00201054' '"share": 0.00100527' '"least_ms": 1.0' '"most_ms": 4.0' \
    '"cub_version": "3.12.4"' '"runs": 9' '"runs": 1' '"median_share": 0.00100527'; do
    expect_output "$field"
done

expect_exit 0 "${bench[@]}" -j 3 --no-peers
expect_output "5 timed, 0 failed, 0 skipped"
expect_no_output thread-per-list
expect_exit 0 env FAULT=flat "${bench[@]}" --shape tiny
expect_no_output thread-per-list
expect_exit 0 env FAULT=wrong-peer "${bench[@]}" --shape tiny
expect_output "thread-per-list 500.000 ms (other bits)"

# A result of ours that is wrong has no time.
expect_exit 1 env FAULT=unwritten "${bench[@]}" --shape tiny --json report.json
expect_output "failed: \`counts\` differs from the reference"
expect_no_output " ms"
output=$(<report.json)
expect_no_output timings
expect_exit 1 env FAULT=refuses "${bench[@]}" --shape tiny
expect_output "failed: no thanks"

# A crash or a hang fails one measurement, and the rest go on.
expect_exit 1 env FAULT=crash "${bench[@]}" tally --shape tiny --shape giant
expect_output "failed: cuda: crashed with signal 6"
expect_output "1 timed, 1 failed"
expect_exit 1 env FAULT=hang "${bench[@]}" --shape tiny --shape giant --time-limit 1 -j 2
expect_output "cuda: no answer in 1 s"
expect_output "0 timed, 2 failed"
expect_exit 2 env FAULT=full "${bench[@]}" --shape giant
expect_output "skipped: the device has no room"

# Without a GPU it times the reference, and says so.
expect_exit 0 env FAULT=absent "${bench[@]}" --shape tiny
expect_output "cuda is skipped (no GPU today)"
expect_output "reference"
expect_exit 0 "${bench[@]}" --shape tiny --against suite/liblockstep-reference.so
expect_output "times the speed of suite/liblockstep-reference.so"
expect_no_output "other bits"
expect_exit 1 "${bench[@]}" --shape tiny --against suite/liblockstep-cuda.so
expect_output "does not export tally"

# A kernel without lists is timed once, whatever the shapes.
expect_exit 0 "$LOCKSTEP" bench specs/maps/increment.yml --cpu --widest --elements 1000
expect_output increment_int64
expect_output "  flat "
expect_output "1 timed"

expect_exit 2 "${bench[@]}" --against missing.so
expect_output "missing.so"
expect_exit 2 "${bench[@]}" --shape round
expect_exit 2 "${bench[@]}" --json no/such/folder/report.json
expect_output "cannot write"
expect_no_output "a copy moves"
expect_summary
