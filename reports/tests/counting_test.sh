#!/usr/bin/env bash
# What `coverage` counts, and where it books it.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"
cp "$checkout"/reports/tests/specs/*.yml .
host=(--only reference --only model)

# record_of NAME: one record of out/coverage.info, on one line.
record_of() {
    output=$(sed -n "/^TN:$1\$/,/^end_of_record/p" out/coverage.info | grep -v ^VER: | paste -sd ' ')
}

# The spec's one test has no negative value, which only the signed type could hold.
expect_exit 1 "$LOCKSTEP" coverage tally.yml "${host[@]}" --cases 0 --dir out --min-lines 100
expect_output "tally.yml:12: never ran in reference: tally_int32"
expect_output "tally.yml:12: never ran in model: tally_int32"
expect_no_output tally_uint32
expect_output "--min-lines 100 is NOT met: 16 of 17 reference lines"
record_of reference__tally_int32 # a test runs four times
expect_output "SF:tally.yml BRDA:11,10,0,8 BRDA:11,10,1,0 BRDA:19,3,2,12 BRDA:21,10,0,4 BRDA:21,10,1,8"
expect_output "DA:11,8 DA:12,0 DA:13,8 DA:18,4 DA:19,12 DA:20,12 DA:21,12 DA:22,8 DA:23,4 LF:9 LH:8"
for implementation in reference model; do
    record_of ${implementation}__tally_uint32
    expect_output "BRDA:11,10,0,"
    expect_no_output "BRDA:11,10,1,"
    expect_no_output " DA:12,"
done

expect_exit 1 "$LOCKSTEP" coverage tally.yml "${host[@]}" --cases 0 --min-branches 100
expect_output "tally.yml:11: the condition at column 10 was never true in reference: tally_int32"
expect_exit 0 "$LOCKSTEP" coverage tally.yml "${host[@]}" --cases 200 --min-lines 100 --min-branches 100
expect_exit 1 "$LOCKSTEP" coverage tally.yml "${host[@]}" --cases 0 --no-tests --min-lines 1
expect_output "0 of 17 reference lines"

expect_exit 0 "$LOCKSTEP" coverage narrow.yml --only reference --cases 200 --min-lines 100 \
    --min-branches 100 --dir out
expect test "$(sed -n 's/^DA:\([0-9]*\),.*/\1/p' out/coverage.info | paste -sd ' ')" = \
    "9 11 13 15 16 17 18 19 20 26 27"

# Any bytes are a tape.
mkdir -p campaign/corpus/tally_int32
expect_exit 2 "$LOCKSTEP" coverage tally.yml "${host[@]}" --corpus campaign
echo '{"format": 1}' >campaign/campaign.json
for ((i = 1; i <= 40; i++)); do
    sha512sum <<<$i >campaign/corpus/tally_int32/$i
done
expect_exit 0 "$LOCKSTEP" coverage tally.yml "${host[@]}" --cases 0 --max-size 50 --corpus campaign \
    --min-lines 100
expect_output "40 cases drawn"

# A fault that only the corpus shows is a finding too.
printf '%s\n' 'ensures: assert all(x >= 0 for x in values)' | cat tally.yml - >hopeful.yml
expect_exit 0 "$LOCKSTEP" coverage hopeful.yml --only reference --cases 0
expect_exit 1 "$LOCKSTEP" coverage hopeful.yml --only reference --cases 0 --max-size 50 --corpus campaign
expect_output "fault of the spec [ensures]"

# A shared function is counted apart for each kernel that calls it, under its own file.
expect_exit 0 "$LOCKSTEP" coverage specs/folds/count.yml specs/maps/increment.yml \
    --only reference --cases 20 --dir out
record_of reference__increment_int64
expect_output "SF:specs/shared/steps.yml BRF:0 BRH:0 DA:3,"

# Full coverage does not make up for a finding.
sed 's/total: \[2\]/total: [5]/' tally.yml >wrong.yml
expect_exit 1 "$LOCKSTEP" coverage wrong.yml --only reference --cases 200
expect_output "FAILED tally_int32"

expect_exit 0 "$LOCKSTEP" generate tally.yml -o shipped
expect test -z "$(grep -rlE 'ls_count_(visit|truth)|ls_mutant' shipped)"
expect_summary
