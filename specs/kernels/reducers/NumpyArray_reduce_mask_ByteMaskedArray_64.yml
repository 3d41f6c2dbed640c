name: awkward_NumpyArray_reduce_mask_ByteMaskedArray_64
summary: A mask that is 1 for each empty list, whose reduction is then missing.
args:
  toptr: out int8[outlength]
  offsets: in int64[outlength + 1]
  outlength: int64
requires: |
  assert outlength >= 0 and all(x >= 0 for x in offsets)
given: |
  offsets = draw_offsets(int64, far=True, vast=True)
  outlength = len(offsets) - 1
  for b in draw_spots(len(offsets)):
      offsets[b] = 0
definition: |
  for b in range(outlength):
      toptr[b] = offsets[b + 1] <= offsets[b]
ensures: |
  assert all(0 <= x <= 1 for x in toptr)
  assert all((toptr[b] == 0) == (offsets[b + 1] - offsets[b] > 0) for b in range(outlength))
tests:
  - name: only empty lists are masked
    inputs: {offsets: [2, 5, 5, 4294967301], outlength: 3}
    outputs: {toptr: [0, 1, 0]}
  - name: a decreasing pair is an empty list
    inputs: {offsets: [3, 1], outlength: 1}
    outputs: {toptr: [1]}
