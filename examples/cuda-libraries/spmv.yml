name: spmv
summary: y = A x, for a matrix in compressed sparse rows. A row's columns are distinct, in any order.
types: {T: [float32, float64]}
symbol: spmv_{T}
args:
  y: out T[rows]
  values: in T[offsets[rows]]
  columns: in int32[offsets[rows]]
  offsets: in int32[rows + 1]
  x: in T[width]
  rows: int64
  width: int64
  count: int64
requires: |
  assert rows >= 0 and offsets[0] == 0 and offsets[rows] == count
given: |
  offsets = draw_offsets(int32, from_zero=True)
  rows, count = len(offsets) - 1, offsets[len(offsets) - 1]
  width = max((offsets[i + 1] - offsets[i] for i in range(rows)), default=0) + 1 + draw_length()
  values, x = draw_content(T, offsets), draw_values(T, width)
  columns = draw_distinct(int32, offsets, below=width)
definition: |
  for i in range(rows):
      y[i] = sum(values[j] * x[columns[j]] for j in range(offsets[i], offsets[i + 1]))
freedom:
  rounding: true
  tolerance:  # in float32, cuSPARSE may flush any subnormal partial sum to zero
    y: (offsets[i + 1] - offsets[i]) * float64(2) ** -125 if T == float32 else 0
tests:
  - name: an empty row gives 0
    inputs: {values: [2, 3, 4], columns: [2, 0, 1], offsets: [0, 2, 2, 3], x: [1, 10, 100],
             rows: 3, width: 3, count: 3}
    outputs: {y: [203, 0, 40]}
