name: awkward_RegularArray_rpad_and_clip_axis1
summary: An index that cuts each row to `target` elements, or pads it to that many with -1.
symbol: awkward_RegularArray_rpad_and_clip_axis1_64
uses: [../../shared/padding.yml, ../../shared/regular.yml]
args:
  toindex: out int64[length * target]
  target: int64
  size: int64
  length: int64
requires: |
  assert length >= 0 and size >= 0 and target >= 0
given: |
  length, target = draw_grid()
  size = draw_row_size() if draw_bool() else draw_length(most=target + 1)
definition: |
  for i in range(length):
      for j in range(target):
          toindex[i * target + j] = i * size + j if j < size else -1
ensures: |
  assert all(is_padded(row_of(toindex, i, target), i * size, size) for i in range(length))
tests:
  - name: short rows are padded
    inputs: {target: 3, size: 2, length: 2}
    outputs: {toindex: [0, 1, -1, 2, 3, -1]}
  - name: long rows are cut
    inputs: {target: 2, size: 5, length: 2}
    outputs: {toindex: [0, 1, 5, 6]}
