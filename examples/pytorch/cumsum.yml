name: cumsum
summary: The inclusive prefix sums along the middle axis of an array of shape (outer, n, inner).
types: {T: [float32, float64, float16, bfloat16]}
symbol: cumsum_{T}
args:
  y: out T[outer * n * inner]
  x: in T[outer * n * inner]
  outer: int64
  n: int64
  inner: int64
given: |  # PyTorch has other kernels for one row, for the last axis and for any other
  rows, n = 1, draw_length()
  if draw_bool():
      rows, n = draw_grid()
  outer, inner = rows, draw_int(2, 3) if draw_int(0, 3) == 3 else 1
  if draw_int(0, 3) == 3:
      outer, inner = inner, rows
  count = outer * n * inner
  x = draw_floats(T, count, -20, 20) if draw_bool() else draw_values(T, count)
definition: |
  for i in range(outer):
      for k in range(inner):
          total = 0
          for j in serial(range(n), "each sum is the one before, plus an element"):
              total += x[(i * n + j) * inner + k]
              y[(i * n + j) * inner + k] = total
freedom: {rounding: true}
tests:
  - inputs: {x: [1, 10, 2, 20], outer: 1, n: 2, inner: 2}
    outputs: {y: [1, 10, 3, 30]}
