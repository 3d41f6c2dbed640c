#!/usr/bin/env bash
# Nothing is lost to a signal or a full disk.
# shellcheck source=fuzz/tests/fixture.sh
source "$(dirname "$0")/fixture.sh"
set -m # each campaign gets a process group, as on a terminal
build_mine '-DFAULT=if (length == 2) result[0] = 9'
arguments=(fuzz lookup_float32 --jobs 2 --against mine.so --dir night)

# interrupt SIGNAL CODE: signals a campaign's whole group once it has a finding and is under way.
interrupt() {
    "$LOCKSTEP" "${arguments[@]}" --for 1h >log 2>&1 &
    local campaign=$! code=0
    expect await any_file night/findings -name '*.yml'
    expect await any_file night/work -path '*/lookup*'
    expect_exit 2 "$LOCKSTEP" "${arguments[@]}" --for 1s
    expect_output "another campaign is running"
    kill "-$1" -- "-$campaign"
    wait $campaign 2>/dev/null || code=$?
    output=$(<log)
    expect test $code = "$2"
}
for signal in INT TERM; do
    interrupt $signal 1
    expect_output "stopped early"
    expect_output "distinct faults: 1"
done
rm -r night/corpus
interrupt KILL 137
expect_exit 1 "$LOCKSTEP" "${arguments[@]}" --replay --json report.json
expect holds report.json '.campaign.runs > 2 and .campaign.faults == 1'
expect has_files 1 night/findings/*.yml

# A disk that fills up once the campaign has started: each write to a file in the folder fails.
expect cc -shared -fPIC "$checkout/fuzz/tests/full_disk.c" -o full_disk.so
build_mine '-DFAULT=if (length == 2) result[0] = 9; if (length == 3) abort()'
before=$(find night -type f -not -name .lock -exec cksum {} + | sort)
expect_exit 1 env LD_PRELOAD=./full_disk.so "$LOCKSTEP" "${arguments[@]}" --for 3s
expect_output "not all could be saved in night: No space left on device"
expect_output "[crash]: not saved"
expect test "$before" = "$(find night -type f -not -name .lock -exec cksum {} + | sort)"
expect_exit 1 "$LOCKSTEP" "${arguments[@]}" --for 3s
expect has_files 2 night/findings/*.yml

# On a terminal it shows how it is doing.
output=$(script -qec "'$LOCKSTEP' fuzz order --only reference --dir seen --for 3s" /dev/null </dev/null)
expect grep -qE '0:00:0[0-9] left, [0-9]+ runs/s, ./1 visited, [0-9]+ edges, 0 findings' <<<"$output"
expect_summary
