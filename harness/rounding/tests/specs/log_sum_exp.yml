name: log_sum_exp
args: {out: 'out float32[1]', x: 'in float32[n]', n: int64}
freedom: {rounding: true}
given: |
  n = draw_length()
  x = draw_floats(float32, n, -200, 200)
definition: |
  top = max(x, default=-inf)
  out[0] = top + log(sum(exp(v - top) for v in x))
