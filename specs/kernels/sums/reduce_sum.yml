name: awkward_reduce_sum
summary: The sum of each list, added from left to right in the result's type.
specializations:
  awkward_reduce_sum_int64_int8_64: {R: int64, T: int8}
  awkward_reduce_sum_uint64_uint8_64: {R: uint64, T: uint8}
  awkward_reduce_sum_int64_int16_64: {R: int64, T: int16}
  awkward_reduce_sum_uint64_uint16_64: {R: uint64, T: uint16}
  awkward_reduce_sum_int64_int32_64: {R: int64, T: int32}
  awkward_reduce_sum_uint64_uint32_64: {R: uint64, T: uint32}
  awkward_reduce_sum_int64_int64_64: {R: int64, T: int64}
  awkward_reduce_sum_uint64_uint64_64: {R: uint64, T: uint64}
  awkward_reduce_sum_float32_float32_64: {R: float32, T: float32}
  awkward_reduce_sum_float64_float64_64: {R: float64, T: float64}
  awkward_reduce_sum_int32_int8_64: {R: int32, T: int8}
  awkward_reduce_sum_uint32_uint8_64: {R: uint32, T: uint8}
  awkward_reduce_sum_int32_int16_64: {R: int32, T: int16}
  awkward_reduce_sum_uint32_uint16_64: {R: uint32, T: uint16}
  awkward_reduce_sum_int32_int32_64: {R: int32, T: int32}
  awkward_reduce_sum_uint32_uint32_64: {R: uint32, T: uint32}
  awkward_reduce_sum_float64_int8_64: {R: float64, T: int8}
  awkward_reduce_sum_float64_uint8_64: {R: float64, T: uint8}
  awkward_reduce_sum_float64_int16_64: {R: float64, T: int16}
  awkward_reduce_sum_float64_uint16_64: {R: float64, T: uint16}
  awkward_reduce_sum_float64_int32_64: {R: float64, T: int32}
  awkward_reduce_sum_float64_uint32_64: {R: float64, T: uint32}
  awkward_reduce_sum_float64_int64_64: {R: float64, T: int64}
  awkward_reduce_sum_float64_uint64_64: {R: float64, T: uint64}
  awkward_reduce_sum_float64_float32_64: {R: float64, T: float32}
uses: [../../shared/reducers.yml]
args:
  toptr: out R[outlength]
  fromptr: in T[offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
requires: |
  assert reducible(offsets, outlength)
given: |
  fromptr, offsets, outlength = draw_lists(T)
definition: |
  for b in range(outlength):
      toptr[b] = sum(R(x) for x in fromptr[offsets[b]:offsets[b + 1]])
ensures: |
  for b in range(outlength):
      xs = fromptr[offsets[b]:offsets[b + 1]]
      if has_nan(xs):
          assert toptr[b] != toptr[b]
      elif (R != float32 and R != float64) or adds_exactly(xs):
          # Nothing rounds, so the other direction gives the same answer.
          assert same(toptr[b], R(sum(int64(xs[j]) for j in range(len(xs) - 1, -1, -1))))
      elif all(x >= 0 for x in xs):
          assert all(R(x) <= toptr[b] for x in xs)
freedom:
  nan_bits: true
tests:
  - name: the sum is wider than the elements, and 0 for an empty list
    inputs: {fromptr: [9, 100, 100, 100, 5], offsets: [1, 4, 4, 5], outlength: 3}
    outputs: {toptr: [300, 0, 5]}
  - name: an integer sum wraps
    types: {R: int32}
    inputs: {fromptr: [2147483647, 1], offsets: [0, 2], outlength: 1}
    outputs: {toptr: [-2147483648]}
  - name: float32 rounds at every step, from the left
    types: {R: float32}
    inputs: {fromptr: [16777216, 1, 1, 1, 1, 16777216], offsets: [0, 3, 6], outlength: 2}
    outputs: {toptr: [16777216, 16777218]}
  - name: the sum starts from +0, and opposite infinities give NaN
    inputs: {fromptr: [-0.0, .inf, -.inf], offsets: [0, 1, 3], outlength: 2}
    outputs: {toptr: [0.0, .nan]}
