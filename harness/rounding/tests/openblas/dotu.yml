name: dotu
summary: The same for complex numbers, which OpenBLAS returns by value.
specializations: {cblas_cdotu: {T: float32}, cblas_zdotu: {T: float64}}
args: {n: int32, x: 'in T[2 * n]', incx: int32, y: 'in T[2 * n]', incy: int32, result: 'out T[2]'}
returns: result
freedom: {rounding: true}
given: |
  n, incx, incy = draw_length(), 1, 1
  x, y = draw_floats(T, 2 * n, -1000, 1000), draw_floats(T, 2 * n, -1000, 1000)
definition: |
  result[0] = sum(x[2 * i] * y[2 * i] - x[2 * i + 1] * y[2 * i + 1] for i in range(n))
  result[1] = sum(x[2 * i] * y[2 * i + 1] + x[2 * i + 1] * y[2 * i] for i in range(n))
