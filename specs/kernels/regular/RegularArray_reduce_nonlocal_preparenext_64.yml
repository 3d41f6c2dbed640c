name: awkward_RegularArray_reduce_nonlocal_preparenext_64
summary: Regroups the elements of each bin of rows by column.
uses: [../../shared/lists.yml]
args:
  nextcarry: out int64[(offsets[outlength] - offsets[0]) * size]
  nextoffsets: out int64[outlength * size + 1]
  offsets: in int64[outlength + 1]
  size: int64
  length: int64  # never read
  outlength: int64
requires: |
  assert outlength >= 0 and size >= 0
  assert valid_offsets(offsets)
given: |
  offsets = draw_offsets(int64)
  outlength = len(offsets) - 1
  length = offsets[outlength] + draw_int(0, 1)
  size = min(draw_length(), 2 + 65536 // (outlength + length + 1))
definition: |
  nextoffsets[0] = 0
  for b in range(outlength):
      rows = offsets[b + 1] - offsets[b]
      for c in range(size):
          first = (offsets[b] - offsets[0]) * size + c * rows
          nextoffsets[b * size + c + 1] = first + rows
          for r in range(rows):
              nextcarry[first + r] = (offsets[b] + r) * size + c
ensures: |
  assert nextoffsets[0] == 0
  for g in range(outlength * size):
      b, column = g // size, g % size
      group = nextcarry[nextoffsets[g]:nextoffsets[g + 1]]
      assert group == [p for p in range(offsets[b] * size + column, offsets[b + 1] * size, size)]
tests:
  - name: an empty bin still has a group for each column
    inputs: {offsets: [0, 3, 3, 4], size: 2, length: 4, outlength: 3}
    outputs: {nextcarry: [0, 2, 4, 1, 3, 5, 6, 7], nextoffsets: [0, 3, 6, 6, 6, 7, 8]}
  - name: the output starts at 0 wherever the bins do
    inputs: {offsets: [1, 3], size: 2, length: 3, outlength: 1}
    outputs: {nextcarry: [2, 4, 3, 5], nextoffsets: [0, 2, 4]}
