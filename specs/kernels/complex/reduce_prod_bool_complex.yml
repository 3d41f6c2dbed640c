name: awkward_reduce_prod_bool_complex
summary: Whether each list is free of complex zeros.
specializations:
  awkward_reduce_prod_bool_complex64_64: {T: float32}
  awkward_reduce_prod_bool_complex128_64: {T: float64}
uses: [../../shared/complex.yml]
args:
  toptr: out bool[outlength]
  fromptr: in T[2 * offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
requires: |
  assert reducible(offsets, outlength)
given: |
  fromptr, offsets, outlength = draw_lists(T, width=2)
definition: |
  for b in range(outlength):
      toptr[b] = all(nonzero(fromptr, j) for j in range(offsets[b], offsets[b + 1]))
ensures: |
  for b in range(outlength):
      zeros = count_zeros(fromptr, offsets[b], offsets[b + 1])
      assert toptr[b] == (zeros == 0)
tests:
  - name: one part that is not zero is enough
    inputs: {fromptr: [1, 1, 0, 0, 0, 0, 0, 2, 3, 0, 0, 4], offsets: [1, 2, 2, 4, 6], outlength: 4}
    outputs: {toptr: [false, true, false, true]}
  - name: -0 is zero, and NaN is not
    inputs: {fromptr: [-0.0, -0.0, 0, .nan], offsets: [0, 1, 2], outlength: 2}
    outputs: {toptr: [false, true]}
