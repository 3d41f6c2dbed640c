name: awkward_IndexedArray_flatten_none2empty
summary: The offsets of the lists that an index picks, with an empty list for each missing entry.
specializations:
  awkward_IndexedArray32_flatten_none2empty_64: {I: int32}
  awkward_IndexedArrayU32_flatten_none2empty_64: {I: uint32}
  awkward_IndexedArray64_flatten_none2empty_64: {I: int64}
args:
  outoffsets: out int64[outindexlength + 1]
  outindex: in I[outindexlength]
  outindexlength: int64
  offsets: in int64[max(1, offsetslength)]  # the first is always read
  offsetslength: int64
requires: |
  assert outindexlength >= 0 and offsetslength >= 0
  # Awkward adds 1 to an entry in the index's own type.
  assert all(x < highest(I) for x in outindex)
given: |
  outindexlength = draw_length()
  offsets = draw_offsets(int64, far=True, vast=True)
  offsetslength = len(offsets)
  picks = draw_index(I, outindexlength, below=offsetslength - 1, missing=True, faulty=True)
  outindex = [min(x, highest(I) - 1) for x in picks]
definition: |
  end = offsets[0]
  outoffsets[0] = end
  for i in range(outindexlength):
      pick = outindex[i]
      if pick + 1 >= offsetslength:
          fail("flattening offset out of range", at=i)
      if pick >= 0:
          end += offsets[pick + 1] - offsets[pick]
      outoffsets[i + 1] = end
ensures: |
  assert outoffsets[0] == offsets[0]
  for i in range(outindexlength):
      pick, size = outindex[i], outoffsets[i + 1] - outoffsets[i]
      assert size == 0 if pick < 0 else offsets[pick] + size == offsets[pick + 1]
tests:
  - name: a missing entry becomes an empty list
    inputs: {outindex: [-1, 0, -5, 1], outindexlength: 4, offsets: [0, 2, 5], offsetslength: 3}
    outputs: {outoffsets: [0, 0, 2, 2, 5]}
  - name: the result starts at the first offset, and lists may repeat
    inputs: {outindex: [1, 1, 0], outindexlength: 3, offsets: [10, 11, 14], offsetslength: 3}
    outputs: {outoffsets: [10, 13, 16, 17]}
  - name: the last offset starts no list
    inputs: {outindex: [1, 2], outindexlength: 2, offsets: [0, 2, 5], offsetslength: 3}
    error: {message: flattening offset out of range, at: 1}
