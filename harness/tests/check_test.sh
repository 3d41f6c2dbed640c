#!/usr/bin/env bash
# `list` and `check`: what they select, what they find, how they report it and what they refuse.
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/fixture.sh"
check() {
    "$LOCKSTEP" check --cases 400 --time-limit 1 "$@"
}
mine=(--only against --against mine.so)

expect_exit 0 "$LOCKSTEP" list
expect_output "lookup_float64  T=float64"
expect_output "2 kernels, 3 specializations"
"$LOCKSTEP" list --json 'look*' >list.json
expect holds list.json '.format == 1 and [.kernels[].name] == ["lookup"]
    and .kernels[0].specializations[0].arguments[0] == {name: "result", role: "out", type: "float32", rank: 1}'

# Without a CUDA library, that implementation is skipped, and never passed.
expect_exit 0 check --json report.json --junit report.xml
expect test "$(tail -n 1 <<<"$output")" = "6 passed, 0 failed, 3 skipped"
expect_no_output $'\r'
expect holds report.json '.format == 1 and .counts.drawn == 1200 and .counts.refused > 0
    and .results[0].implementations.model.cases == 401'
expect test "$(xmllint --xpath 'count(//testcase/skipped)' report.xml)" = 3
expect_exit 1 check --require cuda
expect_output "6 passed, 3 failed, 0 skipped"
expect_exit 77 check --only cuda
expect_exit 2 "$LOCKSTEP" check --cases 0 --no-tests
expect_output "nothing ran"
expect_exit 0 check float32 order --only reference
expect_output "2 passed"
expect_exit 0 "$LOCKSTEP" check lookup --cases 0 --no-tests --elements 300000 --only reference
expect_output "2 cases drawn"

# A case depends on the seed, and not on what else runs or on how many processes there are.
refused() {
    check --only reference --json report.json "$@" >/dev/null
    jq '.results[] | select(.symbol == "lookup_float64") | .counts.refused' report.json
}
expect test "$(refused -j 2)" = "$(refused -j 1 lookup_float64)"
expect test "$(refused --seed 1) $(refused --seed 2)" != "$(refused --seed 3) $(refused --seed 4)"

# Only an outside library has freedom, and only as much as the spec declares.
build_mine '-DTIE_GOES_BEHIND=stable'
expect_exit 0 check "${mine[@]}" --json report.json
expect holds report.json '.counts.ties > 0 and .counts.nan_bits > 0'
build_mine '-DTIE_GOES_BEHIND=false'
expect_exit 1 check "${mine[@]}" order
expect_output "stable = true"
cp -r "$LOCKSTEP_SUITE" suite
build_mine '-DTIE_GOES_BEHIND=stable'
cp mine.so suite/liblockstep-reference.so
expect_exit 1 check --suite suite --only reference
expect_output "0 passed, 3 failed"

# finds FAULT KIND TEXT
finds() {
    rm -rf lockstep-findings
    build_mine "-DFAULT=$1"
    expect_exit 1 check "${mine[@]}" lookup_float32 --no-tests --json report.json --junit report.xml
    expect_output "against versus spec [$2]"
    expect_output "$3"
    expect holds report.json ".results[0].findings | length == 1 and .[0].kind == \"$2\""
    expect test "$(xmllint --xpath 'string(//failure/@type)' report.xml)" = "$2"
}
finds 'if (length > 1) result[1] = 0.5' output "result[1] is 0.5 (0x3f000000), but should be 0.0 (0x00000000)"
expect_output "index = [0, 0]"
finds 'if (length) *(volatile const int64_t *)&index[length]' out-of-bounds "read index[1], but its length is 1"
finds 'if (length) result[-1] = 0' out-of-bounds "wrote result[-1]"
finds 'if (count) *(char *)values = 7' changed-input "but that is an input"
finds 'if (length == 2) exit(0)' crash "ended its process, with exit code 0"
finds 'if (length == 2) puts("<a> & \033[2J\377"), fflush(stdout), abort()' crash "<a> & ?[2J?"
finds 'while (length == 0) pause()' hang "did not return"
finds 'return (lockstep_error){"]]><b \"", "", 0, 0}' status 'fails with "]]><b ""'
rm -rf lockstep-findings
build_mine '-DFAULT=for (;;) memset(malloc(1 << 24), 1, 1 << 24)' -fno-builtin
expect_exit 1 "$LOCKSTEP" check "${mine[@]}" lookup_float32 --cases 0 --time-limit 100
expect_output "[out-of-memory]"
build_mine '-DFAULT=static int calls; if (++calls == 100) abort()'
expect_exit 1 check "${mine[@]}" lookup_float32
expect_output "it needs 33 earlier calls"
build_mine -Dorder=another_name
expect_exit 1 check "${mine[@]}"
expect_output "the library does not export order"
expect_output "2 passed, 1 failed, 0 skipped"

# refuses TEXT ARGUMENT...
refuses() {
    expect_exit 2 "$LOCKSTEP" check "${@:2}"
    expect_output "$1"
}
refuses "did you mean \`lookup\`" lokup
refuses "no kernel or symbol matches" 'z*'
refuses "--seed" --seed -1
refuses "--cases" --cases 1e3
refuses "cannot load" --against absent.so
refuses "cannot load" --against report.json
refuses "needs --against" --require against
refuses "leaves out" --only model --require cuda
refuses "cannot write" --json absent/report.json
refuses "cannot load the catalogue" --suite absent
expect_summary
