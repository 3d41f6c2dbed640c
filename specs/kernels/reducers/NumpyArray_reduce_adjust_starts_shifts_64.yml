name: awkward_NumpyArray_reduce_adjust_starts_shifts_64
summary: Makes the positions from argmin or argmax relative to their lists, counting removed elements.
args:
  toptr: inout int64[outlength]
  outlength: int64
  offsets: in int64[]  # never read
  starts: in int64[outlength]
  shifts: in int64[]
requires: |
  assert outlength >= 0 and all(j < len(shifts) for j in toptr)
given: |
  offsets = draw_offsets(int64)
  outlength = len(offsets) - 1
  shifts = draw_ints(int64, max(offsets[outlength], 1), 0, 1 << 40)
  toptr = draw_index(int64, outlength, below=len(shifts), missing=True)
  starts = draw_ints(int64, outlength, -(1 << 40), 1 << 40)
definition: |
  for b in range(outlength):
      if toptr[b] >= 0:
          toptr[b] = toptr[b] + shifts[toptr[b]] - starts[b]
ensures: |
  for b in range(outlength):
      j = old(toptr)[b]
      assert toptr[b] == j if j < 0 else starts[b] + toptr[b] - j == shifts[j]
tests:
  - name: the shift is that of the chosen element
    inputs: {toptr: [1, -1, 2], outlength: 3, offsets: [0, 2, 2, 3], starts: [0, 3, 4], shifts: [0, 1, 3]}
    outputs: {toptr: [2, -1, 1]}
  - name: position 0 is shifted, and no negative one is
    inputs: {toptr: [0, -4], outlength: 2, offsets: [], starts: [-1, 9], shifts: [5]}
    outputs: {toptr: [6, -4]}
