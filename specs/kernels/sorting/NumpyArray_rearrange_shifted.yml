name: awkward_NumpyArray_rearrange_shifted
summary: Corrects the result of an argsort for the missing elements that were removed before it.
symbol: awkward_NumpyArray_rearrange_shifted_toint64_fromint64
uses: [../../shared/sorting.yml]
functions: |
  def span(offsets):
      return offsets[len(offsets) - 1] - offsets[0] if len(offsets) > 0 else 0

  # Each position, with the start of the list that holds it added.
  def absolute(positions, offsets):
      bases = [offsets[b] for b in range(len(offsets) - 1) for j in range(offsets[b], offsets[b + 1])]
      return [positions[p] + (bases[p] if p < len(bases) else 0) for p in range(len(positions))]
args:
  toptr: inout int64[max(span(fromoffsets), length)]
  fromshifts: in int64[]
  length: int64
  fromoffsets: in int64[offsets_read(outlength)]
  outlength: int64
  fromparents: in int64[length]
  fromstarts: in int64[]
requires: |
  assert length >= 0 and outlength >= 0 and valid_offsets(fromoffsets)
  assert all(0 <= j < len(fromshifts) for j in absolute(toptr, fromoffsets)[:length])
  assert all(0 <= b < len(fromstarts) for b in fromparents)
given: |
  fromoffsets = draw_offsets(int64)
  outlength = len(fromoffsets) - 1
  length = draw_content_length([span(fromoffsets)])
  sizes = [n for n in offset_lengths(fromoffsets) for j in range(n)]
  toptr = draw_index_each(int64, [sizes[p] if p < len(sizes) else length for p in range(max(len(sizes), length))])
  fromshifts = draw_ints(int64, max(fromoffsets[outlength], length), 0, 1 << 40)
  fromstarts = draw_ints(int64, max(outlength, 1), 0, 1 << 40)
  fromparents = draw_index(int64, length, below=len(fromstarts))
definition: |
  for b in range(outlength):
      for p in range(fromoffsets[b] - fromoffsets[0], fromoffsets[b + 1] - fromoffsets[0]):
          toptr[p] = toptr[p] + fromoffsets[b]
  for p in range(length):
      toptr[p] = toptr[p] + fromshifts[toptr[p]] - fromstarts[fromparents[p]]
ensures: |
  js = absolute(old(toptr), fromoffsets)
  assert toptr[length:] == js[length:]
  assert all(fromstarts[fromparents[p]] + toptr[p] - js[p] == fromshifts[js[p]] for p in range(length))
tests:
  - name: "[[3, None, 1], [None, 5]] is sorted without its Nones"
    inputs: {toptr: [1, 0, 0], fromshifts: [0, 1, 2], length: 3, fromoffsets: [0, 2, 3], outlength: 2,
             fromparents: [0, 0, 1], fromstarts: [0, 3]}
    outputs: {toptr: [2, 0, 1]}
  - name: positions past the length only become absolute
    inputs: {toptr: [0, 1, 0], fromshifts: [9, 9, 10], length: 1, fromoffsets: [2, 3, 5], outlength: 2,
             fromparents: [0], fromstarts: [1]}
    outputs: {toptr: [11, 4, 3]}
