name: awkward_reduce_sum_int32_bool_64
summary: How many of each list's elements are true, as int32.
uses: [../../shared/reducers.yml]
args:
  toptr: out int32[outlength]
  fromptr: in bool[offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
requires: |
  assert reducible(offsets, outlength)
given: |
  fromptr, offsets, outlength = draw_lists(bool)
definition: |
  for b in range(outlength):
      toptr[b] = sum(fromptr[offsets[b]:offsets[b + 1]])
ensures: |
  for b in range(outlength):
      assert toptr[b] == len([x for x in fromptr[offsets[b]:offsets[b + 1]] if x])
tests:
  - name: an empty list counts 0
    inputs: {fromptr: [true, true, false, true, false], offsets: [1, 4, 4, 5], outlength: 3}
    outputs: {toptr: [2, 0, 0]}
  - name: a count is wider than a bool
    inputs: {fromptr: [{repeat: true, times: 300}], offsets: [0, 300], outlength: 1}
    outputs: {toptr: [300]}
