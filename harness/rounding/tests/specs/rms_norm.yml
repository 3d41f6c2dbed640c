name: rms_norm
args: {out: 'out float32[n]', x: 'in float32[n]', weight: 'in float32[n]', n: int64}
freedom: {rounding: true}
given: |
  n = draw_length()
  x = draw_values(float32, n)
  weight = draw_floats(float32, n, -2, 2)
definition: |
  root = sqrt(sum(v * v for v in x) / n + 1e-5)
  for i in range(n):
      out[i] = x[i] / root * weight[i]
