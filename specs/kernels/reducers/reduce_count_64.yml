name: awkward_reduce_count_64
summary: The length of each list.
uses: [../../shared/reducers.yml]
args:
  toptr: out int64[outlength]
  offsets: in int64[outlength + 1]
  outlength: int64
requires: |
  assert reducible(offsets, outlength)
given: |
  offsets = draw_offsets(int64, far=True, vast=True)
  outlength = len(offsets) - 1
definition: |
  for b in range(outlength):
      toptr[b] = offsets[b + 1] - offsets[b]
ensures: |
  assert all(n >= 0 for n in toptr) and offsets[0] + sum(toptr) == offsets[outlength]
tests:
  - name: offsets may start above 0
    inputs: {offsets: [2, 5, 5, 6], outlength: 3}
    outputs: {toptr: [3, 0, 1]}
  - name: a length needs more than 32 bits
    inputs: {offsets: [0, 4294967297], outlength: 1}
    outputs: {toptr: [4294967297]}
