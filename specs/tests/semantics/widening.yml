name: language_widening
summary: Integers widen on load and wrap on store, and a bool counts as 0 or 1.
types: {I: [int8, uint8, int32, uint32]}
symbol: language_widening_{I}
args:
  wide: out int64[n]
  cast: out int64[n]
  stored: out I[n]
  counted: out int64[n]
  bits: out int64[n]
  left: in I[n]
  right: in I[n]
  n: int64
given: |
  n = draw_length()
  left, right = draw_values(I, n), draw_values(I, n)
definition: |
  for i in range(n):
      a, b = left[i], right[i]
      wide[i] = a - b
      cast[i] = I(a - b)
      stored[i] = a * b
      counted[i] = (a < b) + (a < b) - (a == highest(I)) * 10 - (b == lowest(I)) * 100
      bits[i] = ~a & 12 | b & 3 ^ 1 << 40
tests:
  - types: {I: int8}
    inputs: {left: [127, -128], right: [-128, 3], n: 2}
    outputs:
      wide: [255, -131]
      cast: [-1, 125]
      stored: [-128, -128]
      counted: [-110, 2]
      bits: [0x10000000000, 0x1000000000f]
  - types: {I: uint32}
    inputs: {left: [1, 0xffffffff], right: [2, 0xffffffff], n: 2}
    outputs:
      wide: [-1, 0]
      cast: [0xffffffff, 0]
      stored: [2, 1]
      counted: [2, -10]
      bits: [0x1000000000e, 0x10000000003]
