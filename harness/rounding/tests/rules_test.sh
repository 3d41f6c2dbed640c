#!/usr/bin/env bash
# `tolerance` and `unspecified`, and which element a finding points at under a freedom.
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/../../tests/fixture.sh" ""
unset LOCKSTEP_SUITE
check=("$LOCKSTEP" check spec.yml --only against --against mine.so)
few=(--cases 300 --max-size 2500)

cat >shared.yml <<'END'
functions: |
  def is_valid(bitmap, i):
      return (bitmap[i // 8] >> i % 8) & 1 == 1
END
cat >masked.yml <<'END'
name: masked
uses: [shared.yml]
args: {y: 'inout float64[n]', valid: 'in uint8[(n + 7) // 8]', n: int64}
given: |
  n = draw_length()
  y = draw_floats(float64, n, 1, 100)
  valid = draw_bitmap(uint8, n)
definition: |
  for i in range(n):
      y[i] = 3 * y[i] if is_valid(valid, i) else 0
ensures: |
  assert all(v <= 301 for v in y)
freedom:
  tolerance:
    y: 1e-3 * old(y)[i]
  unspecified:
    y: not is_valid(valid, i)
END
# build_masked VALID NULL: the values of the two kinds of element.
build_masked() {
    build_from <<<"lockstep_error masked(double *y, uint8_t *valid, int64_t n) {
    for (int64_t i = 0; i < n; i++) y[i] = valid[i / 8] >> i % 8 & 1 ? $1 : $2;
    return lockstep_success();
}"
}
# with EDIT CODE TEXT [FLAG...]
with() {
    sed "$1" masked.yml >spec.yml
    local flags=("${@:4}")
    ((${#flags[@]} > 0)) || flags=("${few[@]}")
    expect_exit "$2" "${check[@]}" --json report.json "${flags[@]}"
    expect_output "$3"
}

build_masked '3.0005 * y[i]' 999
with '' 0 "by at most 50% of one; 0 elements"
expect_output "cases differed in elements that are unspecified"
expect holds report.json '.counts | .within_bounds > 0 and .unspecified > 0 and .unjudged == 0'
with 's/1e-3/4e-4/' 1 "and its tolerance is"
with 's/<= 301/<= 300/' 1 "each element is within its freedom, but at spec.yml:12"
with 's/old(y)\[i\]/max(old(y))/' 0 "1 passed"
with 's/old(y)\[i\]/old(y)[i + 1]/' 1 "[freedom]: its answer differs, and the spec's \`freedom\` cannot judge"
with 's/1e-3/inf/' 1 "differ where no bound says anything"
with 's/y: not .*/y: true/' 1 "differ where they are unspecified, which leaves 0 of"
with 's/y: not .*/& or n > 500/' 1 "in every case with more than"
with 's/1e-3/& * (inf if n > 3000 else 1.0)/' 1 "for lack of evidence" --cases 0 --max-size 5000 --elements 4000
with 's/3 \* y\[i\] if/y[i] * inf if/; s/<= 301/>= 0/' 1 "a tolerance is for finite answers"
# A tolerance that is too slow for the long cases leaves them out of the evidence.
with 's/1e-3/& * (1 + sum(0 for k in range(1 << 40 if n > 900 else i)))/' 1 "in every case with more than" --cases 40 --max-size 2500 --elements 2000

# The finding is at the element that breaks the freedom, past those that use it.
build_masked '(i == 5 ? 3.1 : 3.0005) * y[i]' 999
with '' 1 "[output]: y[5] is"
expect holds report.json '.results[0].findings[0].difference.index == 5'

# So it is past a harmless order of ties.
cp "$checkout/harness/tests/specs/order.yml" spec.yml
cat >case.yml <<'END'
- {symbol: order, inputs: {values: [1, 1, 2, 3, 4], length: 5, stable: false}}
END
build_from <<<'lockstep_error order(int64_t *positions, int8_t *values, int64_t length, _Bool stable) {
    memcpy(positions, (int64_t[]){1, 0, 2, 4, 3}, 40);
    return lockstep_success();
}'
expect_exit 1 "$LOCKSTEP" replay case.yml --spec spec.yml --only against --against mine.so
expect_output "positions[3] is 4, but should be 3; ties are free"

# A table has rows; integers may have a tolerance; and what is skipped must keep its bytes.
cat >spec.yml <<'END'
name: table
args: {t: 'out int32[2][3]', x: int16}
given: x = draw_value(int16)
definition: |
  for r in range(2):
      t[r][0] = x
      t[r][1] = x
freedom: {tolerance: {t: 2 * row}, unspecified: {t: i == 2 and row == 0}}
END
build_table() {
    build_from <<<"lockstep_error table(int32_t **t, int16_t x) {
    t[0][0] = t[0][1] = t[0][2] = x, t[1][0] = t[1][1] = x - 2, $1;
    return lockstep_success();
}"
}
build_table 0
expect_exit 0 "${check[@]}" "${few[@]}"
build_table 't[0][1]++'
expect_exit 1 "${check[@]}"
expect_output "t[0][1] is 1, but should be 0; it is off by 1, and its tolerance is 0"
build_table 't[1][2]++'
expect_exit 1 "${check[@]}"
expect_output "but should be unwritten"
expect_summary
