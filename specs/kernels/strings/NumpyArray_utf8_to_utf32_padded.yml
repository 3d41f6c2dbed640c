name: awkward_NumpyArray_utf8_to_utf32_padded
summary: The UTF-8 strings as rows of code points of one width, padded with zeros. A bad sequence gives U+FFFD.
types: {I: [int32, uint32, int64]}
symbol: awkward_NumpyArray_utf8_to_utf32_padded_{I}
uses: [../../shared/strings.yml]
functions: |
  # Overlong forms, surrogates and the top two bits of the later bytes go unchecked.
  def code_point(sequence):
      value = sequence[0] & (0xFF >> len(sequence))
      for x in sequence[1:]:
          value = (value << 6) | (x & 0x3F)
      return value
args:
  fromptr: in uint8[fromoffsets[offsetslength - 1]]
  fromoffsets: in I[offsetslength]
  offsetslength: int64
  maxcodepoints: int64
  toptr: out uint32[(offsetslength - 1) * maxcodepoints]
requires: |
  assert offsetslength >= 1 and maxcodepoints >= 0 and valid_offsets(fromoffsets)
  assert all(count_code_points(string(fromptr, fromoffsets, i)) <= maxcodepoints for i in range(offsetslength - 1))
given: |
  rows, columns = draw_grid()
  fromptr, fromoffsets = draw_utf8(I, draw_offsets(int64, lists=rows, longest=columns))
  offsetslength = rows + 1
  needed = max((count_code_points(string(fromptr, fromoffsets, i)) for i in range(rows)), default=0)
  maxcodepoints = max(needed, columns) if draw_bool() else needed
definition: |
  for i in range(offsetslength - 1):
      j, count = fromoffsets[i], 0
      while serial(j < fromoffsets[i + 1], "a sequence starts where the last one ends"):
          width = sequence_width(fromptr[j])
          if 0 < width <= fromoffsets[i + 1] - j:
              point = code_point(fromptr[j:j + width])
          else:
              point = 0xFFFD
          toptr[distinct(i * maxcodepoints + count)] = point
          j += max(width, 1)
          count += 1
      for k in range(count, maxcodepoints):
          toptr[distinct(i * maxcodepoints + k)] = 0
ensures: |
  assert all(x < 1 << 21 for x in toptr)
  for i in range(offsetslength - 1):
      row, text = toptr[i * maxcodepoints:(i + 1) * maxcodepoints], string(fromptr, fromoffsets, i)
      assert sum(row[count_code_points(text):]) == 0
      if all(x < 0x80 for x in text):
          assert all(row[j] == text[j] for j in range(len(text)))
tests:
  - name: every width
    inputs: {fromptr: [9, 97, 0xC3, 0xA9, 0xE2, 0x82, 0xAC, 0xF0, 0x9F, 0x98, 0x80],
             fromoffsets: [1, 7, 7, 11], offsetslength: 4, maxcodepoints: 3}
    outputs: {toptr: [97, 0xE9, 0x20AC, 0, 0, 0, 0x1F600, 0, 0]}
  - name: only the low six bits of a later byte count
    inputs: {fromptr: [0xC0, 0x41], fromoffsets: [0, 2], offsetslength: 2, maxcodepoints: 1}
    outputs: {toptr: [1]}
  - name: each bad lead byte is replaced
    inputs: {fromptr: [97, 0xF8, 0x80], fromoffsets: [0, 2, 3], offsetslength: 3, maxcodepoints: 2}
    outputs: {toptr: [97, 0xFFFD, 0xFFFD, 0]}
  - name: a sequence does not borrow from the next string
    inputs: {fromptr: [97, 0xC3, 0xA9], fromoffsets: [0, 1, 2, 3], offsetslength: 4, maxcodepoints: 1}
    outputs: {toptr: [97, 0xFFFD, 0xFFFD]}
equivalent_mutants:
  '255 >> len(sequence) -> 254 >> len(sequence)':
    a sequence is never empty, so the lowest bit is shifted out
  'return 0 -> return -1': every width below 1 means a bad lead byte
