name: awkward_RegularArray_getitem_next_range
summary: The positions that a slice, already fitted to the size of a row, selects from every row.
symbol: awkward_RegularArray_getitem_next_range_64
uses: [../../shared/regular.yml]
args:
  tocarry: out int64[length * nextsize]
  regular_start: int64
  step: int64
  length: int64
  size: int64
  nextsize: int64
requires: |
  assert length >= 0
given: |
  length, nextsize = draw_grid()
  stride = 1 + draw_row_size() // (nextsize + 1)
  span = stride * max(nextsize - 1, 0)
  regular_start, step = draw_int(0, 3), stride
  size = regular_start + span + draw_int(1, 3)
  if draw_bool():
      regular_start, step = regular_start + span, -stride
  # Callers give a negative count for a slice whose bounds are crossed.
  if nextsize == 0:
      nextsize = -draw_int(0, 2)
definition: |
  for i in range(length):
      for j in range(nextsize):
          tocarry[i * nextsize + j] = i * size + regular_start + j * step
ensures: |
  for i in range(length):
      assert counts_from(row_of(tocarry, i, nextsize), regular_start + i * size, step)
tests:
  - name: "1::2 on rows of five"
    inputs: {regular_start: 1, step: 2, length: 2, size: 5, nextsize: 2}
    outputs: {tocarry: [1, 3, 6, 8]}
  - name: "::-1 reverses each row"
    inputs: {regular_start: 2, step: -1, length: 2, size: 3, nextsize: 3}
    outputs: {tocarry: [2, 1, 0, 5, 4, 3]}
