name: axpy
specializations: {cblas_saxpy: {T: float32}, cblas_daxpy: {T: float64}}
args: {n: int32, alpha: T, x: 'in T[n]', incx: int32, y: 'inout T[n]', incy: int32}
returns: nothing
freedom: {rounding: true}
given: |  # with an alpha of 0, BLAS reads nothing
  n, alpha, incx, incy = draw_length(), draw_float(T, 0.001, 1000), 1, 1
  x, y = draw_values(T, n), draw_values(T, n)
definition: |
  for i in range(n):
      y[i] += alpha * x[i]
