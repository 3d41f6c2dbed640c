name: awkward_reduce_prod_complex
summary: The product of each list of complex numbers, multiplied from left to right.
specializations:
  awkward_reduce_prod_complex64_complex64_64: {T: float32}
  awkward_reduce_prod_complex128_complex128_64: {T: float64}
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
  if draw_bool():
      # Factors near 1, since a long product of arbitrary values soon sticks at 0 or NaN.
      nudges = draw_content(int8, offsets, width=2)
      fromptr = [T(1 - k % 2) + T(nudges[k]) / 4096 for k in range(len(nudges))]
definition: |
  for b in range(outlength):
      real, imag = T(1), T(0)
      for j in serial(range(offsets[b], offsets[b + 1]), "each product is rounded in order"):
          c, d = fromptr[2 * j], fromptr[2 * j + 1]
          real, imag = real * c - imag * d, real * d + imag * c
      toptr[2 * b], toptr[2 * b + 1] = real, imag
ensures: |
  for b in range(outlength):
      z = fromptr[2 * offsets[b]:2 * offsets[b + 1]]
      real, imag = toptr[2 * b], toptr[2 * b + 1]
      if has_nan(z):
          assert real != real and imag != imag
      elif multiplies_exactly(z):
          # Squared magnitudes multiply.
          norms = [z[k] * z[k] + z[k + 1] * z[k + 1] for k in range(0, len(z), 2)]
          assert real * real + imag * imag == prod(norms)
freedom:
  nan_bits: true
tests:
  - name: an empty list gives 1
    inputs: {fromptr: [9, 9, 1, 2, 3, 4], offsets: [1, 3, 3], outlength: 2}
    outputs: {toptr: [-5, 10, 1, 0]}
  - name: the first element is multiplied like any other
    inputs: {fromptr: [.inf, 0, 1, -0.0], offsets: [0, 1, 2], outlength: 2}
    outputs: {toptr: [.inf, .nan, 1, 0.0]}
