name: awkward_reduce_sum_complex
summary: The sum of each list of complex numbers, added from left to right.
specializations:
  awkward_reduce_sum_complex64_complex64_64: {T: float32}
  awkward_reduce_sum_complex128_complex128_64: {T: float64}
uses: [../../shared/complex.yml]
args:
  toptr: out T[2 * outlength]
  fromptr: in T[2 * offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
requires: |
  assert reducible(offsets, outlength)
given: |
  fromptr, offsets, outlength = draw_lists(T, width=2)
definition: |
  for b in range(outlength):
      toptr[2 * b] = sum(fromptr[2 * j] for j in range(offsets[b], offsets[b + 1]))
      toptr[2 * b + 1] = sum(fromptr[2 * j + 1] for j in range(offsets[b], offsets[b + 1]))
ensures: |
  for k in range(2 * outlength):
      parts = [fromptr[2 * j + k % 2] for j in range(offsets[k // 2], offsets[k // 2 + 1])]
      if has_nan(parts):
          assert toptr[k] != toptr[k]
      elif adds_exactly(parts):
          assert same(toptr[k], T(sum(int64(x) for x in parts)))
freedom:
  nan_bits: true
tests:
  - name: the parts are summed apart
    inputs: {fromptr: [9, 9, 1, 2, 30, 40], offsets: [1, 3, 3], outlength: 2}
    outputs: {toptr: [31, 42, 0, 0]}
  - name: a NaN stays in its own part, and a sum starts from +0
    inputs: {fromptr: [.nan, -0.0, 1, -0.0], offsets: [0, 2], outlength: 1}
    outputs: {toptr: [.nan, 0.0]}
