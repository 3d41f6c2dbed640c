#!/usr/bin/env bash
# `mutate --with-freedom` judges mutants as a library, and the numeric catalogue's freedom hides none.
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/../../tests/fixture.sh" ""
unset LOCKSTEP_SUITE

# Within rounding, one more or less beside 2^25 is no difference.
cat >shift.yml <<'END'
name: shift
args: {y: 'out float32[n]', x: 'in float32[n]', n: int64}
freedom: {rounding: true}
given: |
  n = draw_length(most=8)
  x = draw_floats(float32, n, 17000000, 30000000)
definition: |
  for i in range(n):
      y[i] = x[i] + 101 + 0.25
END
expect_exit 0 "$LOCKSTEP" mutate shift.yml --cases 300 --json exact.json
expect_no_output "x[i] + 100'"
expect holds exact.json 'has("with_freedom") | not'
expect_exit 1 "$LOCKSTEP" mutate shift.yml --cases 300 --with-freedom --min-score 100 --json free.json
expect_output "'x[i] + 101 -> x[i] + 100' survives"
expect_no_output "x[i] - 101"
expect_exit 1 "$LOCKSTEP" report free.json --output page.html --markdown summary.md
expect grep -qF "with the specs' freedom" summary.md

expect_exit 0 "$LOCKSTEP" mutate "$checkout"/specs/kernels/numeric/*.yml --with-freedom --no-tests \
    --cases 500 --max-size 300 --min-score 98
expect_summary
