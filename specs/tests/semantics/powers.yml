name: language_powers
summary: "`**` on each kind of number, and how it binds."
types: {T: [int64, uint64, float32, float64]}
symbol: language_powers_{T}
args:
  y: inout T[n]
  exponents: in int64[n]
  fixed: out float64[3]
  n: int64
given: |
  n = draw_length()
  y = draw_values(T, n)
  exponents = draw_values(int64, n) if draw_bool() else draw_ints(int64, n, -4, 70)
definition: |
  for i in range(n):
      y[i] **= exponents[i]
  fixed[0], fixed[1], fixed[2] = -2 ** 2, 2 ** 3 ** 2, 2 ** -2
tests:
  - inputs: {y: [3, 0, 1, 2], exponents: [5, 0, -7, 10], n: 4}
    outputs: {y: [243, 1, 1, 1024], fixed: [-4, 512, 0.25]}
  - types: {T: int64}
    inputs: {y: [-1, -1, 2, 0, 2], exponents: [-3, -2, -1, -1, 64], n: 5}
    outputs: {y: [-1, 1, 0, 0, 0], fixed: [-4, 512, 0.25]}
  - types: {T: [float32, float64]}
    inputs: {y: [-2, 0, -.nan, .nan], exponents: [-3, -1, 1, 0], n: 4}
    outputs: {y: [-0.125, .inf, .nan, 1], fixed: [-4, 512, 0.25]}
