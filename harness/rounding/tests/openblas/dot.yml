name: dot
specializations: {cblas_sdot: {T: float32}, cblas_ddot: {T: float64}}
args: {n: int32, x: 'in T[n * incx]', incx: int32, y: 'in T[n * incy]', incy: int32, result: 'out T[1]'}
returns: result
freedom: {rounding: true}
given: |
  n, incx, incy = draw_length(), draw_int(1, 3), draw_int(1, 3)
  x, y = draw_values(T, n * incx), draw_values(T, n * incy)
definition: |
  result[0] = sum(x[i * incx] * y[i * incy] for i in range(n))
