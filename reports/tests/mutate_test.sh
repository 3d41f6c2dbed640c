#!/usr/bin/env bash
# Mutants, their excuses and their gates.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"
cp "$checkout/reports/tests/specs/tally.yml" .

mutate() {
    expect_exit "$1" "$LOCKSTEP" mutate "${@:2}"
}
excused() {
    { cat tally.yml && printf '%s\n' equivalent_mutants: "$@"; } >excused.yml
}

# The spec's test alone has no negative value.
mutate 1 tally.yml --cases 0 --min-score 99
expect_output "tally.yml:12: 'return 3 -> return 4' survives in tally"
expect_output "tally.yml:11: 'if x < 0 -> if False' survives"
expect_no_output "x <= 0"
expect_output "18 killed, 4 survived, 0 excused; score 81.81%"
mutate 0 tally.yml --cases 300 --min-score 100 --max-excused 0 --json all.json
mutate 1 tally.yml --cases 0 --no-tests --min-score 1
expect_output "0 killed, 22 survived"

excused "  'return 3 -> return 4': no test has a negative value"
mutate 0 excused.yml --cases 0 --max-excused 5
expect_output "18 killed, 3 survived, 1 excused"
mutate 1 excused.yml --cases 0 --max-excused 4.5
mutate 1 excused.yml --cases 300
expect_output "'return 3 -> return 4' is excused, but tally_int32 kills it"
excused "  'return 3 -> return 5': it is stale"
mutate 2 excused.yml
expect_output "excused.yml:28:3: error: the definition has no such mutant; did you mean"
excused "  'return 3 -> return 4':"
mutate 2 excused.yml
expect_output "say why"

sample() {
    "$LOCKSTEP" mutate tally.yml --cases 0 --no-tests --sample 5 --seed "$1"
}
expect test "$(sample 1 | grep -c survives)" = 5
expect test "$(sample 1)" = "$(sample 1)"
expect test "$(sample 1)" != "$(sample 2)"

sed 's/total: \[2\]/total: [5]/' tally.yml >wrong.yml
mutate 2 wrong.yml
expect_output "fails its own check"
mutate 2 tally.yml --json no/such/folder.json
mutate 2 tally.yml --min-score many

# Every kind of fault is planted, is named as it is written, and has an effect.
cat >forms.yml <<'END'
name: forms
args:
  out: out int64[4]
  real: out float64[1]
  xs: in int32[4]
  y: float64
given: |
  xs = draw_values(int32, 4)
  y = draw_value(float64)
definition: |
  out[0] = sum(int8(x * 3) for x in xs[1:3])
  out[0] += max(-xs[0], 2) // 4
  order = sorted(xs)
  out[1] = order[0] if not (xs[0] < 0 and xs[1] < 0) else 0
  out[2] = min((xs[j] for j in range(0, 4, 2)), default=0)
  left = xs[3] & 6
  while serial(left != 0, "it counts down"):
      left -= 2
  out[3] = left
  real[0] = y * 2.5
END
mutate 0 forms.yml --cases 300 --json forms.json
output=$(grep -E '"(change|fate|kind)"' forms.json | tr -d '\n' | sed 's/ *"[a-z]*": //g')
for change in 'sum(...) -> prod(...)' 'cast(x * 3) -> x * 3' 'range(1, 3) -> range(2, 3)' \
    'max(-xs[0], 2) -> min(-xs[0], 2)' '-xs[0] -> xs[0]' 'out[0] += max(-xs[0], 2) // 4 -> pass' \
    'sorted(..., reverse=False) -> sorted(..., reverse=True)' 'y * 2.5 -> y * 3.5' \
    'xs[0] < 0 and xs[1] < 0 -> xs[1] < 0' 'range(0, 4, 2) -> range(0, 4, 3)' 'xs[3] & 6 -> xs[3] | 6'; do
    expect_output "\"$change\",\"killed\""
done
expect_output '"left - 2 -> left + 2","killed","hang"'
expect_output '"xs[3] -> xs[4]","killed","out-of-bounds"'
expect_output '"min(..., default=0) -> min(..., default=1)","survived"'
expect_summary
