#!/usr/bin/env bash
# Under `rounding`, a right library passes however it adds, and each fault of precision is found.
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/../../tests/fixture.sh" ""
unset LOCKSTEP_SUITE
specs=$checkout/harness/rounding/tests/specs
build_from -D_GNU_SOURCE <"$checkout/harness/rounding/tests/numerics.c"
against=(--only against --against mine.so)
few=("${against[@]}" --cases 600 --max-size 2000)

for order in lanes pairs wide; do
    ORDER=$order expect_exit 0 "$LOCKSTEP" check "$specs"/*.yml "${few[@]}" --json report.json
    expect_output "cases differed within them, by at most"
    expect holds report.json '.bound_used > 0 and .bound_used <= 1 and .counts.unjudged_elements > 0'
    expect holds report.json 'all(.results[]; .counts | .within_bounds + .unjudged > 0 and .unjudged < 60)'
done

# finds FAULT SPEC TEXT [FLAG...]
finds() {
    FAULT=$1 expect_exit 1 "$LOCKSTEP" check "$2" "${@:4}"
    expect_output "$3"
}
finds half "$specs/totals.yml" "0 passed, 3 failed" "${few[@]}"
finds truncated "$specs/totals.yml" "FAILED totals_bfloat16" "${few[@]}"
finds one_pass "$specs/variance.yml" "and rounding allows" "${few[@]}"
sed 's/-200, 200/100, 200/' "$specs/log_sum_exp.yml" >large.yml
finds unshifted large.yml "no other rounding gives that" "${few[@]}"
finds rounded "$specs/decisions.yml" "[output]: whole[" "${few[@]}"
finds unchecked "$specs/decisions.yml" "[status]" "${against[@]}" --no-shrink
rm -r lockstep-findings
finds epsilon "$specs/rms_norm.yml" "it is off by" "${few[@]}"
FAULT=epsilon expect_exit 1 "$LOCKSTEP" replay lockstep-findings/*.yml --spec "$specs/rms_norm.yml" "${against[@]}"
expect_exit 0 "$LOCKSTEP" replay lockstep-findings/*.yml --spec "$specs/rms_norm.yml" "${against[@]}"

# Whether this fails depends on the order, so another status is neither a finding nor evidence.
echo '[{symbol: decisions, inputs: {x: [16777216, 7, -16777216], offsets: [0, 3], lists: 1}}]' >case.yml
ORDER=wide expect_exit 1 "$LOCKSTEP" replay case.yml --spec "$specs/decisions.yml" "${against[@]}"
expect_output "for lack of evidence"
expect_output "1 elements of 1 cases could not be judged"

# One element of 100,000 shows only where the bound is zero.
sed 's/float32, float64, bfloat16/float32/' "$specs/totals.yml" >totals.yml
finds doubled totals.yml "and rounding allows 0" "${against[@]}" --no-shrink

# Without the key, a finding says when the key would allow it.
sed '/^freedom/d; s/draw_content(T, offsets)/draw_floats(T, offsets[lists], 1, 2)/' totals.yml >exact.yml
hint="would allow"
finds none exact.yml "$hint" "${few[@]}"
finds half exact.yml "[output]" "${few[@]}"
expect_no_output "$hint"

# The same right library fails in the place of one of our own.
expect "$LOCKSTEP" generate totals.yml -o own --emit checked --emit catalogue
expect cc -shared -fPIC -w -ffp-contract=off -I"$checkout/specs/abi" own/*.c -o own/liblockstep-catalogue.so
cp mine.so own/liblockstep-reference.so
expect_exit 1 "$LOCKSTEP" check --suite own --only reference --cases 600 --max-size 2000
expect_output "reference versus spec [output]"
expect_no_output "$hint"

# A definition that no bound can follow is no pass.
cat >chaos.yml <<'END'
name: chaos
args: {out: 'out float32[n]', x: 'in float32[n]', n: int64}
freedom: {rounding: true}
given: |
  n = draw_length()
  x = draw_floats(float32, n, 0.1, 0.9)
definition: |
  for i in range(n):
      v = x[i]
      for k in range(60):
          v = 3.9 * v * (1 - v)
      out[i] = v
END
build_from <<<'lockstep_error chaos(float *out, float *x, int64_t n) {
    while (n > 0) out[--n] = 0.5;
    return lockstep_success();
}'
expect_exit 1 "$LOCKSTEP" check chaos.yml "${against[@]}" --cases 300 --max-size 50
expect_output "differ where no bound says anything: 100% of an output"
expect_summary
