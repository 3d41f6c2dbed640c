name: language_maths_of_several
summary: Float % and ** are Python's with C's special cases, and fma rounds once.
types: {T: [float32, float64]}
symbol: language_maths_of_several_{T}
args:
  results: out T[7 * n]
  left: in T[n]
  right: in T[n]
  powers: in int64[n]
  n: int64
functions: |
  def round(x):  # a spec's own function comes first
      return x + 1
given: |
  n = draw_length()
  left, right, powers = draw_values(T, n), draw_values(T, n), draw_values(int64, n)
definition: |
  for i in range(n):
      a, b = left[i], right[i]
      results[7 * i] = a % b
      results[7 * i + 1] = a ** b
      results[7 * i + 2] = a ** powers[i]
      results[7 * i + 3] = atan2(a, b)
      results[7 * i + 4] = copysign(a, b)
      results[7 * i + 5] = fma(a, a, -1)
      results[7 * i + 6] = round(a)
      results[7 * i + 6] %= 2
tests:  # each row is a%b a**b a**n atan2 copysign fma (a+1)%2
  - inputs:
      left: [-3, 0, -1, nan(0x5)]
      right: [.inf, -0.5, 0, -0.0]
      powers: [3, -1, 0x7fffffffffffffff, 0]
      n: 4
    outputs:
      results: [.inf, .inf, -27, -0.0, 3, 8, 0,
                -0.0, .inf, .inf, 3.141592653589793, -0.0, -1, 1,
                .nan, 1, -1, -1.5707963267948966, 1, 0, 0,
                .nan, 1, 1, .nan, -nan(0x5), .nan, .nan]
  - name: fused, the last bit stays
    types: {T: float32}
    inputs: {left: [0x1.001p0], right: [0], powers: [2], n: 1}
    outputs: {results: [.nan, 1, 0x1.002p0, 1.5707964, 0x1.001p0, 0x1.0008p-11, 0x1p-12]}
