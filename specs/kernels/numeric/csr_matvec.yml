name: numeric_csr_matvec
summary: y = A x, for a matrix in compressed sparse rows. A row's columns may repeat, in any order.
types: {T: [float32]}
symbol: numeric_csr_matvec_{T}
uses: [../../shared/lists.yml]
args:
  y: out T[rows]
  values: in T[offsets[rows]]
  columns: in int32[offsets[rows]]
  offsets: in int32[rows + 1]
  x: in T[width]
  rows: int64
  width: int64
requires: |
  assert rows >= 0 and width >= 0 and valid_offsets(offsets) and offsets[0] == 0
  assert all(0 <= column < width for column in columns)
given: |
  offsets = draw_offsets(int32, from_zero=True)
  rows, width = len(offsets) - 1, 1 + draw_length()
  values, x = draw_content(T, offsets), draw_values(T, width)
  columns = draw_index(int32, offsets[rows], below=width)
definition: |
  for i in range(rows):
      y[i] = tree_sum(values[j] * x[columns[j]] for j in range(offsets[i], offsets[i + 1]))
ensures: |
  for i in range(rows):
      if all((values[j] < 0) == (x[columns[j]] < 0) for j in range(offsets[i], offsets[i + 1])):
          assert not y[i] < 0
freedom:
  rounding: true
tests:
  - name: an empty row gives 0, and a repeated column counts twice
    inputs: {values: [2, 3, 1, 4], columns: [2, 0, 1, 1], offsets: [0, 2, 2, 4], x: [1, 10, 100], rows: 3, width: 3}
    outputs: {y: [203, 0, 50]}
  - name: a NaN reaches only the rows that store its column
    inputs: {values: [2, 0], columns: [0, 1], offsets: [0, 1, 2], x: [3, .nan], rows: 2, width: 2}
    outputs: {y: [6, .nan]}
