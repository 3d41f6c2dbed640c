name: iamax
summary: The first element of the greatest magnitude. As in the reference BLAS, a later NaN is skipped.
args: {out: 'out int64[1]', x: 'in float32[n]', n: int32}
freedom: {rounding: true}
given: |
  n = draw_length()
  x = draw_values(float32, n)
definition: |
  out[0] = max(range(n), key=lambda i: abs(x[i]), default=0)
