name: awkward_NumpyArray_sort_asstrings_uint8
summary: The strings in order, packed from position 0.
uses: [../../shared/strings.yml]
functions: |
  # A sum of hashes, which the order of the strings does not change.
  def fingerprint(data, offsets):
      total = 0
      for i in range(len(offsets) - 1):
          hash = 1
          for x in string(data, offsets, i):
              hash = (hash ^ (hash >> 29) ^ x) * 6364136223846793005
          total += hash
      return total
args:
  toptr: out uint8[offsets[offsetslength - 1] - offsets[0]]
  fromptr: in uint8[offsets[offsetslength - 1]]
  offsets: in int64[offsetslength]
  offsetslength: int64
  outoffsets: out int64[offsetslength]
  ascending: bool
  stable: bool  # equal strings cannot be told apart
requires: |
  assert offsetslength >= 1 and valid_offsets(offsets)
given: |
  fromptr, offsets = draw_strings(draw_length())
  if draw_bool():
      offsets = draw_offsets(int64)
      fromptr = draw_content(uint8, offsets)
  offsetslength = len(offsets)
  ascending, stable = not draw_bool(), draw_bool()
definition: |
  order = sorted(range(offsetslength - 1), key=lambda i: fromptr[offsets[i]:offsets[i + 1]], reverse=not ascending)
  outoffsets[0] = 0
  total = 0
  for k in range(offsetslength - 1):
      first, size = offsets[order[k]], offsets[order[k] + 1] - offsets[order[k]]
      for j in range(size):
          toptr[distinct(total + j)] = fromptr[first + j]
      total += size
      outoffsets[k + 1] = total
ensures: |
  assert outoffsets[0] == 0 and increasing(outoffsets) and outoffsets[offsetslength - 1] == len(toptr)
  for k in range(1, offsetslength - 1):
      gap = compare_bytes(string(toptr, outoffsets, k), string(toptr, outoffsets, k - 1))
      assert gap >= 0 if ascending else gap <= 0
  assert fingerprint(toptr, outoffsets) == fingerprint(fromptr, offsets)
tests:
  - name: a zero byte is ordinary, and a prefix comes first
    inputs: {fromptr: [9, 200, 0, 2, 0, 1, 0], offsets: [1, 2, 4, 6, 7, 7], offsetslength: 6,
             ascending: true, stable: false}
    outputs: {toptr: [0, 0, 1, 0, 2, 200], outoffsets: [0, 0, 1, 3, 5, 6]}
  - name: descending
    inputs: {fromptr: [97, 98, 97, 97], offsets: [0, 1, 2, 4], offsetslength: 4, ascending: false, stable: true}
    outputs: {toptr: [98, 97, 97, 97], outoffsets: [0, 1, 3, 4]}
  - name: a position needs more than 8 bits (scikit-hep/awkward#4091)
    inputs: {fromptr: [{repeat: 97, times: 256}, 98], offsets: [0, 257], offsetslength: 2,
             ascending: true, stable: false}
    outputs: {toptr: [{repeat: 97, times: 256}, 98], outoffsets: [0, 257]}
