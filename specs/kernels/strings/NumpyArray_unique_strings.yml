name: awkward_NumpyArray_unique_strings
summary: Packs the first of each run of equal strings to the front, in place.
symbol: awkward_NumpyArray_unique_strings_uint8
uses: [../../shared/strings.yml]
args:
  toptr: inout uint8[offsets[offsetslength - 1]]
  offsets: in int64[offsetslength]
  offsetslength: int64
  outoffsets: out int64[offsetslength]
  tolength: out int64[1]
requires: |
  assert offsetslength >= 1 and valid_offsets(offsets)
given: |
  toptr, offsets = draw_strings(draw_length())
  if draw_bool():
      offsets = draw_offsets(int64)
      toptr = draw_content(uint8, offsets)
  offsetslength = len(offsets)
definition: |
  outoffsets[0] = offsets[0]  # although the data moves to 0
  kept, total = 0, 0
  for i in range(offsetslength - 1):
      first, size = offsets[i], offsets[i + 1] - offsets[i]
      if (i == 0 or size != first - offsets[i - 1]
              or any(old(toptr)[j] != old(toptr)[j - size] for j in range(first, first + size))):
          for j in range(size):
              toptr[distinct(total + j)] = old(toptr)[first + j]
          kept += 1
          total += size
          outoffsets[kept] = total
  tolength[0] = kept + 1
ensures: |
  packed = [outoffsets[k] if k > 0 else 0 for k in range(tolength[0])]
  # Every string is the latest kept one, or else the next.
  k = -1
  for i in range(offsetslength - 1):
      if k < 0 or string(old(toptr), offsets, i) != string(toptr, packed, k):
          k += 1
          assert string(old(toptr), offsets, i) == string(toptr, packed, k)
  assert tolength[0] == k + 2 and toptr[packed[k + 1]:] == old(toptr)[packed[k + 1]:]
tests:
  - name: packing must not disturb the next comparison (scikit-hep/awkward#4091)
    inputs: {toptr: [97, 97, 98, 99, 98, 99], offsets: [0, 1, 2, 4, 6], offsetslength: 5}
    outputs: {toptr: [97, 98, 99, 99, 98, 99], outoffsets: [0, 1, 3], tolength: [3]}
  - name: only neighbours are compared, and the first offset is copied
    inputs: {toptr: [9, 97, 98, 97], offsets: [1, 1, 1, 2, 3, 4], offsetslength: 6}
    outputs: {toptr: [97, 98, 97, 97], outoffsets: [1, 0, 1, 2, 3], tolength: [5]}
  - name: no strings
    inputs: {toptr: [], offsets: [0], offsetslength: 1}
    outputs: {toptr: [], outoffsets: [0], tolength: [1]}
