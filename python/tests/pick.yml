name: pick
summary: One row of a table, or a constant.
types: {T: [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64,
            float16, bfloat16, float32, float64]}
symbol: pick_{T}
args:
  result: out T[width]
  table: in T[rows][width]
  rows: int64
  width: int64
  row: int32
  fill: T
given: |
  rows, width = draw_int(0, 3), draw_length()
  table = [draw_values(T, width) for r in range(rows)]
  row = draw_int(-1, rows)
  fill = T(draw_int(-100, 100))
definition: |
  if row >= rows:
      fail("no such row", attempt=row)
  for i in range(width):
      result[i] = fill if row < 0 else table[row][i]
