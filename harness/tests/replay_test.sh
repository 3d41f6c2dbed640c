#!/usr/bin/env bash
# Saved findings: they replay, they can be pasted into a spec, and a bad file is refused.
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/fixture.sh"
mine=(--only against --against mine.so)

# The printed command works as it stands, whatever the folder is called.
folder="it's \$(touch ran) here"
build_mine '-DFAULT=if (length > 1 && values[index[1]] != values[index[1]]) result[0] = 9'
expect_exit 1 "$LOCKSTEP" check lookup_float64 "${mine[@]}" --findings "$folder"
command=$(sed -n 's/^  replay: //p' <<<"$output")
expect_exit 1 bash -c "$command"
expect_output "result[0] is 9.0"
expect test ! -e ran
expect_exit 1 "$LOCKSTEP" check lookup_float64 "${mine[@]}" --findings "$folder"
expect has_files 1 "$folder"/*
expect_exit 0 "$LOCKSTEP" replay "$folder"/*.yml --only reference --only model

sed '/^tests:/,$d' "$checkout/harness/tests/specs/lookup.yml" >pasted.yml
sed -n '/^tests:/,$p' "$folder"/*.yml >>pasted.yml
expect_exit 1 "$LOCKSTEP" check pasted.yml "${mine[@]}" --cases 0 --findings again
expect_output "pasted.yml:"

# A long input is written as runs, or beside the file.
build_mine '-DFAULT=if (length > 70000) result[0] = 9'
expect_exit 1 "$LOCKSTEP" check lookup_float32 "${mine[@]}" --findings long
expect grep -q 'times: 70001' long/*.yml
expect_exit 1 "$LOCKSTEP" replay long/*.yml "${mine[@]}"
build_mine '-DFAULT=int64_t steps = 0; for (int64_t i = 1; i < length; i++) steps += index[i] != index[i - 1]; if (steps > 3000) result[0] = 9'
expect_exit 1 "$LOCKSTEP" check lookup_float32 "${mine[@]}" --findings noisy
expect has_files 1 noisy/*.index.bin
mv noisy moved
expect_exit 1 "$LOCKSTEP" replay moved/*.yml "${mine[@]}"
rm moved/*.bin
expect_exit 2 "$LOCKSTEP" replay moved/*.yml
expect_output "cannot read"

touch plain
expect_exit 1 "$LOCKSTEP" check lookup_float32 "${mine[@]}" --findings plain/findings
expect_output "not saved: plain/findings: Not a directory"

# replays CODE TEXT: of a list of cases on standard input.
replays() {
    cat >cases.yml
    expect_exit "$1" "$LOCKSTEP" replay cases.yml
    expect_output "$2"
}
replays 0 "4 passed" <<'END'
- symbol: lookup_float32
  inputs: {values: [0x1.8p1, nan(0x1), -0.0], count: 3, index: [0, 1, {repeat: 2, times: 2}], length: 4}
  outputs: {result: [6, .nan, -0.0, -0.0]}
- symbol: lookup_float64
  inputs: {values: [], count: 0, index: [NONE], length: 1}
  error: {message: out of range, at: 0}
END
sed 's/$/\r/; 1s/^/\xef\xbb\xbf/' cases.yml >windows.yml
expect_exit 0 "$LOCKSTEP" replay windows.yml
inputs='inputs: {values: [1], count: 1, index: [0], length: 1}'
replays 1 "is 2.0 (0x40000000), but is listed as 3.0" <<<"- {symbol: lookup_float32, $inputs, outputs: {result: [3]}}"
replays 1 "is listed as unwritten" <<<"- {symbol: lookup_float32, $inputs, outputs: {result: []}}"
replays 1 "the definition succeeds" <<<"- {symbol: lookup_float32, $inputs, error: {message: no}}"
replays 1 "has length 1 but needs 2" <<<"- {symbol: lookup_float32, ${inputs/count: 1/count: 2}}"
replays 2 "did you mean \`lookup_float32\`" <<<"- {symbol: lookup_float31, $inputs}"
replays 2 "cases.yml:1:" <<<"- {symbol: lookup_float32, ${inputs/\[0\]/[0.5]}}"
replays 2 "must be from 0 to" <<<"- {symbol: lookup_float32, ${inputs/\[0\]/[{repeat: 0, times: 99999999999\}]}}"
replays 2 "with no \`/\`" <<<"- {symbol: lookup_float32, ${inputs/\[0\]/{file: ../plain\}}}"
replays 2 "reads format 1 only" <<<"{format: 2, tests: []}"
replays 2 "no case to replay" <<<"[]"
expect_exit 2 "$LOCKSTEP" replay absent.yml
expect_exit 2 "$LOCKSTEP" replay
expect_summary
