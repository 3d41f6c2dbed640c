#!/usr/bin/env bash
# The conditions of known differences are interpreted, and must mean what compiled code means. Each
# line below is true of every case, so as a condition it excuses all, and its negation none.
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/fixture.sh"

truths=$(
    cat <<'END'
-7 // (2 + 0 * length) == -4 and -7 % (2 + 0 * length) == 1 and length // 0 == 0 and length % 0 == 0
highest(int64) + 1 + 0 * length == lowest(int64) and int8(200 + 0 * count) == -56
(1 << (64 + length)) == 0 and (-8 >> (70 + length)) == -1 and (length ^ length | 5 & 6) == 4 and ~length < 0
uint64(-1 - length) > uint64(1) and uint64(-2 + 0 * length) // uint64(2) == uint64(highest(int64))
int64(nan) == 0 and int64(1e30 + float64(length)) == highest(int64) and int32(-2.9) == -2
float32(16777217 + 0 * length) == 16777216 and float64(1) / float64(4) == 0.25 and not same(0.0, -0.0)
abs(-length) == length and min(length, -1, 3) == -1 and max(-1, length) == length
0 <= length == len(index) < NONE and (1 if length < 0 else 2) == 2
length == 0 or index[length - 1] == index[length - 1:length][0]
sum(j for j in range(length)) == length * (length - 1) // 2 and prod(2 for j in range(3)) == 8
sum(j for j in range(10, 0, -3)) == 22 and sum(1 for j in range(5, 0, 0)) == 0
any(x != x for x in values) == (not all(x == x for x in values))
max(range(4), key=lambda j: j % 2) == 1 and min([3, 1, 2]) == 1 and max(index[:0], default=-5) == -5
max(range(3), key=lambda j: [nan, 1.0, 2.0][j]) == 0 and max(range(3), key=lambda j: [1.0, nan, 2.0][j]) == 2
sorted([2, 3, 1]) == [1, 2, 3] and sorted(range(4), key=lambda j: j // 2, reverse=True) == [2, 3, 0, 1]
sorted(range(3), key=lambda j: [1.0, nan, 0.0][j]) == [1, 2, 0] and values == values
[x + y for x in range(2) for y in range(3) if y != 1] == [0, 2, 1, 3] and [1] != [1, 1]
halvings(length) == sum(length >> k > 0 for k in range(63)) and first_odd([2, 4, 7, 9]) == 2
counted(index) == length
sqrt(2.25) == 1.5 and floor(-0.5) == -1 and ceil(0.5) == 1 and trunc(-1.5) == -1 and round(2.5) == 2 and -3.0 % 2 == 1
2.718 < exp(1) < 2.719 and 1.71 < expm1(1) < 1.72 and 0.69 < log(float32(2)) < 0.7 and log1p(-1) == -inf and 0.84 < erf(1) < 0.85
sin(pi / 2) == 1 and cos(pi) == -1 and atan2(0, -1) == pi and 1.17 < sinh(1) < 1.18 and cosh(0) == 1 and 0.76 < tanh(1) < 0.77
fma(0.1, 10, -1) > 0 and 4 ** 0.5 == 2 and float32(2) ** -2 == 0.25 and copysign(1, -0.0) == -1 and isnan(nan) and isinf(-inf)
float16(2049) == 2048 and bfloat16(float32(259)) == 260 and float16(1e9) == inf and tree_sum(float32(k) for k in range(4)) == 6
tree_sum([1e16, 0, 1, 1]) > 1e16 and tree_sum(v for v in [1e16, -1, 1, 1] if v > 0) > 1e16
END
)
{
    cat <<'END'
format: 1
functions: |
  def halvings(n):
      steps, left = 0, n
      while True:
          if left == 0:
              break
          steps, left = steps + 1, left // 2
      return steps

  def first_odd(xs):
      for j in range(len(xs)):
          if xs[j] % 2 == 0:
              continue
          return j
      return -1

  def counted(xs):
      bins = temp(int64, 3)
      for x in xs:
          bins[x % 3] += 1
      return sum(bins)
differences:
END
    jq -Rr '(., "not (\(.))") | "- " + ({kernel: "lookup", when: ., reason: "A test."} | tojson)' <<<"$truths"
} >known.yml

build_mine '-DFAULT=return (lockstep_error){"always", "", 0, 0}'
expect_exit 1 "$LOCKSTEP" check lookup --cases 100 --max-size 100 --only against --against mine.so \
    --known known.yml --json report.json
expect_output "for lack of evidence" # since all is excused
expect holds report.json '[.results[].findings[]] == []'
line=0
while read -r output; do
    expect holds report.json ".counts.excused > 50 and
        [.known.entries[$((line++))].excused, .known.entries[$((line++))].excused] == [.counts.excused, 0]"
done <<<"$truths"
expect_summary
