name: iamax
summary: The first element of the greatest magnitude. As in the reference BLAS, a later NaN is skipped.
symbol: cblas_isamax
args: {n: int32, x: 'in float32[n]', incx: int32, at: 'out size_t[1]'}
returns: at
freedom: {rounding: true}
given: |
  n, incx = draw_length(), 1
  x = draw_values(float32, n)
definition: |
  at[0] = uint64(max(range(n), key=lambda i: abs(x[i]), default=0))
