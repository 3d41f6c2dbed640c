name: awkward_reduce_min_complex
summary: Each list's smallest element, by real and then imaginary part, or `identity` if it is empty.
specializations:
  awkward_reduce_min_complex64_complex64_64: {T: float32}
  awkward_reduce_min_complex128_complex128_64: {T: float64}
uses: [../../shared/complex.yml]
args:
  toptr: out T[2 * outlength]
  fromptr: in T[2 * offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
  identity: T
requires: |
  assert reducible(offsets, outlength)
given: |
  fromptr, offsets, outlength = draw_lists(T, width=2)
  identity = draw_identity(T, highest(T), fromptr)
definition: |
  for b in range(outlength):
      first, stop = offsets[b], offsets[b + 1]
      by_real = min(range(first, stop), key=lambda j: fromptr[2 * j], default=-1)
      winner = min((j for j in range(first, stop) if fromptr[2 * j] == fromptr[2 * by_real]),
                   key=lambda j: fromptr[2 * j + 1], default=by_real)
      toptr[2 * b] = identity if winner == -1 else fromptr[2 * winner]
      toptr[2 * b + 1] = 0 if winner == -1 else fromptr[2 * winner + 1]
ensures: |
  for b in range(outlength):
      if offsets[b] == offsets[b + 1]:
          assert same(toptr[2 * b], identity) and same(toptr[2 * b + 1], T(0))
      else:
          j = last_standing(fromptr, offsets[b], offsets[b + 1], largest=False)
          assert same(toptr[2 * b], fromptr[2 * j]) and same(toptr[2 * b + 1], fromptr[2 * j + 1])
tests:
  - name: the identity is only for empty lists
    inputs: {fromptr: [0, 0, 3, 1, 2, 5, 2, 4, 2, 4], offsets: [1, 5, 5], outlength: 2, identity: -7}
    outputs: {toptr: [2, 4, -7, 0]}
  - name: a leading NaN wins, and so does the earliest zero
    inputs: {fromptr: [.nan, 3, 1, 1, -0.0, 0.0, 0.0, -0.0], offsets: [0, 2, 4], outlength: 2, identity: 0}
    outputs: {toptr: [.nan, 3, -0.0, 0.0]}
