name: awkward_IndexedArray_validity
summary: Checks that an index stays inside its content, and is negative only in an option type.
specializations:
  awkward_IndexedArray32_validity: {I: int32}
  awkward_IndexedArrayU32_validity: {I: uint32}
  awkward_IndexedArray64_validity: {I: int64}
args:
  index: in I[length]
  length: int64
  lencontent: int64
  isoption: bool
requires: |
  assert length >= 0 and lencontent >= 0
given: |
  length, lencontent, isoption = draw_length(), draw_bound(int64), draw_bool()
  index = draw_index(I, length, below=lencontent, missing=isoption, faulty=True)
definition: |
  for i in range(length):
      if not isoption and index[i] < 0:
          fail("index[i] < 0", at=i)
      if index[i] >= lencontent:
          fail("index[i] >= len(content)", at=i)
ensures: |
  assert max(index, default=-1) < lencontent
  assert isoption or min(index, default=0) >= 0
tests:
  - name: an option type may have negative entries
    inputs: {index: [1, -3, 0], length: 3, lencontent: 2, isoption: true}
    outputs: {}
  - name: another type may not
    inputs: {index: [1, -1, 2], length: 3, lencontent: 2, isoption: false}
    error: {message: "index[i] < 0", at: 1}
  - name: the content's length is one too far
    inputs: {index: [0, 1, 2], length: 3, lencontent: 2, isoption: true}
    error: {message: "index[i] >= len(content)", at: 2}
