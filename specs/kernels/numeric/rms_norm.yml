name: numeric_rms_norm
summary: Each row, divided by the root of its mean square plus epsilon, and weighted by column.
types: {T: [float32, bfloat16]}
symbol: numeric_rms_norm_{T}
args:
  y: out T[rows * width]
  x: in T[rows * width]
  weight: in T[width]
  epsilon: float32
  rows: int64
  width: int64
requires: |
  assert rows >= 0 and width >= 0 and epsilon >= 0
given: |
  rows, width = draw_grid()
  x = draw_floats(T, rows * width, -20, 20) if draw_bool() else draw_values(T, rows * width)
  weight = draw_floats(T, width, -2, 2)
  epsilon = draw_float(float32, 0, 1) if draw_bool() else 1e-5
definition: |
  for i in range(rows):
      row = x[i * width:(i + 1) * width]
      scale = 1 / sqrt(tree_sum(v * v for v in row) / width + epsilon)
      for j in range(len(row)):
          y[i * width + j] = row[j] * scale * weight[j]
ensures: |
  for i in range(rows):
      for j in range(width):
          if (x[i * width + j] < 0) == (weight[j] < 0):
              assert not y[i * width + j] < 0
freedom:
  rounding: true
tests:
  - name: each row has its own root, 5 and then 1
    inputs: {x: [5, -5, 1, 1], weight: [2, 0.5], epsilon: 0, rows: 2, width: 2}
    outputs: {y: [2, -0.5, 2, 0.5]}
  - name: epsilon goes under the root, and keeps a row of zeros finite
    inputs: {x: [1, 0], weight: [1], epsilon: 3, rows: 2, width: 1}
    outputs: {y: [0.5, 0]}
