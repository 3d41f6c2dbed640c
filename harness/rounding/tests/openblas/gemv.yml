name: gemv
summary: y += alpha A x, where A is stored by rows or by columns.
types: {T: [float32, float64]}
symbol: gemv_{T}
args:
  y: inout T[rows]
  a: in T[rows * width]
  x: in T[width]
  alpha: T
  by_rows: bool
  rows: int32
  width: int32
freedom: {rounding: true}
given: |  # with an alpha of 0, or nothing to add up, BLAS reads nothing
  rows, width = draw_grid()
  by_rows = draw_bool()
  a, x, y = draw_values(T, rows * width), draw_values(T, width), draw_values(T, rows)
  alpha = draw_float(T, 0.001, 1000)
definition: |
  for i in range(rows):
      y[i] += alpha * sum(a[i * width + j if by_rows else j * rows + i] * x[j] for j in range(width))
