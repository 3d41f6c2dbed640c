name: awkward_NumpyArray_pad_zero_to_length
summary: The strings as rows of one width, padded with zero bytes.
types: {I: [int32, uint32, int64]}
symbol: awkward_NumpyArray_pad_zero_to_length_uint8_{I}
uses: [../../shared/strings.yml]
args:
  fromptr: in uint8[max(fromoffsets, default=0)]
  fromoffsets: in I[offsetslength]
  offsetslength: int64
  target: int64
  toptr: out uint8[(offsetslength - 1) * target]
requires: |
  assert offsetslength >= 0 and target >= 0 and valid_offsets(fromoffsets)
  assert all(n <= target for n in offset_lengths(fromoffsets))
given: |
  rows, target = draw_grid()
  fromoffsets = draw_offsets(I, lists=rows, longest=target)
  fromptr = draw_content(uint8, fromoffsets)
  offsetslength = 0 if rows == 0 and draw_bool() else rows + 1
definition: |
  for i in range(offsetslength - 1):
      for j in range(target):
          at = fromoffsets[i] + j
          toptr[i * target + j] = fromptr[at] if at < fromoffsets[i + 1] else 0
ensures: |
  for i in range(offsetslength - 1):
      row, text = toptr[i * target:(i + 1) * target], string(fromptr, fromoffsets, i)
      assert row[:len(text)] == text and sum(row[len(text):]) == 0
tests:
  - name: short, empty and full rows
    inputs: {fromptr: [9, 97, 98, 99], fromoffsets: [1, 2, 2, 4], offsetslength: 4, target: 2}
    outputs: {toptr: [97, 0, 0, 0, 98, 99]}
  - name: no strings
    inputs: {fromptr: [], fromoffsets: [0], offsetslength: 1, target: 3}
    outputs: {toptr: []}
