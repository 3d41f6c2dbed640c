name: awkward_reduce_sumofsquares
summary: The sum of the squares of each list, added from left to right in float64.
types: {T: [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64]}
symbol: awkward_reduce_sumofsquares_float64_{T}_64
uses: [../../shared/reducers.yml]
args:
  toptr: out float64[outlength]
  fromptr: in T[offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
requires: |
  assert reducible(offsets, outlength)
given: |
  fromptr, offsets, outlength = draw_lists(T)
definition: |
  for b in range(outlength):
      toptr[b] = sum(float64(x) * float64(x) for x in fromptr[offsets[b]:offsets[b + 1]])
ensures: |
  for b in range(outlength):
      xs = fromptr[offsets[b]:offsets[b + 1]]
      assert (toptr[b] != toptr[b]) == has_nan(xs) and not toptr[b] < 0
      if adds_exactly(xs):
          assert toptr[b] == float64(sum(int64(x) * int64(x) for x in xs))
freedom:
  nan_bits: true
tests:
  - name: squares are wider than the elements
    inputs: {fromptr: [9, 100, 3, 1], offsets: [1, 3, 3, 4], outlength: 3}
    outputs: {toptr: [10009, 0, 1]}
  - name: elements become float64 before they are squared
    inputs: {fromptr: [4294967296], offsets: [0, 1], outlength: 1}
    outputs: {toptr: [1.8446744073709552e+19]}
  - name: true counts as 1
    inputs: {fromptr: [true, false, true], offsets: [0, 3], outlength: 1}
    outputs: {toptr: [2]}
