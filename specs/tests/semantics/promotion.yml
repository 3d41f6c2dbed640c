name: language_promotion
summary: Which float a mixed expression has, and the type of a variable that starts as a literal.
args:
  narrow: out float32[4]
  wide: out double[5]
  whole: out uint64[2]
  x: in float32[3]
  big: uint64
  k: int64
given: |
  x = draw_values(float32, 3)
  big, k = draw_value(uint64), draw_value(int64)
definition: |
  a, b, c, tenth, u = 0, 0.0, 0, 0.1, 0
  for v in serial(x, "three elements"):
      a += v
      b = b * 1 + v
      c += v
      c = c + float64(0)
  u += big
  narrow[0], narrow[1], narrow[2], narrow[3] = a / 2, b, x[1] * tenth, k
  wide[0], wide[1], wide[2] = a, c, float64(x[1]) * tenth
  wide[3] = x[1] * (k + 0.5)
  wide[4] = float(k) / 4 if k > 0 else float("-inf")
  whole[0], whole[1] = u, int(x[1] * 2.5)
tests:
  - name: a float32 sum drops each 1, and a float64 sum keeps them
    inputs: {x: [16777216, 1, 1], big: 0xffffffffffffffff, k: 16777217}
    outputs:
      narrow: [8388608, 16777216, 0.1, 16777216]
      wide: [16777216, 16777218, 0.1, 16777218, 4194304.25]
      whole: [0xffffffffffffffff, 2]
  - inputs: {x: [0, 0, 0], big: 0, k: 0}
    outputs: {narrow: [0, 0, 0, 0], wide: [0, 0, 0, 0, -.inf], whole: [0, 0]}
