name: scatter_add
args: {bins: 'inout float32[count]', x: 'in float32[n]', keys: 'in int64[n]', count: int64, n: int64}
freedom: {rounding: true}
given: |
  n, count = draw_length(), 1 + draw_length()
  x = draw_values(float32, n)
  keys = draw_index(int64, n, count)
  bins = draw_values(float32, count)
definition: |
  for i in range(n):
      bins[keys[i]] += x[i]
