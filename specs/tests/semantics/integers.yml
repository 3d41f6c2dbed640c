name: language_integers
summary: Overflow wraps, division rounds down, and every divisor and shift has a result.
types: {T: [int64, uint64]}
symbol: language_integers_{T}
args:
  results: out T[8 * n]
  left: in T[n]
  right: in T[n]
  n: int64
given: |
  n = draw_length()
  left = draw_values(T, n)
  if draw_bool():
      right = draw_values(T, n)
  else:
      right = draw_ints(int64, n, -2, 66)
definition: |
  for i in range(n):
      a, b = left[i], right[i]
      results[8 * i] = a + b
      results[8 * i + 1] = a - b
      results[8 * i + 2] = a * b
      results[8 * i + 3] = a // b
      results[8 * i + 4] = a % b
      results[8 * i + 5] = a << b
      results[8 * i + 6] = a >> b
      results[8 * i + 7] = abs(a)
ensures: |
  for i in range(n):
      assert right[i] == 0 or results[8 * i + 3] * right[i] + results[8 * i + 4] == left[i]
tests:  # each row is + - * // % << >> abs
  - name: a remainder has the divisor's sign, and a negative shift empties
    types: {T: int64}
    inputs: {left: [7, -7, 7, -7], right: [2, 2, -2, -2], n: 4}
    outputs:
      results: [9, 5, 14, 3, 1, 28, 1, 7,
                -5, -9, -14, -4, 1, -28, -2, 7,
                5, 9, -14, -4, -1, 0, 0, 7,
                -9, -5, 14, 3, -1, 0, -1, 7]
  - name: a divisor of 0, and shifts by 0 and 64
    inputs: {left: [5, 70], right: [0, 64], n: 2}
    outputs:
      results: [5, 5, 0, 0, 0, 5, 5, 5,
                134, 6, 4480, 1, 6, 0, 0, 70]
  - name: the limits of int64
    types: {T: int64}
    inputs: {left: [-0x8000000000000000, 0x7fffffffffffffff, 1, -1], right: [-1, 1, 63, 64], n: 4}
    outputs:
      results: [0x7fffffffffffffff, -0x7fffffffffffffff, -0x8000000000000000, -0x8000000000000000,
                0, 0, -1, -0x8000000000000000,
                -0x8000000000000000, 0x7ffffffffffffffe, 0x7fffffffffffffff, 0x7fffffffffffffff,
                0, -2, 0x3fffffffffffffff, 0x7fffffffffffffff,
                64, -62, 63, 0, 1, -0x8000000000000000, 0, 1,
                63, -65, -64, -1, 63, 0, -1, 1]
  - name: uint64 has no sign bit
    inputs: {left: [0xffffffffffffffff], right: [2], n: 1}
    outputs:
      results: [1, 0xfffffffffffffffd, 0xfffffffffffffffe, 0x7fffffffffffffff,
                1, 0xfffffffffffffffc, 0x3fffffffffffffff, 0xffffffffffffffff]
