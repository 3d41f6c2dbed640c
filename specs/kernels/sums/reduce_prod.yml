name: awkward_reduce_prod
summary: The product of each list, multiplied from left to right in the result's type.
specializations:
  awkward_reduce_prod_int64_int8_64: {R: int64, T: int8}
  awkward_reduce_prod_uint64_uint8_64: {R: uint64, T: uint8}
  awkward_reduce_prod_int64_int16_64: {R: int64, T: int16}
  awkward_reduce_prod_uint64_uint16_64: {R: uint64, T: uint16}
  awkward_reduce_prod_int64_int32_64: {R: int64, T: int32}
  awkward_reduce_prod_uint64_uint32_64: {R: uint64, T: uint32}
  awkward_reduce_prod_int64_int64_64: {R: int64, T: int64}
  awkward_reduce_prod_uint64_uint64_64: {R: uint64, T: uint64}
  awkward_reduce_prod_float32_float32_64: {R: float32, T: float32}
  awkward_reduce_prod_float64_float64_64: {R: float64, T: float64}
  awkward_reduce_prod_int32_int8_64: {R: int32, T: int8}
  awkward_reduce_prod_uint32_uint8_64: {R: uint32, T: uint8}
  awkward_reduce_prod_int32_int16_64: {R: int32, T: int16}
  awkward_reduce_prod_uint32_uint16_64: {R: uint32, T: uint16}
  awkward_reduce_prod_int32_int32_64: {R: int32, T: int32}
  awkward_reduce_prod_uint32_uint32_64: {R: uint32, T: uint32}
uses: [../../shared/reducers.yml]
functions: |
  # Odd, or near 1.
  def lasting_factor(T, x):
      return T(1 + float64(x) / 4096) if T == float32 or T == float64 else T(x | 1)
args:
  toptr: out R[outlength]
  fromptr: in T[offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
requires: |
  assert reducible(offsets, outlength)
given: |
  fromptr, offsets, outlength = draw_lists(T)
  if draw_bool():
      # A long product of arbitrary values soon sticks at 0, an infinity or NaN.
      fromptr = [lasting_factor(T, x) for x in draw_content(int8, offsets)]
definition: |
  for b in range(outlength):
      toptr[b] = prod(R(x) for x in fromptr[offsets[b]:offsets[b + 1]])
ensures: |
  for b in range(outlength):
      xs = fromptr[offsets[b]:offsets[b + 1]]
      if has_nan(xs):
          assert toptr[b] != toptr[b]
      elif (R != float32 and R != float64) or multiplies_exactly(xs):
          # Nothing rounds, so the other direction gives the same answer.
          assert toptr[b] == R(prod(int64(xs[j]) for j in range(len(xs) - 1, -1, -1)))
      elif toptr[b] < 0 or toptr[b] > 0:
          assert (toptr[b] < 0) == (sum(x < 0 for x in xs) % 2 == 1)
freedom:
  nan_bits: true
tests:
  - name: the product is wider than the elements, and 1 for an empty list
    inputs: {fromptr: [9, 100, 100, 3, 0], offsets: [1, 4, 4, 5], outlength: 3}
    outputs: {toptr: [30000, 1, 0]}
  - name: an integer product wraps
    types: {R: [int32, uint32]}
    inputs: {fromptr: [65536, 65537], offsets: [0, 2], outlength: 1}
    outputs: {toptr: [65536]}
  - name: a zero does not end the product
    inputs: {fromptr: [0, .inf, 0, -2], offsets: [0, 2, 4], outlength: 2}
    outputs: {toptr: [.nan, -0.0]}
