name: awkward_IndexedArray_reduce_next_fix_offsets_64
summary: Turns starts into offsets by appending the end of the last list.
args:
  outoffsets: out int64[startslength + 1]
  starts: in int64[startslength]
  startslength: int64
  outindexlength: int64
requires: |
  assert startslength >= 0
given: |
  offsets = draw_offsets(int64, far=True, vast=True)
  startslength = len(offsets) - 1
  starts, outindexlength = offsets[:startslength], offsets[startslength]
definition: |
  for i in range(startslength):
      outoffsets[i] = starts[i]
  outoffsets[startslength] = outindexlength
ensures: |
  assert outoffsets[:startslength] == starts and outoffsets[startslength:] == [outindexlength]
tests:
  - name: the end follows the starts
    inputs: {starts: [0, 2, 2], startslength: 3, outindexlength: 6}
    outputs: {outoffsets: [0, 2, 2, 6]}
  - name: with no starts it stands alone
    inputs: {starts: [], startslength: 0, outindexlength: 4}
    outputs: {outoffsets: [4]}
