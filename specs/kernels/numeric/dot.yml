name: numeric_dot
summary: The inner product of two vectors.
types: {T: [float32, float64]}
symbol: numeric_dot_{T}
args:
  result: out T[1]
  x: in T[n]
  y: in T[n]
  n: int64
requires: |
  assert n >= 0
given: |
  n = draw_length()
  x, y = draw_values(T, n), draw_values(T, n)
definition: |
  result[0] = tree_sum(x[i] * y[i] for i in range(n))
ensures: |
  if all((x[i] < 0) == (y[i] < 0) for i in range(n)):
      assert not result[0] < 0
freedom:
  rounding: true
tests:
  - inputs: {x: [1, 2, 3], y: [4, -5, 0.5], n: 3}
    outputs: {result: [-4.5]}
  - name: empty vectors give 0
    inputs: {x: [], y: [], n: 0}
    outputs: {result: [0]}
  - name: neighbours are added first, so the last two are not lost
    types: {T: float32}
    inputs: {x: [16777216, 0, 1, 1], y: [1, 1, 1, 1], n: 4}
    outputs: {result: [16777218]}
