name: awkward_ListOffsetArray_reduce_nonlocal_maxcount_offsetscopy_64
summary: The length of the longest list, and a copy of the offsets.
uses: [../../shared/lists.yml]
args:
  maxcount: out int64[1]
  offsetscopy: out int64[length + 1]
  offsets: in int64[length + 1]
  length: int64
requires: |
  assert length >= 0
given: |
  offsets = draw_offsets(int64, vast=True)
  length = len(offsets) - 1
  for i in draw_spots(length + 1):
      offsets[i] //= 2
definition: |
  maxcount[0] = max((max(offsets[i + 1] - offsets[i], 0) for i in range(length)), default=0)
  for i in range(length + 1):
      offsetscopy[i] = offsets[i]
ensures: |
  lengths = offset_lengths(offsets)
  assert offsetscopy == offsets
  assert maxcount[0] >= 0 and all(n <= maxcount[0] for n in lengths)
  assert maxcount[0] == 0 or any(n == maxcount[0] for n in lengths)
tests:
  - name: the offsets need not start at 0
    inputs: {offsets: [7, 8, 11, 11], length: 3}
    outputs: {maxcount: [3], offsetscopy: [7, 8, 11, 11]}
  - name: the count is never negative
    inputs: {offsets: [5, 2], length: 1}
    outputs: {maxcount: [0], offsetscopy: [5, 2]}
