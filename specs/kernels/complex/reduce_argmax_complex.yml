name: awkward_reduce_argmax_complex
summary: The position of each list's largest element, by real and then imaginary part, or -1.
specializations:
  awkward_reduce_argmax_complex64_64: {T: float32}
  awkward_reduce_argmax_complex128_64: {T: float64}
uses: [../../shared/complex.yml]
args:
  toptr: out int64[outlength]
  fromptr: in T[2 * offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
requires: |
  assert reducible(offsets, outlength)
given: |
  fromptr, offsets, outlength = draw_lists(T, width=2)
definition: |
  for b in range(outlength):
      first, stop = offsets[b], offsets[b + 1]
      by_real = max(range(first, stop), key=lambda j: fromptr[2 * j], default=-1)
      toptr[b] = max((j for j in range(first, stop) if fromptr[2 * j] == fromptr[2 * by_real]),
                     key=lambda j: fromptr[2 * j + 1], default=by_real)
ensures: |
  for b in range(outlength):
      assert toptr[b] == last_standing(fromptr, offsets[b], offsets[b + 1], largest=True)
tests:
  - name: the imaginary part breaks a tie, and then the earliest wins
    inputs: {fromptr: [9, 9, 1, 8, 2, 3, 2, 4, 2, 4], offsets: [1, 5, 5], outlength: 2}
    outputs: {toptr: [3, -1]}
  - name: a NaN in either part holds the lead, and a later one never takes it
    inputs: {fromptr: [.nan, 0, 1, 1, 2, .nan, 2, 5, 1, 1, .nan, 1, 1, .nan], offsets: [0, 2, 4, 7], outlength: 3}
    outputs: {toptr: [0, 2, 4]}
  - name: positions count pairs (scikit-hep/awkward#3176)
    inputs: {fromptr: [0, 0, 2, 0, 1, 0], offsets: [0, 3], outlength: 1}
    outputs: {toptr: [1]}
