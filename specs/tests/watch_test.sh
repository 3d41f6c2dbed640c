#!/usr/bin/env bash
# What the checked definition finds by watching each element. One spec holds every case, and its
# type T picks among them, so that only one library is compiled.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"

cat >watch.yml <<'END'
name: watch
specializations:
  unread: {T: bool, U: bool}
  update: {T: int8, U: bool}
  in_function: {T: int16, U: bool}
  in_row: {T: int32, U: bool}
  in_key: {T: int64, U: bool}
  sound: {T: float32, U: bool}
  twice: {T: float64, U: int8}
  before_plain: {T: float64, U: int16}
  after_plain: {T: float64, U: int32}
  in_temp: {T: float64, U: int64}
args:
  y: out int64[8]
  rows: out int64[2][3]
  text: scratch uint8[4]
  n: int64
functions: |
  def total(xs):
      return sum(xs)
given: n = 4
definition: |
  for i in serial(range(n), "a test"):
      y[i] = i
  rows[1][0], text[0], text[1] = 1, 2, 3
  if T == bool:
      y[0] = y[n] * 0
  if T == int8:
      y[n + 1] &= 0
  if T == int16:
      y[0] = total(y[2:n + 1])
  if T == int32:
      y[0] = rows[1][0] + rows[1][2]
  if T == int64:
      y[0] = sorted(range(2), key=lambda j: text[2 * j:2 * j + 2])[0]
  if T == float32:
      y[0] = total(y[:n]) + rows[1][0] + sorted(range(2), key=lambda j: text[j:j + 1])[0]
      for again in serial(range(2), "a test"):
          y[7] = again
      for i in serial(range(n), "a test"):
          y[distinct(n - i)] = 1
          y[distinct(n - i)] += i
      for i in serial(range(n), "a test"):
          y[distinct(i)] = y[distinct(i)] + 1
      y[distinct(0)] = 0
  kept = temp(int64, n)
  for i in serial(range(n), "a test"):
      if U == int8:
          y[distinct(i // 3)] = i
      if U == int16:
          y[distinct(i)] = i
          y[i // 2] = i
      if U == int32:
          y[6] = i
          if i == 3:
              y[distinct(6)] = i
      if U == int64:
          for j in range(2):
              kept[distinct(i + j)] += 1
END
expect_exit 1 "$LOCKSTEP" check watch.yml --only reference --cases 3
expect_output "watch.yml:27: element 4 of \`y\` is read, but nothing has written it"
expect_output "watch.yml:29: element 5 of \`y\` is read"
expect_output "watch.yml:20: element 4 of \`y\` is read"
expect_output "watch.yml:33: element 2 of \`rows\` is read"
expect_output "watch.yml:35: element 2 of \`text\` is read"
expect_output "watch.yml:49: two iterations store to element 0 of \`y\`"
expect_output "watch.yml:52: two iterations store to element 0 of \`y\`"
expect_output "watch.yml:56: two iterations store to element 6 of \`y\`"
expect_output "watch.yml:59: two iterations store to element 1 of \`kept\`"
expect test "$(grep -c "fault of the spec" <<<"$output")" = 9

# The plan takes lists between neighbouring offsets to be in order, unless the call fails.
cat >lists.yml <<'END'
name: lists
types: {T: [int32, int64]}
symbol: lists_{T}
args: {y: "out int64[4]", offsets: "in T[4]"}
given: offsets = [0, 3, 1, 4]
definition: |
  for i in range(3):
      for j in range(offsets[i], offsets[i + 1]):
          y[j] = i
  if T == int64:
      fail("refused")
END
expect_exit 1 "$LOCKSTEP" check lists.yml --only reference --cases 3
expect_output "but entry 1 is greater than the next"
expect test "$(grep -c "greater than the next" <<<"$output")" = 1

# The plain C gives the same answer in place, as if it had copied the input.
cat >reverse.yml <<'END'
name: reverse
args: {y: "out int32[n]", x: "in int32[count(sizes)]", sizes: "in int8[2]", n: int64}
aliases: [[x, y]]
alignment: {x: 16}
functions: |
  def count(xs):
      return sum(xs)
given: n, x, sizes = 0, [], [0, 0]
definition: |
  for i in range(n):
      y[i] = x[n - 1 - i]
END
cat >caller.c <<'END'
#include "reverse_reference.h"
int main(void) {
    _Alignas(16) int32_t x[] = {1, 2, 3}, y[3];
    const int8_t sizes[] = {1, 2}, none[] = {0, 0};
    return reverse(y, x, sizes, 3).str || reverse(x, x, sizes, 3).str || reverse(0, 0, none, 0).str ||
           x[0] != 3 || x[1] != 2 || x[2] != 1 || y[0] != 3 || y[2] != 1;
}
END
expect_exit 0 "$LOCKSTEP" generate reverse.yml -o . --emit reference
expect grep -q "y: out int32\[n\]; may be the same buffer as x" reverse_reference.h
expect grep -q "; aligned to 16 bytes" reverse_reference.h
expect_exit 0 cc -Wall -Wextra -Werror caller.c reverse_reference.c -o caller
expect_exit 0 ./caller
expect_summary
