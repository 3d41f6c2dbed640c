name: gemv
summary: y += alpha A x, where A is stored by rows (layout 101) or by columns (102).
specializations: {cblas_sgemv: {T: float32}, cblas_dgemv: {T: float64}}
args:
  layout: int32
  transpose: int32
  rows: int32
  width: int32
  alpha: T
  a: in T[rows * width]
  lda: int32
  x: in T[width]
  incx: int32
  beta: T
  y: inout T[rows]
  incy: int32
returns: nothing
freedom: {rounding: true}
given: |  # with an alpha of 0, or nothing to add up, BLAS reads nothing
  rows, width = draw_grid()
  layout, transpose = draw_int(101, 102), 111
  a, x, y = draw_values(T, rows * width), draw_values(T, width), draw_values(T, rows)
  alpha, beta = draw_float(T, 0.001, 1000), 1
  lda, incx, incy = max(width if layout == 101 else rows, 1), 1, 1
definition: |
  for i in range(rows):
      y[i] += alpha * sum(a[i * lda + j if layout == 101 else j * lda + i] * x[j] for j in range(width))
