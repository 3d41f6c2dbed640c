name: awkward_NumpyArray_reduce_adjust_starts_64
summary: Makes the positions from argmin or argmax relative to their lists, leaving negative ones alone.
args:
  toptr: inout int64[outlength]
  outlength: int64
  offsets: in int64[]  # never read
  starts: in int64[outlength]
requires: |
  assert outlength >= 0
given: |
  offsets = draw_offsets(int64, far=True)
  outlength = len(offsets) - 1
  toptr = draw_index(int64, outlength, below=offsets[outlength], missing=True)
  starts = offsets[:outlength]
  if draw_bool():
      starts = [-x for x in starts]
definition: |
  for b in range(outlength):
      if toptr[b] >= 0:
          toptr[b] = toptr[b] - starts[b]
ensures: |
  for b in range(outlength):
      assert old(toptr)[b] == toptr[b] + (starts[b] if old(toptr)[b] >= 0 else 0)
tests:
  - name: an empty list keeps its -1
    inputs: {toptr: [1, -1, 4], outlength: 3, offsets: [0, 3, 3, 5], starts: [0, 3, 3]}
    outputs: {toptr: [1, -1, 1]}
  - name: starts and results may be negative
    inputs: {toptr: [0, 0, -5], outlength: 3, offsets: [], starts: [-2, 3, 1]}
    outputs: {toptr: [2, -3, -5]}
