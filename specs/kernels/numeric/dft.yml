name: numeric_dft
summary: The discrete Fourier transform of n complex numbers, for any n. Neither direction is scaled.
types: {T: [float32, float64]}
symbol: numeric_dft_{T}
args:
  y: out T[2 * n]
  x: in T[2 * n]
  n: int64
  inverse: bool
functions: |
  # A fast transform's error follows the whole input, not the element that it lands in.
  def allowance(T, x):
      ulp = float64(2) ** (-23 if T == float32 else -52)
      least = float64(2) ** (-149 if T == float32 else -1074)
      return 32 * sum(ulp * abs(float64(v)) + least for v in x)
requires: |
  # Which outputs an infinity or an overflow spoils depends on the algorithm.
  assert n >= 0 and all(abs(v) <= 1e20 for v in x)
given: |
  n = draw_length(most=1100 if draw_int(0, 31) == 31 else 24)  # the definition is quadratic
  x = draw_floats(T, 2 * n, -1e20, 1e20) if draw_bool() else draw_floats(T, 2 * n, -2, 2)
  inverse = draw_bool()
definition: |
  cosines = temp(T, n)
  sines = temp(T, n)
  for m in range(n):
      angle = float64(2 * m if inverse else -2 * m) * pi / float64(n)
      cosines[m] = T(cos(angle))
      sines[m] = T(sin(angle))
  for k in range(n):
      y[2 * k] = tree_sum(x[2 * j] * cosines[j * k % n] - x[2 * j + 1] * sines[j * k % n] for j in range(n))
      y[2 * k + 1] = tree_sum(x[2 * j] * sines[j * k % n] + x[2 * j + 1] * cosines[j * k % n] for j in range(n))
ensures: |
  # The mean of the outputs is the first input.
  for part in range(min(2 * n, 2)):
      mean = tree_sum(float64(y[2 * k + part]) for k in range(n)) / n
      assert abs(mean - x[part]) <= 2 * allowance(T, x)
freedom:
  tolerance:
    y: allowance(T, x)
tests:
  - name: an impulse at 0 is the same at every frequency
    inputs: {x: [2, -3, 0, 0, 0, 0], n: 3, inverse: false}
    outputs: {y: [2, -3, 2, -3, 2, -3]}
  - name: an impulse at 1 turns clockwise
    types: {T: float32}
    inputs: {x: [0, 0, 1, 0, 0, 0], n: 3, inverse: false}
    outputs: {y: [1, 0, -0.5, -0.8660254, -0.5, 0.8660254]}
  - name: and the other way in the inverse
    types: {T: float32}
    inputs: {x: [0, 0, 1, 0, 0, 0], n: 3, inverse: true}
    outputs: {y: [1, 0, -0.5, 0.8660254, -0.5, -0.8660254]}
