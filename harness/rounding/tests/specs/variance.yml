name: variance
args: {out: 'out float32[1]', x: 'in float32[n]', n: int64}
freedom: {rounding: true}
given: |
  n = draw_length()
  x = draw_values(float32, n)
definition: |
  mean = sum(x) / n
  out[0] = sum((v - mean) ** 2 for v in x) / n
