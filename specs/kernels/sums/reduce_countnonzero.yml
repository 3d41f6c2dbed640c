name: awkward_reduce_countnonzero
summary: How many of each list's elements are not zero.
types: {T: [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64]}
symbol: awkward_reduce_countnonzero_{T}_64
uses: [../../shared/reducers.yml]
args:
  toptr: out int64[outlength]
  fromptr: in T[offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
requires: |
  assert reducible(offsets, outlength)
given: |
  fromptr, offsets, outlength = draw_lists(T)
definition: |
  for b in range(outlength):
      toptr[b] = sum(x != 0 for x in fromptr[offsets[b]:offsets[b + 1]])
ensures: |
  for b in range(outlength):
      xs = fromptr[offsets[b]:offsets[b + 1]]
      zeros = len([x for x in xs if x == 0])
      assert toptr[b] + zeros == len(xs)
tests:
  - name: all zeros, empty, mixed and no zeros
    inputs: {fromptr: [1, 0, 0, 0, 1, 1, 1], offsets: [1, 3, 3, 5, 7], outlength: 4}
    outputs: {toptr: [0, 0, 1, 2]}
  - name: -0 is zero, and NaN is not
    inputs: {fromptr: [-0.0, .nan], offsets: [0, 1, 2], outlength: 2}
    outputs: {toptr: [0, 1]}
