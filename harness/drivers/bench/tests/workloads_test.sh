#!/bin/bash
# What lockstep bench times, and the bytes of its floor. Nothing here depends on speed.
here=$PWD
# shellcheck source=cli/tests/expect.sh
source ../../../../cli/tests/expect.sh

bench=("$LOCKSTEP" bench --cpu --elements 100000 --json report.json)

expect_report() {
    expect jq --exit-status "$1" report.json >/dev/null
}

# 2000 lists, each of 4 + 2 + (1 + 1) + 4 + 8 bytes, and the last offset.
expect_exit 0 "${bench[@]}" "$here/sparing.yml" --shape fixed:50 --shape fixed:050
expect_output "with lists=2000, scale=1"
expect_report '.measurements | length == 1'
expect_report '.measurements[0] | [.shape, .curve, .length, .lists, .bytes, .scalars.lists] ==
    ["fixed:50", "fixed", 50, 2000, 40008, "2000"]'
# Each list's first value brings 28 more bytes with it.
expect_report '.measurements[0].sector_bytes - 96008 | . >= 0 and . < 200'
expect_output "(sectors allow 42%)"

# Ascending indexes reach every value here, and random ones 1 - 1/e of them.
expect_exit 0 "${bench[@]}" "$here/gather.yml"
expect_report '[.measurements[].shape] == ["flat", "flat+random"]'
expect_report '.measurements[0].bytes == 600000 and (.measurements[1].bytes - 563212 | fabs) < 500'

# The simplest scalar, 0, would make the values idle.
sed -e 's/values\[index\[i\]\]/values[i] * index/' -e 's/index: in .*/index: int64/' \
    -e 's/draw_index(.*/draw_int(0, 5)/' "$here/gather.yml" >scaled.yml
expect_exit 0 "${bench[@]}" scaled.yml
expect_output "with index=2,"

expect_exit 0 "$LOCKSTEP" bench --cpu "$here/tally.yml" --sweep --elements 5000 --json report.json
expect_report '.summary.skipped == 0 and ([.measurements[].shape] | length == (unique | length))'
expect_report '[.measurements[].shape] | index("fixed:1") and index("fixed:2048") and
    index("fixed:2049") and index("spread:4097") and (index("fixed:8192") | not)'
expect_report 'all(.measurements[] | select(.curve == "fixed"); .lists == (5000 / .length | floor))'

# A length that was not timed has no time.
expect_exit 2 "${bench[@]}" "$here/tally.yml" --shape fixed:100001
expect_output "skipped: one list is longer than --elements"
sed 's/draw_offsets(int64)/draw_offsets(int64, longest=8)/' "$here/tally.yml" >short.yml
expect_exit 0 "${bench[@]}" short.yml --shape fixed:8 --shape fixed:9 --shape spread:8
expect_report '[.measurements[].status] == ["timed", "skipped", "skipped"]'
expect_output "draws no lists of this length"
for shape in fixed fixed: fixed:0 fixed:-1 fixed:1e3 fixed:1,000 spread:99999999999999999999 tiny:3; do
    expect_exit 2 "${bench[@]}" "$here/tally.yml" --shape $shape
    expect_output "not \`$shape\`"
done

cat >cases.yml <<END
- symbol: gather
  inputs: {values: [5, 6, 7], index: [2, 2, 0], count: 3}
- symbol: gather
  inputs: {values: [5, 6, 7], index: [2, 2, 3], count: 3}
END
expect_exit 0 "${bench[@]}" "$here/gather.yml" --case cases.yml
expect_report '[.measurements[] | .shape, .status, .bytes] ==
    ["cases.yml:1", "timed", 17, "cases.yml:3", "skipped", null]'
expect_output "subscript 3 is outside"
expect_output "; saved cases"
expect_exit 2 "${bench[@]}" "$here/tally.yml" --case cases.yml
expect_output "unknown symbol"
expect_exit 2 "${bench[@]}" "$here/gather.yml" --case cases.yml --sweep

echo 'void gather(void) { NOTHING }' >idle.c
expect_exit 1 "${bench[@]}" "$here/gather.yml" --against idle.c --build-flags -DNOTHING=
expect_output "returns"
sed '$a returns: nothing' "$here/gather.yml" >void.yml
expect_exit 0 "${bench[@]}" void.yml --against idle.c --build-flags -DNOTHING=
expect_output "(other bits)"
expect_no_output "times the speed"

# Without its spec, a suite can count only what is declared, and says so.
cp "$here/gather.yml" lost.yml
expect_exit 0 env XDG_CACHE_HOME="$PWD/own" "$LOCKSTEP" list lost.yml
rm lost.yml
expect_exit 0 "${bench[@]}" --suite own/lockstep/suites/*
expect_output "(of whole arrays)"
expect_report 'all(.measurements[]; .bytes == 600000 and .bytes_are_declared)'
expect_summary
