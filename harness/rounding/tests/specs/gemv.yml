name: gemv
args:
  y: inout float32[rows]
  a: in float32[rows * width]
  x: in float32[width]
  alpha: float32
  rows: int64
  width: int64
freedom: {rounding: true}
given: |
  rows, width = draw_grid()
  a = draw_values(float32, rows * width)
  x = draw_values(float32, width)
  y = draw_values(float32, rows)
  alpha = draw_float(float32, 0.125, 8)
definition: |
  for i in range(rows):
      total = 0
      for j in range(width):
          total += a[i * width + j] * x[j]
      y[i] += alpha * total
